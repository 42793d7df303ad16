//! Writes an agent's slots into Lua source as numbers.
//!
//! Lua has no constants before 5.4, so an interpreter would fetch each slot's number before every use. The files mean the
//! same without this, and `docs/architecture.md` has what it saves.

/// `("[STATE]", "[1]")`, and so on.
pub struct Slots(Vec<(String, String)>);

impl Slots {
    /// From the lines of `layout.lua` that number them.
    pub fn new(layout: &str) -> Self {
        let slot = |line: &str| {
            let (name, number) = line.trim().split_once(',')?.0.split_once(" = ")?;
            Some((format!("[{name}]"), format!("[{}]", number.parse::<u8>().ok()?)))
        };
        Self(layout.lines().filter_map(slot).collect())
    }

    pub fn write_into(&self, source: String) -> String {
        self.0.iter().fold(source, |source, (name, number)| source.replace(name, number))
    }
}
