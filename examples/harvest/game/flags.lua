-- The command line, the same in LÖVE and in the terminal.

local USAGE = [[
Options:
  --verify [FILE]   compare the harvest tree, or the one in FILE, with the state machine
  --connect[=PORT]  link the game to a running `behavior-tree edit`]]

---@class harvest.Flags
---@field verify boolean?
---@field file string?
---@field connect boolean?
---@field port integer?

---@param arguments string[]
---@return harvest.Flags? flags
---@return string? problem
return function(arguments)
  local flags = {}
  for index, argument in ipairs(arguments) do
    if argument == "--verify" then
      flags.verify = true
    elseif argument == "--connect" or argument:match("^%-%-connect=%d+$") then
      flags.connect, flags.port = true, tonumber(argument:match("%d+") or "")
    elseif arguments[index - 1] == "--verify" and argument:sub(1, 2) ~= "--" then
      flags.file = argument
    else
      return nil, ("There is no option `%s`.\n%s"):format(argument, USAGE)
    end
  end
  return flags
end
