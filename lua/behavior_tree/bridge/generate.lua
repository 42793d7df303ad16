-- Compiles the only code that this module generates: steps, and what reads a tree's preloaded variables. With their
-- names written out as constants, that takes a fraction of the time that a loop would.
local compat = require("behavior_tree.compat")

---By source text, so that trees with the same variables, and the versions of a tree, share what LuaJIT has compiled.
---@type table<string, function>
local compiled = setmetatable({}, { __mode = "v" })

---@param name string for tracebacks
---@param source string a chunk that returns a function. It sees no globals.
---@param upvalues table<string, any> the locals that it begins with, which are the same whenever the source is
---@return function
return function(name, source, upvalues)
  local found = compiled[source]
  if found then return found end
  local lines = {}
  for upvalue in pairs(upvalues) do
    lines[#lines + 1] = ("local %s = (...).%s"):format(upvalue, upvalue)
  end
  lines[#lines + 1] = source
  found = assert(compat.load(table.concat(lines, " "), "=behavior_tree/" .. name, {}))(upvalues)
  compiled[source] = found
  return found
end
