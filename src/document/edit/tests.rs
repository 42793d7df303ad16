use super::*;
use crate::document::Document;

const FILE: &str = "<R>\n\t<A x='1'>\n\t\t<!-- about b -->\n\t\t<B/> <!-- and more -->\n\n\t\t<C s=\"a\n b\">\n\t\t\t<D/>\n\t\t</C>\n\t</A>\n\t<E />\n</R>\n";

/// Edits `text`, finding elements by name, and checks that the result can be read.
fn edit(text: &str, make: impl for<'a> Fn(&Writer, &dyn Fn(&str) -> Child<'a>) -> Vec<Splice>) -> String {
    let root = Document::parse("t.xml", text, 0).root.unwrap();
    let find = |name: &str| {
        let element = root.descendants().find(|element| element.is(name)).unwrap();
        root.path_to(element.span.start).pop().unwrap()
    };
    let result = apply(text, &mut make(&Writer::new(text, &root), &find));
    assert_eq!(Document::parse("t.xml", &*result, 0).problems, []);
    result
}

fn draft(name: &str) -> Draft {
    Draft { name: name.into(), ..Draft::default() }
}

#[test]
fn new_elements_take_the_spacing_of_their_neighbours() {
    let after = edit(FILE, |writer, find| vec![writer.insert(InsertionPoint::After(find("B")), "<N/>")]);
    assert_eq!(after, FILE.replace("more -->\n", "more -->\n\t\t<N/>\n"));
    let before = edit(FILE, |writer, find| vec![writer.insert(InsertionPoint::Before(find("B")), "<N/>")]);
    assert_eq!(before, FILE.replace("\t\t<!-- about", "\t\t<N/>\n\t\t<!-- about"));
    let crlf = FILE.replace('\n', "\r\n");
    let nested = Draft { children: vec![draft("M")], ..draft("N") };
    let inside = edit(&crlf, |writer, find| {
        vec![writer.insert(InsertionPoint::Inside(find("E").element()), &writer.compose(&nested))]
    });
    assert_eq!(inside, crlf.replace("<E />", "<E>\r\n\t\t<N>\r\n\t\t\t<M/>\r\n\t\t</N>\r\n\t</E>"));
    let one_line = edit("<R> <A/> </R>", |writer, find| vec![writer.insert(InsertionPoint::After(find("A")), "<N/>")]);
    assert_eq!(one_line, "<R> <A/> <N/> </R>");
}

#[test]
fn comments_move_with_their_element_and_go_with_it() {
    let moved = edit(FILE, |writer, find| writer.relocate(find("B"), InsertionPoint::After(find("E"))).unwrap());
    let without = FILE.replace("\t\t<!-- about b -->\n\t\t<B/> <!-- and more -->\n", "");
    assert_eq!(moved, without.replace("</R>", "\t<!-- about b -->\n\t<B/> <!-- and more -->\n</R>"));
    assert_eq!(edit(FILE, |writer, find| vec![writer.remove(find("B"))]), without);
    assert_eq!(edit(FILE, |writer, find| vec![writer.remove(find("D"))]), FILE.replace("\t\t\t<D/>\n", ""));
}

#[test]
fn wrapping_indents_all_but_values_and_unwrapping_takes_it_back() {
    let wrapped = edit(FILE, |writer, find| writer.wrap(find("C"), &draft("W")));
    assert!(wrapped.contains("\t\t<W>\n\t\t\t<C s=\"a\n b\">\n\t\t\t\t<D/>\n\t\t\t</C>\n\t\t</W>\n"), "{wrapped}");
    assert_eq!(edit(&wrapped, |writer, find| writer.unwrap(find("W"))), FILE);
}

#[test]
fn values_keep_their_quotes_and_are_escaped() {
    let set = |name, value| edit(FILE, |writer, find| Vec::from_iter(writer.set(find("A").element(), name, value)));
    assert_eq!(set("x", Some("a < 'b' && c > d")), FILE.replace("'1'", "'a &lt; &apos;b&apos; &amp;&amp; c > d'"));
    assert_eq!(set("y", Some("2")), FILE.replace("'1'", "'1' y='2'"));
    assert_eq!(set("x", None), FILE.replace(" x='1'", ""));
    let repaired = edit("<R><A x='a&&b' y='&#60;'/></R>", |writer, find| writer.make_well_formed(find("A").element()));
    assert_eq!(repaired, "<R><A x='a&amp;&amp;b' y='&#60;'/></R>");
}

#[test]
fn every_move_in_every_spacing_keeps_all_elements_and_comments() {
    let names = ["A", "B", "C", "D", "E"];
    let spacings = ["\n", "\r\n", "\r", " ", "", " \n"].map(|ending| FILE.replace('\n', ending));
    for (text, from, to) in spacings.iter().flat_map(|text| (0..25).map(move |n| (text, names[n / 5], names[n % 5]))) {
        for side in 0..3 {
            let result = edit(text, |writer, find| {
                let place = [
                    InsertionPoint::Before(find(to)),
                    InsertionPoint::After(find(to)),
                    InsertionPoint::Inside(find(to).element()),
                ][side];
                writer.relocate(find(from), place).unwrap_or_default()
            });
            for part in ["<A", "<B", "<C", "<D", "<E", "<!-- about b -->", "<!-- and more -->"] {
                assert_eq!(result.matches(part).count(), 1, "{from} to {to}: {result}");
            }
        }
        edit(text, |writer, find| writer.unwrap(find(from)));
    }
}

#[test]
fn bytes_that_were_not_edited_are_written_back() {
    let utf16: Vec<u8> =
        "\u{FEFF}<a v='1'/><!-- 矿 ".encode_utf16().chain([0xD800, 45, 45, 62]).flat_map(u16::to_le_bytes).collect();
    for bytes in [
        b"\xEF\xBB\xBF<!-- \xBF\xF3 --><a v='1'/><!-- \xC8\xCB\xE4 -->".as_slice(),
        b"<?xml version='1.0' encoding='Shift_JIS'?><a w='\x87\x90' v='1'/><!-- \xED\x40 \x81 -->",
        b"<?xml version='1.0' encoding='GBK'?><a w='\xA2\xE3' v='1'/><!-- \x81\x30\x81\x30 \x81\x30 -->",
        &utf16,
    ] {
        let (codec, text) = Codec::decode(bytes).unwrap();
        assert_eq!(codec.encode(&text), bytes);
        let edited = codec.encode(&text.replace("v='1'", "v='2'"));
        assert_eq!((edited.len(), edited.iter().zip(bytes).filter(|(a, b)| a != b).count()), (bytes.len(), 1));
    }
    let (latin, text) = Codec::decode(b"<?xml version='1.0' encoding='latin1'?><a v=''/>").unwrap();
    assert!(latin.encode(&text.replace("''", "'é矿'")).ends_with(b"'\xE9&#30719;'/>"));
}
