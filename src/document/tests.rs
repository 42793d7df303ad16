use super::*;

fn read(bytes: impl AsRef<[u8]>) -> Document {
    Document::read("t.xml", bytes.as_ref(), 0)
}

fn value(bytes: impl AsRef<[u8]>) -> String {
    let document = read(bytes);
    assert_eq!(document.problems, []);
    document.root.unwrap().attribute("V").unwrap().value.clone()
}

/// The only problem, as `line:column: message`.
fn problem(bytes: impl AsRef<[u8]>) -> String {
    let document = read(bytes);
    let [problem] = &document.problems[..] else { panic!("{:?}", document.problems) };
    let (line, column) = document.source.position(problem.span.start);
    format!("{line}:{column}: {}", problem.message)
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "<?xml version='1.0' encoding='utf-8'?><a v='矿'/>";
    let units = |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for text in [text.to_owned(), format!("\u{FEFF}{text}")] {
        assert_eq!(value(&text), "矿");
        assert_eq!(value(units(u16::to_le_bytes, &text)), "矿");
        assert_eq!(value(units(u16::to_be_bytes, &text)), "矿");
    }
    assert_eq!(value(text.replace("utf-8", "utf-16")), "矿");
    assert_eq!(value(b"\n<?xml version='1.0' encoding='GBK'?><a v='\xBF\xF3'/>"), "矿");
    assert_eq!(value(b"<?xml version='1.0' encoding='Shift-JIS'?><a v='\x95\x5C'/>"), "表");
    assert_eq!(value(b"<?xml version='1.0' encoding='Latin-1'?><a v='caf\xE9'/>"), "café");
    assert_eq!(value(b"<!-- \xBF\xF3 -- --><!DOCTYPE a><a v=''></A >"), "");
}

#[test]
fn values_lead_back_to_the_file() {
    let text = "<a v=\"x &lt; &#x77FF;\r\n&& y<z\"/>";
    let root = read(text).root.unwrap();
    let attribute = &root.attributes[0];
    assert_eq!(attribute.value, "x < 矿 && y<z");
    let spelt = |range| &text[attribute.span_of(range).range()];
    assert_eq!([spelt(0..1), spelt(2..3), spelt(4..7), spelt(11..99)], ["x", "&lt;", "&#x77FF;", "y<z"]);
}

#[test]
fn mistakes_are_named_where_they_are() {
    for (text, expected) in [
        (" \n<!-- -->", "1:1: the file is empty"),
        ("<Root>\n<a/>", "1:2: the file ends before `<Root>` is closed"),
        ("<Root>\n</Ro", "2:1: the file ends before this tag's `>`, inside `<Root>`"),
        ("<a>\n<b>\n</a>", "2:2: `<b>` is not closed before `</a>` on line 3"),
        ("<a>\n</b>", "2:1: `</b>` does not match `<a>` on line 1"),
        ("<a/></a>", "1:5: `</a>` closes nothing"),
        ("<a/><b/>", "1:6: a file has one root element"),
        ("<a> x &amp; y </a>", "1:5: text cannot stand outside a tag"),
        ("<a>\u{3000}</a>", "1:4: this is a full-width space"),
        ("<a v='1' v='2'/>", "1:10: the attribute `v` is given twice"),
        ("<a v=“1”/>", "1:6: `“` is a curly quote"),
        ("<a v=\"1”/>", "1:8: `”` is a curly quote"),
        ("<a>\n<b v=\"1”/>\n<b v=\"2\"/></a>", "2:8: `”` is a curly quote"),
        ("<a>\n<b v=\"1/>\n<b v=\"2\"/></a>", "2:6: this quote is never closed"),
        ("<a v＝\"1\"/>", "1:5: `＝` is a full-width character; type the plain `=`"),
        ("<a><b v=\"1\"/＞</a>", "1:13: `＞` is a full-width character"),
        ("<a v=1/>", "1:6: an attribute's value needs quotes"),
        ("<a v='&nbsp;'/>", "1:7: there is no entity `&nbsp;`"),
        ("<a v='\0'/>", "1:7: the control character U+0000"),
        ("<a><!-- </a>", "1:4: this comment lacks its `-->`"),
        ("<!DOCTYPE a [<!ENTITY e 'x'>]><a v='&e;'/>", "1:1: entities of a DOCTYPE are never expanded"),
        ("<?xml version='1.0' encoding='ebcdic'?><a/>", "1:1: the declared encoding `ebcdic` is not supported"),
    ] {
        let found = problem(text);
        assert!(found.starts_with(expected), "{text}: {found}");
    }
    assert!(problem(b"<a>\n<b v='\xBF\xF3'/></a>").starts_with("2:7: these bytes are not UTF-8"));
}

#[test]
fn limits_are_named() {
    assert!(problem(vec![b' '; MAX_FILE_BYTES + 1]).contains("16 MiB"));
    assert!(problem("<a>".repeat(100_000)).contains("limit of 200"));
    assert!(problem(format!("<a>{}", "<b/>".repeat(300_000))).contains("100,000"));
    assert_eq!(read(format!("<a>{}</a>", "x<b/>".repeat(5000))).problems.len(), 101);
    assert_eq!(read(format!("{}{}", "<a>".repeat(203), "</a>".repeat(203))).problems, []);
}

#[test]
fn no_cut_or_splice_of_a_file_panics() {
    let text =
        "\u{FEFF}<?xml version='1.0'?><!DOCTYPE a><a v=\"矿&lt;”\"\r\n w=''><!-- c --><![CDATA[x]]>&amp;<b/></a>";
    let bytes = text.as_bytes();
    for from in 0..bytes.len() {
        for to in 0..=bytes.len() {
            let document = read([&bytes[..from], &bytes[to..]].concat());
            assert!(document.root.is_some() || !document.problems.is_empty());
        }
    }
}

#[test]
fn an_encoding_is_known_by_its_code_page_and_only_from_the_declaration() {
    let label_in = |head: &str, bytes: &[u8]| {
        let document = Document::read("t.xml", &[head.as_bytes(), b"<a v='", bytes, b"'/>"].concat(), 0);
        document.root.unwrap_or_else(|| panic!("{head}: {:?}", document.problems)).attributes.remove(0).value
    };
    for (names, bytes, text) in [
        ("cp949 CP-949 MS949 x-windows-949 euc_kr uhc", &b"\x8C\x63"[..], "똠"),
        ("cp950 ms950 windows-950", b"\xA4\xA4", "中"),
        ("cp936 ms936 cp54936", b"\xD6\xD0", "中"),
        ("cp932 windows-932 shift_jis", b"\x92\x86", "中"),
        ("cp874", b"\xA1", "ก"),
        ("cp1251 ms1251", b"\xC6", "Ж"),
        ("latin_1 iso_8859_1", b"\xE9", "é"),
        ("cp65001 utf_8 utf-8-sig", b"\xC3\xA9", "é"),
    ] {
        for name in names.split(' ') {
            assert_eq!(label_in(&format!("<?xml\tversion='1.0' encoding='{name}'?>"), bytes), text, "{name}");
        }
    }
    assert_eq!(label_in(r#"<?xml-stylesheet href="encoding.css" type="text/css"?>"#, "é".as_bytes()), "é");
}
