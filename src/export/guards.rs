//! Compiles a connected group of Priorities and Conditions to nested `if`s, which give the first node below the group
//! that a tick reaches. `lua/exported/rules/guards.lua` has the rest of the rule.

use super::expression::Compiler;
use super::lua::MAX_FUNCTION_BYTES;
use behavior_tree::tree::NodeId;

/// Lua nests 200 levels, of which the tables around this code take some.
const MAX_DEPTH: usize = 32;

pub fn choose(compiler: &mut Compiler, top: NodeId) -> String {
    format!("function(agent, s, b)\n{}end", branch(compiler, top, 1))
}

fn apart(compiler: &mut Compiler, code: &str) -> String {
    format!("do local id = {} if id then return id end end\n", compiler.apart(code))
}

fn branch(compiler: &mut Compiler, id: NodeId, depth: usize) -> String {
    let node = compiler.tree.node(id);
    if !node.is_guard() {
        return format!("do return {} end\n", id + 1);
    }
    let test = node.attributes.iter().flatten().next().map(|formula| compiler.code(id, &formula.expr));
    let mut parts: Vec<_> = node.children.iter().map(|&child| branch(compiler, child, depth + 1)).collect();
    while parts.iter().map(String::len).sum::<usize>() > MAX_FUNCTION_BYTES {
        let mut pages = vec![String::new()];
        for part in parts {
            match pages.last_mut() {
                Some(page) if page.len() < MAX_FUNCTION_BYTES => *page += &part,
                _ => pages.push(part),
            }
        }
        parts = pages.iter().map(|page| apart(compiler, page)).collect();
    }
    let inside = if depth.is_multiple_of(MAX_DEPTH) { apart(compiler, &parts.concat()) } else { parts.concat() };
    if let Some(test) = test { format!("if {test} then\n{inside}end\n") } else { inside }
}
