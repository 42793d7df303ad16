-- The trees raise the alarms; this lets them die away. It cannot be a deadline
-- in the XML, because `time()` is each agent's own clock.

---@param blackboard table a race's shared variables
---@param dt number
local function countDown(blackboard, dt) blackboard.alarm = math.max(0, blackboard.alarm - dt) end

GlobalBBUpdate_Colony = countDown
GlobalBBUpdate_Raiders = countDown
