//! The modules of our Lua that an exported file needs.

use super::lua;
use behavior_tree::describe::Slots;
use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/lua");

const ENTRY: &str = "behavior_tree.init";

/// Not a file, but the table that the runtime is called with.
const CONTENTS: &str = "exported.contents";

/// The modules that need the native core, and what an export has in their place.
const STAND_INS: [(&str, &str); 7] = [
    ("behavior_tree.bridge.init", "bridge"),
    ("behavior_tree.core", "core"),
    ("behavior_tree.debugger.init", "debugger"),
    ("behavior_tree.load.changes", "changes"),
    ("behavior_tree.load.loader", "loader"),
    ("behavior_tree.tick.requests", "requests"),
    ("behavior_tree.tick.steps", "steps"),
];

fn text(module: &str) -> &'static str {
    let path = match STAND_INS.iter().find(|(replaced, _)| *replaced == module) {
        Some((_, stand_in)) => format!("exported/stand_ins/{stand_in}.lua"),
        None => module.replace('.', "/") + ".lua",
    };
    SOURCES.get_file(&path).and_then(|file| file.contents_utf8()).unwrap_or_else(|| panic!("lua/{path} is missing"))
}

/// The body of a function of `contents` that returns `bt`.
pub fn source() -> String {
    let (mut modules, mut unseen) = (BTreeMap::new(), vec![ENTRY]);
    while let Some(module) = unseen.pop() {
        if module != CONTENTS && !modules.contains_key(module) {
            let is_code = |line: &&str| !line.is_empty() && !line.trim_start().starts_with("--");
            let lines: Vec<_> = text(module).lines().filter(is_code).collect();
            let required = lines.iter().flat_map(|line| line.split("require(\"").skip(1));
            let names = required.filter_map(|rest| Some(rest.split_once('"')?.0));
            unseen.extend(names.filter(|name| name.starts_with("behavior_tree.") || name.starts_with("exported.")));
            modules.insert(module, lines.join("\n"));
        }
    }
    let slots = Slots::new(
        &[text("behavior_tree.layout"), text("exported.slots")].concat(),
        text("behavior_tree.tick.activity"),
    );
    let module =
        |(name, code)| format!("modules[{}] = function(require)\n{}\nend\n", lua::string(name), slots.write_into(code));
    format!(
        "local modules, loaded = {{}}, {{ [\"{CONTENTS}\"] = contents }}\n{}\
         local function embedded(name)\n  \
           if loaded[name] == nil then loaded[name] = modules[name](embedded) end\n  \
           return loaded[name]\n\
         end\n\
         local bt = embedded(\"{ENTRY}\")\n\
         bt.isExported = true\n\
         return bt\n",
        String::from_iter(modules.into_iter().map(module))
    )
}
