//! The scripts, as functions. An export cannot count on `load`, so their text is a part of its own.

use super::lua;
use crate::project::loads::{Disk, Storage};
use crate::script::{self, Outline};
use behavior_tree::describe;
use behavior_tree::source::{Source, Sources};
use behavior_tree::tree::Script;

#[derive(Default)]
pub struct Scripts {
    /// The real path and the text of each.
    files: Vec<(String, Vec<u8>)>,
}

impl Scripts {
    /// The list that `lua/exported/load/scripts.lua` takes.
    pub fn describe(&mut self, scripts: &[Script], sources: &Sources) -> Result<String, String> {
        let describe = |script: &Script| {
            let place = sources.file_and_line(script.span);
            let found = script.paths.iter().find_map(|path| Some((path, Disk.read_script(path).ok()?)));
            let (path, bytes) = found.ok_or_else(|| format!("{place}: cannot read the script"))?;
            let chunk = self.number(path, &bytes)?.to_string();
            let script = describe::script(script);
            Ok(lua::with(&script, [("chunk", chunk), ("path", lua::string(path)), ("place", lua::string(&place))]))
        };
        Ok(lua::list(scripts.iter().map(describe).collect::<Result<Vec<_>, String>>()?))
    }

    /// Counted from 1.
    fn number(&mut self, path: &str, bytes: &[u8]) -> Result<usize, String> {
        let real_path = Disk.real_path(path);
        if let Some(index) = self.files.iter().position(|(known, _)| *known == real_path) {
            return Ok(index + 1);
        }
        // Only a whole chunk is sure to end where its function does.
        let decoded = script::decode(bytes);
        if let Err(unparsed) = Outline::new(&decoded) {
            let line = Source::new(path, decoded).line_at(unparsed.span.start as u32).0;
            return Err(format!("{path}:{line}: {}, so it cannot be exported", unparsed.message));
        }
        let text = describe::script_text(bytes);
        let lines = text.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let comment: &[u8] = if text.starts_with(b"#") { b"--" } else { b"" };
        self.files.push((real_path, [comment, &Vec::from_iter(lines).join(&b'\n')].concat()));
        Ok(self.files.len())
    }

    /// Each is given its environment, and gives the chunk. No local of the export is in reach where they stand.
    pub fn source(&self) -> Vec<u8> {
        let chunk = |text: &Vec<u8>| [b"function(_ENV) return function(...)\n", &text[..], b"\nend end,\n"].concat();
        self.files.iter().flat_map(|(_, text)| chunk(text)).collect()
    }
}
