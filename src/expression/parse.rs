//! Gives the grammar's flat lists of operators their precedence, recursing only into brackets.

use super::grammar::{self, Pair, Rule, range_of};
use super::types::{Checker, Term};
use super::{Arithmetic, Comparison, Expr, Logic, Problem, literal};
use crate::limits::MAX_EXPRESSION_DEPTH;
use crate::value::Value;
use std::ops::Range;

/// From loosest to tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    Xor,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Unary,
}

#[derive(Clone, Copy)]
enum Operator {
    Logic(Logic),
    Compare(Comparison),
    Arithmetic(Arithmetic),
}

impl Operator {
    fn of(pair: &Pair) -> Option<Self> {
        Some(match pair.as_rule() {
            Rule::or => Self::Logic(Logic::Or),
            Rule::xor => Self::Logic(Logic::Xor),
            Rule::and => Self::Logic(Logic::And),
            Rule::equal => Self::Compare(Comparison::Equal),
            Rule::not_equal => Self::Compare(Comparison::NotEqual),
            Rule::less => Self::Compare(Comparison::Less),
            Rule::less_equal => Self::Compare(Comparison::LessEqual),
            Rule::greater => Self::Compare(Comparison::Greater),
            Rule::greater_equal => Self::Compare(Comparison::GreaterEqual),
            Rule::plus => Self::Arithmetic(Arithmetic::Add),
            Rule::minus => Self::Arithmetic(Arithmetic::Subtract),
            Rule::times => Self::Arithmetic(Arithmetic::Multiply),
            Rule::divide => Self::Arithmetic(Arithmetic::Divide),
            Rule::remainder => Self::Arithmetic(Arithmetic::Remainder),
            _ => return None,
        })
    }

    /// Its own level, and that of the operand to its right.
    fn levels(self) -> (Level, Level) {
        match self {
            Self::Logic(Logic::Or) => (Level::Or, Level::Xor),
            Self::Logic(Logic::Xor) => (Level::Xor, Level::And),
            Self::Logic(Logic::And) => (Level::And, Level::Not),
            Self::Compare(_) => (Level::Comparison, Level::Sum),
            Self::Arithmetic(Arithmetic::Add | Arithmetic::Subtract) => (Level::Sum, Level::Product),
            Self::Arithmetic(_) => (Level::Product, Level::Unary),
        }
    }
}

/// Reads an `expression` of the grammar, handing each part to the checker. Fails only past the limit on nesting.
pub fn read(expression: Pair, checker: &mut Checker) -> Result<Term, Problem> {
    Reader { checker, prefixes: 0 }.expression(expression)
}

struct Reader<'a, 'b> {
    checker: &'a mut Checker<'b>,
    /// How many `not` and `-` enclose the place being read. They nest without brackets.
    prefixes: usize,
}

/// An operator that waits for the operand to its right.
struct Pending {
    sign: Range<usize>,
    /// The loosest operator that can be part of that operand.
    reach: Level,
    work: Work,
}

enum Work {
    Not,
    Negate,
    /// With its left side, and whether that is a run of operators of the same level.
    Infix(Operator, Term, bool),
}

impl Reader<'_, '_> {
    fn expression(&mut self, pair: Pair) -> Result<Term, Problem> {
        let (mut pending, mut last) = (Vec::new(), None);
        for item in pair.into_inner() {
            match (last.take(), item.as_rule()) {
                (Some(term), _) => self.infix(&mut pending, term, &item),
                (None, Rule::not | Rule::minus) => self.prefix(&mut pending, &item)?,
                (None, Rule::group) => last = Some(self.group(item)?),
                (None, Rule::call) => last = Some(self.call(item)?),
                (None, _) => last = Some(self.leaf(&item)),
            }
        }
        let last = last.expect("the grammar ends every expression with an operand");
        Ok(pending.into_iter().rfold(last, |right, operator| self.apply(operator, right)))
    }

    fn prefix(&mut self, pending: &mut Vec<Pending>, item: &Pair) -> Result<(), Problem> {
        if self.prefixes == MAX_EXPRESSION_DEPTH {
            return Err(grammar::too_deep(range_of(item)));
        }
        self.prefixes += 1;
        let (work, reach) = match (item.as_rule(), pending.last()) {
            (Rule::not, Some(outer)) if outer.reach > Level::Not => (Work::Not, Level::Unary),
            (Rule::not, _) => (Work::Not, Level::Not),
            _ => (Work::Negate, Level::Unary),
        };
        pending.push(Pending { sign: range_of(item), reach, work });
        Ok(())
    }

    fn infix(&mut self, pending: &mut Vec<Pending>, mut left: Term, item: &Pair) {
        let operator = Operator::of(item).expect("the grammar puts an operator after an operand");
        let ((level, reach), mut continues) = (operator.levels(), false);
        while let Some(earlier) = pending.pop_if(|earlier| earlier.reach > level) {
            continues = matches!(earlier.work, Work::Infix(operator, ..) if operator.levels().0 == level);
            left = self.apply(earlier, left);
        }
        pending.push(Pending { sign: range_of(item), reach, work: Work::Infix(operator, left, continues) });
    }

    fn apply(&mut self, Pending { sign, work, .. }: Pending, right: Term) -> Term {
        self.prefixes -= usize::from(matches!(work, Work::Not | Work::Negate));
        let checker = &mut *self.checker;
        match work {
            Work::Not => checker.not(sign, right),
            Work::Negate => checker.negate(sign, right),
            Work::Infix(operator, left, continues) => match operator {
                Operator::Logic(logic) => checker.logic(logic, sign, [left, right], continues),
                Operator::Compare(_) if continues => checker.chained(sign, [left, right]),
                Operator::Compare(comparison) => checker.compare(comparison, sign, [left, right]),
                Operator::Arithmetic(step) => checker.arithmetic(step, sign, [left, right], continues),
            },
        }
    }

    fn group(&mut self, pair: Pair) -> Result<Term, Problem> {
        let range = range_of(&pair);
        let inner = pair.into_inner().next().expect("the grammar puts an expression in every group");
        Ok(Term { range, bare_logic: None, ..self.expression(inner)? })
    }

    fn call(&mut self, pair: Pair) -> Result<Term, Problem> {
        let range = range_of(&pair);
        let mut parts = pair.into_inner();
        let name = parts.next().as_ref().map(range_of).unwrap_or_default();
        let mut arguments = Vec::new();
        for argument in parts {
            arguments.push(self.expression(argument)?);
        }
        Ok(self.checker.call(name, arguments, range))
    }

    fn leaf(&mut self, pair: &Pair) -> Term {
        let (text, range) = (pair.as_str(), range_of(pair));
        let value = match pair.as_rule() {
            Rule::name => return self.checker.variable(range),
            Rule::string => Some(Value::String(text[1..text.len() - 1].into())),
            Rule::word => literal::word(text),
            _ => literal::number(text),
        };
        match value {
            Some(value) => Term::new(Some(value.ty()), Expr::Literal(value), range),
            None => self.checker.refuse(range, "this number is too large for a float".into()),
        }
    }
}
