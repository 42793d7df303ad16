-- Runs specs written for busted, with nothing to install. From the project's root:
--   luajit spec/support/run.lua [FILE...]
package.path = "./?.lua;" .. package.path

local passed, failed = 0, 0
local group = { name = "", before = {}, after = {}, teardown = {} }
local cleanups = {}

local function describeFailure(problem)
  return (debug.traceback(tostring(problem), 2):gsub("\n%s*%[C%]: in [%a ]*'xpcall'\n%s*[./]*spec/support/run.*", ""))
end

local function attempt(name, body)
  local ok, problem = xpcall(body, describeFailure)
  if not ok then
    failed = failed + 1
    print(("FAILED %s\n%s\n"):format(name, problem))
  end
  return ok
end

local function runBefore(scope)
  if scope.parent then runBefore(scope.parent) end
  for _, hook in ipairs(scope.before) do
    hook()
  end
end

local function runAfter(scope)
  for _, hook in ipairs(scope.after) do
    hook()
  end
  if scope.parent then runAfter(scope.parent) end
end

local busted = { assert = require("spec.support.assertions") }

function busted.describe(name, body)
  group = { name = group.name .. name .. " ", parent = group, before = {}, after = {}, teardown = {} }
  attempt(group.name, body)
  for _, hook in ipairs(group.teardown) do
    attempt(group.name .. "(teardown)", hook)
  end
  group = group.parent
end

function busted.it(name, body)
  -- This tag marks what an export does not have: reloading, reasons, and the reading of files.
  if name:find("#native") and require("behavior_tree").isExported then return end
  name, cleanups = group.name .. name, {}
  local ok = attempt(name, function()
    runBefore(group)
    body()
  end)
  local tidied = attempt(name .. " (cleaning up)", function()
    for index = #cleanups, 1, -1 do
      cleanups[index]()
    end
    runAfter(group)
  end)
  if ok and tidied then passed = passed + 1 end
end

function busted.setup(hook) hook() end
function busted.teardown(hook) table.insert(group.teardown, hook) end
function busted.before_each(hook) table.insert(group.before, hook) end
function busted.after_each(hook) table.insert(group.after, hook) end
function busted.finally(hook) table.insert(cleanups, hook) end

local function runFile(path)
  local globals = setmetatable({}, {
    __index = function(_, name) return busted[name] or _G[name] end,
    __newindex = _G,
  })
  local chunk = assert(loadfile(path, "t", globals))
  if setfenv then setfenv(chunk, globals) end
  chunk()
end

local paths = { ... }
if #paths == 0 then
  local folders = table.concat(dofile(".busted").default.ROOT, " ")
  for path in require("spec.support.process").shell("find " .. folders .. " -name '*_spec.lua'"):gmatch("[^\n]+") do
    paths[#paths + 1] = path
  end
end
for _, path in ipairs(paths) do
  busted.describe(path .. ":", function() runFile(path) end)
end

print(("%d passed, %d failed"):format(passed, failed))
-- A good run returns instead, so that the Lua state is closed and its finalizers run.
if failed > 0 or passed == 0 then os.exit(1) end
