//! The type of each operator, and what is said when the operands do not fit.

use super::literal::quoted;
use super::{Arithmetic, Comparison, Expr, FUNCTIONS, Logic, Problem, Scope, VariableId, mistakes};
use crate::diagnostic::Severity;
use crate::suggest::did_you_mean;
use crate::value::{Type, Value};
use std::ops::Range;

/// A part of an expression.
pub struct Term {
    /// `None` once a problem with it has been reported: it then fits anywhere, so that one mistake gives one message.
    pub ty: Option<Type>,
    pub expr: Expr,
    pub range: Range<usize>,
    /// Its outermost operator, if that is `and`, `or` or `xor` with no brackets around it.
    pub bare_logic: Option<Range<usize>>,
}

impl Term {
    pub fn new(ty: Option<Type>, expr: Expr, range: Range<usize>) -> Self {
        Self { ty, expr, range, bare_logic: None }
    }

    pub fn is_nil(&self) -> bool {
        self.ty.is_some() && self.expr == Expr::Literal(Value::Nil)
    }
}

/// A place where an expression names a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    pub variable: VariableId,
    pub range: Range<usize>,
}

pub struct Checker<'a> {
    pub text: &'a str,
    pub scope: &'a mut dyn Scope,
    pub problems: Vec<Problem>,
    pub uses: Vec<Use>,
    pub random: Option<Range<usize>>,
}

