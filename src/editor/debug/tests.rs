use super::Debugging;
use serde_json::{Value, json};

const VERSION_1: &[u8] = include_bytes!("../../../spec/fixtures/version-1.btrec");
const VERSION_2: &[u8] = include_bytes!("../../../spec/fixtures/version-2.btrec");

/// The debugger with a recording open, and what it says of the file.
fn open(bytes: &[u8], piece: usize) -> Result<(Debugging, String), String> {
    let mut debugging = Debugging::default();
    debugging.answer("open", br#"{"name":"bug.btrec"}"#)?;
    bytes.chunks(piece).try_for_each(|piece| debugging.answer("piece/1", piece).map(drop))?;
    let notice = debugging.answer("piece/1", b"")?;
    Ok((debugging, notice))
}

fn view(debugging: &mut Debugging, seek: Value) -> Value {
    let query = json!({ "source": 1, "agent": 1, "seek": seek, "heat": true }).to_string();
    serde_json::from_str(&debugging.answer("view", query.as_bytes()).unwrap()).unwrap()
}

fn changes(debugging: &mut Debugging) -> Vec<String> {
    let view = view(debugging, Value::Null);
    let changes = view["timeline"]["changes"].as_array().into_iter().flatten();
    changes.map(|it| format!("{}: {}", it["doing"].as_str().unwrap(), it["why"].as_str().unwrap())).collect()
}

#[test]
fn a_version_1_recording_opens_with_each_tree_as_it_was() {
    let (mut debugging, notice) = open(VERSION_1, 100).unwrap();
    assert_eq!(notice, "null");
    assert_eq!(changes(&mut debugging), ["Patrol: ", "Wait: ", "Flee: ", "Flee: ", "Patrol: "]);
    let (then, now) = (view(&mut debugging, json!({ "time": 1.6 })), view(&mut debugging, Value::Null));
    assert_eq!([&then["tree"]["nodes"][1]["text"], &now["tree"]["nodes"][1]["text"]], ["hp less 30", "hp less 10"]);
    assert_eq!([&then["frame"]["values"][0], &then["earlier"][0], &then["agent"]["name"]], ["12.5", "100", "Ann"]);
    assert_eq!(then["frame"]["lines"][1]["rest"], "  hp less 30 is true: hp is 12.5");
}

#[test]
fn a_version_2_recording_opens_with_its_causes_its_heat_and_its_end() {
    let (mut debugging, notice) = open(VERSION_2, 100).unwrap();
    assert_eq!(notice, "null");
    let expected = [
        "Patrol: its first tick",
        "Look: took the event noise: loudness is 0.5",
        "Flee: hp less fleeAt is true: hp is 12.5 (was 100)",
        ": the game called reset",
        "Flee: starting over after the game stopped it",
    ];
    assert_eq!(changes(&mut debugging), expected);
    let end = view(&mut debugging, Value::Null);
    assert_eq!(end["heat"]["entries"], json!([5, 2, 2, 2, 1, 1]));
    assert_eq!([&end["sources"][0]["isFinished"], &end["frame"]["time"]], [&json!(true), &json!(10.0)]);
    assert_eq!(end["frame"]["lines"][0]["head"], "Running Flee");
}

#[test]
fn a_recording_opens_up_to_wherever_it_is_cut() {
    let whole = changes(&mut open(VERSION_1, 1 << 20).unwrap().0);
    let header = VERSION_1.iter().position(|&byte| byte == b'\n').unwrap();
    for end in (header..VERSION_1.len()).step_by(7) {
        let (mut debugging, notice) = open(&VERSION_1[..end], 1 << 20).unwrap();
        let is_whole = |line: &&[u8]| serde_json::from_slice::<Value>(line).is_ok();
        let lines = || VERSION_1[..end].split_inclusive(|&byte| byte == b'\n');
        let frames = lines().filter(is_whole).filter(|line| line.starts_with(br#"{"frame""#)).count();
        assert_eq!(changes(&mut debugging), whole[..frames], "cut at {end}");
        assert_eq!(notice.contains("cut off"), !lines().all(|line| is_whole(&line)), "cut at {end}");
    }
}

#[test]
fn any_damaged_digit_is_harmless() {
    for file in [VERSION_1, VERSION_2] {
        for at in (0..file.len()).filter(|&at| file[at].is_ascii_digit()).skip(1) {
            let damaged = [&file[..at], b"9", &file[at + 1..]].concat();
            assert!(changes(&mut open(&damaged, 1 << 20).unwrap().0).len() <= 5);
        }
    }
}

#[test]
fn what_is_no_recording_or_a_later_one_is_refused_by_name() {
    let problem = |bytes: &[u8]| open(bytes, 10).err().unwrap();
    assert!(problem(b"").contains("not a recording"));
    assert!(problem(b"<Root/>\n").contains("not a recording"));
    assert!(problem(br#"{"format":"behavior_tree recording","version":3}"#).contains("of version 3"));
}

#[test]
#[cfg(feature = "page-types")]
fn page_types_are_current() {
    let types = crate::editor::page_types::PageTypes::default().with::<super::Order>().with::<super::Query>();
    types.with::<super::DebugView>().assert_current("debug/protocol.d.ts");
}
