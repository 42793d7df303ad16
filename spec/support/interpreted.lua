-- `interpreted(body)` calls `body` with LuaJIT's compiler off. It is for specs that count the bytes of a single call,
-- and for those that overflow the stack: when that happens as a trace exits, LuaJIT's own traceback fails one of the
-- assertions that the specs' LuaJIT is built with.
return function(body)
  if not (jit and jit.status()) then return body() end
  jit.off()
  jit.flush()
  local ok, problem = pcall(body)
  jit.on()
  if not ok then error(problem, 0) end
end
