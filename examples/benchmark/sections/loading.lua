-- How loading grows with the tree. Each tree is kept, so that the next cannot use its memory.
local bt = require("behavior_tree")
local memory = require("memory")
local trees = require("trees")

---@param settings bench.Settings
return function(settings)
  local kept, values = {}, {}
  for index = 0, 49 do
    values["v" .. index] = 0
  end
  for index, nodes in ipairs(settings.quick and { 1000 } or { 1000, 10000, 100000 }) do
    local root = { "Act" }
    for branch = 1, nodes / 2 - 1 do
      table.insert(root, branch, { when = ("v%d > %d"):format(branch % 50, branch), "Act" })
    end
    local xml = trees.xml(root, values)
    local _, before = memory()
    local start = os.clock()
    kept[index] = bt.loadTreeFromString(xml, { actions = { Act = {} } })
    local milliseconds = (os.clock() - start) * 1000
    local _, after = memory()
    -- After the section on memory, the process has freed more than any of these needs.
    local growth = after and not settings.hasFreed and (", %.1f MB"):format((after - before) / 1e6) or ""
    print(
      ("  %-30s load %.1f ms%s"):format(
        ("%d nodes, %d KB"):format(nodes, math.floor(#xml / 1000)),
        milliseconds,
        growth
      )
    )
  end
  return kept
end
