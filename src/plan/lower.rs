//! Turns checked expressions into [`Code`], handing out input numbers, text ids and cells on the way.

use super::code::{Code, Input, Leaf, Site, TIMER_CELLS};
use super::jump::NONE;
use super::store::{GameCall, Store};
use crate::expression::{Comparison, Expr, VariableId, constant};
use crate::tree::{Home, Tree, Variable};
use crate::value::{Type, Value};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// `temporaries.rs` has the part for values that pass through the host.
pub struct Lowering<'a> {
    pub tree: &'a Tree,
    input_ids: HashMap<(VariableId, Option<VariableId>), u32>,
    /// The number of each `<Constant>` so far, as finding that of a long string takes time.
    constants: HashMap<VariableId, f64>,
    pub inputs: Vec<Input>,
    pub text_ids: BTreeMap<Arc<str>, u32>,
    pub sensors: BTreeMap<VariableId, u32>,
    pub temporaries: Vec<Variable>,
    pub stores: Vec<Store>,
    pub calls: Vec<GameCall>,
    /// Whether an expression may stop for the host.
    pub stops: bool,
    pub dt_cell: u32,
    pub cells: u32,
}

impl<'a> Lowering<'a> {
    /// The variables of `preloaded` become the first inputs.
    pub fn new(tree: &'a Tree, preloaded: &[VariableId]) -> Self {
        let (input_ids, constants, inputs, text_ids, sensors, temporaries, stores, calls) = Default::default();
        let (stops, dt_cell, cells) = (false, NONE, 0);
        let mut lowering = Self {
            tree,
            input_ids,
            constants,
            inputs,
            text_ids,
            sensors,
            temporaries,
            stores,
            calls,
            stops,
            dt_cell,
            cells,
        };
        for &variable in preloaded {
            lowering.input(variable, None);
        }
        lowering
    }

    /// One of the tree's, or a temporary one.
    pub fn variable(&self, id: VariableId) -> &Variable {
        let (id, own) = (id as usize, &self.tree.variables);
        own.get(id).unwrap_or_else(|| &self.temporaries[id - own.len()])
    }

    /// Sets aside cells in each agent, and gives the first.
    pub fn reserve(&mut self, count: usize) -> u32 {
        self.cells += count as u32;
        self.cells - count as u32
    }

    pub fn code(&mut self, expr: &Expr) -> Code {
        match expr {
            Expr::Literal(value) => Code::Constant(self.number(value)),
            Expr::Variable(variable) => Code::Leaf(self.leaf(*variable)),
            Expr::Time => Code::Leaf(Leaf::Time { cell: self.reserve(1) }),
            Expr::Dt => {
                if self.dt_cell == NONE {
                    self.dt_cell = self.reserve(1);
                }
                Code::Leaf(Leaf::Dt { cell: self.reserve(1) })
            }
            Expr::Random(None) => Code::Leaf(Leaf::Random { cell: self.reserve(1) }),
            Expr::Random(Some(ends)) => Code::Between(self.reserve(1), self.pair(ends)),
            Expr::RandomInt(ends) => Code::WholeBetween(self.reserve(1), self.pair(ends)),
            Expr::Not(operand) => Code::Not(Box::new(self.code(operand))),
            Expr::Negate(operand) => match self.code(operand) {
                Code::Constant(value) => Code::Constant(-value),
                operand => Code::Negate(Box::new(operand)),
            },
            Expr::Logic(logic, operands) => Code::Logic(*logic, self.list(operands)),
            Expr::Arithmetic(first, steps) => match constant(expr) {
                Some(Value::Float(value)) => Code::Constant(value),
                _ => Code::Arithmetic(
                    Box::new(self.code(first)),
                    steps.iter().map(|(operator, operand)| (*operator, self.code(operand))).collect(),
                ),
            },
            Expr::If(_, parts) => Code::If(Box::new(parts.each_ref().map(|part| self.code(part)))),
            Expr::GameCall(function, arguments, text) => self.game_call(*function, arguments, text).0,
            Expr::Same(sides) => self.same(sides, 1.0),
            Expr::Compare(comparison, sides) => self.comparison(*comparison, sides),
            Expr::Call(function, arguments) => Code::Call(*function, self.list(arguments)),
        }
    }

