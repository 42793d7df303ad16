-- The code runs on LuaJIT and Lua 5.1 to 5.5, and tests for whatever only some of them have.
std = "max"
self = false
include_files = { "lua", "examples", "spec", "rockspec", ".luacheckrc" }
exclude_files = { "**/node_modules", "**/target" }

files["examples"] = { globals = { "love" } }
files["lua"] = { read_globals = { "love" } }
files["lua/types"] = { unused_args = false }
files["spec"] = { std = "+busted" }
