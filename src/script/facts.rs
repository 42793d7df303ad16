//! One pass over a script's syntax tree, which notes what each name is given, indexed with and passed to.

use full_moon::ast::luau::{ConstAssignment, ConstFunction, IfExpression};
use full_moon::ast::{
    self, Ast, BinOp, Block, Call, Expression, FunctionArgs, FunctionBody, Index, Prefix, Suffix, Var,
};
use full_moon::tokenizer::{Token, TokenReference, TokenType};
use full_moon::visitors::Visitor;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// Names a Lua variable: a global by its name, a local as `name@offset`, and a field of either as `key.field`.
pub type Key = String;

#[derive(Debug)]
pub enum Value {
    /// With its parameters.
    Function(Vec<Key>),
    /// Whatever another variable holds.
    Alias(Key),
    Other,
}

/// `table.name`, `table["name"]`, `table:get("name")` or `table:set("name", value)`.
#[derive(Debug)]
pub struct Field {
    pub span: Range<usize>,
    pub is_write: bool,
    /// The table is a parameter, and each call of its function gets here.
    pub is_certain: bool,
}

/// A variable as the argument of a call.
#[derive(Debug)]
pub struct Argument {
    pub callee: Key,
    pub position: usize,
    /// As for a field.
    pub is_certain: bool,
}

#[derive(Debug, Default)]
pub struct Facts {
    /// Each value that a variable is given, with the place of its name there.
    pub values: HashMap<Key, Vec<(Value, Range<usize>)>>,
    pub fields: HashMap<Key, Vec<Field>>,
    pub arguments: HashMap<Key, Vec<Argument>>,
    /// The variables that are read or called.
    pub read: HashSet<Key>,
    /// The insides of its strings.
    pub strings: Vec<Range<usize>>,
    pub calls_as_it_loads: bool,
}

/// A function that the pass is in.
#[derive(Default)]
struct Function {
    parameters: Vec<Key>,
    /// The blocks and the operands around the pass that may not run. The function's body counts as one.
    branches: usize,
    has_jumped: bool,
}

#[derive(Default)]
struct Pass<'a> {
    text: &'a str,
    facts: Facts,
    /// By name, the innermost last.
    locals: HashMap<&'a str, Vec<Key>>,
    /// The names that each open block has declared.
    scopes: Vec<Vec<&'a str>>,
    /// The parameters and loop variables of blocks that are yet to be entered.
    heads: HashMap<*const Block, Vec<Range<usize>>>,
    /// The bodies of `repeat`, whose locals last through the condition.
    repeated: HashSet<*const Block>,
    /// What stands on the left of an assignment.
    targets: HashSet<*const Var>,
    functions: Vec<Function>,
}

impl Facts {
    /// Names are read from `text`, as the tree has only ASCII.
    pub fn of(ast: &Ast, text: &str) -> Self {
        let mut pass = Pass { text, ..Pass::default() };
        pass.visit_ast(ast);
        pass.facts
    }
}

fn span(token: &Token) -> Range<usize> {
    token.start_position().bytes()..token.end_position().bytes()
}

/// The inside of a string in quotes, if it has no escapes.
fn inside(token: &Token) -> Option<Range<usize>> {
    let TokenType::StringLiteral { literal, .. } = token.token_type() else { return None };
    let Range { start, end } = span(token);
    (end - start == literal.len() + 2 && !literal.contains('\\')).then(|| start + 1..end - 1)
}

fn string_in(expression: &Expression) -> Option<Range<usize>> {
    if let Expression::String(token) = expression { inside(token) } else { None }
}

fn name_in(index: &Index) -> Option<Range<usize>> {
    match index {
        Index::Dot { name, .. } => Some(span(name)),
        Index::Brackets { expression, .. } => string_in(expression),
        _ => None,
    }
}

fn parameters(body: &FunctionBody) -> impl Iterator<Item = Range<usize>> {
    body.parameters().iter().filter_map(|it| if let ast::Parameter::Name(name) = it { Some(span(name)) } else { None })
}

