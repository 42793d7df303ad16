-- What differs between LuaJIT, Lua 5.1 to 5.5 and, for an exported file, Luau.
local compat = {}

---What scripts see by default. Under Luau, `_G` is not where the libraries are.
compat.globals = _VERSION == "Luau" and getfenv() or _G

---For the Luas in which `_ENV` is a name like any other.
---@type (fun(chunk: function, env: table): function)?
compat.setfenv = _VERSION == "Luau" and setfenv or _VERSION == "Lua 5.1" and rawget(_G, "setfenv") or nil

local loadstring = rawget(_G, "loadstring")

---`xpcall` with two arguments. Lua 5.1's passes none, so they wait in upvalues: a closure would be garbage.
---@type fun(body: function, handler: function, a: any, b: any): boolean, any
compat.xpcall = xpcall
if not select(2, xpcall(function(passed) return passed end, tostring, true)) then
  local waiting, first, second
  local function call() return waiting(first, second) end
  compat.xpcall = function(body, handler, a, b)
    -- A debug hook may come here while another call is waiting, so what is there is put back.
    local outerBody, outerA, outerB = waiting, first, second
    waiting, first, second = body, a, b
    local ok, result = xpcall(call, handler)
    waiting, first, second = outerBody, outerA, outerB
    return ok, result
  end
end

---Compiles source text. The caller has made sure that it is not bytecode.
---@param text string
---@param name string
---@param env table
---@return function? chunk
---@return string? problem
function compat.load(text, name, env)
  if not (compat.setfenv and loadstring) then return load(text, name, "t", env) end
  local chunk, problem = loadstring(text, name)
  return chunk and compat.setfenv(chunk, env), problem
end

---A whole number as a Lua integer, where Lua has them, and never as -0.
---@type fun(whole: number): integer
compat.toInteger = rawget(math, "tointeger") or function(whole) return whole + 0 end

-- Hosts that run mods often take the debug library away, or the part of it that looks into frames.
local debug = _VERSION == "Luau" and debug or rawget(_G, "debug")

---@type debuglib?
compat.debug = debug and debug.getinfo and debug.getlocal and debug or nil

---@type function?
compat.traceback = debug and debug.traceback

---Has `action` called when the Lua state closes, for as long as the result is kept.
---@param action function
---@return any
function compat.onClose(action)
  local newproxy = rawget(_G, "newproxy")
  if not newproxy then return setmetatable({}, { __gc = action }) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = action
  return proxy
end

---@generic T: table
---@param original T
---@param into table? the table to fill, in place of a new one
---@return T
function compat.copy(original, into)
  local copy = into or {}
  for key, value in next, original do
    copy[key] = value
  end
  return copy
end

return compat
