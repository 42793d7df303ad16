//! What is wrong with the scripts of a load. A finding is an error only where the game is sure to fail.

use super::loads::{Load, Storage};
use crate::script::{self, Access, Entry, Outline, RACE_ENTRY, Unparsed};
use behavior_tree::diagnostic::{Diagnostic, Severity};
use behavior_tree::expression::quoted;
use behavior_tree::limits::MAX_PROBLEMS;
use behavior_tree::source::{FileId, Source, Sources, Span};
use behavior_tree::suggest::nearest;
use behavior_tree::tree::{Compiled, Home, Script, Tree, Variable};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

pub struct Scripts<'a> {
    load: &'a Load,
    compiled: &'a Compiled,
    /// The load's files, and after them the scripts.
    pub sources: Sources,
    /// By path. `None` if it cannot be read.
    files: HashMap<&'a str, Option<ScriptFile>>,
}

struct ScriptFile {
    id: FileId,
    outline: Result<Outline, Unparsed>,
}

/// A blackboard that an entry is called with.
struct Board<'a> {
    /// Says whose it is, in a message.
    owner: String,
    homes: BTreeMap<&'a str, Home>,
    /// Whether each tick or update calls the entry with it.
    is_certain: bool,
}

impl<'a> Scripts<'a> {
    pub fn read(load: &'a Load, compiled: &'a Compiled, storage: &dyn Storage) -> Self {
        let (mut sources, mut files) = (load.project.sources().clone(), HashMap::new());
        for script in compiled.scripts.iter().chain(&compiled.root_scripts) {
            script.paths.iter().any(|path| {
                let read = || {
                    let text = script::decode(&storage.read_script(path).ok()?);
                    Some(ScriptFile {
                        outline: Outline::new(&text),
                        id: sources.add(Arc::new(Source::new(path, text))),
                    })
                };
                files.entry(&**path).or_insert_with(read).is_some()
            });
        }
        Self { load, compiled, sources, files }
    }

    fn file(&self, script: &Script) -> Option<&ScriptFile> {
        script.paths.iter().find_map(|path| self.files.get(&**path)?.as_ref())
    }

    /// The text of all of a tree's scripts.
    pub fn text_of(&self, tree: &Tree) -> String {
        let files: HashSet<_> = tree.scripts.iter().filter_map(|script| Some(self.file(script)?.id)).collect();
        files.into_iter().map(|id| &*self.sources.get(id).text).collect::<Vec<_>>().join("\n")
    }

    pub fn check(&self, is_subtree: &dyn Fn(&Tree) -> bool) -> Vec<Diagnostic> {
        let Compiled { trees, scripts, root_scripts, shared, .. } = self.compiled;
        let mut calls: BTreeMap<(FileId, String), (&Outline, Vec<Board>)> = BTreeMap::new();
        let mut note = |script: &Script, entry: String, board| {
            if let Some(ScriptFile { id, outline: Ok(outline) }) = self.file(script) {
                calls.entry((*id, entry)).or_insert((outline, Vec::new())).1.push(board);
            }
        };
        // A subtree's script is given the blackboard of the tree that uses it.
        for tree in trees.iter().filter(|tree| !is_subtree(tree)) {
            for script in &tree.scripts {
                let board = self.board(quoted(&tree.name), &tree.variables, script.only_under.is_empty());
                note(script, script.entry.clone().unwrap_or_default(), board);
            }
        }
        for (script, (race, variables)) in root_scripts.iter().flat_map(|it| shared.iter().map(move |race| (it, race)))
        {
            let owner =
                race.as_ref().map_or("the shared blackboard".into(), |race| format!("the race {}", quoted(race)));
            let entry = format!("{RACE_ENTRY}{}", race.as_deref().unwrap_or_default());
            note(script, entry, self.board(owner, variables, !self.compiled.has_errors()));
        }
        let accesses = calls.iter().flat_map(|((file, entry), (outline, boards))| {
            outline.accesses(entry).into_iter().filter_map(|access| self.check_access(*file, &access, boards))
        });
        let whole = scripts.iter().chain(root_scripts).filter_map(|script| self.check_file(script));
        whole.chain(accesses.take(MAX_PROBLEMS)).collect()
    }

