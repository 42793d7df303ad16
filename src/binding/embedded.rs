//! The module's Lua half, which is part of the library so that a game ships one file.

use crate::describe::Slots;
use include_dir::{Dir, include_dir};
use mlua::{Lua, Result, Table, Value};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/lua/behavior_tree");

/// Each file is given a `require` of our own, so that `package.loaded` holds the public module alone.
const BOOT: &str = r#"
local chunks, native = ...
local loaded = { ["behavior_tree.native"] = native }
local function embedded(name)
  if loaded[name] == nil then loaded[name] = chunks[name](embedded) end
  return loaded[name]
end
return embedded("behavior_tree.init")
"#;

/// Gives the public module.
pub fn run(lua: &Lua, native: Table) -> Result<Value> {
    let chunks = lua.create_table()?;
    let text = |path| SOURCES.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default();
    compile(lua, &SOURCES, &Slots::new(text("layout.lua"), text("tick/activity.lua")), &chunks)?;
    lua.load(BOOT).set_name("=behavior_tree").call((chunks, native))
}

fn compile(lua: &Lua, folder: &Dir, slots: &Slots, chunks: &Table) -> Result<()> {
    for file in folder.files() {
        let path = format!("behavior_tree/{}", file.path().display());
        let Some(name) = path.strip_suffix(".lua") else { continue };
        let source = format!("local require = ...; {}", file.contents_utf8().unwrap_or_default());
        let source = slots.write_into(source);
        chunks.set(name.replace('/', "."), lua.load(source).set_name(format!("={path}")).into_function()?)?;
    }
    folder.dirs().try_for_each(|below| compile(lua, below, slots, chunks))
}
