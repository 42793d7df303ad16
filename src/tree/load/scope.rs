//! Which declarations a tree sees, and which of them a name means. The compiler and the index both ask here.

use super::declaration::Declaration;
use super::library::{Library, Template};
use super::measure::Measure;
use crate::limits::MAX_DEPTH;
use crate::tree::Home;
use std::collections::HashSet;

/// A declaration that a tree sees.
#[derive(Clone, Copy)]
pub struct InScope<'a> {
    pub declaration: &'a Declaration<'a>,
    /// `Own` or `Shared`, by where it stands, for a constant too.
    pub home: Home,
    /// The template that declares it, or the first whose race does.
    pub through: &'a Template<'a>,
}

/// A template and all that it uses, each before those that it uses, and otherwise in file order.
pub fn members<'a>(main: usize, library: &'a Library<'a>, measures: &[Measure]) -> Vec<&'a Template<'a>> {
    fn visit(index: usize, measures: &[Measure], seen: &mut HashSet<usize>, order: &mut Vec<usize>) {
        if seen.insert(index) {
            measures[index].uses.iter().rev().for_each(|&used| visit(used, measures, seen, order));
            order.push(index);
        }
    }
    // A tree past the limit is refused, and following it could overflow the stack.
    if measures[main].depth > MAX_DEPTH {
        return vec![&library.templates[main]];
    }
    let mut order = Vec::new();
    visit(main, measures, &mut HashSet::new(), &mut order);
    order.into_iter().rev().map(|index| &library.templates[index]).collect()
}

/// What the tree of these members sees: their own variables and the first one's parameters, then their races'.
///
/// The first declaration of a name gives its value. Later ones with the same home join it, and the others are hidden.
pub fn declarations<'a>(members: &[&'a Template<'a>], library: &'a Library<'a>) -> impl Iterator<Item = InScope<'a>> {
    let own = members.iter().enumerate().flat_map(|(place, &through)| {
        let joined = through.board.declarations.iter().filter(move |own| place == 0 || !own.is_parameter());
        joined.map(move |declaration| InScope { declaration, home: Home::Own, through })
    });
    let mut races = HashSet::new();
    let shared = members.iter().filter(move |member| races.insert(member.race)).flat_map(|&through| {
        let declared = library.races.get(&through.race).into_iter().flat_map(|board| &board.declarations);
        declared.map(move |declaration| InScope { declaration, home: Home::Shared, through })
    });
    own.chain(shared)
}

/// For each member, the declarations that a name means in its nodes. `has_name` picks those of that name.
pub fn meanings<'a>(
    members: &[&'a Template<'a>],
    library: &'a Library<'a>,
    has_name: impl Fn(&Declaration) -> bool,
) -> Vec<Vec<InScope<'a>>> {
    let mut joined: Vec<_> = declarations(members, library).filter(|found| has_name(found.declaration)).collect();
    let home = joined.first().map(|first| first.home);
    joined.retain(|found| Some(found.home) == home);
    let meaning = |(place, &through): (usize, &&'a Template<'a>)| {
        let parameter = through.board.parameters().find(|parameter| place > 0 && has_name(parameter));
        parameter.map_or_else(|| joined.clone(), |declaration| vec![InScope { declaration, home: Home::Own, through }])
    };
    members.iter().enumerate().map(meaning).collect()
}