impl<'a> Pass<'a> {
    fn name(&self, token: &TokenReference) -> &'a str {
        &self.text[span(token)]
    }

    fn local_key(&self, name: &Range<usize>) -> Key {
        format!("{}@{}", &self.text[name.clone()], name.start)
    }

    fn key(&self, token: &TokenReference) -> Key {
        let name = self.name(token);
        self.locals.get(name).and_then(|keys| keys.last()).map_or_else(|| name.to_owned(), Key::clone)
    }

    /// The key of a name followed by nothing but fields.
    fn path<'s>(&self, prefix: &Prefix, mut suffixes: impl Iterator<Item = &'s Suffix>) -> Option<Key> {
        let Prefix::Name(name) = prefix else { return None };
        suffixes.try_fold(self.key(name), |key, suffix| match suffix {
            Suffix::Index(index) => Some(key + "." + &self.text[name_in(index)?]),
            _ => None,
        })
    }

    fn variable(&self, variable: &Var) -> Option<Key> {
        match variable {
            Var::Name(name) => Some(self.key(name)),
            Var::Expression(chain) => self.path(chain.prefix(), chain.suffixes()),
            _ => None,
        }
    }

    fn function(&self, body: &FunctionBody) -> Vec<Key> {
        parameters(body).map(|name| self.local_key(&name)).collect()
    }

    fn value(&self, expression: Option<&Expression>) -> Value {
        match expression {
            Some(Expression::Function(function)) => Value::Function(self.function(function.body())),
            Some(Expression::Var(variable)) => self.variable(variable).map_or(Value::Other, Value::Alias),
            _ => Value::Other,
        }
    }

    fn give(&mut self, key: Key, value: Value, name: Range<usize>) {
        self.facts.values.entry(key).or_default().push((value, name));
    }

    fn declare(&mut self, name: Range<usize>, value: Option<Value>) {
        let (text, key) = (&self.text[name.clone()], self.local_key(&name));
        self.locals.entry(text).or_default().push(key.clone());
        self.scopes.last_mut().into_iter().for_each(|scope| scope.push(text));
        value.into_iter().for_each(|value| self.give(key.clone(), value, name.clone()));
    }

    fn declare_all<'s>(&mut self, names: impl Iterator<Item = &'s TokenReference>, given: Vec<&Expression>) {
        let values = names.enumerate().map(|(at, name)| (span(name), self.value(given.get(at).copied())));
        for (name, value) in values.collect::<Vec<_>>() {
            self.declare(name, (!given.is_empty()).then_some(value));
        }
    }

    fn close_scope(&mut self) {
        for name in self.scopes.pop().unwrap_or_default() {
            self.locals.get_mut(name).and_then(Vec::pop);
        }
    }

    fn branch(&mut self, change: isize) {
        if let Some(function) = self.functions.last_mut() {
            function.branches = function.branches.saturating_add_signed(change);
        }
    }

    fn jump(&mut self) {
        self.functions.last_mut().into_iter().for_each(|function| function.has_jumped = true);
    }

    fn is_certain(&self, key: &Key) -> bool {
        self.functions.last().is_some_and(|it| it.branches == 1 && !it.has_jumped && it.parameters.contains(key))
    }

    /// Notes the first step from a name, as in `board.target` of `board.target.x`.
    fn first_step(&mut self, prefix: &Prefix, suffix: Option<&Suffix>, is_write: bool) {
        let Prefix::Name(table) = prefix else { return };
        let (span, is_write) = match suffix {
            Some(Suffix::Index(index)) => (name_in(index), is_write),
            Some(Suffix::Call(Call::MethodCall(call))) => match (self.name(call.name()), call.args()) {
                (method @ ("get" | "set"), FunctionArgs::Parentheses { arguments, .. }) => {
                    (arguments.iter().next().and_then(string_in), method == "set")
                }
                ("get", FunctionArgs::String(token)) => (inside(token), false),
                _ => (None, false),
            },
            _ => (None, false),
        };
        let key = self.key(table);
        let is_certain = self.is_certain(&key);
        self.facts.fields.entry(key.clone()).or_default().extend(span.map(|span| Field { span, is_write, is_certain }));
        self.facts.read.insert(key);
    }

    fn note_arguments(&mut self, call: &ast::FunctionCall) -> Option<()> {
        let at = call.suffixes().position(|suffix| matches!(suffix, Suffix::Call(_)))?;
        let path = self.path(call.prefix(), call.suffixes().take(at))?;
        let (callee, given, first) = match call.suffixes().nth(at)? {
            Suffix::Call(Call::AnonymousCall(given)) => (path, &**given, 0),
            Suffix::Call(Call::MethodCall(method)) => (path + "." + self.name(method.name()), method.args(), 1),
            _ => return None,
        };
        let FunctionArgs::Parentheses { arguments, .. } = given else { return None };
        for (position, argument) in (first..).zip(arguments) {
            if let Expression::Var(Var::Name(name)) = argument {
                let (key, callee) = (self.key(name), callee.clone());
                let is_certain = self.is_certain(&key);
                self.facts.arguments.entry(key).or_default().push(Argument { callee, position, is_certain });
            }
        }
        Some(())
    }
}

