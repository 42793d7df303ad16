//! What the uses of a subtree have in common, kept for the whole load so that it is checked and stored once.

use crate::expression::{self, Expr, Problem, Scope, Signature, VariableId};
use crate::source::Span;
use crate::tree::Formula;
use crate::value::Type;
use rustc_hash::FxHashMap;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub struct Cache {
    /// By the attribute's value.
    expressions: FxHashMap<Span, Expression>,
    /// Plain values, by the attribute's value or by the parameter whose default they are, and by the type that they
    /// were read as: a chosen subtree's attribute may bind parameters of several types.
    pub literals: FxHashMap<(Span, Option<Type>), Formula>,
    names: HashSet<Arc<str>>,
}

/// A sound expression. It stays sound wherever its names have the same types.
pub struct Expression {
    /// As it was last used.
    pub formula: Formula,
    /// The first call of `random`.
    pub random: Option<Range<usize>>,
    /// Each name once, with what it last meant.
    pub names: Vec<Name>,
    /// Its variables count in `names`.
    pattern: Expr,
    warnings: Vec<Problem>,
}

pub struct Name {
    pub text: String,
    /// Where it first stands in the expression.
    pub range: Range<usize>,
    variable: VariableId,
    pub ty: Type,
}

impl Cache {
    pub fn name(&mut self, name: &str) -> Arc<str> {
        self.names.get(name).cloned().unwrap_or_else(|| {
            let name = Arc::<str>::from(name);
            self.names.insert(name.clone());
            name
        })
    }

    /// Checks the expression in the attribute whose value is at `span`, as [`expression::check`] does.
    pub fn check(&mut self, text: &str, span: Span, scope: &mut dyn Scope) -> (Option<&Expression>, Vec<Problem>) {
        if self.expressions.get_mut(&span).is_some_and(|known| known.rebind(scope)) {
            let known = &self.expressions[&span];
            return (Some(known), known.warnings.clone());
        }
        let mut numbering = Numbering { scope, names: Vec::new(), numbers: HashMap::new() };
        let (checked, problems) = expression::check(text, &mut numbering);
        let Some(expression::Checked { expr: pattern, ty, random, uses }) = checked else { return (None, problems) };
        let mut names = numbering.names;
        uses.into_iter().rev().for_each(|found| names[found.variable as usize].range = found.range);
        let formula = Formula::new(text.trim_ascii().into(), span, bind(&pattern, &names), ty);
        let expression = Expression { formula, random, names, pattern, warnings: problems.clone() };
        (Some(self.expressions.entry(span).insert_entry(expression).into_mut()), problems)
    }

    /// The last use of the sound expression in the attribute whose value is at `span`.
    pub fn expression(&self, span: Span) -> Option<&Expression> {
        self.expressions.get(&span)
    }
}

impl Expression {
    /// Gives the names what they mean in this scope. False if it has to be checked again there.
    fn rebind(&mut self, scope: &mut dyn Scope) -> bool {
        let resolve = |name: &Name| scope.resolve(&name.text).filter(|&(_, ty)| ty == name.ty).map(|(id, _)| id);
        let Some(variables) = self.names.iter().map(resolve).collect::<Option<Vec<_>>>() else { return false };
        if !self.names.iter().map(|name| name.variable).eq(variables.iter().copied()) {
            self.names.iter_mut().zip(variables).for_each(|(name, variable)| name.variable = variable);
            let last = &self.formula;
            self.formula = Formula::new(last.text.clone(), last.span, bind(&self.pattern, &self.names), last.ty);
        }
        true
    }
}

fn bind(pattern: &Expr, names: &[Name]) -> Expr {
    let mut expr = pattern.clone();
    expr.replace_variables(&|number| names[number as usize].variable);
    expr
}

/// A scope that numbers the names in the order it meets them.
struct Numbering<'s> {
    scope: &'s mut dyn Scope,
    names: Vec<Name>,
    numbers: HashMap<String, VariableId>,
}

impl Scope for Numbering<'_> {
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)> {
        if let Some(&number) = self.numbers.get(name) {
            return Some((number, self.names[number as usize].ty));
        }
        let ((variable, ty), number) = (self.scope.resolve(name)?, self.names.len() as VariableId);
        self.numbers.insert(name.to_owned(), number);
        self.names.push(Name { text: name.to_owned(), range: 0..0, variable, ty });
        Some((number, ty))
    }

    fn suggest(&self, name: &str) -> String {
        self.scope.suggest(name)
    }

    fn function(&mut self, name: &str) -> Option<Signature> {
        self.scope.function(name)
    }

    fn suggest_function(&mut self, name: &str) -> String {
        self.scope.suggest_function(name)
    }
}
