use super::*;
use crate::limits::{MAX_EXPRESSION_BYTES, MAX_EXPRESSION_DEPTH};
use crate::value::{Type, Value};

const VARIABLES: [(&str, Type); 9] = [
    ("yes", Type::Bool),
    ("no", Type::Bool),
    ("hp", Type::Int),
    ("speed", Type::Float),
    ("mood", Type::String),
    ("target", Type::Object),
    ("hit", Type::Trigger),
    ("生命", Type::Int),
    ("order", Type::Int),
];

struct Board;

impl Scope for Board {
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)> {
        VARIABLES.iter().zip(0..).find(|((known, _), _)| *known == name).map(|((_, ty), id)| (id, *ty))
    }

    fn suggest(&self, name: &str) -> String {
        crate::suggest::did_you_mean(name, VARIABLES.map(|(name, _)| name).into_iter().filter(|_| !name.contains('.')))
    }
}

fn checked(text: &str) -> Checked {
    let (checked, problems) = check(text, &mut Board);
    checked.unwrap_or_else(|| panic!("{text}: {problems:?}"))
}

fn value(text: &str) -> Value {
    let read = |id: VariableId| match VARIABLES[id as usize] {
        ("yes", _) => Some(Value::Bool(true)),
        ("hp", _) => Some(Value::Int(7)),
        (_, ty) => Some(ty.default_value()),
    };
    let Checked { expr, ty, .. } = checked(text);
    let value = evaluate(&expr, &read).unwrap();
    assert_eq!(value.ty(), ty, "{text}");
    value
}

/// Each problem as the text that it marks and its message.
fn problems(text: &str) -> Vec<(&str, String)> {
    check(text, &mut Board).1.into_iter().map(|problem| (&text[problem.range], problem.message)).collect()
}

#[test]
fn operators_follow_their_precedence() {
    for text in [
        "yes or no and no",
        "yes or yes xor yes",
        "yes xor yes and no",
        "yes xor yes xor yes",
        "not hp == 3",
        "!no && !(hp < 7) || no",
        "yes == !no and yes != not yes",
        "1 + 2 * 3 == 7 and 10 - 2 - 3 == 5 and 12 / 2 * 3 == 18 and 10 - (2 - 3) == 11",
        "-hp % 3 == 2 and hp % -3 == -2 and --hp == 7 and 2 - -1 == 3",
        "hp LESS 8 AND hp lessequal 7 And hp greater 6 and hp GreaterEqual 7 and hp ~= 8 and TRUE",
        "mood == '' and \"it's\" != 'it' and target == nil and nil == target and not hit",
        "生命 == order\n\tand 3 == 3.0",
        "0 / 0 != 0 / 0 and 1 / (0 * -1) < 0 and 1 / -0 < 0",
    ] {
        assert_eq!(value(text), Value::Bool(true), "{text}");
    }
}

#[test]
fn numbers_keep_their_type() {
    for (text, int) in [("3", 3), ("hp % 4", 3), ("floor(-2.5)", -3), ("abs(-hp)", 7), ("clamp(hp, 0, 5)", 5)] {
        assert_eq!(value(text), Value::Int(int), "{text}");
    }
    let floats = [("3.0f", 3.0), (".5", 0.5), ("1e3", 1e3), ("2E-1", 0.2), ("6 / 2", 3.0), ("Max(1, 9, 2.5)", 9.0)];
    for (text, float) in floats {
        assert_eq!(value(text), Value::Float(float), "{text}");
    }
    assert_eq!(checked("9007199254740993").ty, Type::Float);
}

#[test]
fn constants_need_nothing_from_an_agent() {
    let folded = |text| constant(&checked(text).expr);
    assert_eq!(folded("2 * 3"), Some(Value::Int(6)));
    assert_eq!(folded("false and yes"), Some(Value::Bool(false)));
    assert_eq!([folded("hp"), folded("time()"), folded("random(1, 1)")], [None, None, None]);
}

#[test]
fn uses_and_the_first_random_are_located() {
    let Checked { uses, random, .. } = checked("hp + random(random(), speed) + random()");
    assert_eq!(uses, [Use { variable: 2, range: 0..2 }, Use { variable: 3, range: 22..27 }]);
    assert_eq!(random, Some(5..28));
}

