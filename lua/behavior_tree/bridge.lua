-- Gives each program its two ways into the core, `begin` and `resume`.
--
-- Without the JIT they are C functions that read variables as the tree asks for them. With it, such a call would end
-- the trace, so generated code copies the variables into a buffer and calls through the FFI. Whatever that code
-- does not cover, such as a value of the wrong type, it hands to the C functions.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")

local bridge = {}

---@alias bt.Step fun(handle: number, dtOrStatus: number, blackboard: table, names: string[], locals: table): integer, integer, number

local raw, UNREAD = core.raw, core.codes.UNREAD

---@return table? what generated code needs in order to use the FFI, if it should
local function openFfi()
  local jit = rawget(_G, "jit")
  if not (jit and jit.status and jit.status()) then return nil end
  local found, ffi = pcall(rawget(_G, "require"), "ffi")
  if not found or type(ffi) ~= "table" then return nil end
  local step, addresses = "int32_t (*)(void *, double, double, uint32_t)", core.addresses
  return {
    core = ffi.cast("void *", addresses.core),
    buffer = ffi.cast("double *", addresses.buffer),
    arguments = ffi.cast("double *", addresses.arguments),
    begin = ffi.cast(step, addresses.begin),
    resume = ffi.cast(step, addresses.resume),
  }
end

local foreign = openFfi()
bridge.compiles = foreign ~= nil

---@param program bt.Program
---@param source string
---@return function, function
local function generate(program, source, ...)
  local name = ("=behavior_tree/%s"):format(program.name)
  return assert(compat.load(source, name, {}))(...)
end

---@param variable bt.Variable
---@return string
local function fetch(variable)
  if variable.home == "private" or variable.type == "trigger" then return ("locals[%d]"):format(variable.index) end
  return ("rawget(%s, %q)"):format(variable.home == "own" and "blackboard" or "locals[0]", variable.name)
end

local BOOL = "if value == true then buffer[SLOT] = 1 elseif value == false then buffer[SLOT] = 0 else return 0 end"
local COPY = {
  bool = BOOL,
  trigger = BOOL,
  float = 'if type(value) ~= "number" then return 0 end buffer[SLOT] = value',
  int = 'if type(value) ~= "number" or floor(value) ~= value or abs(value) > 2 ^ 53 then return 0 end buffer[SLOT] = value',
  object = 'buffer[SLOT] = type(value) == "nil" and 0 or 1',
  string = 'if type(value) ~= "string" then return 0 end locals[INDEX] = value buffer[SLOT] = texts[value] or 0',
}

local FOREIGN = [[
local foreign, raw, texts, UNREAD, type, rawget, floor, abs = ...
local core, buffer, arguments, begin, resume = foreign.core, foreign.buffer, foreign.arguments, foreign.begin, foreign.resume
local rawResume = raw.resume
local function copy(blackboard, locals)
  local value
  %s
  return %d
end
return function(handle, dt, blackboard, names, locals)
  local request = begin(core, handle, dt, copy(blackboard, locals))
  if request > 0 then return request end
  if request == UNREAD then return rawResume(handle, 0, blackboard, names, locals) end
  return request, arguments[0], arguments[1]
end, function(handle, status, blackboard, names, locals)
  local request = resume(core, handle, status, 0)
  if request == UNREAD then request = resume(core, handle, 0, copy(blackboard, locals)) end
  if request == UNREAD then return rawResume(handle, 0, blackboard, names, locals) end
  return request, arguments[0], arguments[1]
end
]]

---@param program bt.Program
---@return bt.Step begin
---@return bt.Step resume
local function throughFfi(program)
  local lines = {}
  for slot = 0, math.min(#program.inputs, core.bufferSize) - 1 do
    local input = program.inputs[slot + 1]
    local variable = program.variables[input.variable]
    local copy = input.sameAs
      and ("buffer[SLOT] = value == %s and 1 or 0"):format(fetch(program.variables[input.sameAs]))
    copy = (copy or COPY[variable.type]):gsub(
      "%[(%u+)%]",
      { SLOT = "[" .. slot .. "]", INDEX = "[" .. variable.index .. "]" }
    )
    lines[slot + 1] = ("value = %s %s"):format(fetch(variable), copy)
  end
  local source = FOREIGN:format(table.concat(lines, "\n  "), #lines)
  return generate(program, source, foreign, raw, program.texts, UNREAD, type, rawget, math.floor, math.abs)
end

local TAKING = [[
local begin = ...
return function(handle, dt, blackboard, names, locals)
  %s
  return begin(handle, dt, blackboard, names, locals)
end
]]

---Has the triggers taken and cleared as the traversal begins.
---@param program bt.Program
---@param begin bt.Step
---@return bt.Step
local function takingTriggers(program, begin)
  local lines = {}
  for _, variable in ipairs(program.own) do
    if variable.type == "trigger" then
      local name = ("blackboard[%q]"):format(variable.name)
      lines[#lines + 1] = ("locals[%d], %s = %s, false"):format(variable.index, name, name)
    end
  end
  return #lines == 0 and begin or generate(program, TAKING:format(table.concat(lines, "\n  ")), begin)
end

---@param program bt.Program
---@return bt.Step begin
---@return bt.Step resume
function bridge.build(program)
  local begin, resume = raw.begin, raw.resume
  if foreign then
    begin, resume = throughFfi(program)
  end
  return takingTriggers(program, begin), resume
end

return bridge
