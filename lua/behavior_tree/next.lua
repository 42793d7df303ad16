-- The `next` for code that a tick runs, which uses no `pairs` either.
--
-- Until April 2022, LuaJIT on x64 could compile `next` into code that cuts a pointer to 32 bits and crashes (its bug 829).
-- LÖVE 11.4 and Debian 12 may have such a one. There, this is a C function, which the compiler does not look into.
-- That ends a trace, so what runs often walks a list instead.
local core = require("behavior_tree.core")

local jit = rawget(_G, "jit")

-- Every build up to August 2023 has this one name.
return jit and jit.arch == "x64" and jit.version == "LuaJIT 2.1.0-beta3" and core.raw.next or next
