-- Actions written as straight-line code. Each is an ordinary action table whose Update resumes a coroutine.
local errors = require("behavior_tree.tick.errors")
local misuse = require("behavior_tree.misuse")

local coroutines = {}

---The key of a run's coroutine. A weak table would not do: on Lua 5.1 the coroutine would keep its run alive.
local THREAD = {}
coroutines.THREAD = THREAD

---The coroutines that belong to actions, each with the library that made it.
---@type table<any, bt.CoroutineLibrary>
local ours = setmetatable({}, { __mode = "k" })

local library = coroutine --[[@as bt.CoroutineLibrary]]

local close = rawget(coroutine, "close")

---A host that blocks by yielding has a library that passes its own yields up, where we would take them for the action's.
---@param given bt.CoroutineLibrary
function coroutines.setLibrary(given)
  if type(given) ~= "table" then
    error(misuse.expected("the library", 'a table such as require("skynet.coroutine")', given), 2)
  end
  for _, name in ipairs({ "create", "resume", "yield" }) do
    if type(given[name]) ~= "function" then
      error(misuse.expected(("the library's `%s`"):format(name), "a function", given[name]), 2)
    end
  end
  library = given
end

---Whether a run's coroutine is executing, or has resumed the one that is.
---@param run table
---@return boolean
function coroutines.isActive(run)
  local status = rawget(run, THREAD) and coroutine.status(run[THREAD])
  return status == "running" or status == "normal"
end

---@param body fun(owner: any, run: table): any
---@param onExit (fun(owner: any, status: string))?
---@return table action
function coroutines.action(body, onExit)
  if type(body) ~= "function" then error(misuse.expected("the body of bt.coroutine", "a function", body), 2) end
  if onExit ~= nil and type(onExit) ~= "function" then error(misuse.expected("onExit", "a function", onExit), 2) end
  local action = { [THREAD] = false }

  function action.Update(run, owner, dt)
    local thread = run[THREAD]
    local ok, result
    if thread then
      ok, result = ours[thread].resume(thread, dt)
    else
      -- Lua 5.1 makes coroutines of Lua functions only.
      thread = library.create(function(...) return body(...) end)
      run[THREAD], ours[thread] = thread, library
      ok, result = library.resume(thread, owner, run)
    end
    if not ok then error(errors.withTraceback(result, thread), 0) end
    if coroutine.status(thread) ~= "dead" then return nil end
    if result == "running" then errors.fail("a coroutine cannot return bt.RUNNING; call coroutine.yield() to go on") end
    if result == nil then return "success" end
    return result
  end

  function action.Exit(run, owner, status)
    local thread, closed, problem = run[THREAD], true, nil
    if close and thread and not coroutines.isActive(run) then
      local failedBefore = coroutine.status(thread) == "dead"
      closed, problem = close(thread)
      closed = closed or failedBefore
    end
    if onExit then onExit(owner, status) end
    if not closed then error(problem, 0) end
  end

  return action
end

---Waits as `<Wait>` does.
---@param seconds number
function coroutines.wait(seconds)
  local maker = ours[coroutine.running() or false]
  if not maker then error("bt.wait works only inside an action made by bt.coroutine", 2) end
  if type(seconds) ~= "number" or seconds < 0 or seconds ~= seconds then
    error(misuse.expected("the seconds of bt.wait", "a number, 0 or more", seconds), 2)
  end
  local waited = 0
  while waited < seconds - 1e-9 do
    waited = waited + maker.yield()
  end
end

return coroutines
