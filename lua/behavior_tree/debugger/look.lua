-- Shows Rust an agent's variables. It calls no sensor and no metamethod, so looking changes nothing.
local core = require("behavior_tree.core")
local desk = require("behavior_tree.debugger.desk")
local layout = require("behavior_tree.layout")
local storage = require("behavior_tree.storage")
local variables = require("behavior_tree.variables")

local HANDLE, LOCALS, PROGRAM = layout.HANDLE, layout.LOCALS, layout.PROGRAM

local look = {}

local WEAK, NIL = { __mode = "v" }, {}

---What Rust has been shown, by variable, and of which program. Only what differs crosses again.
local shown = setmetatable({}, WEAK)

---@param value any
---@return string?
local function describe(value)
  local kind = type(value)
  if kind == "nil" then return nil end
  if kind == "string" then return "'" .. value .. "'" end
  if kind == "number" or kind == "boolean" then return tostring(value) end
  local name = kind == "table" and rawget(value, "name")
  return type(name) == "string" and name or "a " .. kind
end

---@param agent bt.AgentState
function look.atVariables(agent)
  local program = agent[PROGRAM]
  if shown.program ~= program then shown = setmetatable({ program = program }, WEAK) end
  for index, variable in ipairs(program.variables) do
    -- A trigger has been cleared by now, so this is what the tick took.
    local value = agent[LOCALS][index]
    if variable.type ~= "trigger" then value = rawget(storage.locate(agent, variable)) end
    local known = type(value) == "nil" and NIL or value
    if not rawequal(shown[index], known) then
      shown[index] = known
      if variable.type == "object" or not variables.fits(variable.type, value) then value = describe(value) end
      core.see(desk, index, value)
    end
  end
end

---Adds the agent, with its whole blackboard, to its history.
---@param agent bt.AgentState
function look.at(agent)
  look.atVariables(agent)
  core.note(desk, agent[HANDLE], agent[PROGRAM].locals and storage.lastTexts(agent))
end

return look
