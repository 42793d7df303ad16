//! Writes the slots of `layout.lua`, and the activities that an agent's first slot holds, into Lua source as values.
//!
//! Lua has no constants before 5.4, so an interpreter would fetch each number before every use.
//! `docs/architecture.md` has what it saves. Only generated code, a step or a first crossing, would not run without it.

/// `("[STATE] = ACTING", "[STATE] = true")`, `("[STATE]", "[1]")`, and so on.
pub struct Slots(Vec<(String, String)>);

impl Slots {
    /// From the lines that number the slots, as in `layout.lua`, and those that number the activities.
    pub fn new(layout: &str, activities: &str) -> Self {
        let states = numbered(activities).flat_map(|(name, number)| {
            ["=", "==", "~="].map(|sign| (format!("[STATE] {sign} {name}"), format!("[STATE] {sign} {number}")))
        });
        let slots = numbered(layout).map(|(name, number)| (format!("[{name}]"), format!("[{number}]")));
        Self(states.chain(slots).collect())
    }

    pub fn write_into(&self, source: String) -> String {
        self.0.iter().fold(source, |source, (name, number)| source.replace(name, number))
    }
}

fn numbered(source: &str) -> impl Iterator<Item = (&str, &str)> {
    source.lines().filter_map(|line| {
        let (name, number) = line.trim().split_once(',')?.0.split_once(" = ")?;
        (number == "true" || number.parse::<u8>().is_ok()).then_some((name, number))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_a_slot_in_brackets_and_an_activity_only_beside_the_state() {
        let slots =
            Slots::new("  STATE = 1, -- first\n  OWNER = 3,", "  ACTING = true,\n  QUIET = 2,\nactivity.HALTED = {}");
        let source = "a[STATE] = ACTING if a[STATE] ~= ACTING then f(a[OWNER], ACTING, OWNER, a[STATE] == HALTED) end";
        let written = "a[1] = true if a[1] ~= true then f(a[3], ACTING, OWNER, a[1] == HALTED) end";
        assert_eq!(slots.write_into(source.into()), written);
        assert_eq!(slots.write_into("a[STATE] = QUIET".into()), "a[1] = 2");
    }
}
