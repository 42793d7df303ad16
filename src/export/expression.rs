//! Compiles expressions to Lua. There `s` is the agent's state, `b` its blackboard, and every number a float.

use super::lua;
use behavior_tree::expression::{Arithmetic, Comparison, Expr, Function, FunctionId, Logic, VariableId};
use behavior_tree::tree::{Home, Node, NodeId, Tree};
use behavior_tree::value::{Type, Value};
use std::collections::{BTreeMap, BTreeSet};

/// A part that lies deeper gets a function of its own, as each Lua limits nesting and the values that a call holds.
const MAX_DEPTH: usize = 5;

/// So does a longer one, which keeps the jumps across it short.
const MAX_BYTES: usize = 1000;

/// How many `lua/exported/slots.lua` has. Two cells for each sensor follow them.
const SLOTS: usize = 6;

pub struct Compiler<'a> {
    pub tree: &'a Tree,
    /// The sensed variables that the tree reads, in rising order.
    pub sensed: Vec<VariableId>,
    /// The game's functions that it calls, likewise.
    pub called: Vec<FunctionId>,
    /// What the code calls as `F[1]` and so on.
    pub functions: Vec<String>,
    /// By node: the floats whose type its code tests only by comparing them.
    pub floats: BTreeMap<NodeId, BTreeSet<VariableId>>,
    node: NodeId,
}

impl<'a> Compiler<'a> {
    pub fn new(tree: &'a Tree, sensed: Vec<VariableId>) -> Self {
        let called = BTreeSet::from_iter(tree.nodes.iter().flat_map(Node::formulas).flat_map(|it| it.expr.calls()));
        Self { tree, sensed, called: Vec::from_iter(called), functions: Vec::new(), floats: BTreeMap::new(), node: 0 }
    }

    /// Code for an expression that is written on `node`.
    pub fn code(&mut self, node: NodeId, expr: &Expr) -> String {
        self.node = node;
        self.part(expr, 0)
    }

    /// The same, as a function.
    pub fn function(&mut self, node: NodeId, expr: &Expr) -> String {
        format!("function(agent, s, b) return {} end", self.code(node, expr))
    }

    /// Makes a function of statements, and gives its call.
    pub fn apart(&mut self, body: &str) -> String {
        self.functions.push(format!("function(agent, s, b)\n{body}\nend"));
        format!("F[{}](agent, s, b)", self.functions.len())
    }

    fn part(&mut self, expr: &Expr, depth: usize) -> String {
        let is_too_deep = depth > MAX_DEPTH && expr.parts().nth(1).is_some();
        let code = self.operation(expr, if is_too_deep { 1 } else { depth + 1 });
        if is_too_deep || code.len() > MAX_BYTES { self.apart(&format!("return {code}")) } else { code }
    }

    fn parts(&mut self, exprs: &[Expr], depth: usize) -> Vec<String> {
        exprs.iter().map(|expr| self.part(expr, depth)).collect()
    }

    fn operation(&mut self, expr: &Expr, depth: usize) -> String {
        match expr {
            Expr::Literal(Value::Int(whole)) => lua::number(*whole as f64),
            Expr::Literal(value) => lua::value(value),
            Expr::Variable(variable) => self.variable(*variable, Reading::Value),
            Expr::Time => "s[1]".into(),
            Expr::Dt => "(s[2] * 1.0)".into(),
            Expr::Random(None) => "random(s)".into(),
            Expr::Random(Some(ends)) => format!("between(s, {})", self.parts(&**ends, depth).join(", ")),
            Expr::RandomInt(ends) => format!("wholeBetween(s, {})", self.parts(&**ends, depth).join(", ")),
            Expr::Not(inner) => format!("(not {})", self.part(inner, depth)),
            Expr::Negate(inner) => format!("(MINUS * {})", self.part(inner, depth)),
            Expr::Logic(logic, operands) => {
                let operator = [(Logic::And, " and "), (Logic::Or, " or "), (Logic::Xor, " ~= ")];
                let (_, operator) = operator.into_iter().find(|(known, _)| known == logic).expect("it has all three");
                format!("({})", self.parts(operands, depth).join(operator))
            }
            Expr::Arithmetic(first, steps) => {
                let first = self.part(first, depth);
                let steps =
                    steps.iter().map(|(step, operand)| (arithmetic(*step), self.part(operand, depth))).collect();
                self.fold(first, steps)
            }
            Expr::Compare(comparison, sides) => self.comparison(*comparison, sides, depth),
            Expr::Same(sides) => format!("rawequal({})", self.parts(&**sides, depth).join(", ")),
            Expr::Call(function, arguments) if function.is_variadic() => {
                let mut arguments = self.parts(arguments, depth).into_iter();
                let first = arguments.next().unwrap_or_default();
                self.fold(first, arguments.map(|argument| (Operator::Call(name(*function)), argument)).collect())
            }
            Expr::Call(function, arguments) => {
                format!("{}({})", name(*function), self.parts(arguments, depth).join(", "))
            }
            Expr::If(_, parts) => {
                let parts = self.parts(&**parts, 0);
                self.apart(&format!("if {} then return {} end\nreturn {}", parts[0], parts[1], parts[2]))
            }
            Expr::GameCall(function, arguments, _) => {
                let declared = self.tree.function(*function);
                let given = arguments.iter().zip(&declared.takes);
                let given =
                    String::from_iter(given.map(|(it, &ty)| format!(", {}", self.argument(it, ty, &declared.name))));
                let number = self.called.partition_point(|known| known < function) + 1;
                let call = format!("call(agent, s, {}, {number}{given})", self.node + 1);
                // With as many arguments as a function may take, a Lua function has no room for much around the call.
                let call = if arguments.len() > 3 { self.apart(&format!("return {call}")) } else { call };
                if declared.ty.is_number() { format!("({call} * 1.0)") } else { format!("({call})") }
            }
        }
    }

