-- Reads a program's preloaded bools before its script runs, only so that LuaJIT parts its traces there.
--
-- A blackboard has a metatable, so a compiled write checks the value that it replaces, and true and false count as two
-- types. Left to the script's writes, the traces part once on the new values and again on the old, and most ticks take two
-- side exits. With the old values known first they take one.
local generate = require("behavior_tree.bridge.generate")

-- A write before each read gives that read an exit of its own. LuaJIT drops all but the first.
local SOURCE = [[
local written
return function(blackboard)
  local _
  %s
end]]
local READING = "written = true _ = rawget(blackboard, %q)"

---@param program bt.Program
---@return bt.Glance|false
return function(program)
  local lines = {}
  for input = 1, program.preloaded do
    local variable = program.variables[program.inputs[input]]
    if variable.type == "bool" and variable.home == "own" and not variable.sensor then
      lines[#lines + 1] = READING:format(variable.name)
    end
  end
  return #lines > 1 and generate("glance", SOURCE:format(table.concat(lines, "\n  ")), { rawget = rawget })
end
