/* The `lua` program that the lua-src crate leaves out. Usage: lua SCRIPT [ARGUMENT...] */

#include <stdio.h>

#include "lauxlib.h"
#include "lua.h"
#include "lualib.h"

int main(int argc, char **argv) {
  lua_State *L;
  int index, failed;

  if (argc < 2) {
    fprintf(stderr, "usage: %s SCRIPT [ARGUMENT...]\n", argv[0]);
    return 2;
  }
  L = luaL_newstate();
  luaL_openlibs(L);

  lua_newtable(L);
  for (index = 0; index < argc; index++) {
    lua_pushstring(L, argv[index]);
    lua_rawseti(L, -2, index - 1);
  }
  lua_setglobal(L, "arg");

  lua_getglobal(L, "debug");
  lua_getfield(L, -1, "traceback");
  failed = luaL_loadfile(L, argv[1]);
  if (!failed) {
    luaL_checkstack(L, argc, "too many arguments");
    for (index = 2; index < argc; index++) lua_pushstring(L, argv[index]);
    failed = lua_pcall(L, argc - 2, 0, 2);
  }
  if (failed) fprintf(stderr, "%s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "(the error is not a string)");
  lua_close(L);
  return failed ? 1 : 0;
}
