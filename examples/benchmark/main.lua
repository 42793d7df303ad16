-- Times behavior_tree beside hand-written Lua that does the same work. `docs/performance.md` has the method.
--
--   cargo run --example benchmark -- [SECTION...] [--quick] [PEER=FOLDER...]
--   luajit examples/benchmark/main.lua [SECTION...] [--quick] [PEER=FOLDER...]
local here = arg[0]:match("^(.*)[/\\]") or "."
package.path = here .. "/?.lua;" .. package.path

local peers = require("peers")

-- Memory goes first, while the process has freed nothing that it could use again.
local SECTIONS = { "memory", "loading", "tick", "think", "export", "crowd", "size", "operations" }

---@class bench.Settings
---@field quick boolean only checks that everything runs and agrees
---@field ticks number? in each round, if not the usual
---@field hasFreed boolean? whether a section has left the process with memory to use again
---@field peers table<string, string> the folder of each library to compare with

local settings, chosen, isSection = { quick = false, peers = {} }, {}, {}
for _, name in ipairs(SECTIONS) do
  isSection[name] = true
end
for _, argument in ipairs(arg) do
  local peer, folder = argument:match("^([^=]+)=(.+)$")
  if argument == "--quick" then
    settings.quick = true
  elseif isSection[argument] then
    chosen[argument] = true
  elseif peer and peers.adapters[peer] then
    settings.peers[peer] = folder
  else
    local usage = "unknown argument `%s`; give sections (%s), --quick, or NAME=FOLDER for %s\n"
    io.stderr:write(usage:format(argument, table.concat(SECTIONS, ", "), table.concat(peers.NAMES, ", ")))
    os.exit(2)
  end
end

local jit = rawget(_G, "jit")
print(jit and jit.version .. (jit.status() and "" or ", JIT off") or _VERSION)
for _, name in ipairs(SECTIONS) do
  if chosen[name] or not next(chosen) then require("sections." .. name)(settings) end
end
