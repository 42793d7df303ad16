-- Other processes, for what cannot be shown inside this one.
local process = {}

-- `text` as one word of a shell command.
function process.quote(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

-- Runs a shell command. Gives all that it printed, and its exit code.
function process.shell(command)
  -- The shell reports the code, since Lua 5.1 does not.
  local pipe = assert(io.popen("(" .. command .. '\n) 2>&1; printf "\\n%s" "$?"'))
  local output, code = pipe:read("*a"):match("^(.*)\n(%d+)$")
  pipe:close()
  return output, tonumber(code)
end

local function ownCommand()
  local words, index = {}, -1
  while arg[index] do
    table.insert(words, 1, process.quote(arg[index]))
    index = index - 1
  end
  return "env LUA_CPATH=" .. process.quote(package.cpath) .. " " .. table.concat(words, " ")
end

-- The shell command that starts this same Lua, with its options and its module.
process.lua = ownCommand()

-- Such a command for every Lua under test. Outside `cargo test` there is only this one.
process.hosts = {}
for path in (os.getenv("BT_HOST_PROGRAMS") or ""):gmatch("[^\n]+") do
  table.insert(process.hosts, process.quote(path))
end
process.hosts[1] = process.hosts[1] or process.lua

-- Runs Lua source text on `host` (default: this same Lua). Gives all that it printed, and its exit code.
function process.run(source, host)
  local path = os.tmpname()
  local file = assert(io.open(path, "wb"))
  file:write(source)
  file:close()
  local output, code = process.shell((host or process.lua) .. " " .. process.quote(path))
  os.remove(path)
  return output, code
end

-- The lines printed by source text that has to succeed.
function process.lines(source, host)
  local output, code = process.run(source, host)
  if code ~= 0 then error(("%s exited with %d:\n%s"):format(host or process.lua, code, output:sub(-2000)), 2) end
  local lines = {}
  for line in output:gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

return process
