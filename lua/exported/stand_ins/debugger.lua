-- Stands in for the debugger, which an export does not have.
local function doNothing() end

---@return nil
---@return string
local function refuse() return nil, "an exported file has no debugger" end

return { connect = refuse, disconnect = doNothing, record = refuse, isHeld = function() return false end }
