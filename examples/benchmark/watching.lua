-- Times 1,000 agents that are linked to a real editor, with one of them watched, beside 1,000 that are not linked.
--
--   luajit examples/benchmark/watching.lua [PROGRAM]
--
-- PROGRAM is the path of `behavior-tree`, if that is not on the PATH. It needs a Unix shell, and curl in place of the page.
-- The times are the whole process's, so they include the debugger's own threads.
local here = arg[0]:match("^(.*)[/\\]") or "."
package.path = here .. "/?.lua;" .. package.path

local timing = require("timing")
local workloads = require("workloads")

local AGENTS = 1000

-- Rounds have to be long, or what those threads do late would be counted against the other side.
local SETTINGS = { quick = false, peers = {}, ticks = rawget(_G, "jit") and jit.status() and 1e6 or 3e5 }

---@param text string
---@return string
local function quote(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

local start = "echo $$; exec %s edit %s --no-open --port 0"
local editor = assert(io.popen(start:format(quote(arg[1] or "behavior-tree"), quote(here))))
local process = editor:read()
local address
repeat
  address = assert(editor:read(), "the editor did not start; give the path of `behavior-tree`"):match("http://%S+")
until address

---What the page would be shown of an agent. Asking for it is what makes it the watched one.
---@param source integer
---@return string json
local function watch(source)
  local ask = [[curl --silent --noproxy '*' --data '{"source":%d,"agent":1}' %sapi/debug/view]]
  local pipe = assert(io.popen(ask:format(source, address)))
  local view = pipe:read("*a")
  pipe:close()
  return view
end

---@param bt table a module of the side's own, since a link serves all of a module's trees
---@param work fun(index: integer): bench.Workload
---@param name string
---@return bench.Side
local function side(bt, work, name)
  local function engine(load)
    local tree =
      bt.loadTreeFromString(load.xml, { actions = load.actions, sensors = load.sensors, update = load.sense })
    return function(unit) return tree:spawn(unit) end, bt.tick
  end
  return { name = name, work = work, engine = engine }
end

local function run()
  local cases = { { "harvest", workloads.harvest }, { "large", workloads.large() }, { "raid", workloads.raid } }
  for source, case in ipairs(cases) do
    local alone, linked = timing.fresh("behavior_tree"), timing.fresh("behavior_tree")
    linked.connect({ port = tonumber(address:match(":(%d+)")) })
    for attempt = 1, 100 do
      if watch(source):find(('"id":%d,"name":'):format(source)) then break end
      assert(attempt < 100, "the game did not reach the editor")
      os.execute("sleep 0.05")
    end
    -- The game takes the order with its first tick, by when the agent is there.
    local sides = { side(alone, case[2], "unconnected"), side(linked, case[2], "one watched") }
    timing.report(("%s, %d agents"):format(case[1], AGENTS), sides, AGENTS, SETTINGS)
    assert(watch(source):find('"ticksFrom":%d'), "the editor was not sent the watched agent's ticks")
    linked.disconnect()
  end
end

local ok, problem = pcall(run)
os.execute("kill " .. process)
editor:close()
if not ok then error(problem, 0) end