#[test]
fn a_mistake_gets_one_message_with_its_cause() {
    for (text, marked, part) in [
        ("", "", "empty"),
        ("hp = 1", "=", "`==`"),
        ("hp <> 1", "<>", "`!=`"),
        ("hp => 1", "=>", "`>=`"),
        ("yes & no", "&", "`&&`"),
        ("yes | no", "|", "`||`"),
        ("0 less hp less 5 less 6", "less", "do not chain"),
        ("speed > 2,5", ",", "decimal comma"),
        ("abs(2,5)", "abs(2,5)", "decimal comma"),
        ("（yes）", "（", "full-width"),
        ("hp > ３", "３", "full-width"),
        ("hp\u{3000}> 3", "\u{3000}", "full-width space"),
        ("ｈｐ > 3", "ｈｐ", "full-width"),
        ("mood == “calm”", "“", "curly quote"),
        ("mood == 'calm’", "'calm’", "curly quote"),
        ("mood == 'calm", "'calm", "never closed"),
        ("(hp > (1)", "(", "never closed"),
        ("hp > 1)", ")", "no `(`"),
        ("hp >", ">", "missing after `>`"),
        ("and yes", "and", "missing before"),
        ("min(1,)", ")", "missing between `,` and `)`"),
        ("()", ")", "missing between"),
        ("hp > 1 2", "2", "operator is missing"),
        ("hp greter 1", "greter", "did you mean `greater`"),
        ("hp > 3x", "3x", "not a number"),
        ("hp > 1e999", "1e999", "too large"),
        ("target.hp > 1", "target.hp", "cannot look inside"),
        ("flor(speed) > 1", "flor", "did you mean `floor`"),
        ("distance(speed) > 1", "distance", "declare it with a `Function`"),
        ("clamp(hp, 1) > 1", "clamp(hp, 1)", "three numbers"),
        ("time > 1", "time", "`time()`"),
        ("-hq + 1 > 2 and yes", "hq", "did you mean `hp`"),
        ("yes == ture", "ture", "did you mean `true`"),
        ("target and yes", "target", "`!= nil`"),
        ("hp == true", "hp == true", "`hp` is an int and `true` is a bool"),
        ("hp == nil", "hp == nil", "only an object"),
        ("target == hp", "target == hp", "only be compared with `nil`"),
        ("mood < 'b'", "<", "no order"),
        ("mood + 1 > 2", "mood", "needs a number"),
    ] {
        let found = problems(text);
        assert!(matches!(&found[..], [(at, message)] if *at == marked && message.contains(part)), "{text}: {found:?}");
        assert_eq!(check(text, &mut Board).0, None);
    }
}

#[test]
fn every_problem_of_names_and_types_is_reported() {
    let marked: Vec<_> = problems("hq > 1 and mood and foo(bar)").into_iter().map(|(at, _)| at).collect();
    assert_eq!(marked, ["hq", "mood", "foo", "bar"]);
}

#[test]
fn logic_that_reads_otherwise_from_the_left_is_a_warning() {
    let found = problems("yes or no and hit");
    assert!(matches!(&found[..], [("no and hit", message)] if message.contains("parentheses")), "{found:?}");
    for clear in ["yes or (no and hit)", "(yes or no) and hit", "yes and no or hit", "yes or not no or hit"] {
        assert_eq!(problems(clear), [], "{clear}");
    }
}

#[test]
fn the_limits_are_exact() {
    let nested = |open: &str, close: &str, depth| format!("{}hp{}", open.repeat(depth), close.repeat(depth));
    for (open, close) in [("(", ")"), ("-", ""), ("abs(", ")"), ("-(", ")")] {
        checked(&nested(open, close, MAX_EXPRESSION_DEPTH));
        assert!(problems(&nested(open, close, MAX_EXPRESSION_DEPTH + 1))[0].1.contains("limit of 64"));
    }
    let long = format!("{}10", "1+".repeat(MAX_EXPRESSION_BYTES / 2 - 1));
    assert_eq!(value(&long), Value::Int(2057));
    assert!(problems(&format!("{long} "))[0].1.contains("limit of 4096"));
    checked(&format!("'{}'", "(".repeat(100)));
}

#[test]
fn the_deepest_expressions_fit_a_small_stack() {
    let stack = if cfg!(debug_assertions) { 1024 << 10 } else { 128 << 10 };
    let run = || {
        let deepest = "no or no xor no and not 1 == 1 + 1 * abs(".repeat(MAX_EXPRESSION_DEPTH);
        assert!(problems(&format!("{deepest}1{}", ")".repeat(MAX_EXPRESSION_DEPTH)))[0].1.contains("parentheses"));
        assert!(problems(&deepest)[0].1.contains("missing after"));
        assert!(problems(&"!".repeat(MAX_EXPRESSION_BYTES))[0].1.contains("missing after"));
        assert!(problems(&format!("{}1", "1<".repeat(2000)))[0].1.contains("do not chain"));
    };
    std::thread::Builder::new().stack_size(stack).spawn(run).unwrap().join().unwrap();
}

