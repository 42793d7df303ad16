//! Paths as text. They may lead into an archive or to a game's own reader, so only `real` asks the file system.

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

/// Where a script that a file in `folder` names is looked for, in order.
pub fn of_script(folder: &str, name: &str) -> Vec<String> {
    let mut paths = vec![join(folder, name), join(&format!("{folder}Script/"), name)];
    paths.dedup();
    paths
}

pub fn differ_only_in_case(a: &str, b: &str) -> bool {
    a != b && a.to_lowercase() == b.to_lowercase()
}

/// Whether there is a working directory from which two normalized paths lead to the same place.
pub fn may_be_one(a: &str, b: &str) -> bool {
    let reaches = |long: &str, short: &str| {
        let tail = short.trim_start_matches("../");
        let Some(detour) = long.strip_suffix(tail).filter(|detour| detour.ends_with('/')) else { return false };
        let climbs = |path: &str| (path.len() - path.trim_start_matches("../").len()) / "../".len();
        let descends = detour.matches('/').count() - climbs(detour);
        root_length(short) == 0 && (root_length(long) > 0 || climbs(detour) == climbs(short) + descends)
    };
    reaches(a, b) || reaches(b, a)
}

/// How `actual` spells the end of `written`, if the two differ there in letter case alone.
pub fn other_case(written: &str, actual: &str) -> Option<String> {
    let (written, actual) = (normalize(written), normalize(actual));
    let mut parts: Vec<&str> = written.split('/').collect();
    for (part, actual) in parts.iter_mut().rev().zip(actual.rsplit('/')) {
        if part.to_lowercase() != actual.to_lowercase() || part.ends_with(':') {
            break;
        }
        *part = actual;
    }
    Some(parts.join("/")).filter(|corrected| *corrected != written)
}

/// The one path of a file on the disk, with links followed, for hosts that read from there.
pub fn real(path: &str) -> Option<String> {
    Some(std::fs::canonicalize(path).ok()?.to_string_lossy().into_owned())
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

    #[test]
    fn a_path_that_leaves_the_working_directory_may_come_back() {
        for (a, b) in [("a", "../ai/a"), ("../x/a", "../../game/x/a"), ("x/a", "/game/x/a"), ("a", "../../g/ai/a")] {
            assert!(may_be_one(a, b) && may_be_one(b, a), "{a} {b}");
        }
        for (a, b) in [("a", "ai/a"), ("a", "../a"), ("a", "../ai/x/a"), ("a", "../ai/ba"), ("/a", "/x/a")] {
            assert!(!may_be_one(a, b) && !may_be_one(b, a), "{a} {b}");
        }
    }
}
