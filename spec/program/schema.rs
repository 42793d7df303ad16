use super::Folder;
use behavior_tree::tree::kinds;
use roxmltree::{Document, Node};

fn named<'a>(within: Node<'a, 'a>, tag: &str, name: &str) -> Node<'a, 'a> {
    let found = within.descendants().find(|node| node.has_tag_name(tag) && node.attribute("name") == Some(name));
    found.unwrap_or_else(|| panic!("the schema has no {tag} {name}"))
}

#[test]
fn the_schema_declares_every_kind_under_every_name() {
    let xsd = Folder::with(&[]).run("schema").out;
    let schema = Document::parse(&xsd).unwrap();
    for kind in kinds::ALL {
        for name in kind.names {
            let ty = named(schema.root(), "element", name).attribute("type").unwrap();
            let definition = named(schema.root(), "complexType", ty);
            kind.attributes.iter().for_each(|attribute| _ = named(definition, "attribute", attribute.name));
            assert_eq!(definition.children().any(|part| part.has_tag_name("anyAttribute")), kind.takes_parameters());
        }
    }
    let required =
        |kind, name| named(named(schema.root(), "complexType", kind), "attribute", name).has_attribute("use");
    assert!(required("Wait", "seconds") && !required("Repeat", "count"));
}

#[test]
fn the_schema_defines_all_that_it_refers_to() {
    let xsd = Folder::with(&[]).run("schema").out;
    let schema = Document::parse(&xsd).unwrap();
    let defined: Vec<_> = schema.root_element().children().filter_map(|part| part.attribute("name")).collect();
    for reference in
        schema.descendants().flat_map(|node| ["type", "ref", "base"].map(|name| node.attribute(name))).flatten()
    {
        assert!(reference.starts_with("xs:") || defined.contains(&reference), "{reference}");
    }
}

#[test]
fn the_schema_names_every_element_and_attribute_of_a_file_that_uses_them_all() {
    let xsd = Folder::with(&[]).run("schema").out;
    let schema = Document::parse(&xsd).unwrap();
    let file = Document::parse(include_str!("../fuzz/seeds/tree/events.xml")).unwrap();
    for element in file.descendants().filter(Node::is_element) {
        named(schema.root(), "element", element.tag_name().name());
        let declared = element.attributes().filter(|attribute| !["loud", "depth"].contains(&attribute.name()));
        declared.for_each(|attribute| _ = named(schema.root(), "attribute", attribute.name()));
    }
    let after = named(schema.root(), "attribute", "after").descendants().filter_map(|word| word.attribute("value"));
    assert_eq!(Vec::from_iter(after), ["start", "failure", "any"]);
}