    /// Applies the steps from left to right.
    fn fold(&mut self, first: String, steps: Vec<(Operator, String)>) -> String {
        if steps.len() <= 3 {
            return steps.into_iter().fold(first, |left, (operator, right)| operator.apply(&left, &right));
        }
        let steps =
            String::from_iter(steps.iter().map(|(operator, right)| format!("x = {}\n", operator.apply("x", right))));
        self.apart(&format!("local x = {first}\n{steps}return x"))
    }

    fn comparison(&mut self, comparison: Comparison, sides: &[Expr; 2], depth: usize) -> String {
        let is_order = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let mut side = |own: usize| match (&sides[own], &sides[1 - own]) {
            (Expr::Variable(variable), Expr::Literal(_)) if is_order => self.variable(*variable, Reading::Ordered),
            (side, _) => self.part(side, depth),
        };
        let (left, right) = (side(0), side(1));
        let operator = match comparison {
            // LuaJIT's null pointer equals nil, and is an object all the same.
            Comparison::Equal if left == "nil" || right == "nil" => return format!("rawequal({left}, {right})"),
            Comparison::NotEqual if left == "nil" || right == "nil" => {
                return format!("(not rawequal({left}, {right}))");
            }
            Comparison::Equal => "==",
            Comparison::NotEqual => "~=",
            Comparison::Less => "<",
            Comparison::LessEqual => "<=",
            Comparison::Greater => ">",
            Comparison::GreaterEqual => ">=",
        };
        format!("({left} {operator} {right})")
    }

    fn argument(&mut self, expr: &Expr, taken: Type, function: &str) -> String {
        let ty = if taken == Type::Object { self.tree.type_of(expr) } else { taken };
        match expr {
            Expr::Variable(variable) => self.variable(*variable, Reading::AsStored),
            _ if ty == Type::Int => {
                let value = self.part(expr, MAX_DEPTH);
                format!("whole(s, {}, {}, \"argument of\", {value})", self.node + 1, lua::string(function))
            }
            _ => self.part(expr, MAX_DEPTH),
        }
    }

    /// Each way of reading a variable refuses a value of the wrong type.
    fn variable(&mut self, id: VariableId, reading: Reading) -> String {
        let (variable, node) = (self.tree.variable(id), self.node + 1);
        let (checked, field) =
            (format!("read(agent, s, {node}, {})", id + 1), format!("b[{}]", lua::string(&variable.name)));
        let value = match (variable.home, variable.ty) {
            _ if reading == Reading::AsStored => checked,
            (Home::Constant, _) => format!("K[{}]", id + 1),
            (Home::Own, Type::Bool) => format!("({field} == true or {field} ~= false and {checked})"),
            (Home::Own, Type::Float) => {
                self.floats.entry(self.node).or_default().insert(id);
                if reading == Reading::Ordered { field } else { format!("({field} <= 1e309 and {field} * 1.0 or NAN)") }
            }
            (_, Type::Int | Type::Float) => format!("({checked} * 1.0)"),
            _ => checked,
        };
        match self.sensed.binary_search(&id) {
            Ok(sensor) => format!("(sense(agent, s, {node}, {}) and {value})", SLOTS + 2 * sensor + 1),
            Err(_) => value,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Value,
    /// For `<` and the like, against a number.
    Ordered,
    /// For the game, which gets an integer where the blackboard has one.
    AsStored,
}

enum Operator {
    Sign(char),
    Call(&'static str),
}

impl Operator {
    fn apply(&self, left: &str, right: &str) -> String {
        match self {
            Operator::Sign(sign) => format!("({left} {sign} {right})"),
            Operator::Call(name) => format!("{name}({left}, {right})"),
        }
    }
}

fn arithmetic(step: Arithmetic) -> Operator {
    match step {
        Arithmetic::Add => Operator::Sign('+'),
        Arithmetic::Subtract => Operator::Sign('-'),
        Arithmetic::Multiply => Operator::Sign('*'),
        Arithmetic::Divide => Operator::Sign('/'),
        Arithmetic::Remainder => Operator::Call("remainder"),
    }
}

/// In `lua/exported/numbers/built_in.lua`.
fn name(function: Function) -> &'static str {
    match function {
        Function::Abs => "abs",
        Function::Floor => "floor",
        Function::Min => "min",
        Function::Max => "max",
        Function::Clamp => "clamp",
        Function::Sqrt => "sqrt",
        Function::Pow => "pow",
        Function::Exp => "exp",
        Function::Ceil => "ceil",
        Function::Round => "round",
        Function::Lerp => "lerp",
        Function::Smoothstep => "smoothstep",
    }
}
