//! The edits that would mend a problem. They follow from what stands at its place, and not from its message.

use super::check::{self, Problem};
use super::edits::{Destination, Edit};
use super::loading::Loaded;
use super::workspace::{Id, Version};
use crate::project::planned;
use crate::script::{self, Entry, Outline, Role};
use behavior_tree::diagnostic::Severity;
use behavior_tree::document::edit::Draft;
use behavior_tree::document::{Attribute, Element};
use behavior_tree::expression::{self, Scope, Signature, VariableId, check_name, quoted};
use behavior_tree::suggest::nearest;
use behavior_tree::tree::index::{Index, UsableFunction, VisibleVariable};
use behavior_tree::tree::kind::Holds;
use behavior_tree::tree::{Catalog, code_in, holds, is_parameter, kind_of, kinds};
use behavior_tree::value::Type;
use serde::Serialize;
use std::cell::LazyCell;

/// Later problems go without, so that a folder full of them is checked as quickly as any.
const MOST_FIXED: usize = 50;

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "Problem"))]
pub struct Fixable {
    #[serde(flatten)]
    problem: Problem,
    fixes: Vec<Fix>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct Fix {
    title: String,
    edit: Edit,
}

/// A problem in an attribute's value.
struct Spot<'a> {
    index: &'a Index<'a>,
    catalog: Option<&'a Catalog>,
    path: &'a str,
    version: &'a Version,
    template: &'a Element,
    node: &'a Element,
    written: &'a Attribute,
    marked: &'a [String; 3],
    is_error: bool,
}

pub fn problems(loaded: &Loaded) -> Vec<Fixable> {
    let (index, mut left) = (LazyCell::new(|| loaded.index()), MOST_FIXED);
    let fixable = |problem: Problem| {
        let may_have_fixes = problem.severity == Severity::Error || problem.marked.is_some();
        let fixes = match problem.element {
            _ if left == 0 || !may_have_fixes => None,
            Some(id) => in_tree(loaded, &index, &problem, id),
            None => in_script(loaded, &index, &problem),
        };
        left -= usize::from(fixes.is_some());
        Fixable { problem, fixes: fixes.unwrap_or_default() }
    };
    check::problems(loaded).into_iter().map(fixable).collect()
}

fn in_tree(loaded: &Loaded, index: &Index, problem: &Problem, id: Id) -> Option<Vec<Fix>> {
    let (path, version) = (&*problem.file, &loaded.files.versions[&problem.file]);
    let (node, way) = version.find(id)?;
    let template = way.first()?.element();
    if node.is("Script") && template.is("BehaviorTemplate") && problem.marked.is_some() {
        return Some(vec![Fix { title: "Make the script".into(), edit: Edit::MakeScript { id } }]);
    }
    way.get(1).filter(|child| child.element().is("BehaviorTree") && way.len() > 2)?;
    if kind_of(node).is_none() {
        let name = nearest(&node.name, kinds::ALL.iter().map(|kind| kind.name()))?;
        return Some(vec![Fix { title: change_to(name), edit: Edit::ChangeKind { id, name: name.into() } }]);
    }
    let written = node.attributes.iter().find(|it| Some(&it.name) == problem.attribute.as_ref())?;
    let catalog = loaded.loads.iter().find(|load| load.project.find(path).is_some())?.valid_catalog();
    let (marked, is_error) = (problem.marked.as_ref()?, problem.severity == Severity::Error);
    Some(Spot { index, catalog, path, version, template, node, written, marked, is_error }.fixes())
}

fn change_to(name: &str) -> String {
    format!("Change to {}", quoted(name))
}

fn declare(template: Id, name: &str, ty: Type) -> Fix {
    let draft = Draft::new("Variable", &[("name", name), ("type", ty.name())]);
    Fix {
        title: format!("Declare {} as {}", quoted(name), ty.with_article()),
        edit: Edit::Declare { id: template, draft },
    }
}

