//! Writes Rust's types as TypeScript declarations, against which `tsc` checks the page.

use std::collections::BTreeMap;
use std::path::Path;
use std::{any, env, fs};
use ts_rs::{Config, TS, TypeVisitor};

const COMMAND: &str = "UPDATE_PAGE_TYPES=1 cargo test --features page-types --bin behavior-tree page_types";

/// The contents of one `.d.ts` file: for each name, the Rust type that has it and its declaration.
#[derive(Default)]
pub struct PageTypes(BTreeMap<String, (&'static str, String)>);

impl PageTypes {
    /// Adds a type and all that it refers to.
    pub fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// Fails unless the file at `path`, below `page`, declares these types. `UPDATE_PAGE_TYPES` rewrites it first.
    pub fn assert_current(self, path: &str) {
        let declarations: String = self.0.into_values().map(|(_, declaration)| declaration).collect();
        let lines = declarations.lines().map(|line| line.trim_end().to_owned() + "\n");
        let text = format!("// Generated from Rust's types by\n// {COMMAND}\n{}", lines.collect::<String>());
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/editor/page").join(path);
        if env::var_os("UPDATE_PAGE_TYPES").is_some() {
            fs::write(&file, &text).unwrap();
        }
        assert!(fs::read_to_string(file).is_ok_and(|found| found == text), "{path} is out of date; run {COMMAND}");
    }
}

impl TypeVisitor for PageTypes {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a path. The others, such as `Vec`, are written in place.
        if T::output_path().is_none() {
            return;
        }
        let config = Config::new().with_large_int("number");
        let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        let (name, rust_name) = (T::ident(&config), any::type_name::<T>());
        match self.0.insert(name.clone(), (rust_name, declaration)) {
            Some((other, known)) => assert!(known == self.0[&name].1, "{other} and {rust_name} are both `{name}`"),
            None => T::visit_dependencies(self),
        }
    }
}