impl Checker<'_> {
    pub fn refuse(&mut self, range: Range<usize>, message: String) -> Term {
        self.problems.push(Problem::error(range.clone(), message));
        Term::new(None, Expr::Literal(Value::Nil), range)
    }

    pub fn variable(&mut self, range: Range<usize>) -> Term {
        let name = &self.text[range.clone()];
        if let Some((variable, ty)) = self.scope.resolve(name) {
            self.uses.push(Use { variable, range: range.clone() });
            return Term::new(Some(ty.as_read()), Expr::Variable(variable), range);
        }
        let advice = match (name.chars().find_map(mistakes::lookalike), name) {
            (Some(cause), _) => format!(": {cause}"),
            (_, "null" | "NULL" | "None") => "; did you mean `nil`?".into(),
            _ if FUNCTIONS.contains(&name) || self.scope.function(name).is_some() => {
                format!("; to call the function, write `{name}()`")
            }
            _ => match self.scope.suggest(name) {
                none if none.is_empty() && name.contains('.') => {
                    format!("; `.` is only for the fields of an event, and {}", mistakes::NO_LOOKING_INSIDE)
                }
                none if none.is_empty() && name.len() > 3 => did_you_mean(name, ["true", "false"]),
                suggestion => suggestion,
            },
        };
        self.refuse(range, format!("there is no variable `{name}`{advice}"))
    }

    pub fn not(&mut self, sign: Range<usize>, inner: Term) -> Term {
        self.want_bool(&sign, &inner);
        Term::new(Some(Type::Bool), Expr::Not(Box::new(inner.expr)), sign.start..inner.range.end)
    }

    pub fn negate(&mut self, sign: Range<usize>, inner: Term) -> Term {
        let ty = self.want_numbers(&sign, std::slice::from_ref(&inner));
        let expr = match inner.expr {
            // An int has no negative zero, but the double that it is computed as has.
            Expr::Literal(Value::Int(whole)) if whole != 0 => Expr::Literal(Value::Int(-whole)),
            Expr::Literal(Value::Float(real)) => Expr::Literal(Value::Float(-real)),
            other => Expr::Negate(Box::new(other)),
        };
        Term::new(ty, expr, sign.start..inner.range.end)
    }

    /// With `continues`, the left side is a run of this operator, which grows by one.
    pub fn logic(&mut self, logic: Logic, sign: Range<usize>, [left, right]: [Term; 2], continues: bool) -> Term {
        self.want_bool(&sign, &left);
        self.want_bool(&sign, &right);
        if let Some(tighter) = &right.bare_logic {
            let message = format!(
                "`{}` is applied before `{}` here, but some engines read from left to right; \
                 put parentheses around {} to say which is meant",
                &self.text[tighter.clone()],
                &self.text[sign.clone()],
                self.shown(&right)
            );
            self.problems.push(Problem { range: right.range.clone(), severity: Severity::Warning, message });
        }
        let mut operands = match left.expr {
            Expr::Logic(_, operands) if continues => operands,
            first => vec![first],
        };
        operands.push(right.expr);
        let range = left.range.start..right.range.end;
        Term { ty: Some(Type::Bool), expr: Expr::Logic(logic, operands), range, bare_logic: Some(sign) }
    }

    /// With `continues`, the left side is a run of operators of this precedence, which grows by one.
    pub fn arithmetic(&mut self, step: Arithmetic, sign: Range<usize>, sides: [Term; 2], continues: bool) -> Term {
        let ty = self.want_numbers(&sign, &sides).map(|ty| if step == Arithmetic::Divide { Type::Float } else { ty });
        let [left, right] = sides;
        let (first, mut steps) = match left.expr {
            Expr::Arithmetic(first, steps) if continues => (first, steps),
            first => (Box::new(first), Vec::new()),
        };
        steps.push((step, right.expr));
        Term::new(ty, Expr::Arithmetic(first, steps), left.range.start..right.range.end)
    }

    pub fn compare(&mut self, comparison: Comparison, sign: Range<usize>, sides: [Term; 2]) -> Term {
        let range = sides[0].range.start..sides[1].range.end;
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            match sides.each_ref().map(|side| side.ty) {
                [Some(Type::String), Some(Type::String)] => {
                    self.refuse(sign, "strings have no order; compare them with `==` or `!=`".into());
                }
                _ => _ = self.want_numbers(&sign, &sides),
            }
        } else if let Some(advice) = unequal_types(&sides) {
            let [left, right] = sides.each_ref().map(|side| self.described(side));
            self.refuse(range.clone(), format!("{left} and {right}, so they cannot be compared{advice}"));
        } else if sides.iter().all(|side| side.ty == Some(Type::Object) && !side.is_nil()) {
            let same = Expr::Same(Box::new(sides.map(|side| side.expr)));
            let expr = if comparison == Comparison::Equal { same } else { Expr::Not(Box::new(same)) };
            return Term::new(Some(Type::Bool), expr, range);
        }
        Term::new(Some(Type::Bool), Expr::Compare(comparison, Box::new(sides.map(|side| side.expr))), range)
    }

    pub fn chained(&mut self, sign: Range<usize>, [left, right]: [Term; 2]) -> Term {
        let range = left.range.start..right.range.end;
        if left.ty.is_some() {
            self.refuse(sign, "comparisons do not chain; join them with `and`, as in `0 < x and x < 5`".into());
        }
        Term::new(None, Expr::Literal(Value::Nil), range)
    }

    pub fn want_bool(&mut self, sign: &Range<usize>, term: &Term) {
        let test = match term.ty {
            None | Some(Type::Bool | Type::Trigger) => return,
            Some(Type::Int | Type::Float) => "!= 0",
            Some(Type::String) => "!= ''",
            Some(Type::Object) => "!= nil",
        };
        let (sign, found) = (&self.text[sign.clone()], self.described(term));
        self.refuse(term.range.clone(), format!("`{sign}` needs a bool, but {found}; compare it, as with `{test}`"));
    }

    /// An int if all are ints, else a float.
    pub fn want_numbers(&mut self, sign: &Range<usize>, terms: &[Term]) -> Option<Type> {
        let mut common = Some(Type::Int);
        for term in terms {
            if term.ty.is_some_and(|ty| !ty.is_number()) {
                let message = format!("`{}` needs a number, but {}", &self.text[sign.clone()], self.described(term));
                self.refuse(term.range.clone(), message);
            }
            common = match term.ty {
                Some(Type::Int) => common,
                Some(Type::Float) => common.and(term.ty),
                _ => None,
            };
        }
        common
    }

    fn shown(&self, term: &Term) -> String {
        quoted(&self.text[term.range.clone()])
    }

    /// "`hp` is an int"
    pub fn described(&self, term: &Term) -> String {
        let ty = if term.is_nil() { "no value".into() } else { term.ty.map(Type::with_article).unwrap_or_default() };
        format!("{} is {ty}", self.shown(term))
    }
}

/// If `==` cannot take these sides, the advice to end its message with.
fn unequal_types([left, right]: &[Term; 2]) -> Option<&'static str> {
    let has_nil = left.is_nil() || right.is_nil();
    match (left.ty?, right.ty?) {
        (Type::Object, Type::Object) => None,
        _ if has_nil => Some("; only an object can be `nil`"),
        (Type::Object, _) | (_, Type::Object) => Some("; an object can only be compared with `nil` or another object"),
        (a, b) if a == b || (a.is_number() && b.is_number()) => None,
        (Type::Bool, other) | (other, Type::Bool) if other.is_number() => {
            Some("; a bool is `true` or `false`, never a number")
        }
        _ => Some(""),
    }
}
