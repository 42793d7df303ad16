rockspec_format = "3.0"
package = "behavior_tree"
version = "0.1.0-1"

-- `luarocks make` builds the checkout and ignores this. To build from a clone's address, see docs/development.md.
source = { url = "git+file://." }

description = {
  summary = "Behavior trees for Lua games: XML files for designers, a native core for speed.",
  detailed = [[
    A native module that runs behavior trees on LuaJIT, LÖVE and Lua 5.1 to 5.5, and the `behavior-tree`
    program that edits, checks and debugs them. Building takes Rust.
  ]],
  license = "MIT",
}

dependencies = { "lua >= 5.1, < 5.6" }

build = {
  type = "command",
  install_command = '"$(LUA)" rockspec/build.lua "$(LIBDIR)" $(LIB_EXTENSION) "$(BINDIR)"',
  -- Under its own name, the file of definitions would be what `require("behavior_tree")` finds.
  install = { lua = { ["behavior_tree.types"] = "lua/types/behavior_tree.lua" } },
  copy_directories = { "docs" },
}
