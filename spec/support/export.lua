-- Runs `behavior-tree export`, which BT_PROGRAM names.
local files = require("spec.support.files")
local process = require("spec.support.process")

local export = {}

local function absolute(path) return path:find("^/") and path or process.shell("pwd"):match("[^\n]+") .. "/" .. path end

export.program = process.quote(absolute(os.getenv("BT_PROGRAM") or "target/debug/behavior-tree"))

-- The text of the export of these paths (shell words) among these files, or else nil and what was printed.
function export.text(contents, paths)
  local text, printed
  files.inFolder(contents, function(folder)
    local code
    printed, code =
      process.shell(("cd %s && %s export %s --out .lua"):format(process.quote(folder), export.program, paths))
    text = code == 0 and files.read(folder .. "/.lua") or nil
  end)
  return text, printed
end

-- Runs the text of an export, with `env` for its globals if one is given. Gives its `bt`.
function export.run(text, env)
  local chunk = assert(loadstring and loadstring(text, "=export") or load(text, "=export", "t", env or _G))
  return (env and setfenv and setfenv(chunk, env) or chunk)()
end

-- The `bt` of the export of these files.
function export.of(contents, paths) return export.run((assert(export.text(contents, paths or ".")))) end

return export
