-- The Rust side, as `src/binding` defines it. Its errors and panics come as userdata, which `..` and
-- `love.threaderror` cannot use, so each function is wrapped to raise a plain string.
local compat = require("behavior_tree.compat")

---@class bt.Native
---@field version string
---@field maxFileBytes integer
---@field bufferSize integer
---@field codes table<string, integer> the requests of a tick
---@field addresses table<string, lightuserdata> the FFI bridge
---@field raw { begin: bt.Step, resume: bt.Step, keep: fun(handle: number): userdata } the other bridge
---@field [string] function
local core = {}

local closed = false

---@param ok boolean
---@return any ...
local function unwrap(ok, ...)
  if ok then return ... end
  local message = tostring((...)):gsub("\nstack traceback:.*", ""):gsub("^runtime error: ", "")
  error("behavior_tree: " .. message, 0)
end

for name, value in pairs(require("behavior_tree.native")) do
  core[name] = type(value) ~= "function" and value
    or function(...)
      if closed then error("behavior_tree: the Lua state is closing, and the module has already shut down", 0) end
      return unwrap(pcall(value, ...))
    end
end

-- Finalizers run newest first, so this one runs before mlua's own. The game's older ones are then refused.
core.keepUntilClose(compat.onClose(function() closed = true end))

return core