    fn comparison(&mut self, comparison: Comparison, sides: &[Expr; 2]) -> Code {
        let is_unspelled = |side: &Expr| match side {
            Expr::Variable(variable) if self.variable(*variable).home == Home::Constant => false,
            Expr::Variable(_) | Expr::If(..) | Expr::GameCall(..) => self.tree.type_of(side) == Type::String,
            _ => false,
        };
        if !sides.iter().all(is_unspelled) {
            return Code::Compare(comparison, self.pair(sides));
        }
        let same = self.same(sides, 0.0);
        if comparison == Comparison::Equal { same } else { Code::Not(Box::new(same)) }
    }

    /// The position among `names` of the string that an expression gives, or -1 for an empty one.
    pub fn position(&mut self, expr: &Expr, names: &[Arc<str>]) -> Code {
        let names = names.iter().map(|name| &**name).zip(0..).chain([("", -1)]);
        let mut numbers: Vec<_> = names.map(|(name, position)| (self.text(name).1, f64::from(position))).collect();
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        Code::LookUp(Box::new(self.code(expr)), numbers.into())
    }

    fn pair(&mut self, exprs: &[Expr; 2]) -> Box<[Code; 2]> {
        Box::new([self.code(&exprs[0]), self.code(&exprs[1])])
    }

    fn list(&mut self, exprs: &[Expr]) -> Box<[Code]> {
        exprs.iter().map(|expr| self.code(expr)).collect()
    }

    fn number(&mut self, value: &Value) -> f64 {
        match value {
            Value::Nil => 0.0,
            Value::Bool(value) => f64::from(*value),
            Value::Int(value) => *value as f64,
            Value::Float(value) => *value,
            Value::String(text) => self.text(text).1,
        }
    }

    /// The plan's one copy of a string, and its id.
    pub fn text(&mut self, text: &str) -> (Arc<str>, f64) {
        if let Some((known, &id)) = self.text_ids.get_key_value(text) {
            return (known.clone(), id.into());
        }
        let (text, id) = (Arc::<str>::from(text), self.text_ids.len() as u32 + 1);
        self.text_ids.insert(text.clone(), id);
        (text, id.into())
    }

    pub fn leaf(&mut self, variable: VariableId) -> Leaf {
        if self.variable(variable).home == Home::Constant {
            let known = self.constants.get(&variable).copied();
            let value = known.unwrap_or_else(|| self.number(&self.tree.variable(variable).initial));
            self.constants.insert(variable, value);
            return Leaf::Constant { variable, value };
        }
        let site = self.site(variable, None);
        if self.variable(variable).sensor.is_none() {
            return Leaf::Read(site);
        }
        self.stops = true;
        let timer = self.sensors.get(&variable).copied().unwrap_or_else(|| self.reserve(TIMER_CELLS));
        self.sensors.insert(variable, timer);
        Leaf::Sensed(site, timer)
    }

    fn input(&mut self, variable: VariableId, same_as: Option<VariableId>) -> u32 {
        let Variable { ty, home, ref values, .. } = *self.variable(variable);
        let has_values = !values.is_any();
        *self.input_ids.entry((variable, same_as)).or_insert_with(|| {
            let home = if ty == Type::Trigger { Home::Private(0) } else { home };
            self.inputs.push(Input { variable, ty, home, same_as, has_values });
            self.inputs.len() as u32 - 1
        })
    }

    pub fn site(&mut self, variable: VariableId, same_as: Option<VariableId>) -> Site {
        let input = self.input(variable, same_as);
        let Input { ty, home, .. } = self.inputs[input as usize];
        let ty = ty.as_read();
        let is_usual = home == Home::Own && matches!(ty, Type::Bool | Type::Int | Type::Float);
        Site { input, cell: self.reserve(1), variable, ty, is_usual }
    }
}