impl Spot<'_> {
    fn fixes(&self) -> Vec<Fix> {
        let Self { index, path, node, written, .. } = *self;
        let (word, code) = (self.marked[1].trim_ascii(), code_in(node, written));
        match holds(node, &written.name) {
            _ if code.is_none() && is_parameter(node, &written.name) => {
                let is_variable = self.variables().iter().any(|it| it.name == word);
                Vec::from_iter(is_variable.then(|| self.set("Add the braces", &written.name, format!("{{{word}}}"))))
            }
            _ if !self.is_error => Vec::new(),
            Some(Holds::Behavior) => self.for_action(word),
            Some(Holds::Event) => self.for_event(word),
            Some(Holds::Template) if code.is_none() => {
                Vec::from_iter(self.nearest(index.templates(path).iter().map(|it| it.name)))
            }
            Some(holds) if holds != Holds::Template && word.starts_with('{') && word.ends_with('}') => {
                vec![self.set("Remove the braces", &written.name, word[1..word.len() - 1].into())]
            }
            _ if self.marked[2].trim_ascii_start().starts_with('(') => {
                let declared = index.functions(path).into_iter().map(|it| it.name);
                Vec::from_iter(self.nearest(declared.chain(expression::FUNCTIONS.iter().copied())))
            }
            _ => code.map(|code| self.for_variable(word, &written.value[code])).unwrap_or_default(),
        }
    }

    fn variables(&self) -> Vec<VisibleVariable<'_>> {
        self.index.variables(self.path, self.template.span.start)
    }

    fn set(&self, title: &str, name: &str, value: String) -> Fix {
        let was = Some(self.node.attribute(name).map(|it| it.value.clone()).unwrap_or_default());
        let edit =
            Edit::Set { id: self.version.id(self.node), name: name.into(), value: Some(value), was, typing: None };
        Fix { title: title.into(), edit }
    }

    /// Nothing if the marked name is among these, as the problem is then another.
    fn nearest<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Option<Fix> {
        let [before, word, after] = self.marked;
        let name = nearest(word.trim_ascii(), names).filter(|name| *name != word.trim_ascii())?;
        Some(self.set(&change_to(name), &self.written.name, format!("{before}{name}{after}")))
    }

    fn for_action(&self, name: &str) -> Vec<Fix> {
        let Some(catalog) = self.catalog.filter(|it| !name.is_empty() && !it.actions.contains_key(name)) else {
            return Vec::new();
        };
        let plan = self.set("Mark as planned", planned::MARK, "true".into());
        self.nearest(catalog.actions.keys().map(String::as_str)).into_iter().chain([plan]).collect()
    }

    fn for_event(&self, name: &str) -> Vec<Fix> {
        let events = self.index.events(self.path);
        if check_name(name).is_err() || events.iter().any(|event| event.name == name) {
            return Vec::new();
        }
        let (place, draft) =
            (Destination::Before(self.version.id(self.template)), Draft::new("Event", &[("name", name)]));
        let declare = Fix { title: format!("Declare the event {}", quoted(name)), edit: Edit::Add { place, draft } };
        self.nearest(events.iter().map(|event| event.name)).into_iter().chain([declare]).collect()
    }

    fn for_variable(&self, name: &str, code: &str) -> Vec<Fix> {
        let variables = self.variables();
        if check_name(name).is_err() || variables.iter().any(|known| known.name == name) {
            return Vec::new();
        }
        let declare = declare(self.version.id(self.template), name, self.likely_type(&variables, name, code));
        self.nearest(variables.iter().map(|known| known.name)).into_iter().chain([declare]).collect()
    }

    /// The type with which the expression has the fewest problems, and gives what its attribute wants.
    fn likely_type(&self, variables: &[VisibleVariable], name: &str, code: &str) -> Type {
        let holds = holds(self.node, &self.written.name);
        let parameters = self.catalog.and_then(|it| it.actions.get(self.node.value("behavior"))?.parameters.as_ref());
        let wanted = holds.and_then(Holds::ty).or_else(|| parameters?.get(&self.written.name).copied());
        let functions = self.index.functions(self.path);
        let check = |code, ty| expression::check(code, &mut Guess { variables, functions: &functions, name, ty });
        if holds == Some(Holds::Variable) {
            return check(self.node.value("value"), Type::Object).0.map_or(Type::Object, |value| value.ty);
        }
        let faults = |&ty: &Type| {
            let (checked, problems) = check(code, ty);
            (problems.len(), checked.zip(wanted).is_some_and(|(checked, wanted)| !wanted.accepts(checked.ty)))
        };
        let first = wanted.filter(|&ty| ty != Type::Bool).or(wanted.is_none().then_some(Type::Object));
        first
            .into_iter()
            .chain([Type::Bool, Type::Float, Type::String, Type::Object])
            .min_by_key(faults)
            .unwrap_or(Type::Bool)
    }
}

/// A template's scope, with one more variable.
struct Guess<'a> {
    variables: &'a [VisibleVariable<'a>],
    functions: &'a [UsableFunction<'a>],
    name: &'a str,
    ty: Type,
}

impl Scope for Guess<'_> {
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)> {
        let known = self.variables.iter().find(|it| it.name == name).and_then(|it| it.ty);
        known.or((name == self.name).then_some(self.ty)).map(|ty| (0, ty))
    }

    fn suggest(&self, _: &str) -> String {
        String::new()
    }

    fn function(&mut self, name: &str) -> Option<Signature> {
        self.functions.iter().find(|it| it.name == name).map(|it| Signature {
            id: 0,
            takes: it.takes.into(),
            ty: it.ty,
        })
    }
}

fn in_script(loaded: &Loaded, index: &Index, problem: &Problem) -> Option<Vec<Fix>> {
    let (files, [_, name, _]) = (&loaded.files, problem.marked.as_ref()?);
    let (text, start) = (files.text(&problem.file)?, problem.offset as usize);
    let (path, template, element) = files.templates().find_map(|(path, template)| {
        let element = template.children_named("Script").next()?;
        let mut named =
            index.scripts(path).into_iter().filter(|(at, _)| element.span.range().contains(&(at.start as usize)));
        named.any(|(_, places)| places.contains(&problem.file)).then_some((path, template, element))
    })?;
    let (id, variables) = (files.versions[path].id(element), index.variables(path, template.span.start));
    if name.is_empty() || !script::uses(text, name).iter().any(|it| it.span.start == start && it.role != Role::Mention)
    {
        let lacks_entry = Outline::new(text).ok()?.entry(element.value("entry")) == Entry::Missing;
        return lacks_entry.then(|| vec![Fix { title: "Add the entry".into(), edit: Edit::MakeScript { id } }]);
    }
    let near = nearest(name, variables.iter().map(|it| it.name)).filter(|near| near != name && script::is_name(near));
    let change = |near: &str| {
        let changed = format!("{}{near}{}", &text[..start], &text[start + name.len()..]);
        let [was, text] = [text, &changed].map(|text| text.replace("\r\n", "\n"));
        Fix { title: change_to(near), edit: Edit::WriteScript { id, text, was, typing: None } }
    };
    Some(Vec::from_iter(near.map(change)))
}
