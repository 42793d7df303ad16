//! Makes choices from a string of bytes, so that a fuzzer can steer them, and from those choices a tree.

use crate::tree::kind::{Absent, Attribute, Children, Holds, Role};
use crate::tree::{Options, Project, Select, Tree, kinds};

/// More than can be preloaded.
const WIDE_VARIABLES: usize = 70;

const VARIABLES: &str = r#"<Variable name="n" type="int"/><Variable name="x" type="float" value="0.5"/>
    <Variable name="flag" type="bool"/><Variable name="hit" type="trigger"/>
    <Variable name="word" type="string" value="a"/><Variable name="other" type="string"/>
    <Variable name="thing" type="object"/><Variable name="seen" type="bool" sensor="S" interval="0.6"/>
    <Variable name="far" type="float" sensor="F"/><Variable name="that" type="object"/>
    <Variable name="late" type="int" sensor="L" interval="1" stagger="true"/><Constant name="two" type="int" value="2"/>
    <Variable name="job" type="string" values="Part Rest"/>"#;

const PART: &str = r#"<Event name="ping" keep="0.5"><Field name="size" type="int"/></Event>
    <Function name="near" takes="object float" type="bool"/><Function name="named" takes="string" type="string"/>
    <BehaviorTemplate name="Rest"><BehaviorTree><Commit><Action behavior="B"/></Commit></BehaviorTree></BehaviorTemplate>
    <BehaviorTemplate name="Part">
    <BehaviorTree><Sequence><Wait seconds="p"/><Action behavior="A"/></Sequence></BehaviorTree>
    <BlackBoard><Parameter name="p" type="int"/></BlackBoard></BehaviorTemplate>"#;

#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "true", "n % 2 == 0", "time() > 1", "seen", "flag", "not flag and n > 0", "hit", "x > n", "x + n less 2", "n - x >= 0",
    "far > x", "x less far", "word == 'a'", "word != other", "thing != nil or seen",
    "near(thing, x + 1)", "flag and near(that, far)", "named(word) == other", "if(flag, word, 'b') != named('c')",
    "thing == that", "if(hit, thing, that) == that", "n less two", "late * dt() > 0.25",
];

/// Gives 0 once it has run out.
pub struct Choices<'a>(std::slice::Iter<'a, u8>);

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % count)
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }

    fn attribute(&mut self, attribute: &Attribute) -> String {
        let value = self.pick(match attribute.holds {
            Holds::Condition => CONDITIONS,
            Holds::Seconds | Holds::Weight | Holds::Number => &["1", "0", "0.5", "n", "far", "two"],
            Holds::Count => &["2", "1", "0", "n"],
            Holds::Flag => &["true", "false"],
            Holds::Value => &["n + 1", "0", "randomInt(0, two)"],
            Holds::Behavior => &["A", "B", "A\" to=\"{n}"],
            Holds::Variable => &["n"],
            Holds::Event => &["ping"],
            Holds::Name => &["one", "two"],
            Holds::Word(words) => words,
            Holds::List => &["thing"],
            Holds::Template => &["Part", "Part\" p=\"2", "Part\" p=\"{n}", "{job}"],
        });
        format!(r#" {}="{value}""#, attribute.name)
    }

    fn node(&mut self, depth: usize, asked: Option<Attribute>) -> String {
        let usual = [&kinds::priority::KIND, &kinds::condition::KIND, &kinds::condition::KIND, &kinds::action::KIND];
        let kind = if self.below(2) == 0 { self.pick(kinds::ALL) } else { self.pick(&usual) };
        let is_leaf = kind.children == Children::None || matches!(kind.role, Role::SubTree);
        let kind = if is_leaf || (depth < 5 && self.0.len() > 0) { kind } else { &kinds::action::KIND };
        let mut attributes = String::new();
        for wanted in kind.attributes.iter().chain(&asked) {
            // A shared Cooldown needs a name.
            if wanted.absent == Absent::Refused || wanted.holds == Holds::Name || self.below(4) < 3 {
                attributes += &self.attribute(wanted);
            }
        }
        let count = match kind.children {
            Children::None => 0,
            Children::One => 1,
            Children::Many => 1 + self.below(4),
        };
        let children: String = (0..count).map(|_| self.node(depth + 1, kind.child_attribute)).collect();
        format!("<{0}{attributes}>{children}</{0}>", kind.name())
    }

    /// The text of a file that has no errors. Some begin with a branch for each of many variables.
    pub fn file(&mut self) -> String {
        let wide = 0..if self.below(8) == 7 { WIDE_VARIABLES } else { 0 };
        let branch =
            |index| format!(r#"<Condition expression="w{index} > 2.5 and n == 1"><Action behavior="W"/></Condition>"#);
        let mut nodes = self.node(0, None);
        if !wide.is_empty() || self.below(2) == 1 {
            nodes = format!(
                "<Priority>{}{nodes}{}</Priority>",
                wide.clone().map(branch).collect::<String>(),
                self.node(1, None)
            );
        }
        let wide: String = wide.map(|index| format!(r#"<Variable name="w{index}" type="float"/>"#)).collect();
        let template = format!("<BehaviorTree>{nodes}</BehaviorTree><BlackBoard>{VARIABLES}{wide}</BlackBoard>");
        format!(r#"<Root><BehaviorTemplate name="T">{template}</BehaviorTemplate>{PART}</Root>"#)
    }

    /// That file's tree.
    pub fn tree(&mut self) -> Tree {
        let (mut project, text) = (Project::new(), self.file());
        let file = project.open_text("t.xml", text.as_bytes());
        let mut compiled = project
            .compile(Select::One { file, name: None }, &Options { catalog: None, scripts: true, constants: &[] });
        compiled.trees.pop().unwrap_or_else(|| panic!("{:?} in {text}", compiled.diagnostics))
    }
}
