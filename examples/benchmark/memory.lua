-- The memory in use, after collecting garbage.

---@return number lua
---@return number? process the resident bytes, where the system tells
return function()
  collectgarbage()
  collectgarbage()
  local file = io.open("/proc/self/status")
  local kilobytes = file and file:read("*a"):match("VmRSS:%s*(%d+)")
  if file then file:close() end
  return collectgarbage("count") * 1024, kilobytes and kilobytes * 1024
end
