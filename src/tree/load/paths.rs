//! Paths as text. They may lead into an archive or to a game's own reader, so the file system is never asked.

/// With `/` between the parts, and `.` and `..` folded.
pub fn normalize(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (root, rest) = path.split_at(root_length(&path));
    let mut parts: Vec<&str> = Vec::new();
    for part in rest.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    format!("{root}{}", parts.join("/"))
}

/// The folder of a normalized path, with its closing `/`. Empty for the working directory.
pub fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Where `name`, as a file in `folder` spells it, leads.
pub fn join(folder: &str, name: &str) -> String {
    let name = normalize(name);
    if root_length(&name) > 0 { name } else { normalize(&format!("{folder}{name}")) }
}

fn root_length(path: &str) -> usize {
    match path.as_bytes() {
        [b'/', b'/', ..] => 2,
        [b'/', ..] => 1,
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => 3,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_from_its_folder() {
        for (folder, name, path) in [
            ("", "./a.xml", "a.xml"),
            ("ai/", "sub\\a.xml", "ai/sub/a.xml"),
            ("ai/sub/", "..//./a.xml", "ai/a.xml"),
            ("ai/", "../../../a.xml", "../../a.xml"),
            ("ai/", "/games/a.xml", "/games/a.xml"),
            ("ai/", "C:\\games\\..\\a.xml", "C:/a.xml"),
            ("//server/我的 游戏/", "a.xml", "//server/我的 游戏/a.xml"),
        ] {
            assert_eq!(join(folder, name), path);
        }
    }
}
