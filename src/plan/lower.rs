//! Turns checked expressions into [`Code`], handing out input numbers, text ids and cells on the way.

use super::code::{Code, Input, Leaf, Site, TIMER_CELLS};
use crate::expression::{Comparison, Expr, VariableId, constant};
use crate::tree::{Home, Tree, Variable};
use crate::value::{Type, Value};
use std::collections::{BTreeMap, HashMap};

pub struct Lowering<'a> {
    tree: &'a Tree,
    input_ids: HashMap<(VariableId, Option<VariableId>), u32>,
    pub inputs: Vec<Input>,
    pub text_ids: BTreeMap<String, u32>,
    pub sensors: BTreeMap<VariableId, u32>,
    pub cells: u32,
}

impl<'a> Lowering<'a> {
    /// The variables of `preloaded` become the first inputs.
    pub fn new(tree: &'a Tree, preloaded: &[VariableId]) -> Self {
        let (input_ids, inputs, text_ids, sensors) = Default::default();
        let mut lowering = Self { tree, input_ids, inputs, text_ids, sensors, cells: 0 };
        for &variable in preloaded {
            lowering.input(variable, None);
        }
        lowering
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
            Expr::Random(range) => {
                let draw = Leaf::Random { cell: self.reserve(1) };
                range.as_ref().map_or(Code::Leaf(draw), |ends| Code::Between(draw, self.pair(ends)))
            }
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
            Expr::Dt | Expr::RandomInt(_) | Expr::If(..) | Expr::GameCall(..) | Expr::Same(_) => Code::Constant(0.0),
            Expr::Compare(comparison, sides) => self.comparison(*comparison, sides),
            Expr::Call(function, arguments) => Code::Call(*function, self.list(arguments)),
        }
    }

    fn comparison(&mut self, comparison: Comparison, sides: &[Expr; 2]) -> Code {
        match *sides {
            [Expr::Variable(a), Expr::Variable(b)] if self.tree.variable(a).ty == Type::String => {
                let same = Code::SameText(Box::new([self.leaf(a), self.leaf(b), Leaf::Read(self.site(a, Some(b)))]));
                if comparison == Comparison::Equal { same } else { Code::Not(Box::new(same)) }
            }
            _ => Code::Compare(comparison, self.pair(sides)),
        }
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
            Value::String(text) => {
                let next = self.text_ids.len() as u32 + 1;
                f64::from(*self.text_ids.entry(text.clone()).or_insert(next))
            }
        }
    }

    fn leaf(&mut self, variable: VariableId) -> Leaf {
        let site = self.site(variable, None);
        if self.tree.variable(variable).sensor.is_none() {
            return Leaf::Read(site);
        }
        let timer = self.sensors.get(&variable).copied().unwrap_or_else(|| self.reserve(TIMER_CELLS));
        self.sensors.insert(variable, timer);
        Leaf::Sensed(site, timer)
    }

    fn input(&mut self, variable: VariableId, same_as: Option<VariableId>) -> u32 {
        *self.input_ids.entry((variable, same_as)).or_insert_with(|| {
            let Variable { ty, home, .. } = *self.tree.variable(variable);
            let home = if ty == Type::Trigger { Home::Private(0) } else { home };
            self.inputs.push(Input { variable, ty, home, same_as });
            self.inputs.len() as u32 - 1
        })
    }

    fn site(&mut self, variable: VariableId, same_as: Option<VariableId>) -> Site {
        let input = self.input(variable, same_as);
        let Input { ty, home, .. } = self.inputs[input as usize];
        Site { input, cell: self.reserve(1), variable, ty: ty.as_read(), is_own: home == Home::Own }
    }
}
