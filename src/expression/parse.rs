//! Gives the grammar's flat lists of operators their precedence.

use super::grammar::{self, Pair, Rule, range_of};
use super::types::{Checker, Term};
use super::{Arithmetic, Comparison, Expr, Logic, Problem, literal};
use crate::limits::MAX_EXPRESSION_DEPTH;
use crate::value::Value;
use std::iter::Peekable;
use std::ops::Range;

type Items<'a> = Peekable<pest::iterators::Pairs<'a, Rule>>;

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

impl Reader<'_, '_> {
    fn expression(&mut self, pair: Pair) -> Result<Term, Problem> {
        self.binary(&mut pair.into_inner().peekable(), Level::Or)
    }

    /// Reads for as long as the operators are at least as tight as `loosest`.
    fn binary(&mut self, items: &mut Items, loosest: Level) -> Result<Term, Problem> {
        let mut left = self.operand(items, loosest)?;
        let mut previous = None;
        while let Some(operator) = items.peek().and_then(Operator::of).filter(|next| next.levels().0 >= loosest) {
            let sign = items.next().as_ref().map(range_of).unwrap_or_default();
            let (level, tighter) = operator.levels();
            let right = self.binary(items, tighter)?;
            let continues = previous.replace(level) == Some(level);
            left = self.combine(operator, sign, [left, right], continues);
        }
        Ok(left)
    }

    /// Kept out of `binary`, whose frame is on the stack eight times for each bracket.
    #[inline(never)]
    fn combine(&mut self, operator: Operator, sign: Range<usize>, sides: [Term; 2], continues: bool) -> Term {
        match operator {
            Operator::Logic(logic) => self.checker.logic(logic, sign, sides, continues),
            Operator::Compare(_) if continues => self.checker.chained(sign, sides),
            Operator::Compare(comparison) => self.checker.compare(comparison, sign, sides),
            Operator::Arithmetic(step) => self.checker.arithmetic(step, sign, sides, continues),
        }
    }

    fn operand(&mut self, items: &mut Items, loosest: Level) -> Result<Term, Problem> {
        let pair = items.next().expect("the grammar puts an operand after every operator");
        let (rule, range) = (pair.as_rule(), range_of(&pair));
        match rule {
            Rule::not | Rule::minus if self.prefixes == MAX_EXPRESSION_DEPTH => Err(grammar::too_deep(range)),
            Rule::not | Rule::minus => {
                let reach = if rule == Rule::not && loosest <= Level::Not { Level::Not } else { Level::Unary };
                self.prefixes += 1;
                let inner = self.binary(items, reach)?;
                self.prefixes -= 1;
                Ok(if rule == Rule::not { self.checker.not(range, inner) } else { self.checker.negate(range, inner) })
            }
            Rule::group => {
                let inner = pair.into_inner().next().expect("the grammar puts an expression in every group");
                Ok(Term { range, bare_logic: None, ..self.expression(inner)? })
            }
            Rule::call => self.call(pair),
            _ => Ok(self.leaf(&pair)),
        }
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
