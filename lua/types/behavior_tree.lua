---@meta behavior_tree
-- The public API, for editors that use the Lua language server. Add this folder to `workspace.library`.

---@alias bt.Status "running"|"success"|"failure"|"interrupted"
---@alias bt.Type "bool"|"int"|"float"|"string"|"object"|"trigger"

---Variables by name: `blackboard.hp`, `blackboard.hp = 3`. An undeclared name is an error, and so is a write to a
---constant.
---@class bt.Blackboard
---@field [string] any
local Blackboard = {}

---@param name string
---@return any
function Blackboard:get(name) end

---As a field write, but the value's type is checked at once.
---@param name string
---@param value any
function Blackboard:set(name, value) end

---The `self` of an action: a new table for each run, which inherits from the action.
---@class bt.Run
---@field agent bt.Agent
---@field blackboard bt.Blackboard
---@field params table<string, any> the node's other attributes, and the defaults of those left out
---@field [string] any

---The long form of an action's parameter.
---@class bt.Parameter
---@field type bt.Type any but "trigger"
---@field default? any arrives when the attribute is left out
---@field required? boolean leaving the attribute out is an error on load
---@field values? string[] the strings allowed
---@field description? string shown in the editor
---@field live? boolean its `{expression}` is evaluated again before each later Update
---@field output? boolean the attribute is `{variable}`, which is given what a callback writes to `params`

---@class bt.ActionTable
---@field Execute? fun(self: bt.Run, owner: any): any called on entry; bt.SUCCESS or bt.FAILURE ends the action at once
---@field Update? fun(self: bt.Run, owner: any, dt: number): bt.Status? called each tick; return nothing to go on
---@field Exit? fun(self: bt.Run, owner: any, status: bt.Status) called exactly once for each Execute
---@field Save? fun(self: bt.Run, owner: any): any gives what a shallow copy of `self` would not keep
---@field Restore? fun(self: bt.Run, owner: any, data: any) gets back what Save gave
---@field parameters? table<string, bt.Type|bt.Parameter> has the node's parameters converted and checked on load
---@field description? string shown in the editor

---A function is called like Update, and returning nothing means success.
---@alias bt.Action bt.ActionTable|table|fun(owner: any, dt: number, run: bt.Run): bt.Status?

---@class bt.LoadOptions
---@field actions? table<string, bt.Action>
---@field sensors? table<string, fun(owner: any, blackboard: bt.Blackboard): any>
---@field functions? table<string, fun(owner: any, ...: any): any> those that the files declare with `<Function>`
---@field constants? table<string, boolean|number|string> in place of the values that the files give
---@field update? fun(owner: any, blackboard: bt.Blackboard, dt: number) used in place of the template's `<Script>`
---@field name? string which template; the file's first by default; not for `loadFolder`
---@field shared? bt.Blackboard
---@field env? table what scripts see as globals; `_G` by default
---@field scripts? boolean false refuses any `<Script>`
---@field read? fun(path: string): string?, string? gives a file's bytes, or nil and a message

---@class bt.SpawnOptions
---@field blackboard? table<string, any> starting values
---@field shared? bt.Blackboard in place of the tree's
---@field seed? number by default, how many agents the tree has spawned
---@field name? string shown in the debugger

---Plain values, for any serializer. Only `version` and `template` are meant to be read.
---@class bt.Save
---@field version integer
---@field template string
---@field shape string
---@field progress string
---@field variables table<string, any>
---@field public private table<string, any>
---@field runs table[]

---@class bt.SaveTextOptions
---@field object? fun(value: table|userdata|function): string|number|nil what stands for a value; nil has a plain table written out

---@class bt.RestoreOptions
---@field object? fun(id: string|number): any gives back the value for which `saveText` was given this

---@class bt.StopOptions
---@field force? boolean gives up a tick whose coroutine was killed while a callback had yielded

---@class bt.CoroutineLibrary
---@field create fun(body: function): thread
---@field resume fun(thread: thread, ...: any): boolean, any
---@field yield fun(...: any): any

---@class bt.NodeView
---@field kind string such as "Priority"
---@field text string its label, or else its action, expression or attributes
---@field depth integer 0 for the root
---@field file string the file in which it is written
---@field line integer its line there
---@field status bt.Status? nil if the last decision did not reach it
---@field reason string? why it decided as it did, such as "hp < 30 is false: hp is 42.5"

---@class bt.Agent
---@field owner any
---@field blackboard bt.Blackboard
---@field name string?
local Agent = {}

---@param dt number seconds: finite, and not negative
---@return bt.Status
function Agent:tick(dt) end

---@return string[] names of the running actions, in file order
function Agent:running() end

---Sends an event, which is first seen as the next traversal begins. The fields are copied and checked.
---@param name string an event that the agent's files declare
---@param fields? table<string, any> those left out have their defaults
function Agent:send(name, fields) end

---Interrupts what runs, and clears progress, cooldowns, limits and waiting events. The blackboard stays.
---@param options? bt.StopOptions
function Agent:reset(options) end

---Interrupts what runs, for good. Later ticks do nothing.
---@param options? bt.StopOptions
function Agent:destroy(options) end

---Resets, then runs another tree. Variables of the same name and type keep their values.
---@param tree bt.Tree
function Agent:setTree(tree) end

---@return string text what runs, and why not the branches before it
function Agent:explain() end

---@return bt.NodeView[] nodes in file order, for drawing the tree in the game
function Agent:inspect() end

---@return bt.Save
function Agent:save() end

---All that `save` gives, as one string of UTF-8 in which every number is exact.
---@param options? bt.SaveTextOptions
---@return string
function Agent:saveText(options) end

