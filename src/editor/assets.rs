//! The page's files, embedded in the program.

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        pub const FILES: &[(&str, &str)] = &[$(($path, include_str!(concat!("page/", $path)))),*];
    };
}

embed! {
    "api.js",
    "icon.svg",
    "index.html",
    "location.js",
    "main.js",
    "model.js",
    "store.js",
    "canvas/canvas.js",
    "canvas/cards.js",
    "canvas/layout.js",
    "canvas/tools.js",
    "canvas/viewport.js",
    "debug/agents.js",
    "debug/breakpoints.js",
    "debug/heat.js",
    "debug/mode.js",
    "debug/session.js",
    "debug/timeline.js",
    "debug/values.js",
    "edit/blackboard.js",
    "edit/changes.js",
    "edit/commands.js",
    "edit/drag.js",
    "edit/fields.js",
    "edit/inspector.js",
    "edit/mode.js",
    "edit/palette.js",
    "edit/picker.js",
    "edit/problems.js",
    "edit/scene.js",
    "shell/files.js",
    "shell/header.js",
    "shell/keys.js",
    "shell/modes.js",
    "shell/saving.js",
    "style/base.css",
    "style/canvas.css",
    "style/controls.css",
    "style/lists.css",
    "style/debug.css",
    "style/panels.css",
    "style/popups.css",
    "style/shell.css",
    "trial/mode.js",
    "trial/panels.js",
    "trial/session.js",
    "ui/completion.js",
    "ui/dom.js",
    "ui/icons.js",
    "ui/popups.js",
}

/// The media type and the text of the file at a path.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path.is_empty() { "index.html" } else { path };
    let &(_, text) = FILES.iter().find(|(name, _)| *name == path)?;
    let kind = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
