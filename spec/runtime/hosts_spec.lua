local process = require("spec.support.process")

local PLAY = [[
  local bt = require("behavior_tree")
  local text = '<Root><BehaviorTemplate name="T"><BehaviorTree><Action behavior="Fall"/></BehaviorTree></BehaviorTemplate></Root>'
  local function Fall(_, dt) assert(dt == 0, "fell") end
  local agent = bt.loadTreeFromString(text, { actions = { Fall = Fall } }):spawn()
  agent:restore(agent:save())
  print(agent:tick(0))
  print(select(2, pcall(agent.tick, agent, 1)):match("fell"))
  agent:destroy()
]]

describe("the host", function()
  it("may have taken away the libraries that mods must not have", function()
    local sandbox = "debug, io, os, dofile, loadfile = nil, nil, nil, nil, nil\n"
    assert.same({ "success", "fell" }, process.lines(sandbox .. PLAY))
  end)

  it("may refuse undeclared globals", function()
    local strict = [[
      local function refuse(_, name) error("undeclared global " .. name, 2) end
      setmetatable(_G, { __index = refuse, __newindex = refuse })
    ]]
    assert.same({ "success", "fell" }, process.lines(strict .. PLAY))
  end)

  it("may open the module inside a coroutine that then goes away", function()
    local early = [[
      coroutine.wrap(function() require("behavior_tree") end)()
      collectgarbage()
      collectgarbage()
    ]]
    assert.same({ "success", "fell" }, process.lines(early .. PLAY))
  end)

  it("is crossed to through the FFI exactly when it has one and compiles", function()
    local lines = process.lines([[
      local found, ffi = pcall(require, "ffi")
      local used = false
      if found then
        package.loaded.ffi = setmetatable({}, { __index = function(_, name)
          used = true
          return ffi[name]
        end })
      end
    ]] .. PLAY .. "print(used) print(found and jit.status() or false)")
    assert.equal(lines[4], lines[3])
  end)
end)
