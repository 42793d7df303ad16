-- The ways into the core during a tick. `src/binding/bridge` is the other side.
local ffi = require("behavior_tree.bridge.ffi")
local raw = require("behavior_tree.bridge.raw")

---@class bt.Bridge
---@field compiles boolean whether LuaJIT compiles the ticks that cross by it
---@field preload { leastReads: number, shared: boolean, mostPaths: integer? } see `src/plan/preload.rs`
---@field connect bt.Connect
---@field writeOut bt.WriteOut? where a step gains by making that crossing itself
---@field resume bt.Resume
---@field noteRun bt.NoteRun
---@field short fun(name: string): bt.ShortCrossing gives one of those in `src/binding/bridge/acting.rs`

---A tick's first crossing. It gives a request of `protocol.rs`, or nil for the usual one: the last Update, of run 0.
---@alias bt.Begin fun(handle: number, dt: number, board: table, program: bt.Program, agent: bt.AgentState): integer?, any, any

---Readies a program. It gives its first crossing, and perhaps what to call in place of its first script.
---@alias bt.Connect fun(program: bt.Program): bt.Begin, function?

---Gives the C function of a first crossing, and its arguments as code, from code for the handle.
---@alias bt.WriteOut fun(program: bt.Program, handle: string): function, string

---Any later crossing. It has a status after an action or a call: 0 running, 1 success, 2 failure.
---@alias bt.Resume fun(handle: number, status: integer?, board: table, program: bt.Program, locals: table): integer, any, any

---Tells the core where the `self` of a new run lies, for `src/binding/prefetch.rs`.
---@alias bt.NoteRun fun(handle: number, id: integer, run: table)

---@alias bt.ShortCrossing fun(handle: number, number: number): number

---@type bt.Bridge
return ffi or raw
