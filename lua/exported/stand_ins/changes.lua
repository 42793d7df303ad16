-- Stands in for looking at a load's files, of which an export has none.
local function nothing() end

return { look = nothing, offered = nothing }
