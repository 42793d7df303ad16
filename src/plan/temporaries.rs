//! Lowers the parts of expressions whose values pass through the host.
//!
//! The machine has only a number that stands in for a string or an object. So where the value itself is needed, for a
//! store, a comparison or one of the game's functions, it has to be in a variable. If no declared one has it, the host
//! is asked to keep it in a temporary one.

use super::code::{Code, Leaf};
use super::lower::Lowering;
use super::store::{Argument, GameCall, Source, Store, Target};
use crate::expression::{Expr, FunctionId, VariableId};
use crate::tree::{Home, Variable};
use crate::value::{Type, Value, Values};
use std::sync::Arc;

impl Lowering<'_> {
    pub fn temporary(&mut self, name: Arc<str>, ty: Type) -> VariableId {
        self.temporaries.push(Variable::plain(name, ty, Home::Temporary));
        (self.tree.variables.len() + self.temporaries.len() - 1) as VariableId
    }

    /// `ty` and `values` are the target's.
    pub fn store(&mut self, target: Target, ty: Type, values: &Values, expr: &Expr) -> Store {
        let ty = if ty == Type::Object { self.tree.type_of(expr) } else { ty };
        let (code, source) = self.with_source(expr);
        Store { target, ty, values: values.clone(), code, source }
    }

    fn with_source(&mut self, expr: &Expr) -> (Code, Source) {
        match expr {
            _ if !matches!(self.tree.type_of(expr), Type::String | Type::Object) => (self.code(expr), Source::Computed),
            Expr::Literal(Value::String(text)) => (self.code(expr), Source::Text(self.text(text).0)),
            Expr::Variable(variable) => (self.code(expr), Source::Variable(*variable)),
            Expr::GameCall(function, arguments, text) => {
                let (code, result) = self.game_call(*function, arguments, text);
                (code, Source::Variable(result))
            }
            Expr::If(ty, parts) => {
                let result = self.temporary("if".into(), *ty);
                let parts = [self.code(&parts[0]), self.stored(result, &parts[1]), self.stored(result, &parts[2])];
                (Code::If(Box::new(parts)), Source::Variable(result))
            }
            _ => (self.code(expr), Source::Nil),
        }
    }

    /// Code that also leaves the expression's value in a temporary variable.
    fn stored(&mut self, variable: VariableId, expr: &Expr) -> Code {
        let store = self.store(Target::Variable(variable), self.variable(variable).ty, &Values::default(), expr);
        let code = Code::Stored(self.stores.len() as u32, self.reserve(1), Box::new(store.code.clone()));
        self.stores.push(store);
        self.stops = true;
        code
    }

    /// Code for an expression, and a variable that has its value until the `later` ones have been evaluated too.
    fn in_variable(&mut self, expr: &Expr, later: &[Expr], name: &Arc<str>, ty: Type) -> (Code, VariableId) {
        let calls_game = |part: &Expr| match part {
            Expr::Variable(variable) => self.variable(*variable).sensor.is_some(),
            part => matches!(part, Expr::GameCall(..)),
        };
        // A callback may write any variable that a file declares. A trigger's is cleared as the tick begins.
        let keeps_value = |variable: &Variable| {
            variable.home == Home::Constant
                || (variable.ty != Type::Trigger && !later.iter().flat_map(Expr::parts).any(calls_game))
        };
        match expr {
            Expr::Variable(variable) if keeps_value(self.variable(*variable)) => (self.code(expr), *variable),
            Expr::GameCall(function, arguments, text) => self.game_call(*function, arguments, text),
            _ => {
                let copy = self.temporary(name.clone(), ty);
                (self.stored(copy, expr), copy)
            }
        }
    }

    /// Whether two strings are equal, or two objects are one. `many` is the number that does not tell them apart.
    pub fn same(&mut self, sides: &[Expr; 2], many: f64) -> Code {
        let (name, ty) = ("==".into(), self.tree.type_of(&sides[0]));
        let (first, a) = self.in_variable(&sides[0], &sides[1..], &name, ty);
        let (second, b) = self.in_variable(&sides[1], &[], &name, ty);
        Code::Same(many, Box::new([first, second, Code::Leaf(Leaf::Read(self.site(a, Some(b))))]))
    }

    /// Also gives the variable that has the result.
    pub fn game_call(&mut self, function: FunctionId, given: &[Expr], text: &Arc<str>) -> (Code, VariableId) {
        let declared = self.tree.function(function);
        let (mut steps, mut arguments) = (Vec::new(), Vec::new());
        for (index, (expr, &ty)) in given.iter().zip(&declared.takes).enumerate() {
            arguments.push(if let Expr::Literal(value) = expr {
                Argument::Literal(value.clone())
            } else {
                let (code, variable) = self.in_variable(expr, &given[index + 1..], &declared.name, ty);
                steps.push(code);
                Argument::Variable(variable)
            });
        }
        let result = self.temporary(text.clone(), declared.ty);
        steps.push(Code::Leaf(Leaf::Call(self.site(result, None), self.calls.len() as u32)));
        self.calls.push(GameCall { function, arguments, result });
        self.stops = true;
        (Code::InTurn(steps.into()), result)
    }
}