---Calls no Execute and no Exit. A damaged save is an error, and leaves the agent unchanged.
---@param saved bt.Save|string what `save` or `saveText` gave
---@param options? bt.RestoreOptions for a save as text
function Agent:restore(saved, options) end

---@class bt.Tree
---@field name string
---@field race string?
---@field shared bt.Blackboard
---@field warnings string[]
local Tree = {}

---@param owner any passed to every action, sensor and script
---@param options? bt.SpawnOptions
---@return bt.Agent
function Tree:spawn(owner, options) end

---Reads the files again. If anything is wrong nothing changes; otherwise each agent moves over on its next tick.
---@return true? ok
---@return string? problems
function Tree:reload() end

---As `reload`, but gives false if no file has changed since the last attempt.
---@return boolean? reloaded
---@return string? problems
function Tree:reloadIfChanged() end

---@class bt.Folder
---@field trees table<string, bt.Tree> by template
---@field shared table<string, bt.Blackboard> by race
local Folder = {}

---Calls each race's `GlobalBBUpdate_<race>(blackboard, dt)`.
---@param dt number
function Folder:update(dt) end

---@return true? ok
---@return string? problems
function Folder:reload() end

---@return boolean? reloaded false if no file has changed since the last attempt
---@return string? problems
function Folder:reloadIfChanged() end

---@class bt.CrowdOptions
---@field most? integer a call ticks at most so many agents; those left over go first in the next
---@field budget? number a call stops after so many real seconds, but always ticks one agent
---@field onError? fun(agent: bt.Agent, problem: any) without it, the first error is raised once the others have had their tick

---@class bt.MemberOptions
---@field think? number it acts on every tick, but decides only once in so many seconds, and when an action has ended
---@field interval? number it is ticked once in so many seconds

---Agents that are ticked together, each as often as it needs.
---@class bt.Crowd
local Crowd = {}

---Adds an agent, or replaces its options. An agent of another crowd leaves that one.
---@param agent bt.Agent
---@param options? bt.MemberOptions
function Crowd:add(agent, options) end

---A destroyed agent leaves by itself.
---@param agent bt.Agent
function Crowd:remove(agent) end

---@return integer
function Crowd:count() end

---Ticks those that are due, each once and with all the time since its last tick.
---@param dt number seconds: finite, and not negative
---@return integer ticked
function Crowd:tick(dt) end

---@class bt
---@field _VERSION string
---@field isExported true? whether this is a file from `behavior-tree export`, and not the native module
---@field nativeProblem string? why the LÖVE loader has taken the export
---@field RUNNING "running"
---@field SUCCESS "success"
---@field FAILURE "failure"
---@field INTERRUPTED "interrupted"
local bt = {}

bt.Blackboard = {}

---A blackboard to share. Types follow the values, and numbers are floats, unless `types` says otherwise.
---@param values? table<string, any>
---@param types? table<string, bt.Type>
---@return bt.Blackboard
function bt.Blackboard.new(values, types) end

---A shared blackboard's variables and cooldowns, as one string of UTF-8 in which every number is exact.
---@param board bt.Blackboard
---@param options? bt.SaveTextOptions
---@return string
function bt.Blackboard.saveText(board, options) end

---A damaged save is an error, and leaves the blackboard unchanged.
---@param board bt.Blackboard
---@param text string what `bt.Blackboard.saveText` gave
---@param options? bt.RestoreOptions
function bt.Blackboard.restore(board, text, options) end

bt.Crowd = {}

---@param options? bt.CrowdOptions
---@return bt.Crowd
function bt.Crowd.new(options) end

---Loads and checks a template. Raises one string that lists every problem.
---@param path string
---@param options? bt.LoadOptions
---@return bt.Tree
function bt.loadTree(path, options) end

---@param xml string
---@param options? bt.LoadOptions
---@return bt.Tree
function bt.loadTreeFromString(xml, options) end

---Loads every `.xml` in a folder.
---@param path string
---@param options? bt.LoadOptions
---@return bt.Folder
function bt.loadFolder(path, options) end

---@param agent bt.Agent
---@param dt number seconds: finite, and not negative
---@return bt.Status
function bt.tick(agent, dt) end

---Sends an event to an agent, or to every living agent of a shared blackboard whose files declare it.
---@param to bt.Agent|bt.Blackboard
---@param name string
---@param fields? table<string, any> those left out have their defaults
function bt.send(to, name, fields) end

---An action that is resumed once a tick. In `body`, `coroutine.yield()` returns the next `dt`.
---@param body fun(owner: any, run: bt.Run): bt.Status?
---@param onExit? fun(owner: any, status: bt.Status)
---@return bt.ActionTable
function bt.coroutine(body, onExit) end

---Waits inside `bt.coroutine`, as `<Wait>` does.
---@param seconds number
function bt.wait(seconds) end

---For a host that blocks by yielding: `bt.coroutine` and `bt.wait` use its library for nested coroutines from now on.
---@param library bt.CoroutineLibrary such as `require("skynet.coroutine")`
function bt.setCoroutineLibrary(library) end

---The game's actions, sensors and functions as JSON, to be saved as `catalog.json` beside the trees.
---@param options bt.LoadOptions
---@return string json
function bt.catalog(options) end

---Links the game to a running `behavior-tree edit`. It never waits: the link is made, and made again, in the background.
---@param options? { port: integer? } `port` is the one in the address that the editor printed
function bt.connect(options) end

---Ends the link, and lets go of held agents.
function bt.disconnect() end

---Whether the editor is holding the agents. Ask at the start of each frame, and leave the world still while it is true.
---@return boolean
function bt.isHeld() end

---Writes every agent's decisions to a file that the editor can open, or with `false` finishes that file.
---@param path string|false in LÖVE, a relative path is in the save directory
---@return string? path where the file is
---@return string? problem
function bt.record(path) end

return bt
