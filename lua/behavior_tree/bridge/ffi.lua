-- The bridge for LuaJIT's compiler, or false where that is off. `src/binding/bridge/ffi.rs` is the other side, and says
-- why each crossing begins with a claim, and why its reply is one number.
local core = require("behavior_tree.core")
local generate = require("behavior_tree.bridge.generate")
local next = require("behavior_tree.next")

local jit = rawget(_G, "jit")
if not (jit and jit.status and jit.status()) then return false end
local found, ffi = pcall(rawget(_G, "require"), "ffi")
if not found or type(ffi) ~= "table" then return false end

local STORE, UPDATE_LAST, OVERWRITTEN = core.codes.STORE, core.codes.UPDATE_LAST, core.codes.OVERWRITTEN
local CODE_RANGE, FIRST_RANGE = core.ffi.codeRange, core.ffi.firstRange
local floor, rawset, raw = math.floor, rawset, core.raw

local native = ffi.cast("void *", core.ffi.core)
local claim, inputs = ffi.cast("double *", core.ffi.claim), ffi.cast("double *", core.ffi.inputs)
local nativeBegin = ffi.cast("double (*)(void *, double, double, uint32_t)", core.ffi.begin)
local nativeResume = ffi.cast("double (*)(void *, double, double)", core.ffi.resume)
local storedValue = ffi.cast("double (*)(void *, double, uint32_t)", core.ffi.storedValue)
local put = ffi.cast("void (*)(void *, uint32_t" .. (", double"):rep(8) .. ")", core.ffi.put)

-- It is weak, so that it need not be emptied.
local box = setmetatable(core.ffi.box, { __mode = "v" })

---Leaves the tables where the core looks for a variable that has not been preloaded.
---@param blackboard table
---@param names string[]
---@param locals table
local function fillBox(blackboard, names, locals)
  rawset(box, 1, blackboard)
  rawset(box, 2, names)
  rawset(box, 3, locals)
end

---@param handle number
---@param reply number
---@return integer request
---@return integer first
---@return number second
local function unpackReply(handle, reply)
  local rest = floor(reply / CODE_RANGE)
  local request, node = reply - rest * CODE_RANGE, floor(rest / FIRST_RANGE)
  local first = rest - node * FIRST_RANGE
  if request == STORE then return request, first, storedValue(native, handle, first) end
  return request, first, node
end

---Makes the first crossing, once the exchange has been claimed and has so many inputs.
---@param count integer
---@param handle number
---@param dt number
---@param blackboard table
---@param names string[]
---@param locals table
---@return integer? request
---@return integer first
---@return number second
local function cross(count, handle, dt, blackboard, names, locals)
  local reply = nativeBegin(native, handle, dt, count)
  if reply == 0 then return nil, 0, 0 end
  if reply == OVERWRITTEN then return raw.begin(handle, dt, blackboard, names, locals) end
  return unpackReply(handle, reply)
end

---@type bt.Begin
local function beginWithoutInputs(handle, dt, blackboard, names, locals)
  claim[0] = handle
  fillBox(blackboard, names, locals)
  return cross(0, handle, dt, blackboard, names, locals)
end

---@type bt.Resume
local function resume(handle, status, blackboard, names, locals)
  claim[0] = handle
  fillBox(blackboard, names, locals)
  local reply = nativeResume(native, handle, status)
  if reply == 0 then return UPDATE_LAST, 0, 0 end
  if reply == OVERWRITTEN then return raw.resume(handle, status, blackboard, names, locals) end
  return unpackReply(handle, reply)
end

-- After a value of the wrong type the count is 0, and the core looks for itself.
local BEGIN = [[
local native, claim, inputs, put, fillBox, cross, type, rawget = ...
return function(handle, dt, blackboard, names, locals)
  claim[0] = handle
  local count = %d
  %s
  if count < %d then fillBox(blackboard, names, locals) end
  return cross(count, handle, dt, blackboard, names, locals)
end]]

---Each such function multiplies the paths through a tick, and LuaJIT compiles only so many. Later trees go without.
local MOST_GENERATED = 8

---By source text: the programs that use it.
---@type table<string, table<bt.Program, true>>
local users = {}

---@param source string
---@param program bt.Program
---@return boolean
local function mayUse(source, program)
  local count = 0
  for other, programs in next, users do
    if next(programs) then
      count = count + 1
    else
      users[other] = nil
    end
  end
  if not users[source] and count >= MOST_GENERATED then return false end
  users[source] = users[source] or setmetatable({}, { __mode = "k" })
  users[source][program] = true
  return true
end

---The code that reads a variable into the local `name`, as the core's number for it.
---@param variable bt.Variable
---@param name string
---@return string
local function read(variable, name)
  local value = variable.isLocal and ("locals[%d]"):format(variable.index)
    or ("rawget(%s, %q)"):format(variable.home == "own" and "blackboard" or "locals[0]", variable.name)
  if variable.type == "int" or variable.type == "float" then
    return ('local %s = %s if type(%s) ~= "number" then %s, count = 0, 0 end'):format(name, value, name, name)
  end
  local code = "local %s = %s if %s == true then %s = 1 elseif %s == false then %s = 0 else %s, count = 0, 0 end"
  return code:format(name, value, name, name, name, name, name)
end

---Adds the lines that copy up to eight inputs.
---@param lines string[]
---@param program bt.Program
---@param first integer from 0
local function addCopies(lines, program, first)
  local count = math.min(program.preloaded - first, 8)
  -- The block ends the values' lives, or the trace would have to keep them all.
  lines[#lines + 1] = "do"
  for offset = 1, count do
    lines[#lines + 1] = read(program.variables[program.inputs[first + offset]], "v" .. offset)
    if count < 8 then lines[#lines + 1] = ("inputs[%d] = v%d"):format(first + offset - 1, offset) end
  end
  if count == 8 then lines[#lines + 1] = ("put(native, %d, v1, v2, v3, v4, v5, v6, v7, v8)"):format(first) end
  lines[#lines + 1] = "end"
end

---@param program bt.Program
---@return bt.Begin
local function connect(program)
  local lines = {}
  for first = 0, program.preloaded - 1, 8 do
    addCopies(lines, program, first)
  end
  local source =
    BEGIN:format(program.preloaded, table.concat(lines, "\n  "), math.min(#program.inputs, program.preloaded + 1))
  if not mayUse(source, program) then return beginWithoutInputs end
  return generate(source, native, claim, inputs, put, fillBox, cross, type, rawget)
end

---@param name string
---@return bt.ShortCrossing
local function short(name)
  local foreign = ffi.cast("double (*)(void *, double, double)", core.ffi[name])
  return function(handle, number) return (foreign(native, handle, number)) end
end

---@type bt.Bridge
return {
  compiles = true,
  -- LuaJIT compiles up to 100 side traces for one loop.
  preload = { leastReads = 0.025, shared = true, mostPaths = 100 },
  connect = connect,
  resume = resume,
  short = short,
}
