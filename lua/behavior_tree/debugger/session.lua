-- The debugger's Rust side, which is `src/binding/api/debugger/session.rs`. It starts no thread until it is opened.
local core = require("behavior_tree.core")

return core.debugSession()
