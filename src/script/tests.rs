use super::nesting::MAX_NESTING;
use super::*;
use behavior_tree::diagnostic::Severity;
use behavior_tree::random::Random;
use behavior_tree::source::Source;
use behavior_tree::value::{Type, Value};

/// Each compiles on at least one supported Lua.
const SOUND: &[&str] = &[
    "",
    "\u{FEFF}# not Lua\r\nx = 1\rreturn x",
    "local goto = 1; goto = goto + 1",
    "for i = 1, 2 do if i then goto continue end x = i ::continue:: end",
    "while x do break ::done:: x = 1 end",
    ";;x = 1;; do ; end function f() ;(g)() end if x then ; else ; end",
    "local a <const>, b <close> = 1 // 2 | ~3 << 4, nil",
    "x = 0x1p4 + 0x.8 + 1ULL + 2i + 0b11 + .5e-3 + 5.",
    "local 生命 = 1; x.é = 生命\u{C}",
    "x = 'a\\z\r\n\r\n  b\\\r\nc' -- `\\z\n\ny = [==[ ]] ` ]==]",
    "global <const> *; global a, b <const> = 1, 2 global c, d global function f(...rest) local <const> e = 1 end",
    "local global = 1; global = global * 2",
    "type T = { a: Map<K, Array<V>> } local function f(x: number?): T x += 1 return `{x}!` end",
    "for _, x in xs do if x then continue end y = if x then 1_000 else 2 end",
];

fn problem(text: &str) -> (Severity, usize, String) {
    let Unparsed { span, severity, message } = Outline::new(text).err().unwrap_or_else(|| panic!("{text} parses"));
    (severity, Source::new("", text).line_at(span.start as u32).0, message)
}

#[test]
fn what_any_supported_lua_compiles_is_sound() {
    for text in SOUND {
        assert!(Outline::new(text).is_ok(), "{text}: {:?}", problem(text));
    }
}

#[test]
fn a_syntax_error_has_its_line() {
    for (text, line, words) in [
        ("x = 1\nif x\n  y = 2\nend", 3, "near `y`: expected `then`"),
        ("function f()\r\n  x = 1\r\n", 2, "at the end: expected `end`"),
        ("-- 生命\nx = 'open\ny = 1", 2, "near `'open`: unclosed string"),
        ("x = 1\ny = $", 2, "near `$`: unexpected symbol"),
        ("::a:: goto a\nx = `y`", 2, "unexpected symbol"),
        ("x = 1\nx = = 2", 2, "near `=`"),
        ("x = 1\nend", 2, "near `end`"),
        ("x = 'a != b' y y -- really?", 1, "near `y`"),
    ] {
        let found = problem(text);
        assert!((found.0, found.1) == (Severity::Error, line) && found.2.contains(words), "{text}: {found:?}");
    }
}

#[test]
fn what_only_the_newest_luajit_has_is_a_warning() {
    for text in ["if a != b then end", "x = a?.b ?? c", "x = a && !b", "f = |a| -> a", "x |= 1", "goto a ::a:: x += 1"]
    {
        let (severity, _, message) = problem(text);
        assert!(severity == Severity::Warning && message.contains("newest LuaJIT"), "{text}: {message}");
    }
    assert!(problem("x = a != b").2.ends_with("write `~=`"));
}

#[test]
fn no_nesting_overflows_the_stack() {
    let shapes = [
        ("x = ", "(", "1", ")"),
        ("x = ", "f{", "", "}"),
        ("", "do ", "", " end"),
        ("x = ", "a .. ", "a", ""),
        ("x = ", "a or ", "a", ""),
        ("x = ", "- ", "a", ""),
        ("x = ", "if a then b else ", "a", ""),
        ("type T = ", "A<B, ", "C", ">"),
        ("x = ", "`{", "1", "}`"),
    ];
    for (head, open, middle, close) in shapes {
        let nested = |count: usize| format!("{head}{}{middle}{}", open.repeat(count), close.repeat(count));
        assert!(Outline::new(&nested(150)).is_ok(), "{open}");
        assert!(problem(&nested(MAX_NESTING + 1)).2.contains("nests deeper"), "{open}");
    }
    assert!(Outline::new(&format!("x = {}1{}", "{".repeat(MAX_NESTING), "}".repeat(MAX_NESTING))).is_ok());
    assert!(Outline::new(&"x = { -1, a < b } if a == b then f(a + b) end ".repeat(MAX_NESTING + 1)).is_ok());
    assert!(problem(&" ".repeat((1 << 20) + 1)).2.contains("limit of 1 MiB"));
}

