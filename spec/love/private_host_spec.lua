local docs = require("spec.support.docs")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local process = require("spec.support.process")

-- Opens LuaJIT without sharing its symbols, as a plugin host does, and runs main.lua.
local HOST = [[
#include <dlfcn.h>
#define LUA(type, name, ...) ((type(*)(__VA_ARGS__))dlsym(library, #name))
int main(void) {
  void *library = dlopen("libluajit-5.1.so.2", RTLD_NOW | RTLD_LOCAL);
  void *state = LUA(void *, luaL_newstate, void)();
  LUA(void, luaL_openlibs, void *)(state);
  return LUA(int, luaL_loadfile, void *, const char *)(state, "main.lua")
    || LUA(int, lua_pcall, void *, int, int, int)(state, 0, 0, 0);
}
]]

describe("a host that loads its Lua privately", function()
  it("cannot load the module, until it shares Lua's symbols as the manual shows", function()
    local remedy = docs.example("docs/shipping.md", "Hosts that load Lua privately", "lua")
    local main = 'print(pcall(require, "behavior_tree"))\n' .. remedy .. 'print("then " .. bt.SUCCESS)'
    local module = files.read(assert(os.getenv("BT_LOVE_MODULE")))
    files.inFolder({ ["host.c"] = HOST, ["main.lua"] = main, ["behavior_tree.so"] = module }, function(folder)
      local command = "cd %s && cc host.c -o host -ldl && LUA_CPATH='./?.so' ./host"
      expect.contains(process.shell(command:format(process.quote(folder))), "undefined symbol: lua", "then success")
    end)
  end)
end)
