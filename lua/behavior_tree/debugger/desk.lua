-- The debugger's Rust side, as `src/binding/api/debugger.rs` keeps it. It starts no thread until it is opened.
local core = require("behavior_tree.core")

return core.desk()
