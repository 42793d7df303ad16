//! Recognizes the XML of other behavior tree tools, which would otherwise give an error for each element.

use crate::document::Element;

/// What to say about a file with this outermost element, if it is another tool's.
pub fn describe(root: &Element) -> Option<String> {
    let has = |element: &Element, names: &[&str]| names.iter().any(|name| element.attribute(name).is_some());
    let has_child = |is_it: &dyn Fn(&Element) -> bool| root.children.iter().any(is_it);
    let tool = if has_child(&|child| child.is("BehaviorTemplate")) {
        return None;
    } else if has(root, &["BTCPP_format", "main_tree_to_execute"])
        || has_child(&|child| child.is("TreeNodesModel") || (child.is("BehaviorTree") && has(child, &["ID"])))
    {
        "BehaviorTree.CPP"
    } else if root.is("behavior")
        && (has(root, &["agenttype"]) || has_child(&|it| it.is("node") && has(it, &["class"])))
    {
        "behaviac"
    } else {
        return None;
    };
    Some(format!(
        "this is a file of {tool}, whose format is not read; build the tree anew as a `BehaviorTemplate` in a `Root`"
    ))
}
