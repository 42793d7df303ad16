//! Real interpreters, compiled from the lua-src and luajit-src crates so that none has to be installed.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, thread};

use super::{ROOT, Result, build_once, folder, run};

const TARGET: &str = env!("BUILD_TARGET");

const RELEASE: &str = "-release";

/// Set in the copy of this program that does the compiling, to the interpreter's name.
const REQUEST: &str = "BT_BUILD_INTERPRETER";

/// The path of the interpreter `name`: `luajit`, or `lua51` to `lua55`. Lua's checks on its C API are on,
/// unless the name ends in `-release`.
pub fn build(name: &str) -> Result<PathBuf> {
    if cfg!(windows) {
        return Err("Lua is only built from source on Linux, macOS and WSL; see docs/development.md".into());
    }
    let folder = folder(name)?;
    build_once(&folder, &inputs(), || {
        eprintln!("    Building {name} from source");
        // The crates are made for build scripts: they read the environment and print a lot. So they get a process.
        let mut builder = Command::new(env::current_exe()?);
        builder.envs([(REQUEST, name), ("TARGET", TARGET), ("HOST", TARGET), ("DEBUG", "false")]);
        builder.env("OPT_LEVEL", if name.ends_with(RELEASE) { "2" } else { "1" });
        builder.env("CARGO_CFG_TARGET_POINTER_WIDTH", usize::BITS.to_string());
        builder.env("MAKEFLAGS", format!("-j{}", thread::available_parallelism()?));
        let output = builder.output()?;
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
    })?;
    Ok(folder.join(if name.starts_with("luajit") { "luajit-build/src/luajit" } else { "lua" }))
}

/// If this process was started by `build`, compiles the interpreter and gives the result.
pub(super) fn serve_request() -> Option<Result<()>> {
    let name = env::var(REQUEST).ok()?;
    let (lua, checks) = name.strip_suffix(RELEASE).map_or((name.as_str(), true), |lua| (lua, false));
    let build =
        |folder: PathBuf| if lua == "luajit" { build_luajit(&folder, checks) } else { build_lua(lua, &folder, checks) };
    Some(folder(&name).and_then(build))
}

fn inputs() -> String {
    let packages = include_str!("../../../Cargo.lock").split("[[package]]");
    let sources =
        packages.filter(|entry| entry.contains("name = \"lua-src\"") || entry.contains("name = \"luajit-src\""));
    sources.chain([include_str!("lua.c")]).collect()
}

fn build_luajit(folder: &Path, checks: bool) -> Result<()> {
    let built = luajit_src::Build::new().out_dir(folder).debug(checks).try_build();
    built.map(drop).map_err(|error| format!("building LuaJIT takes `make` and a C compiler: {error}").into())
}

fn build_lua(name: &str, folder: &Path, checks: bool) -> Result<()> {
    let version = match name {
        "lua51" => lua_src::Lua51,
        "lua52" => lua_src::Lua52,
        "lua53" => lua_src::Lua53,
        "lua54" => lua_src::Lua54,
        "lua55" => lua_src::Lua55,
        _ => return Err(format!("there is no interpreter `{name}`").into()),
    };
    let lua = lua_src::Build::new().out_dir(folder).debug(checks).try_build(version)?;

    let mut link = cc::Build::new().cargo_metadata(false).try_get_compiler()?.to_command();
    link.arg(Path::new(ROOT).join("examples/launcher/hosts/lua.c")).arg("-I").arg(lua.include_dir());
    link.arg("-L").arg(lua.lib_dir()).args(lua.libs().iter().map(|library| format!("-l{library}")));
    // The module finds Lua's functions in the program, which therefore exports them.
    link.args(["-rdynamic", "-lm"]).args(cfg!(target_os = "linux").then_some("-ldl"));
    run(link.arg("-o").arg(folder.join("lua")))
}
