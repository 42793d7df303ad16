-- The bridge for LuaJIT's compiler, or false where that is off. `src/binding/bridge/ffi.rs` is the other side, and says
-- why each crossing begins with a claim, and why its reply is one number.
local copies = require("behavior_tree.bridge.copies")
local core = require("behavior_tree.core")
local generate = require("behavior_tree.bridge.generate")
local glance = require("behavior_tree.bridge.glance")
local layout = require("behavior_tree.layout")
local next = require("behavior_tree.next")

local jit = rawget(_G, "jit")
if not (jit and jit.status and jit.status()) then return false end
local found, ffi = pcall(rawget(_G, "require"), "ffi")
local hasBit, bit = pcall(rawget(_G, "require"), "bit")
if not (found and hasBit) or type(ffi) ~= "table" then return false end

local DONE, UPDATE, UPDATE_LAST = core.codes.DONE, core.codes.UPDATE, core.codes.UPDATE_LAST
local STORE, DECLINED = core.codes.STORE, core.codes.DECLINED
local CODE_BITS, LOCALS = core.ffi.codeBits, layout.LOCALS
local band, rshift, floor, rawset, raw = bit.band, bit.rshift, math.floor, rawset, core.raw

local native = ffi.cast("void *", core.ffi.core)
local claim, inputs = ffi.cast("double *", core.ffi.claim), ffi.cast("double *", core.ffi.inputs)
local nativeBegin = ffi.cast("double (*)(void *, double, double)", core.ffi.begin)
local beginPreloaded = ffi.cast("double (*)(void *, double, double, uint16_t)", core.ffi.beginPreloaded)
local nativeResume = ffi.cast("double (*)(void *, double, double)", core.ffi.resume)
local resumeRunning = ffi.cast("double (*)(void *, double)", core.ffi.resumeRunning)
local storedValue = ffi.cast("double (*)(void *, double, uint32_t)", core.ffi.storedValue)
local nativeNoteRun = ffi.cast("void (*)(void *, double, uint32_t)", core.ffi.noteRun)
local put = ffi.cast("void (*)(void *, uint32_t" .. (", double"):rep(8) .. ")", core.ffi.put)

-- It is weak, so that it need not be emptied.
local box = setmetatable(core.ffi.box, { __mode = "v" })

---Leaves the tables where the core looks for a variable that has not been preloaded.
---@param blackboard table
---@param program bt.Program
---@param locals table
local function fillBox(blackboard, program, locals)
  rawset(box, 1, blackboard)
  rawset(box, 2, program)
  rawset(box, 3, locals)
end

---It is never a tail call, as LuaJIT compiles only 15 of those into one trace.
---@param handle number
---@param reply number
---@return integer request
---@return integer first
---@return number second
local function unpackReply(handle, reply)
  -- The replies of steady ticks with no run or with two. Given as constants, they are folded into all that follows.
  if reply == UPDATE then return UPDATE, 0, 0 end
  if reply == UPDATE_LAST + 2 ^ CODE_BITS then return UPDATE_LAST, 1, 0 end
  if reply == DONE then return DONE, 0, 0 end
  local request, first = band(reply, 2 ^ CODE_BITS - 1), rshift(reply, CODE_BITS)
  if request == STORE then return request, first, storedValue(native, handle, first) end
  return request, first, floor(reply / 2 ^ 32)
end

---@type bt.Begin
local function beginWithoutInputs(handle, dt, blackboard, program, agent)
  local locals = agent[LOCALS]
  claim[0] = handle
  fillBox(blackboard, program, locals)
  local reply = nativeBegin(native, handle, dt)
  if reply == 0 then return end
  if reply == DECLINED then return raw.begin(handle, dt, blackboard, program, locals) end
  local request, a, b = unpackReply(handle, reply)
  return request, a, b
end

---@type bt.Resume
local function resume(handle, status, blackboard, program, locals)
  local reply = status == 0 and resumeRunning(native, handle) or DECLINED
  if reply == DECLINED then
    claim[0] = handle
    fillBox(blackboard, program, locals)
    reply = nativeResume(native, handle, status or 0)
    if reply == DECLINED then return raw.resume(handle, status, blackboard, program, locals) end
  end
  if reply == 0 then return UPDATE_LAST, 0, 0 end
  local request, a, b = unpackReply(handle, reply)
  return request, a, b
end

---@type bt.NoteRun
local function noteRun(handle, id, run)
  rawset(box, 4, run)
  nativeNoteRun(native, handle, id)
end

local BEGIN_UPVALUES = {
  native = native,
  claim = claim,
  inputs = inputs,
  put = put,
  begin = beginPreloaded,
  DECLINED = DECLINED,
  fillBox = fillBox,
  unpackReply = unpackReply,
  beginWithoutInputs = beginWithoutInputs,
  type = type,
  rawget = rawget,
}

-- After a value of the wrong type, the core looks for itself. `reply < 1` compiles to one branch, and `== 0` to two.
local BEGIN = [[
return function(handle, dt, blackboard, program, agent)
  claim[0] = handle
  local areFit, bools = true, 0
  %s
  local reply = areFit and begin(native, handle, dt, bools) or DECLINED
  if reply < 1 then return end
  if reply == DECLINED then return beginWithoutInputs(handle, dt, blackboard, program, agent) end
  local request, a, b = unpackReply(handle, reply)
  return request, a, b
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

---@type bt.Connect
local function connect(program)
  local lines = copies(program)
  if program.preloaded < #program.inputs then lines[#lines + 1] = "fillBox(blackboard, program, agent[LOCALS])" end
  local source = BEGIN:format(table.concat(lines, "\n  "))
  if not mayUse(source, program) then return beginWithoutInputs end
  return generate("preload", source, BEGIN_UPVALUES), glance(program)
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
  noteRun = noteRun,
  short = short,
}
