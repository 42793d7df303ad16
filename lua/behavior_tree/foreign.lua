-- The bridge for LuaJIT's compiler, or false where that is off. `src/binding/ffi.rs` is the other side.
local core = require("behavior_tree.core")

local jit = rawget(_G, "jit")
if not (jit and jit.status and jit.status()) then return false end
local found, ffi = pcall(rawget(_G, "require"), "ffi")
if not found or type(ffi) ~= "table" then return false end

local addresses, rawset = core.addresses, rawset
local native, arguments = ffi.cast("void *", addresses.core), ffi.cast("double *", addresses.arguments)
local resume = ffi.cast("int32_t (*)(void *, double, double)", addresses.resume)

-- It is weak, so that it need not be emptied.
local box = setmetatable(core.box, { __mode = "v" })

---Leaves the tables where the core looks for a variable that it has not been handed.
---@param blackboard table
---@param names string[]
---@param locals table
local function offer(blackboard, names, locals)
  local filled = box
  rawset(filled, 1, blackboard)
  rawset(filled, 2, names)
  rawset(filled, 3, locals)
end

-- It is a function of its own for when a game's loop has more ways through it than LuaJIT will compile. It then still
-- gets a trace, where the interpreter would take several times as long over each FFI call.
local CROSS = [[
local native, buffer, arguments, begin, put = tools.native, tools.buffer, tools.arguments, tools.begin, tools.put
local offer, type, rawget = tools.offer, tools.type, tools.rawget
local function cross(agent, blackboard, dt)
  local handed = %d
  %s
  if handed < %d then offer(blackboard, names, agent[$LOCALS]) end
  return begin(native, agent[$HANDLE], dt, handed), arguments[0], arguments[1]
end]]

-- Each turns the value in `@` into the core's number for it. After a wrong type, the core has to look for itself.
local BOOL = "if @ == true then @ = 1 elseif @ == false then @ = 0 else @, handed = 0, 0 end"
local NUMBER = 'if type(@) ~= "number" then @, handed = 0, 0 end'
local CONVERT = { bool = BOOL, trigger = BOOL, float = NUMBER, int = NUMBER }

---@param variable bt.Variable
---@return string
local function fetch(variable)
  if variable.isLocal then return ("agent[$LOCALS][%d]"):format(variable.index) end
  return ("rawget(%s, %q)"):format(variable.home == "own" and "blackboard" or "agent[$LOCALS][0]", variable.name)
end

---Adds the lines that copy up to eight inputs.
---@param lines string[]
---@param program bt.Program
---@param first integer from 0
local function addCopies(lines, program, first)
  local count = math.min(program.handed - first, 8)
  -- The block ends the values' lives, or the trace would have to keep them all.
  lines[#lines + 1] = "do"
  for offset = 1, count do
    local variable = program.variables[program.inputs[first + offset]]
    local convert = CONVERT[variable.type]:gsub("@", "v" .. offset)
    lines[#lines + 1] = ("local v%d = %s %s"):format(offset, fetch(variable), convert)
    if count < 8 then lines[#lines + 1] = ("buffer[%d] = v%d"):format(first + offset - 1, offset) end
  end
  if count == 8 then lines[#lines + 1] = ("put(native, %d, v1, v2, v3, v4, v5, v6, v7, v8)"):format(first) end
  lines[#lines + 1] = "end"
end

---@param program bt.Program
---@return bt.Crossing
local function crossing(program)
  local lines = {}
  for first = 0, program.handed - 1, 8 do
    addCopies(lines, program, first)
  end
  return {
    TOOLS = CROSS:format(program.handed, table.concat(lines, "\n  "), #program.inputs),
    CROSSING = "cross(agent, blackboard, dt)",
    UNSTEADY = "request ~= $FIRST_RUN",
  }
end

---@type bt.Bridge
return {
  compiles = true,
  -- True and false each take their own way through compiled code, and LuaJIT compiles 100 ways from one loop.
  terms = { leastReads = 0.025, shared = true, mostWays = 100 },
  tools = {
    native = native,
    buffer = ffi.cast("double *", addresses.buffer),
    arguments = arguments,
    begin = ffi.cast("int32_t (*)(void *, double, double, uint32_t)", addresses.begin),
    put = ffi.cast("void (*)(void *, uint32_t" .. (", double"):rep(8) .. ")", addresses.put),
    offer = offer,
    type = type,
    rawget = rawget,
  },
  crossing = crossing,
  resume = function(handle, status, blackboard, names, locals)
    offer(blackboard, names, locals)
    return resume(native, handle, status), arguments[0], arguments[1]
  end,
}
