//! Moves a branch into a template of its own, so that the tree behaves as it did.

use super::subject::Subject;
use super::{declarations, files, includes};
use crate::editor::loading::Loaded;
use crate::editor::workspace::{Id, Outcome, Workspace, gone};
use crate::project::loads::Storage;
use crate::script;
use behavior_tree::document::edit::{Child, Draft, InsertionPoint, Writer, apply};
use behavior_tree::document::{Attribute, Element};
use behavior_tree::tree::index::{Index, Origin};
use behavior_tree::tree::{kind_of, kinds, paths};

/// A declaration that the branch needs.
struct Need {
    declaration: Id,
    name: String,
    form: &'static str,
    /// Whether nothing else uses it, so that it can leave with the branch.
    leaves: bool,
}

pub fn extract(
    workspace: &mut Workspace,
    path: &str,
    subject: &Subject,
    others: &[Id],
    name: &str,
) -> Result<Outcome, String> {
    let (run, template) = (subject.run_with(others)?, subject.template()?);
    kind_of(subject.element).ok_or("only nodes can be extracted")?;
    let (loaded, new_path) = (Loaded::of(workspace), format!("{}{name}.xml", paths::folder(path)));
    loaded.index().check_template_name(&new_path, name)?;
    let branch = branch(workspace, subject, &run)?;

    let mut draft = files::new_template(name);
    draft.attributes.extend(template.attribute("race").map(|race| ("race".into(), race.value.clone())));
    files::make(workspace, &new_path, vec![draft])?;
    let empty = workspace.editable(&new_path)?.version.clone();
    let (tree, writer) = empty.elements().last().zip(empty.writer()).ok_or_else(gone)?;
    let filled = workspace.splice(&new_path, vec![writer.insert(InsertionPoint::Inside(tree), &branch)])?;
    let new_template = filled.id(Subject::new(&filled, empty.id(tree))?.template()?);
    let needs = needs(&loaded, path, subject, &run, filled.elements());
    for need in &needs {
        declarations::add(workspace, new_template, &declarations::copy_as(workspace, need.declaration, need.form)?)?;
    }

    let node = subtree_node(&run, name, &needs);
    let insertion = subject.writer.insert(InsertionPoint::Before(run[0]), &subject.writer.compose(&node));
    let mut after = workspace.splice(path, vec![insertion])?;
    let node = after.added_since(subject.version).next().map(|node| after.id(node));
    let leaving = needs.iter().filter(|need| need.leaves).map(|need| need.declaration);
    for id in run.iter().map(|child| subject.version.id(child.element())).chain(leaving) {
        let element = Subject::new(&after, id)?;
        after = workspace.splice(path, vec![element.writer.remove(element.child()?)])?;
    }

    includes::add(workspace, path, &[&new_path])?;
    let nodes = Vec::from_iter(filled.added_since(&empty).map(|node| filled.id(node)));
    includes::add_for_nodes(workspace, &new_path, &nodes)?;
    Ok(Outcome::at(node))
}

/// The nodes as XML, with one root.
fn branch(workspace: &Workspace, subject: &Subject, run: &[Child]) -> Result<String, String> {
    let (version, parent) = (subject.version, run[0].parent);
    let copy = |&child: &Child| {
        let unranking = rank(child).and_then(|rank| subject.writer.set(child.element(), &rank.name, None));
        declarations::copy_changed(workspace, version.id(child.element()), Vec::from_iter(unranking))
    };
    let nodes = run.iter().map(copy).collect::<Result<Vec<_>, _>>()?.join("\n");
    if run.len() == 1 {
        return Ok(nodes);
    }
    let nests = [&kinds::priority::KIND, &kinds::selector::KIND, &kinds::sequence::KIND];
    let kind = kind_of(parent).filter(|kind| nests.contains(kind));
    let kind = kind.ok_or("several nodes can only be extracted from a Priority, a Selector or a Sequence")?;
    let own = kind.attributes.iter().filter_map(|it| Some((it.name, &*parent.attribute(it.name)?.value)));
    let text = Writer::default().compose(&Draft::new(kind.name(), &Vec::from_iter(own)));
    let root = version.parse(&text).root.ok_or_else(gone)?;
    Ok(apply(&text, &mut [Writer::new(&text, &root).insert(InsertionPoint::Inside(&root), &nodes)]))
}

/// Shared variables need no declaration, as the new template has the same race.
fn needs<'a>(
    loaded: &Loaded,
    path: &str,
    subject: &Subject,
    run: &[Child],
    nodes: impl Iterator<Item = &'a Element>,
) -> Vec<Need> {
    let (index, names) = (loaded.index(), declarations::names_in(nodes));
    let visible = index.variables(path, subject.element.span.start);
    let needs = visible.into_iter().filter(|it| names.contains(it.name)).filter_map(|variable| {
        let (at, own) = (variable.element?, if variable.is_constant { "Constant" } else { "Variable" });
        let (form, leaves) = match variable.origin {
            Origin::Parameter => ("Parameter", false),
            Origin::Own => (own, is_only_used_in(loaded, &index, path, at.start, run) && !is_disabled(subject, run)),
            Origin::Subtree(_) => (own, false),
            _ => return None,
        };
        Some(Need { declaration: loaded.files.id_at(at)?, name: variable.name.into(), form, leaves })
    });
    needs.collect()
}

/// The variables of a subtree that no enabled node uses are not on the blackboard.
fn is_disabled(subject: &Subject, run: &[Child]) -> bool {
    subject.path.iter().chain(run).any(|child| child.element().value("disabled").eq_ignore_ascii_case("true"))
}

fn is_only_used_in(loaded: &Loaded, index: &Index, path: &str, declaration: u32, run: &[Child]) -> bool {
    let Some(references) = index.references(path, declaration) else { return false };
    let range = run[0].element().span.start..run[run.len() - 1].element().span.end;
    let is_inside = |start| range.contains(&start) && rank(run[0]).is_none_or(|rank| rank.value_span.start != start);
    let mut scripts =
        references.scripts.iter().filter_map(|it| it.iter().find_map(|it| loaded.files.read_script(it).ok()));
    references.declarations.len() == 1
        && references.mentions.keys().all(|at| at.path == path && is_inside(at.start))
        && scripts.all(|bytes| script::uses(&script::decode(&bytes), references.name).is_empty())
}

fn subtree_node(run: &[Child], name: &str, needs: &[Need]) -> Draft {
    let mut node = Draft::new("SubTree", &[("template", name)]);
    let parameters = needs.iter().filter(|need| need.form == "Parameter");
    node.attributes.extend(parameters.map(|need| (need.name.clone(), format!("{{{}}}", need.name))));
    node.attributes.extend(rank(run[0]).map(|rank| (rank.name.clone(), rank.value.clone())));
    node
}

/// A weight or a score belongs to the place, and so stays behind.
fn rank(child: Child<'_>) -> Option<&Attribute> {
    child.element().attribute(kind_of(child.parent)?.child_attribute?.name)
}
