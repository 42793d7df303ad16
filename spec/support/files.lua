-- Real files, for specs that need the disk.
local process = require("spec.support.process")

local files = {}

function files.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

function files.write(path, bytes)
  local file = assert(io.open(path, "wb"))
  file:write(bytes)
  file:close()
end

-- Calls `body(folder)` with a new folder that holds `contents` ({ ["a/b.xml"] = bytes }), then removes it.
function files.inFolder(contents, body)
  local folder = process.shell("mktemp -d"):match("[^\n]+")
  for name, bytes in pairs(contents) do
    local parent = name:match("^(.*)/")
    if parent then process.shell("mkdir -p " .. process.quote(folder .. "/" .. parent)) end
    files.write(folder .. "/" .. name, bytes)
  end
  local ok, problem = pcall(body, folder)
  process.shell("rm -r " .. process.quote(folder))
  if not ok then error(problem, 0) end
end

-- A `read` option that serves `contents` from memory, as it is at the time of each call.
function files.reader(contents)
  return function(path)
    local bytes = contents[path:gsub("^%./", "")]
    if bytes then return bytes end
    return nil, path .. " does not exist"
  end
end

return files
