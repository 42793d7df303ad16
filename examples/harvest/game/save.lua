-- A whole game as text: a line for the world, then a line for each unit's agent.
local World = require("game.world")
local bt = require("behavior_tree")

local Save = {}

---Stands in for a unit that an agent remembers, and that has left the world since.
local GONE = { name = "gone", isGone = true }

---The library writes out any plain tables, so the world travels as a variable of a blackboard.
---@param values table?
---@return table
local function carrier(values) return bt.Blackboard.new(values, { world = "object", sides = "object" }) end

---@param from table
---@param to table
---@return table to
local function copyInto(from, to)
  for key, value in pairs(from) do
    to[key] = value
  end
  return to
end

---@param world harvest.World
---@return harvest.Unit[]
local function allUnits(world)
  local units = {}
  for _, kind in ipairs(World.KINDS) do
    for _, unit in ipairs(world.units[kind]) do
      units[#units + 1] = unit
    end
  end
  return units
end

---@param world harvest.World
---@param agents table<harvest.Unit, table>
---@param shared table<string, table> each side's blackboard
---@return string
function Save.write(world, agents, shared)
  local sides = {}
  for race, board in pairs(shared) do
    sides[race] = bt.Blackboard.saveText(board)
  end
  -- Each unit points back at the world. A cycle cannot be written out, so the world gets a name, and a copy is written.
  local board = carrier({ world = copyInto(world, {}), sides = sides })
  local lines =
    { bt.Blackboard.saveText(board, { object = function(value) return value == world and "world" or nil end }) }
  local byId = { object = function(value) return value.world and value.id end }
  for _, unit in ipairs(allUnits(world)) do
    lines[#lines + 1] = agents[unit]:saveText(byId)
  end
  return table.concat(lines, "\n")
end

---Raises an error, with the blackboards unchanged, unless the text is whole.
---@param text string
---@param spawn fun(unit: harvest.Unit): table gives a new agent
---@param shared table<string, table>
---@return harvest.World
function Save.read(text, spawn, shared)
  local nextLine, world, board = text:gmatch("[^\r\n]+"), {}, carrier()
  bt.Blackboard.restore(board, nextLine() or "", { object = function() return world end })
  local units, unitsById = allUnits(copyInto(board.world, world)), {}
  for _, unit in ipairs(units) do
    unitsById[unit.id] = unit
  end
  local byId = { object = function(id) return unitsById[id] or GONE end }
  for _, unit in ipairs(units) do
    spawn(unit):restore(nextLine() or "", byId)
  end
  for race, saved in pairs(board.sides) do
    if shared[race] then bt.Blackboard.restore(shared[race], saved) end
  end
  return world
end

return Save
