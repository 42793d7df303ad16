-- Loads a build of the module made for another Lua, which has to be an error and not a crash.
-- Usage: lua spec/support/wrong_build.lua CPATH
package.cpath = ...
local loaded, message = pcall(require, "behavior_tree")
assert(not loaded, "the build for another Lua was accepted")

-- Either the system's loader misses a function of that other Lua, or the module sees the version.
local explained = message:lower():find("symbol") or message:find("Lua 5%.%d")
assert(explained, "the message does not give the cause: " .. message)