#[test]
fn every_short_text_is_accepted_or_explained() {
    let pieces = ["hp", "min", "1", "'", "(", ")", ",", "-", "!", "=", "<", " or ", ".", "（"];
    let mut texts = vec![String::new()];
    for _ in 0..4 {
        texts = texts.iter().flat_map(|text| pieces.map(|piece| format!("{text}{piece}"))).collect();
        for text in &texts {
            let (checked, found) = check(text, &mut Board);
            assert_eq!(checked.is_some(), found.is_empty(), "{text}");
            assert!(found.iter().all(|problem| problem.message != "this is not an expression"), "{text}");
        }
    }
}

#[test]
fn names_are_found_in_unfinished_text() {
    let text = "min (hp, 生命) > 1e3 and 'hp' == order or (time + 'hp";
    assert_eq!(names(text).into_iter().map(|name| &text[name]).collect::<Vec<_>>(), ["hp", "生命", "order", "time"]);
}

#[test]
fn a_name_must_be_one_that_an_expression_can_use() {
    for name in ["hp", "_x1", "生命", "नाम", "order", "Get", "time"] {
        assert_eq!(check_name(name), Ok(()));
    }
    for name in KEYWORDS {
        assert!(check_name(&name.to_uppercase()).unwrap_err().contains("keyword"));
        assert_eq!(names(name), []);
    }
    for (name, part) in
        [("", "needs a name"), ("get", "method"), ("2x", "digit"), ("a b", "letters"), ("a！", "full-width")]
    {
        assert!(check_name(name).unwrap_err().contains(part), "{name}");
    }
}

#[test]
fn values_are_read_as_their_type() {
    for (text, ty, value) in [
        (" True ", Type::Bool, Value::Bool(true)),
        ("3.0", Type::Int, Value::Int(3)),
        ("-9007199254740992", Type::Int, Value::Int(-(1 << 53))),
        (" -3.5f", Type::Float, Value::Float(-3.5)),
        ("+2", Type::Float, Value::Float(2.0)),
        (" a ", Type::String, Value::String(" a ".into())),
        ("nil", Type::Object, Value::Nil),
    ] {
        assert_eq!(read_value(text, ty), Ok(value));
    }
    for (text, ty, part) in [
        ("1", Type::Bool, "`true` or `false`"),
        ("1.5", Type::Int, "whole number"),
        ("9007199254740993", Type::Int, "2^53"),
        ("2,5", Type::Float, "decimal comma"),
        ("２", Type::Float, "full-width"),
        ("nan", Type::Float, "write a number"),
        ("1e999", Type::Float, "too large"),
        ("", Type::Float, "empty"),
        ("base", Type::Object, "starts as `nil`"),
    ] {
        assert!(read_value(text, ty).unwrap_err().contains(part), "{text}");
    }
}

#[test]
fn a_value_with_no_type_is_guessed() {
    assert_eq!(["-2", "2.0", "FALSE"].map(guess_value), [Value::Int(-2), Value::Float(2.0), Value::Bool(false)]);
    for text in ["nil", "inf", "0x10", "2,5", "", "1 2"] {
        assert_eq!(guess_value(text), Value::String(text.into()));
    }
}

#[test]
fn the_examples_in_the_manual_have_the_values_that_it_gives() {
    let examples = include_str!("../../docs/expressions.md").split("## Examples").nth(1).unwrap();
    let rows: Vec<Vec<_>> =
        examples.lines().filter(|line| line.starts_with("| `")).map(|row| row.split('`').collect()).collect();
    assert!(rows.len() > 5);
    for row in rows {
        assert_eq!(value(row[1]), value(row[3]), "{}", row[1]);
    }
}

#[test]
fn terms_are_counted_without_parsing() {
    for (text, terms) in
        [("", 0), ("hp <= 2.5 && !!生命", 7), ("max(a, --b)", 5), ("mood != 'a + \"b'", 3), ("a==b||c", 5)]
    {
        assert_eq!(super::count_terms(text), terms, "{text}");
    }
}
