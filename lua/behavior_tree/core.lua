-- The Rust side, as `src/binding` defines it. Its errors and panics come as userdata, which `..` and
-- `love.threaderror` cannot use, so each function is wrapped to raise a plain string.
local compat = require("behavior_tree.compat")

---The functions that are called with no wrapper.
---@class bt.Raw
---@field begin function
---@field beginPreloaded function
---@field resume bt.Resume
---@field anchor fun(handle: number, variables: integer): userdata, table
---@field noteTables fun(handle: number, variables: integer, agent: table, owner: any, blackboard: table)
---@field noteMember fun(handle: number, member: table)
---@field noteRun bt.NoteRun
---@field reportMemory fun()
---@field next function
---@field realSeconds fun(): number
---@field [string] bt.ShortCrossing

---@class bt.Native
---@field version string
---@field maxFileBytes integer
---@field codes table<string, integer> the requests of a tick
---@field outlooks table<string, number> see `src/binding/bridge/acting.rs`
---@field ffi table<string, any> what the FFI bridge needs
---@field raw bt.Raw
---@field [string] function
local core = {}

local closed = false

---How many of these functions are running. More than one only when a finalizer calls us from inside another.
local depth = 0

local IS_LUA_51 = _VERSION == "Lua 5.1" and not rawget(_G, "jit")

---Lua 5.1 may run a finalizer while mlua has parked, in the registry, the function that it is about to call.
---A call from that finalizer parks another there, which the first call would then run, and crash.
---@param native function
---@return boolean ok
---@return any ...
local function callFromFinalizer(native, ...)
  local debug = compat.debug
  if not (debug and debug.getregistry) then return false, "on Lua 5.1, a finalizer's call needs the debug library" end
  local registry, parked = debug.getregistry(), {}
  for key, value in next, registry do
    if type(key) == "userdata" and type(value) == "function" then parked[key] = value end
  end
  local function putBack(...)
    for key, value in next, parked do
      registry[key] = value
    end
    return ...
  end
  return putBack(pcall(native, ...))
end

---@param ok boolean
---@return any ...
local function unwrap(ok, ...)
  depth = depth - 1
  if ok then return ... end
  local message = tostring((...)):gsub("\nstack traceback:.*", ""):gsub("^runtime error: ", "")
  error("behavior_tree: " .. message, 0)
end

for name, value in pairs(require("behavior_tree.native")) do
  core[name] = type(value) ~= "function" and value
    or function(...)
      if closed then error("behavior_tree: the Lua state is closing, and the module has already shut down", 0) end
      depth = depth + 1
      return unwrap((IS_LUA_51 and depth > 1 and callFromFinalizer or pcall)(value, ...))
    end
end

-- Finalizers run newest first, so this one runs before mlua's own. The game's older ones are then refused.
core.keepUntilClose(compat.onClose(function() closed = true end))

return core