#[test]
fn a_damaged_script_gets_a_place_within_it() {
    let mut random = Random::from_seed(1.0);
    let mut below = |count: usize| (random.unit() * count as f64) as usize;
    for _ in 0..300 {
        let mut letters: Vec<char> =
            SOUND[below(SOUND.len())].chars().chain(SOUND[below(SOUND.len())].chars()).collect();
        for _ in 0..letters.len().min(2) {
            let (from, to) = (below(letters.len()), below(letters.len()));
            letters[to] = letters[from];
        }
        let text = String::from_iter(letters);
        if let Err(Unparsed { span, message, .. }) = Outline::new(&text) {
            assert!(text.get(span).is_some() && !message.contains("parser failed"), "{text}: {message}");
        }
    }
}

/// `name=` is a write, and `?` follows what may not run.
fn accesses(text: &str) -> String {
    let outline = Outline::new(text).unwrap();
    let show =
        |it: &Access| format!("{}{}{}", it.name, ["", "="][it.is_write as usize], ["?", ""][it.is_certain as usize]);
    outline.accesses("E").iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_blackboard_is_followed_by_scope_and_not_by_name() {
    for (text, expected) in [
        (
            "function E(u, b) b.a, b['生命'] = b.c.x, u.d  b:set('e', b:get 'f') b.g.x = 1 b[u] = 1 end",
            "a= 生命= c e= f g",
        ),
        ("function E(u, b) if b.a then b.c = 1 elseif b.d then return end b.e = u and b.f end", "a c=? d? e=? f?"),
        ("function E(u, b) local c = b; c.a = 1 local b = b.d; b.e = 1 end", "a=? d"),
        ("function E(u, b) for _, b in f(b.a) do b.c = 1 end f(function(b) b.d = 1 end) end", "a"),
        ("function E(u, b) repeat local b = u until b.a  b.c += 1 end", "c="),
        ("function E(u, b) b = u.other; b.a = 1 end", ""),
        ("local function h(x, y) y.a = x.c end local function f(u, b) h(u, b) end E = f", "a="),
        ("M = {} function M:h(y) y.a = 1 E(1, y) end E = function(u, b) if u then M:h(b) end end", "a=?"),
        ("function E(u, b) rawset(b, 'a', 1) b.a = b.set end", "a=?"),
    ] {
        assert_eq!(accesses(text), expected, "{text}");
    }
}

#[test]
fn an_entry_is_a_global() {
    let entry = |text| Outline::new(text).unwrap().entry("E");
    for text in ["function E() end", "E = make()", "global function E() end", "_ENV['E'] = f", "getfenv().E = f"] {
        assert_eq!(entry(text), Entry::Defined, "{text}");
    }
    assert_eq!(entry("local E; function E() end"), Entry::Local(18..19));
    assert_eq!(entry("-- E\nfunction M.E() end x = 'E'"), Entry::Missing);
}

#[test]
fn uses_are_told_from_other_words() {
    let roles = |text: &str| Vec::from_iter(uses(text, "hp").into_iter().map(|it| (it.span.start, it.role)));
    let text = "\u{FEFF}function E(u, b) b.hp = u.hp + b['hp'] send('hp') end -- hp";
    assert_eq!(roles(text), [(22, Role::Write), (37, Role::Read), (48, Role::Mention)]);
    assert_eq!(roles("function GlobalBBUpdate_X(b, dt) b.hp = 1 end"), [(35, Role::Write)]);
    assert_eq!(roles("function h(a, b) b.hp = 1 end function E(u) h(1, u) end"), []);
    assert_eq!(roles("b.hp = maxhp +"), [(2, Role::Mention)]);
}

#[test]
fn names_and_texts_stay_text_in_a_generated_entry() {
    let hostile = "\"\\\n]] os.exit()";
    let variables =
        [("end", Type::Float, Value::Float(-0.5), hostile), ("生命", Type::String, Value::String(hostile.into()), "")];
    let text = entry_function("E", variables.into_iter());
    assert_eq!(accesses(&text), "end= 生命=");
    assert!(text.contains(r#"blackboard["生命"] = "\"\\\010]] os.exit()" -- string"#), "{text}");
}
