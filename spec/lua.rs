//! Runs every Lua spec on every host, against the real module. `BT_HOSTS` chooses the hosts.

#[path = "../examples/launcher/hosts/mod.rs"]
mod hosts;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::{env, fs, process};

use hosts::{ROOT, Result, interpreter, module};
use libtest_mimic::{Arguments, Failed, Trial};

/// An interpreter, the way it is started, and the build of the module that it takes.
struct Host {
    name: &'static str,
    interpreter: &'static str,
    options: &'static str,
    feature: &'static str,
}

const HIDE_FFI: &str = "-e 'package.loaded.ffi, package.preload.ffi = nil, nil'";

/// In place of the module, each load exports its files. `spec/support/exported_host.lua` does that.
const EXPORTED: &str = "exported";

const HOSTS: [Host; 9] = [
    Host { name: "luajit", interpreter: "luajit", options: "", feature: "lua51" },
    Host { name: "luajit-joff", interpreter: "luajit", options: "-joff", feature: "lua51" },
    Host { name: "luajit-noffi", interpreter: "luajit", options: HIDE_FFI, feature: "lua51" },
    Host { name: "lua51", interpreter: "lua51", options: "", feature: "lua51" },
    Host { name: "lua52", interpreter: "lua52", options: "", feature: "lua52" },
    Host { name: "lua53", interpreter: "lua53", options: "", feature: "lua53" },
    Host { name: "lua54", interpreter: "lua54", options: "", feature: "lua54" },
    Host { name: "lua55", interpreter: "lua55", options: "", feature: "lua55" },
    Host { name: EXPORTED, interpreter: "lua51", options: "spec/support/exported_host.lua", feature: "lua51" },
];

/// As in `.busted`. The specs in `spec/love` need LÖVE, and have a script of their own.
const SPEC_FOLDERS: [&str; 6] = ["api", "docs", "export", "nodes", "properties", "runtime"];

const DEFAULT_HOSTS: &str = "luajit,luajit-joff,lua54,exported";
const PROFILE: &str = "spec";

/// The chosen hosts' programs, one a line. Built on first use, so a filter that leaves out the specs builds nothing.
static PROGRAMS: LazyLock<std::result::Result<String, String>> = LazyLock::new(|| {
    let line = |host: &Host, path: PathBuf| {
        if host.name == EXPORTED { String::new() } else { format!("{}\n", path.display()) }
    };
    let build = |host: &Host| Ok(line(host, host.build()?));
    chosen_hosts().and_then(|hosts| hosts.into_iter().map(build).collect()).map_err(|error| error.to_string())
});

fn chosen_hosts() -> Result<Vec<&'static Host>> {
    let choice = env::var("BT_HOSTS").unwrap_or_else(|_| DEFAULT_HOSTS.to_owned());
    if choice == "all" {
        return Ok(HOSTS.iter().collect());
    }
    let names = HOSTS.map(|host| host.name).join(",");
    let unknown = |name| format!("BT_HOSTS has no host `{name}`; give `all` or some of {names}").into();
    choice.split(',').map(|name| HOSTS.iter().find(|host| host.name == name).ok_or_else(|| unknown(name))).collect()
}

impl Host {
    fn program(&self) -> Result<PathBuf> {
        Ok(hosts::folder("bin")?.join(self.name))
    }

    /// Builds the host, and a script that starts it with its module: `target/lua/bin/NAME`.
    fn build(&self) -> Result<PathBuf> {
        let quote = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
        let lua = quote(&interpreter::build(self.interpreter)?.to_string_lossy());
        let cpath = quote(&module::build(self.feature, PROFILE)?);
        let script = format!("#!/bin/sh\nLUA_CPATH={cpath} exec {lua} {} \"$@\"\n", self.options);

        let program = self.program()?;
        if !fs::read_to_string(&program).is_ok_and(|present| present == script) {
            let draft = program.with_extension(process::id().to_string());
            fs::write(&draft, script)?;
            #[cfg(unix)]
            fs::set_permissions(&draft, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
            fs::rename(draft, &program)?;
        }
        Ok(program)
    }

    fn run(&self, arguments: &[&str]) -> std::result::Result<(), Failed> {
        let programs = PROGRAMS.as_ref()?;
        let mut command = Command::new(self.program()?);
        // The developer's own Lua settings would load other code than the code under test.
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("LUA_")) {
            command.env_remove(name);
        }
        command.env("BT_PROGRAM", env!("CARGO_BIN_EXE_behavior-tree"));
        let output = command.args(arguments).env("BT_HOST_PROGRAMS", programs).current_dir(ROOT).output()?;
        if output.status.success() {
            return Ok(());
        }
        let (printed, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        Err(format!("{}\n{printed}{errors}", output.status).into())
    }
}

fn spec_names() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for folder in SPEC_FOLDERS {
        for entry in fs::read_dir(Path::new(ROOT).join("spec").join(folder))? {
            let file = entry?.file_name();
            names.extend(file.to_string_lossy().strip_suffix("_spec.lua").map(|name| format!("{folder}/{name}")));
        }
    }
    names.sort();
    Ok(names)
}

/// The others are about files, reloads, explanations, the debugger or the bridges.
fn applies_to_exports(spec: &str) -> bool {
    const ALSO: &str = "actions agents blackboards callbacks catalog constants coroutines crowd errors events functions \
        linked_parameters parameters run_time_values save save_shared save_text scripts sensors shared think triggers";
    spec.split_once('/').is_some_and(|(folder, name)| {
        folder == "nodes" || (folder != "properties" && ALSO.split(' ').any(|listed| listed == name))
    })
}

fn trials() -> Result<Vec<Trial>> {
    let hosts = chosen_hosts()?;
    let mut features: Vec<_> = hosts.iter().map(|host| host.feature).collect();
    features.sort_unstable();
    features.dedup();

    let mut trials = Vec::new();
    for host in hosts {
        for name in spec_names()?.into_iter().filter(|name| host.name != EXPORTED || applies_to_exports(name)) {
            let path = format!("spec/{name}_spec.lua");
            let test = move || host.run(&["spec/support/run.lua", &path]);
            trials.push(Trial::test(format!("{}::{name}", host.name), test));
        }
        for &feature in features.iter().filter(|&&feature| feature != host.feature && host.name != EXPORTED) {
            let test = move || host.run(&["spec/support/wrong_build.lua", &module::build(feature, PROFILE)?]);
            trials.push(Trial::test(format!("{}::refuses_the_build_for_{feature}", host.name), test));
        }
    }
    Ok(trials)
}

fn main() -> ExitCode {
    hosts::main(|| Ok(libtest_mimic::run(&Arguments::from_args(), trials()?).exit_code()))
}
