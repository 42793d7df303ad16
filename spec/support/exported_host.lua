-- Makes the specs run on exports: `lua spec/support/exported_host.lua spec/support/run.lua FILE`.
--
-- Each load exports the files that it would have read. All share one runtime, so that their agents can meet.
package.path = "./?.lua;" .. package.path
local export = require("spec.support.export")
local files = require("spec.support.files")
local process = require("spec.support.process")

local function split(text)
  return text:match("^.-\nreturn (%(function%(contents%).*end%))%(\n%-%- The contents\n(.*)%)\n$")
end

local TREE =
  '<Root><BehaviorTemplate name="T"><BehaviorTree><Wait seconds="1"/></BehaviorTree></BehaviorTemplate></Root>'
local runtime, first = split(assert(export.text({ ["T.xml"] = TREE }, ".")))
local contents = export.run("return " .. first)
local bt = export.run("return " .. runtime)(contents)

-- Reads a file, and all that it may include or run.
local function gather(path, read, found)
  local text = not found[path] and read(path)
  if not text then return found end
  local folder = path:match("^.*/") or ""
  found[path] = text
  gather(folder .. "RaceGlobal.xml", read, found)
  for name in text:gmatch('filename="([^"]*)"') do
    gather(folder .. name, read, found)
    gather(folder .. "Script/" .. name, read, found)
  end
  return found
end

local function readFromDisk(path) return select(2, assert(pcall(io.open, path))) and files.read(path) end

-- The export has to know the game's shared variables. What its actions declare, it finds out as it is loaded.
local function catalog(found, options)
  local offered = { actions = {}, sensors = {}, functions = {}, shared = options.shared }
  for _, text in pairs(found) do
    for group, pattern in pairs({
      actions = 'behavior="(.-)"',
      sensors = 'sensor="(.-)"',
      functions = 'Function name="(.-)"',
    }) do
      for name in text:gmatch(pattern) do
        offered[group][name] = print
      end
    end
  end
  return bt.catalog(offered)
end

local function use(text, printed)
  local fresh = export.run("return " .. select(2, split(text or error(printed, 0))))
  contents.scripts, contents.trees = fresh.scripts, fresh.trees
end

local loadTree, loadFolder = bt.loadTree, bt.loadFolder

function bt.loadTree(path, options)
  local found = gather(path, options and options.read or readFromDisk, {})
  if options and options.shared then found[(path:match("^.*/") or "") .. "catalog.json"] = catalog(found, options) end
  use(export.text(found, process.quote(path)))
  return (loadTree(path, options))
end

function bt.loadFolder(path, options)
  use(export.text({}, process.quote(path)))
  return (loadFolder(path, options))
end

function bt.loadTreeFromString(text, options)
  local given = { read = files.reader({ ["string"] = text }) }
  for name, value in pairs(options or {}) do
    given[name] = given[name] or value
  end
  return (bt.loadTree("string", given))
end

package.loaded.behavior_tree = bt
assert(loadfile((...)))(select(2, ...))
