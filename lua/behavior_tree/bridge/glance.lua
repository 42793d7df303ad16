-- Has a program's first script begin with a glance at its preloaded bools, only so that LuaJIT parts its traces there.
--
-- A blackboard has a metatable, so a compiled write checks the value that it replaces, and true and false count as two
-- types. Left to the script's writes, the traces part once on the new values and again on the old, and most ticks take two
-- side exits. With the old values known first they take one.
local generate = require("behavior_tree.bridge.generate")

local SOURCE = [[
local written
return function(script)
  return function(owner, blackboard, dt)
    %s
    script(owner, blackboard, dt)
  end
end]]

-- A write before each read gives that read an exit of its own. LuaJIT drops all but the first write.
local READING = "written = true do local _ = rawget(blackboard, %q) end"
local UPVALUES = { rawget = rawget }

---By the function that made them, and then by script. A reload gets the same one again, and so the same traces.
---@type table<function, table<function, function>>
local made = setmetatable({}, { __mode = "k" })

---@param program bt.Program
---@return function? script nil if the program has no use for one
return function(program)
  local lines = {}
  for input = 1, program.preloaded do
    local variable = program.variables[program.inputs[input]]
    if variable.type == "bool" and variable.home == "own" and not variable.sensor then
      lines[#lines + 1] = READING:format(variable.name)
    end
  end
  if not program.script or #lines == 0 then return nil end
  local make, script = generate("glance", SOURCE:format(table.concat(lines, "\n    ")), UPVALUES), program.script.call
  made[make] = made[make] or setmetatable({}, { __mode = "kv" })
  local glancing = made[make][script] or make(script)
  made[make][script], program.makeGlance = glancing, make
  return glancing
end
