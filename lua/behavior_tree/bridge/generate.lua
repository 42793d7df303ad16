-- Compiles the only code that this module generates: steps, and what reads a tree's preloaded variables. With their
-- names written out as constants, that takes a fraction of the time that a loop would.
local compat = require("behavior_tree.compat")

---By source text, so that trees with the same variables, and the versions of a tree, share what LuaJIT has compiled.
---@type table<string, function>
local compiled = setmetatable({}, { __mode = "v" })

---@param name string for tracebacks
---@param source string a chunk that returns a function
---@param ... any what the chunk is given, which is the same whenever the source is
---@return function
return function(name, source, ...)
  local found = compiled[source] or assert(compat.load(source, "=behavior_tree/" .. name, {}))(...)
  compiled[source] = found
  return found
end
