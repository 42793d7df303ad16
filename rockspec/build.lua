-- Builds and installs the rock. LuaRocks runs this on the Lua that the rock is for, which tells us the version.
local libraryFolder, libraryExtension, programFolder = ...

local isWindows = package.config:sub(1, 1) == "\\"
local target = os.getenv("CARGO_TARGET_DIR") or "target"

---@param message string
local function fail(message)
  io.stderr:write("behavior_tree: ", message, "\n")
  os.exit(1)
end

---@param path string
---@return string
local function quote(path)
  if isWindows then return '"' .. path:gsub("/", "\\") .. '"' end
  return "'" .. path:gsub("'", [['\'']]) .. "'"
end

---@param command string
---@param advice? string What to say if the command fails.
local function run(command, advice)
  local result = os.execute(command)
  if result ~= true and result ~= 0 then fail(advice or ("this failed: " .. command)) end
end

---@param arguments string
local function cargo(arguments) run(("cargo %s --release --locked --target-dir %s"):format(arguments, quote(target))) end

---Copies what cargo built.
---@param names string[] The names that the file has on the various systems.
---@param folder string
---@param installedName string
local function install(names, folder, installedName)
  for _, name in ipairs(names) do
    local path = target .. "/release/" .. name
    local file = io.open(path, "rb")
    if file then
      file:close()
      local command = isWindows and "(if not exist %s mkdir %s) && copy /y %s %s"
        or "(test -d %s || mkdir -p %s) && cp %s %s"
      return run(command:format(quote(folder), quote(folder), quote(path), quote(folder .. "/" .. installedName)))
    end
  end
  fail(("cargo left no %s in %s/release"):format(names[1], target))
end

run("cargo --version", "building this rock takes Rust, and `cargo` is not on the PATH; see https://rustup.rs")

local program = isWindows and "behavior-tree.exe" or "behavior-tree"
cargo("build --bin behavior-tree")
install({ program }, programFolder, program)

cargo("rustc --lib --crate-type=cdylib --no-default-features --features lua5" .. _VERSION:match("5%.(%d)"))
local libraries = isWindows and { "behavior_tree.dll" } or { "libbehavior_tree.so", "libbehavior_tree.dylib" }
install(libraries, libraryFolder, "behavior_tree." .. libraryExtension)