    fn board(&self, owner: String, variables: &'a [Variable], is_certain: bool) -> Board<'a> {
        let of_game = self.load.valid_catalog().into_iter().flat_map(|catalog| catalog.shared.keys());
        let mut homes: BTreeMap<_, _> = of_game.map(|name| (&**name, Home::Shared)).collect();
        // Where two have one name, the agent's own wins, then a constant.
        for home in [Home::Shared, Home::Constant, Home::Own] {
            homes.extend(variables.iter().filter(|it| it.home == home).map(|it| (&*it.name, home)));
        }
        Board { owner, homes, is_certain }
    }

    fn check_file(&self, script: &Script) -> Option<Diagnostic> {
        let Some(ScriptFile { id, outline }) = self.file(script) else {
            let places: Vec<_> = script.paths.iter().map(|path| format!("`{path}`")).collect();
            return Some(Diagnostic::error(script.span, format!("cannot read the script at {}", places.join(" or "))));
        };
        if self.sources.get(*id).text.starts_with('\u{1B}') {
            return Some(Diagnostic::error(script.span, "this script is compiled; only Lua source text is loaded"));
        }
        match outline {
            Ok(outline) => self.check_entry(script, *id, outline),
            Err(Unparsed { span, severity, message }) => {
                Some(finding(*severity == Severity::Error, Span::new(*id, span.clone()), message.clone()))
            }
        }
    }

    fn check_entry(&self, script: &Script, file: FileId, outline: &Outline) -> Option<Diagnostic> {
        let entry = script.entry.as_ref()?;
        let (name, place) = (quoted(entry), self.sources.file_and_line(script.span));
        let (span, message) = match outline.entry(entry) {
            Entry::Defined => return None,
            Entry::Local(span) => (span, format!("{place} needs {name} to be a global function; remove `local`")),
            Entry::Missing => {
                let functions = outline.global_functions();
                let missing = format!("the script defines no global function {name}, which {place} names as its entry");
                match nearest(entry, functions.keys().copied()) {
                    Some(near) => (functions[near].clone(), format!("{missing}; did you mean {}?", quoted(near))),
                    None => (0..0, format!("{missing}; add it")),
                }
            }
        };
        Some(finding(!outline.calls_as_it_loads(), Span::new(file, span), message))
    }

    fn check_access(&self, file: FileId, access: &Access, boards: &[Board]) -> Option<Diagnostic> {
        let Access { name, is_write, .. } = *access;
        let refuses = |board: &&Board| board.homes.get(name).is_none_or(|home| is_write && *home == Home::Constant);
        let certain = boards.iter().filter(refuses).find(|board| access.is_certain && board.is_certain);
        // One script may serve several trees, and choose by an `if` what it writes for each.
        let board = certain.or(boards.first().filter(|_| boards.iter().all(|board| refuses(&board))))?;
        // Without a catalog, the game may share variables that no file declares.
        let knows_all = self.load.valid_catalog().is_some() && !self.load.is_lone_file;
        let (is_sure, message) = if board.homes.contains_key(name) {
            (true, format!("{} is a constant of {}, so the script cannot write it", quoted(name), board.owner))
        } else {
            let advice = match nearest(name, board.homes.keys().copied()) {
                Some(near) => format!("did you mean {}?", quoted(near)),
                None if knows_all => "declare it".into(),
                None => "declare it, unless the game's shared blackboard has it".into(),
            };
            let verb = if is_write { "writes" } else { "reads" };
            (
                knows_all,
                format!("the script {verb} {}, but {} has no such variable; {advice}", quoted(name), board.owner),
            )
        };
        Some(finding(is_sure && certain.is_some(), Span::new(file, access.span.clone()), message))
    }
}

fn finding(is_sure: bool, span: Span, message: String) -> Diagnostic {
    if is_sure { Diagnostic::error(span, message) } else { Diagnostic::warning(span, message) }
}
