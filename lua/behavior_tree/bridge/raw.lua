-- The bridge for interpreters: the plain C functions of `src/binding/bridge/raw.rs`.
local core = require("behavior_tree.core")
local generate = require("behavior_tree.bridge.generate")

-- It is no tail call, as that would move every argument once more.
local BEGIN = [[
return function(handle, dt, blackboard, program, agent)
  local request, a, b = begin(%s)
  if request then return request, a, b end
end]]

---@type bt.WriteOut
local function writeOut(program, handle)
  local arguments = { handle, "dt" }
  for input = 1, program.preloaded do
    local variable = program.variables[program.inputs[input]]
    arguments[#arguments + 1] = variable.isLocal and ("agent[LOCALS][%d]"):format(variable.index)
      or ("blackboard[%q]"):format(variable.name)
  end
  if program.preloaded < #program.inputs then arguments[#arguments + 1] = "blackboard, program, agent[LOCALS]" end
  return program.preloaded > 0 and core.raw.beginPreloaded or core.raw.begin, table.concat(arguments, ", ")
end

---@type bt.Connect
local function connect(program)
  local begin, arguments = writeOut(program, "handle")
  return generate("preload", BEGIN:format(arguments), { begin = begin })
end

---@type bt.Bridge
return {
  compiles = false,
  -- From Lua 5.3 on, looking a variable up takes one call less, so fewer are worth preloading. A shared blackboard may
  -- lack a variable after a reload, and reading it with `rawget` would cost more than it saves.
  preload = { leastReads = _VERSION < "Lua 5.3" and 0.15 or 0.5, shared = false },
  writeOut = writeOut,
  connect = connect,
  resume = core.raw.resume,
  noteRun = core.raw.noteRun,
  short = function(name) return core.raw[name] end,
}
