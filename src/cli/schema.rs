//! `behavior-tree schema`: an XSD whose nodes come from the node catalog.

use super::output::{Outcome, escape, print};
use behavior_tree::tree::kind::{Absent, Attribute, Children, Holds};
use behavior_tree::tree::{Kind, kinds};
use behavior_tree::value::Type;
use std::process::ExitCode;

/// The elements around the nodes.
const HEAD: &str = include_str!("schema_head.txt");

pub fn run() -> Outcome {
    print(&xsd()).map(|()| ExitCode::SUCCESS)
}

pub fn xsd() -> String {
    let types = one_of(&Type::ALL.map(Type::name));
    let elements: String = kinds::ALL.iter().map(|kind| elements(kind)).collect();
    let ranks: String = kinds::ALL.iter().filter_map(|kind| Some(rank(kind, kind.child_attribute.as_ref()?))).collect();
    let common = [
        attribute("label", "xs:string", "", "A name for people."),
        attribute("id", "xs:string", "", "Tells this node from all others when the tree is reloaded."),
        attribute("disabled", "Flag", "", "If true, it is as if the node were not there."),
    ]
    .concat();
    let definitions: String = kinds::ALL.iter().map(|kind| definition(kind)).collect();
    format!(
        r#"{HEAD}  <xs:simpleType name="Type">
    {types}
  </xs:simpleType>
  <xs:group name="Node">
    <xs:choice>
{elements}    </xs:choice>
  </xs:group>
  <xs:attributeGroup name="AnyNode">
{common}{ranks}  </xs:attributeGroup>
{definitions}</xs:schema>
"#
    )
}

fn documentation(text: &str) -> String {
    format!("<xs:annotation><xs:documentation>{}</xs:documentation></xs:annotation>", escape(text))
}

fn elements(kind: &Kind) -> String {
    let (ty, about) = (kind.name(), documentation(kind.summary));
    kind.names
        .iter()
        .map(|name| format!("      <xs:element name=\"{name}\" type=\"{ty}\">{about}</xs:element>\n"))
        .collect()
}

fn definition(kind: &Kind) -> String {
    let children = match kind.children {
        Children::None => "",
        Children::One => "    <xs:group ref=\"Node\"/>\n",
        Children::Many => "    <xs:group ref=\"Node\" maxOccurs=\"unbounded\"/>\n",
    };
    // A chosen subtree is spelled like any other, so that element takes the attributes of both.
    let of_chosen = if *kind == kinds::subtree::KIND { &kinds::CHOSEN_SUBTREE.attributes[1..] } else { &[] };
    let attributes: String = kind.attributes.iter().chain(of_chosen).map(declared).collect();
    let parameters = if kind.takes_parameters() { "    <xs:anyAttribute processContents=\"skip\"/>\n" } else { "" };
    format!(
        "  <xs:complexType name=\"{}\">\n{children}{attributes}    <xs:attributeGroup ref=\"AnyNode\"/>\n{parameters}  </xs:complexType>\n",
        kind.name()
    )
}

fn declared(declared: &Attribute) -> String {
    let (usage, summary) = match declared.absent {
        Absent::Refused => (r#" use="required""#, declared.summary.to_owned()),
        Absent::Means { shown, .. } => ("", format!("{} Default: {shown}.", declared.summary)),
    };
    match declared.holds {
        Holds::Word(words) => {
            let (name, about, words) = (declared.name, documentation(&summary), one_of(words));
            format!(
                "    <xs:attribute name=\"{name}\"{usage}>{about}<xs:simpleType>{words}</xs:simpleType></xs:attribute>\n"
            )
        }
        Holds::Flag => attribute(declared.name, "Flag", usage, &summary),
        _ => attribute(declared.name, "xs:string", usage, &summary),
    }
}

fn one_of(words: &[&str]) -> String {
    let listed: String = words.iter().map(|word| format!(r#"<xs:enumeration value="{word}"/>"#)).collect();
    format!(r#"<xs:restriction base="xs:token">{listed}</xs:restriction>"#)
}

/// XSD 1.0 cannot tie an attribute to the parent's kind, so every node may carry these.
fn rank(parent: &Kind, rank: &Attribute) -> String {
    attribute(rank.name, "xs:string", "", &format!("For a child of {}. {}", parent.name(), rank.summary))
}

fn attribute(name: &str, ty: &str, usage: &str, summary: &str) -> String {
    format!("    <xs:attribute name=\"{name}\" type=\"{ty}\"{usage}>{}</xs:attribute>\n", documentation(summary))
}