fn stops_early(expression: &Expression) -> bool {
    matches!(expression, Expression::BinaryOperator { binop: BinOp::And(_) | BinOp::Or(_), .. })
}

impl Visitor for Pass<'_> {
    fn visit_block(&mut self, block: &Block) {
        self.scopes.push(Vec::new());
        self.branch(1);
        for name in self.heads.remove(&std::ptr::from_ref(block)).unwrap_or_default() {
            self.declare(name, Some(Value::Other));
        }
    }

    fn visit_block_end(&mut self, block: &Block) {
        self.branch(-1);
        if !self.repeated.contains(&std::ptr::from_ref(block)) {
            self.close_scope();
        }
    }

    fn visit_repeat(&mut self, repeat: &ast::Repeat) {
        self.repeated.insert(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &ast::Repeat) {
        self.close_scope();
    }

    fn visit_numeric_for(&mut self, numeric: &ast::NumericFor) {
        self.heads.insert(numeric.block(), vec![span(numeric.index_variable())]);
    }

    fn visit_generic_for(&mut self, generic: &ast::GenericFor) {
        self.heads.insert(generic.block(), generic.names().iter().map(|name| span(name)).collect());
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        self.heads.insert(body.block(), parameters(body).collect());
        self.functions.push(Function { parameters: self.function(body), ..Function::default() });
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.functions.pop();
    }

    fn visit_function_declaration(&mut self, declaration: &ast::FunctionDeclaration) {
        let (method, mut names) = (declaration.name().method_name(), declaration.name().names().iter());
        let Some(first) = names.next() else { return };
        let key = names.chain(method).fold(self.key(first), |key, name| key + "." + self.name(name));
        // `self` has no token, and nothing is followed through it.
        let parameters = method.map(|_| Key::new()).into_iter().chain(self.function(declaration.body()));
        self.give(key, Value::Function(parameters.collect()), span(first));
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare(span(function.name()), Some(Value::Function(self.function(function.body()))));
    }

    fn visit_const_function(&mut self, function: &ConstFunction) {
        self.declare(span(function.name()), Some(Value::Function(self.function(function.body()))));
    }

    fn visit_local_assignment_end(&mut self, local: &ast::LocalAssignment) {
        self.declare_all(local.names().iter(), local.expressions().iter().collect());
    }

    fn visit_const_assignment_end(&mut self, local: &ConstAssignment) {
        self.declare_all(local.names().iter(), local.expressions().iter().collect());
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        let mut given = assignment.expressions().iter();
        for target in assignment.variables() {
            let value = self.value(given.next());
            let name = if let Var::Name(name) = target { span(name) } else { 0..0 };
            self.targets.insert(target);
            if let Some(key) = self.variable(target) {
                self.give(key, value, name);
            }
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &ast::CompoundAssignment) {
        self.targets.insert(assignment.lhs());
    }

    fn visit_var(&mut self, variable: &Var) {
        let is_target = self.targets.contains(&std::ptr::from_ref(variable));
        match variable {
            Var::Name(name) if !is_target => drop(self.facts.read.insert(self.key(name))),
            Var::Expression(chain) => {
                self.first_step(chain.prefix(), chain.suffixes().next(), is_target && chain.suffixes().count() == 1);
            }
            _ => {}
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.facts.calls_as_it_loads |= self.functions.is_empty();
        self.first_step(call.prefix(), call.suffixes().next(), false);
        self.note_arguments(call);
    }

    fn visit_expression(&mut self, expression: &Expression) {
        self.branch(stops_early(expression).into());
    }

    fn visit_expression_end(&mut self, expression: &Expression) {
        self.branch(-isize::from(stops_early(expression)));
    }

    fn visit_else_if(&mut self, _: &ast::ElseIf) {
        self.branch(1);
    }

    fn visit_else_if_end(&mut self, _: &ast::ElseIf) {
        self.branch(-1);
    }

    fn visit_if_expression(&mut self, _: &IfExpression) {
        self.branch(1);
    }

    fn visit_if_expression_end(&mut self, _: &IfExpression) {
        self.branch(-1);
    }

    fn visit_return_end(&mut self, _: &ast::Return) {
        self.jump();
    }

    fn visit_goto(&mut self, _: &ast::lua52::Goto) {
        self.jump();
    }

    fn visit_string_literal(&mut self, token: &Token) {
        self.facts.strings.extend(inside(token));
    }
}
