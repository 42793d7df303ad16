//! The functions that a load needs. Lua reads the files, as only it can read a LÖVE game's, and hands them in.

use super::descriptions::Descriptions;
use super::support::{CompiledTree, TreeRef, define, to_lua};
use crate::binding::core::Core;
use crate::describe;
use crate::diagnostic::Diagnostic;
use crate::expression::check_name;
use crate::limits::MAX_FILE_BYTES;
use crate::machine::Machine;
use crate::plan::{Preload, Tuning};
use crate::source::{FileId, Span};
use crate::suggest::did_you_mean;
use crate::tree::{Catalog, Compiled, Content, Options, Project, Select, Summary, paths};
use crate::value;
use mlua::{BString, Lua, LuaSerdeExt, Result, Table, UserData, UserDataRef, UserDataRefMut, Value};
use std::collections::{BTreeMap, HashMap};
use std::io::Read;

/// About how much memory a parsed file takes for each of its bytes. Lua's collector is told of it.
const PARSED_BYTES_PER_BYTE: usize = 12;

/// As `realPath` gives it.
type RealPath = Option<String>;

struct Files(Project);

impl UserData for Files {}

struct Summarized(Summary);

impl UserData for Summarized {}

/// The last good load, and the paths that have changed since, for a load of only a part.
type Earlier = (Option<UserDataRef<Summarized>>, Option<Vec<String>>);

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn register(lua: &Lua, native: &Table, core: &'static Core) -> Result<()> {
    native.set("maxFileBytes", MAX_FILE_BYTES)?;
    define(lua, native, "project", |_, ()| Ok(Files(Project::new())))?;
    define(
        lua,
        native,
        "open",
        move |_, (mut files, path, text): (UserDataRefMut<Files>, BString, Option<BString>)| {
            core.add_unreported(text.as_ref().map_or(0, |text| text.len() * PARSED_BYTES_PER_BYTE));
            Ok(match text {
                Some(text) => files.0.open_text(&lossy(&path), &text),
                None => files.0.open(&lossy(&path)),
            })
        },
    )?;
    define(lua, native, "wanted", |_, mut files: UserDataRefMut<Files>| Ok(files.0.wanted()))?;
    define(
        lua,
        native,
        "supply",
        move |_,
              (mut files, path, bytes, why, real): (
            UserDataRefMut<Files>,
            String,
            Option<BString>,
            BString,
            RealPath,
        )| {
            core.add_unreported(bytes.as_ref().map_or(0, |bytes| bytes.len() * PARSED_BYTES_PER_BYTE));
            let content = bytes.as_ref().map(|bytes| Content { bytes, real_path: real.as_deref() });
            files.0.supply_content(&path, content.ok_or(&lossy(&why)));
            Ok(())
        },
    )?;
    define(
        lua,
        native,
        "firstScriptPath",
        |_, (mut files, path, bytes, real): (UserDataRefMut<Files>, String, BString, RealPath)| {
            Ok(files.0.first_script_path(&path, Content { bytes: &bytes, real_path: real.as_deref() }))
        },
    )?;
    define(lua, native, "realPath", |_, path: BString| Ok(paths::real(&lossy(&path))))?;
    define(lua, native, "mentioned", |_, files: UserDataRef<Files>| {
        Ok((files.0.behaviors(), files.0.sensors(), files.0.functions(), files.0.constants()))
    })?;
    define(lua, native, "openPart", |_, (summary, changed): (UserDataRef<Summarized>, Vec<String>)| {
        Ok(summary.0.open_part(&changed).map(Files))
    })?;
    define(lua, native, "compile", move |lua, (files, order, summary, changed)| {
        compile(lua, core, files, order, (summary, changed))
    })?;
    define(
        lua,
        native,
        "locate",
        |_, (files, [file, start, end], message): (UserDataRef<Files>, [u32; 3], BString)| {
            let (span, sources) = (Span { file, start, end }, files.0.sources());
            Ok((Diagnostic::error(span, lossy(&message)).render(sources), sources.file_and_line(span)))
        },
    )?;
    define(lua, native, "nodes", |lua, tree: TreeRef| to_lua(lua, &describe::nodes(&tree.machine.plan.tree)))?;
    // `file:line`
    define(lua, native, "declaredAt", |_, (compiled, variable): (TreeRef, u32)| {
        let tree = &compiled.machine.plan.tree;
        Ok(tree.variable(variable - 1).span.map(|span| tree.sources.file_and_line(span)))
    })?;
    define(lua, native, "catalogText", |lua, catalog: Value| {
        let catalog = lua.from_value::<Catalog>(catalog)?.with_earliest_version();
        serde_json::to_string_pretty(&catalog).map_err(mlua::Error::external)
    })?;
    define(lua, native, "isText", |_, text: BString| Ok(str::from_utf8(&text).is_ok()))?;
    define(lua, native, "checkName", |_, name: BString| Ok(check_name(&lossy(&name)).err()))?;
    define(lua, native, "suggest", |_, (name, candidates): (BString, Vec<BString>)| {
        let candidates: Vec<_> = candidates.iter().map(|candidate| lossy(candidate)).collect();
        Ok(did_you_mean(&lossy(&name), candidates.iter().map(String::as_str)))
    })?;
    define(lua, native, "withoutMark", |_, bytes: BString| Ok(BString::from(describe::script_text(&bytes))))?;
    // Our paths are UTF-8, and there `io.open` takes them to be in the system's code page.
    if cfg!(windows) {
        define(lua, native, "readFile", |_, path: BString| {
            Ok(read(&lossy(&path)).map_or_else(|why| (None, Some(why.to_string())), |bytes| (Some(bytes), None)))
        })?;
    }
    define(lua, native, "list", |_, path: BString| {
        Ok(list(&lossy(&path)).map_or_else(|why| (None, Some(why.to_string())), |names| (Some(names), None)))
    })
}

