//! The arguments and the result of each function: the built-in ones, and the game's.

use super::built_in::{self, BuiltIn, Operation};
use super::literal::quoted;
use super::types::{Checker, Term};
use super::{Expr, Signature, mistakes};
use crate::value::Type;
use std::ops::Range;
use std::sync::Arc;

/// Characters of a call that are kept for `explain`. Each of a nest of calls has its own copy.
const SHOWN_CHARS: usize = 100;

impl Checker<'_> {
    pub fn call(&mut self, name: Range<usize>, arguments: Vec<Term>, range: Range<usize>) -> Term {
        let written = &self.text[name.clone()];
        if let Some(signature) = self.scope.function(written) {
            return self.game_call(written, &signature, arguments, range);
        }
        let Some(&BuiltIn { operation: function, ref counts, takes, usage, .. }) = built_in::find(written) else {
            let message = self.unknown_function(written);
            return Term { range, ..self.refuse(name, message) };
        };
        if !counts.contains(&arguments.len()) || matches!((function, arguments.len()), (Operation::Random, 1)) {
            return self.refuse_count(written, &format!("{takes}: `{usage}`"), range);
        }
        if matches!(function, Operation::Random | Operation::RandomInt) {
            self.random.take_if(|inner| inner.start > range.start);
            self.random.get_or_insert(range.clone());
        }
        let common = match function {
            Operation::If => self.type_of_choice(&name, &arguments),
            _ => self.want_numbers(&name, &arguments),
        };
        let arguments: Vec<Expr> = arguments.into_iter().map(|argument| argument.expr).collect();
        let (ty, expr) = match function {
            Operation::Pure(function) => {
                let ty = common.map(|ty| if function.gives_int(ty == Type::Int) { Type::Int } else { Type::Float });
                (ty, Expr::Call(function, arguments))
            }
            Operation::If => (common, Expr::If(common.unwrap_or(Type::Object), counted(arguments))),
            Operation::Time => (Some(Type::Float), Expr::Time),
            Operation::Dt => (Some(Type::Float), Expr::Dt),
            Operation::Random => (Some(Type::Float), Expr::Random(arguments.try_into().ok())),
            Operation::RandomInt => (Some(Type::Int), Expr::RandomInt(counted(arguments))),
        };
        Term::new(ty, expr, range)
    }

    fn game_call(&mut self, name: &str, signature: &Signature, arguments: Vec<Term>, range: Range<usize>) -> Term {
        let Signature { id, takes, ty } = signature;
        if arguments.len() != takes.len() {
            let count = match takes.len() {
                0 => "no arguments".into(),
                1 => "one argument".into(),
                count => format!("{count} arguments"),
            };
            let types: Vec<_> = takes.iter().map(|ty| ty.name()).collect();
            return self.refuse_count(name, &format!("{count}: `{name}({})`", types.join(", ")), range);
        }
        for (place, (argument, wanted)) in (1..).zip(arguments.iter().zip(takes)) {
            if let Some(given) = argument.ty.filter(|&given| !wanted.accepts(given)) {
                let (found, advice) = (self.described(argument), wanted.advice_for(given));
                let message = format!("argument {place} of `{name}` must be {}, but {found}{advice}", wanted.wanted());
                self.refuse(argument.range.clone(), message);
            }
        }
        let arguments = arguments.into_iter().map(|argument| argument.expr).collect();
        Term::new(Some(*ty), Expr::GameCall(*id, arguments, shortened(&self.text[range.clone()])), range)
    }

    /// The type that the two sides of an `if` have in common.
    fn type_of_choice(&mut self, name: &Range<usize>, arguments: &[Term]) -> Option<Type> {
        let [test, a, b] = arguments else { return None };
        self.want_bool(name, test);
        match (a.ty?, b.ty?) {
            (first, second) if first == second => Some(first),
            (first, second) if first.is_number() && second.is_number() => Some(Type::Float),
            _ => {
                let (first, second) = (self.described(a), self.described(b));
                let message = format!("the two sides of `if` must have one type, but {first} and {second}");
                self.refuse(a.range.start..b.range.end, message).ty
            }
        }
    }

    fn refuse_count(&mut self, name: &str, usage: &str, range: Range<usize>) -> Term {
        let mut commas = self.text[range.clone()].match_indices(',');
        let decimal = commas.any(|(at, _)| mistakes::is_decimal_comma(self.text, range.start + at));
        let cause = if decimal { format!("; {}", mistakes::DECIMAL_COMMA) } else { String::new() };
        self.refuse(range, format!("`{name}` takes {usage}{cause}"))
    }

    fn unknown_function(&mut self, name: &str) -> String {
        // Lua's `math.floor` is `floor` here.
        let advice = match self.scope.suggest_function(name.rsplit('.').next().unwrap_or(name)) {
            none if none.is_empty() => "; if it is the game's, declare it with a `Function` under `Root`".into(),
            suggestion => suggestion,
        };
        format!("there is no function {}{advice}", quoted(name))
    }
}

fn shortened(call: &str) -> Arc<str> {
    call.char_indices().nth(SHOWN_CHARS).map_or_else(|| call.into(), |(end, _)| format!("{}...)", &call[..end]).into())
}

fn counted<const COUNT: usize>(arguments: Vec<Expr>) -> Box<[Expr; COUNT]> {
    arguments.try_into().expect("the arguments have been counted")
}
