-- The code runs on LuaJIT and Lua 5.1 to 5.5, and tests for whatever only some of them have.
std = "max"
self = false
-- StyLua lays out the code and now and then runs a few columns over, and a type annotation cannot be wrapped.
max_line_length = 140
include_files = { "lua/**/*.lua", "examples/**/*.lua", "spec/**/*.lua", "rockspec/*.lua" }
exclude_files = { "**/node_modules", "**/target" }

files["examples"] = { globals = { "love" } }
files["lua"] = { read_globals = { "love" } }
files["lua/types"] = { unused_args = false, ignore = { "241" } } -- definitions only
files["spec"] = { std = "+busted" }
files["spec/love"] = { globals = { "love" } }
-- A tree's script has an environment of its own, and its entry points are globals there.
files["**/Script/*.lua"] = { allow_defined_top = true, ignore = { "131" } }
files["spec/fixtures"] = { ignore = { "631" } } -- saves have long lines