/// A file's bytes, up to one past the limit.
fn read(path: &str) -> std::io::Result<BString> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

/// The files in a folder, which plain Lua has no way to list.
fn list(path: &str) -> std::io::Result<Vec<String>> {
    let entries = std::fs::read_dir(path)?.collect::<std::io::Result<Vec<_>>>()?;
    let files = entries.iter().filter(|entry| !entry.path().is_dir());
    Ok(files.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect())
}

#[derive(serde::Deserialize)]
struct Order {
    /// Every template of every file, if absent.
    file: Option<FileId>,
    name: Option<String>,
    /// The template that a reload keeps to, unless it has been renamed.
    former: Option<String>,
    scripts: bool,
    catalog: Catalog,
    constants: BTreeMap<String, value::Value>,
    faults: HashMap<String, HashMap<String, String>>,
    /// By action.
    warnings: HashMap<String, String>,
    preload: Option<Preload>,
    /// Only the specs turn them off.
    shortcuts: bool,
}

/// Gives `None` for a part that cannot stand for the whole.
fn compile(lua: &Lua, core: &Core, files: UserDataRef<Files>, order: Value, earlier: Earlier) -> Result<Option<Table>> {
    let Order { file, name, former, scripts, mut catalog, constants, mut faults, warnings, preload, shortcuts } =
        lua.from_value(order)?;
    let Catalog { actions, sensors, functions, .. } = &mut catalog;
    for (group, offers) in [("actions", actions), ("sensors", sensors), ("functions", functions)] {
        for (name, fault) in faults.remove(group).unwrap_or_default() {
            offers.entry(name).or_default().fault = Some(fault);
        }
    }
    for (name, warning) in warnings {
        catalog.actions.entry(name).or_default().warning = Some(warning);
    }
    let name = name.or(former.filter(|former| files.0.has_template(former)));
    let options = &Options { catalog: Some(&catalog), scripts, constants: &Vec::from_iter(constants) };
    let (mut compiled, mut summary) = match file {
        Some(file) => (files.0.compile(Select::One { file, name: name.as_deref() }, options), None),
        None => files.0.compile_folder(options),
    };
    if let (Some(earlier), Some(changed)) = earlier {
        let Some(whole) = summary.and_then(|part| earlier.0.with_part(&changed, &part)) else { return Ok(None) };
        summary = Some(whole);
    }
    let result = lua.create_table()?;
    let rendered = |errors: bool| {
        let chosen = compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error() == errors);
        Vec::from_iter(chosen.map(|diagnostic| diagnostic.render(files.0.sources())))
    };
    result.set("errors", rendered(true))?;
    result.set(
        "warnings",
        summary.as_ref().map_or_else(|| rendered(false), |it| it.warnings().map(str::to_owned).collect()),
    )?;
    result.set("summary", summary.map(Summarized))?;
    if compiled.has_errors() {
        compiled.trees.clear();
    }
    describe_load(lua, core, compiled, Tuning { preload, no_shortcuts: !shortcuts }, &result)?;
    Ok(Some(result))
}

/// Puts the scripts, the declarations and a program for each tree into `result`.
fn describe_load(lua: &Lua, core: &Core, compiled: Compiled, tuning: Tuning, result: &Table) -> Result<()> {
    for (key, scripts) in [("scripts", &compiled.scripts), ("rootScripts", &compiled.root_scripts)] {
        result.set(key, to_lua(lua, &scripts.iter().map(describe::script).collect::<Vec<_>>())?)?;
    }
    let (mut descriptions, shared) = (Descriptions::new(lua)?, lua.create_table()?);
    for (race, variables) in &compiled.shared {
        shared.set(race.as_deref().unwrap_or(""), descriptions.variables(variables)?)?;
    }
    result.set("shared", shared)?;
    if let Some(tree) = compiled.trees.first() {
        result.set("events", descriptions.events(&tree.events)?)?;
    }
    let programs = lua.create_table()?;
    for tree in compiled.trees {
        let machine = Machine::tuned(tree, tuning);
        core.add_unreported(machine.plan.bytes());
        let program: Table = lua.convert(to_lua(lua, &describe::program(&machine.plan))?)?;
        program.set("variables", descriptions.variables(&machine.plan.tree.variables)?)?;
        program.set("stores", descriptions.stores(&machine.plan)?)?;
        program.set("actions", descriptions.actions(&machine.plan)?)?;
        program.set("compiled", CompiledTree::new(machine))?;
        programs.push(program)?;
    }
    result.set("descriptions", descriptions.list)?;
    result.set("programs", programs)
}
