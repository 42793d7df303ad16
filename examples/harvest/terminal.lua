-- The harvest without LÖVE: lua terminal.lua [--verify [FILE]] [--connect[=PORT]]
local here = arg[0]:match("^(.*)[/\\]") or "."
package.path = here .. "/?.lua;" .. package.path

local Session = require("game.session")
local World = require("game.world")

local SECONDS, REPORT_EVERY = 60, 5
local COLUMNS, ROWS = 72, 22
local LETTERS = { Worker = "w", Guard = "G", Raider = "R" }

---@param world harvest.World
---@return string
local function drawMap(world)
  local rows = {}
  for row = 1, ROWS do
    rows[row] = (" "):rep(COLUMNS)
  end
  local function put(point, text)
    local row = math.ceil(point.y / World.HEIGHT * ROWS)
    local column = math.ceil(point.x / World.WIDTH * COLUMNS - #text / 2)
    if not rows[row] or column < 1 or column + #text - 1 > COLUMNS then return end
    rows[row] = rows[row]:sub(1, column - 1) .. text .. rows[row]:sub(column + #text)
  end
  for _, kind in ipairs(World.KINDS) do
    for _, unit in ipairs(world.units[kind]) do
      put(unit, kind == "Worker" and unit.cargo > 0 and "W" or LETTERS[kind])
    end
  end
  for _, patch in ipairs(world.patches) do
    put(patch, patch.amount > 0 and "***" or "...")
  end
  put(world.base, "[BASE]")
  local edge = "+" .. ("-"):rep(COLUMNS) .. "+\n"
  return edge
    .. "|"
    .. table.concat(rows, "|\n|")
    .. "|\n"
    .. edge
    .. "*** minerals, w worker, W laden, G guard, R raider"
end

---@param session harvest.Session
---@return string
local function describeWork(session)
  local counts, names = {}, {}
  for _, agent in pairs(session.agents) do
    for _, name in ipairs(agent:running()) do
      if not counts[name] then names[#names + 1] = name end
      counts[name] = (counts[name] or 0) + 1
    end
  end
  table.sort(names)
  for index, name in ipairs(names) do
    names[index] = counts[name] .. " " .. name
  end
  return table.concat(names, ", ")
end

---@param session harvest.Session
local function play(session)
  local aiSeconds, frames = 0, 0
  for second = REPORT_EVERY, SECONDS, REPORT_EVERY do
    while session.world.time < second do
      session:update(1 / 60)
      aiSeconds, frames = aiSeconds + session.aiSeconds, frames + 1
    end
    print(("%3d s %5d minerals  %s"):format(second, session.world.minerals, describeWork(session)))
  end
  local worker = session.world.units.Worker[1]
  print("\n" .. drawMap(session.world))
  if worker then print(("\n%s, why?\n%s"):format(worker.name, session.agents[worker]:explain())) end
  local summary = "\n%d minerals in %d s; %d agents; AI %.3f ms a frame"
  print(summary:format(session.world.minerals, SECONDS, session:countAgents(), aiSeconds / frames * 1000))
end

local flags, problem = require("game.flags")(arg)
if not flags then
  io.stderr:write(problem, "\n")
  os.exit(2)
elseif flags.verify then
  local agree, report = require("game.verify")(here .. "/trees", flags.file)
  print(report)
  os.exit(agree and 0 or 1)
else
  local session = Session.new(here .. "/trees", os.clock)
  if flags.connect then session:connect(flags.port) end
  play(session)
end
