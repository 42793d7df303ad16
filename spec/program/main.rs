//! The `behavior-tree` program, run as a user would run it.

mod check;
mod diff;
mod export;
mod manual;
mod render;
mod scenarios;
mod schema;

use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// A working directory with files in it.
struct Folder(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        self.run_with(arguments, &[])
    }

    fn run_with(&self, arguments: &str, environment: &[(&str, &str)]) -> Run {
        self.run_in("", arguments, environment)
    }

    fn run_in(&self, subfolder: &str, arguments: &str, environment: &[(&str, &str)]) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_behavior-tree"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path().join(subfolder));
        let output = command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(environment.iter().copied());
        let output = output.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }
}

impl Run {
    /// For a command that could not do its work.
    #[track_caller]
    fn refuses(&self, parts: &[&str]) {
        let is_right = self.code == 1 && parts.iter().all(|part| self.err.contains(part));
        assert!(is_right, "exit code {}\n{}{}", self.code, self.out, self.err);
    }

    #[track_caller]
    fn expect(&self, code: i32, parts: &[&str]) {
        let is_right = self.code == code && parts.iter().all(|part| self.out.contains(part));
        assert!(is_right, "exit code {}\n{}{}", self.code, self.out, self.err);
    }
}

const ACT: &str = r#"<Action behavior="Walk"/>"#;

/// A file with one template, whose nodes start on line 2.
fn file(name: &str, nodes: &str, rest: &str) -> String {
    format!(
        "<Root><BehaviorTemplate name=\"{name}\"><BehaviorTree>\n{nodes}\n</BehaviorTree>{rest}</BehaviorTemplate></Root>"
    )
}

/// A file whose one action is behind a Condition, with an int `hp`.
fn guarded(name: &str, expression: &str) -> String {
    let nodes = format!(r#"<Condition expression="{expression}">{ACT}</Condition>"#);
    file(name, &nodes, r#"<BlackBoard><Variable name="hp" type="int"/></BlackBoard>"#)
}

fn including(path: &str, file: &str) -> String {
    file.replacen("<Root>", &format!(r#"<Root><Include filename="{path}"/>"#), 1)
}

#[test]
fn a_wrong_command_line_is_explained() {
    for arguments in ["", "check", "chek a.xml", "render a.xml --format png"] {
        let run = Folder::with(&[]).run(arguments);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains("help"), "{arguments}: {}", run.err);
    }
}
