-- The FFI bridge: generated code that copies a program's variables into a buffer, and calls the core.
--
-- Whatever it has not copied, the raw bridge reads, so all that is chosen here is speed. Three limits keep that from
-- collapsing, each against one way in which LuaJIT gives up on code.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")

---Up to so many pages of variables are copied from the start. Beyond that, a page is copied once it has been needed.
local FEW_PAGES = 3

---With more, a tick would not fit one trace.
local MAX_PAGES = 6

---True, false, nil and an unknown string each take their own way through compiled code, so every combination of them
---is one more trace for every action. A program that has shown more than this is left to the raw bridge.
local MAX_PATTERNS = 24

local PAGE, UNREAD, raw = core.pageSize, core.codes.UNREAD, core.raw

local jit = rawget(_G, "jit")
if not (jit and jit.status and jit.status()) then return false end
local found, ffi = pcall(rawget(_G, "require"), "ffi")
if not found or type(ffi) ~= "table" then return false end

local addresses, STEP = core.addresses, "int32_t (*)(void *, double, double, uint64_t)"
local tools = {
  core = ffi.cast("void *", addresses.core),
  buffer = ffi.cast("double *", addresses.buffer),
  arguments = ffi.cast("double *", addresses.arguments),
  begin = ffi.cast(STEP, addresses.begin),
  resume = ffi.cast(STEP, addresses.resume),
  put = ffi.cast("void (*)(void *, uint32_t" .. (", double"):rep(8) .. ")", addresses.put),
  rawBegin = raw.begin,
  rawResume = raw.resume,
  type = type,
  rawget = rawget,
  floor = math.floor,
  abs = math.abs,
}

-- Each turns the value in `$` into the core's number for it. A wrong type gives up, for the raw bridge to report.
local BOOL = "if $ == true then $, pattern = 1, pattern + BIT elseif $ == false then $ = 0 else return 0 end"
local CONVERT = {
  bool = BOOL,
  trigger = BOOL,
  float = 'if type($) ~= "number" then return 0 end',
  int = 'if type($) ~= "number" or floor($) ~= $ or abs($) > 2 ^ 53 then return 0 end',
  object = 'if type($) == "nil" then $ = 0 else $, pattern = 1, pattern + BIT end',
  string = 'if type($) ~= "string" then return 0 end locals[INDEX], $ = $, texts[$] '
    .. "if $ then pattern = pattern + BIT else $ = 0 end",
}

local COPY = [[
local tools, texts, patterns, notice = ...
local core, buffer, put, type, rawget, floor, abs = tools.core, tools.buffer, tools.put, tools.type, tools.rawget, tools.floor, tools.abs
return function(blackboard, locals)
  local pattern = 0
  %s
  if %s and not patterns[pattern] then notice(pattern) end
  return %.0f
end
]]

-- Each program compiles these anew, as LuaJIT keeps its traces and its grudges by function.
local STEPS = [[
local tools, miss, UNREAD, copy = ...
local core, arguments, begin, resume = tools.core, tools.arguments, tools.begin, tools.resume
local rawBegin, rawResume = tools.rawBegin, tools.rawResume
return function(handle, dt, blackboard, names, locals)
  if not copy then return rawBegin(handle, dt, blackboard, names, locals) end
  local request = begin(core, handle, dt, copy(blackboard, locals))
  if request > 0 then return request end
  if request ~= UNREAD then return request, arguments[0], arguments[1] end
  miss(arguments[0])
  return rawResume(handle, 0, blackboard, names, locals)
end, function(handle, status, blackboard, names, locals)
  local request = resume(core, handle, status, 0)
  if request == UNREAD and copy then request = resume(core, handle, 0, copy(blackboard, locals)) end
  if request ~= UNREAD then return request, arguments[0], arguments[1] end
  miss(arguments[0])
  return rawResume(handle, 0, blackboard, names, locals)
end, function(better) copy = better end
]]

---@param variable bt.Variable
---@return string
local function fetch(variable)
  if variable.home == "private" or variable.type == "trigger" then return ("locals[%d]"):format(variable.index) end
  return ("rawget(%s, %q)"):format(variable.home == "own" and "blackboard" or "locals[0]", variable.name)
end

---Adds the lines that copy up to eight inputs.
---@param lines string[]
---@param program bt.Program
---@param first integer from 0
local function addCopies(lines, program, first)
  local count = math.min(#program.inputs - first, 8)
  -- The block ends the values' lives, or the trace would have to keep them all.
  lines[#lines + 1] = "do"
  for offset = 1, count do
    local input = program.inputs[first + offset]
    local variable = program.variables[input.variable]
    local words = { BIT = ("%.0f"):format(2 ^ ((first + offset) % 50)), INDEX = variable.index }
    local convert = (input.sameAs and BOOL or CONVERT[variable.type]):gsub("%u+", words):gsub("%$", "v" .. offset)
    local same = input.sameAs and " == " .. fetch(program.variables[input.sameAs]) or ""
    lines[#lines + 1] = ("local v%d = %s%s %s"):format(offset, fetch(variable), same, convert)
    if count < 8 then lines[#lines + 1] = ("buffer[%d] = v%d"):format(first + offset - 1, offset) end
  end
  if count == 8 then lines[#lines + 1] = ("put(core, %d, v1, v2, v3, v4, v5, v6, v7, v8)"):format(first) end
  lines[#lines + 1] = "end"
end

---@param program bt.Program
---@return bt.Step begin
---@return bt.Step resume
return function(program)
  local pages, pageCount, patterns, patternCount = {}, 0, {}, 0
  local setCopy ---@type fun(copy: function?)
  local function generate(source, ...) return assert(compat.load(source, "=behavior_tree/" .. program.name, {}))(...) end

  local function notice(pattern)
    patterns[pattern], patternCount = true, patternCount + 1
    if patternCount <= MAX_PATTERNS then return end
    pageCount = MAX_PAGES
    setCopy(nil)
  end

  local function renew()
    local lines, bits = {}, 0
    for page in pairs(pages) do
      bits = bits + 2 ^ page
      for first = page * PAGE, (page + 1) * PAGE - 1, 8 do
        addCopies(lines, program, first)
      end
    end
    local body = table.concat(lines, "\n  ")
    local _, forks = body:gsub("pattern %+", "")
    patterns, patternCount = {}, 0
    setCopy(
      generate(COPY:format(body, tostring(2 ^ forks > MAX_PATTERNS), bits), tools, program.texts, patterns, notice)
    )
  end

  local function miss(input)
    local page = math.floor((input - 1) / PAGE)
    if pageCount >= MAX_PAGES or pages[page] or page >= core.pageCount then return end
    pages[page], pageCount = true, pageCount + 1
    renew()
  end

  local begin, resume
  begin, resume, setCopy = generate(STEPS, tools, miss, UNREAD)
  if #program.inputs <= FEW_PAGES * PAGE then
    pageCount = math.ceil(#program.inputs / PAGE)
    for page = 0, pageCount - 1 do
      pages[page] = true
    end
  end
  renew()
  return begin, resume
end
