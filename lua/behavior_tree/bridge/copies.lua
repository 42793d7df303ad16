-- The code that copies a program's preloaded variables for the FFI bridge. `ffi.lua` puts it into a first crossing.
--
-- It stores them in `inputs` or through `put`, adds a bit to `bools` for each that is true, and clears `areFit` if one
-- does not have its type.

---So many go through one call of `put`.
local GROUP = 8

---By type: when the value in `$name` is left to the core. Only the core knows exactly how large an int may be.
local UNFIT = {
  float = 'type($name) ~= "number"',
  int = 'type($name) ~= "number" or $name % 1 ~= 0 or $name > 2 ^ 52 or $name < -2 ^ 52',
}
local CHECK_NUMBER = "if %s then $name, areFit = 0, false end"
local CHECK_BOOL = [[
if $name == true then $name, bools = 1, bools + %d elseif $name == false then $name = 0 else $name, areFit = 0, false end]]

---The line that reads a variable into a new local, as a number.
---@param variable bt.Variable
---@param name string
---@param bit integer what it adds to `bools`, if it is one
---@return string
local function reading(variable, name, bit)
  local value = variable.isLocal and ("agent[LOCALS][%d]"):format(variable.index)
    or ("rawget(%s, %q)"):format(variable.home == "own" and "blackboard" or "agent[LOCALS][0]", variable.name)
  local unfit = UNFIT[variable.type]
  local check = unfit and CHECK_NUMBER:format(unfit) or CHECK_BOOL:format(bit)
  return ("local %s = %s %s"):format(name, value, (check:gsub("%$name", name)))
end

---@param program bt.Program
---@return string[] lines
return function(program)
  local lines, nextBit = {}, 1
  for first = 0, program.preloaded - 1, GROUP do
    local count = math.min(program.preloaded - first, GROUP)
    -- The block ends the values' lives, or the trace would have to keep them all.
    lines[#lines + 1] = "do"
    for offset = 1, count do
      local variable, name = program.variables[program.inputs[first + offset]], "v" .. offset
      lines[#lines + 1] = reading(variable, name, nextBit)
      if not UNFIT[variable.type] then nextBit = nextBit * 2 end
      if count < GROUP then lines[#lines + 1] = ("inputs[%d] = %s"):format(first + offset - 1, name) end
    end
    if count == GROUP then lines[#lines + 1] = ("put(native, %d, v1, v2, v3, v4, v5, v6, v7, v8)"):format(first) end
    lines[#lines + 1] = "end"
  end
  return lines
end
