//! `cargo run --example benchmark [-- ARGUMENT...]` runs `examples/benchmark` on LuaJIT, with its JIT off, and on Lua 5.4.

mod hosts;

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use hosts::{ROOT, Result, interpreter, module, run, target_folder};

/// The interpreter, its flags, and the module's feature.
const HOSTS: [(&str, &[&str], &str); 3] =
    [("luajit-release", &[], "lua51"), ("luajit-release", &["-joff"], "lua51"), ("lua54-release", &[], "lua54")];

fn launch() -> Result<ExitCode> {
    let script = Path::new(ROOT).join("examples").join("benchmark").join("main.lua");
    run(Command::new(env!("CARGO")).args(["build", "--bin", "behavior-tree"]).current_dir(ROOT))?;
    let program = target_folder()?.join("debug").join("behavior-tree");
    for (lua, flags, feature) in HOSTS {
        let mut command = Command::new(interpreter::build(lua)?);
        command.env("LUA_CPATH", module::build(feature, "release")?).env_remove("LUA_CPATH_5_4");
        command.env("BT_PROGRAM", &program);
        if !command.args(flags).arg(&script).args(env::args_os().skip(1)).status()?.success() {
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    hosts::main(launch)
}
