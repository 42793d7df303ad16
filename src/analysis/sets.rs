//! Sets of blackboards, as interval decision diagrams: each test splits one symbol's whole-numbered keys into ranges.
//!
//! Equal sets get equal ids, so an empty one is seen at once. Diagrams can grow exponentially, so each operation has
//! an allowance, and one that runs out gives a set that is too large. There is no complement, which would turn that
//! round: a set that comes out empty is truly empty.

use rustc_hash::FxHashMap as HashMap;
use std::rc::Rc;

/// An unknown. Later ones are tested first, so that adding a new one to a large set costs little.
pub type Symbol = u32;

/// Work is counted in ranges visited, and a test costs this many more.
const TEST_WORK: usize = 12;

/// What any operation may do, which is enough for a few small conditions.
const BASIC_WORK: usize = 200;

/// What one may do while the reserve lasts. The reserve is small, as the editor asks at each keystroke.
const GREATER_WORK: usize = 20_000;
const RESERVE: usize = 200_000;

/// Ends all work on a tree far larger than anyone edits by hand.
const TOTAL_WORK: usize = 8_000_000;

/// An operation recurses once for each symbol on a path.
const MAX_SYMBOLS_DEEP: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    pub const NONE: Set = Set(0);
    pub const ALL: Set = Set(1);

    pub fn all_if(holds: bool) -> Set {
        if holds { Set::ALL } else { Set::NONE }
    }
}

/// The last key of each range, ascending, and what must hold of the other symbols within it.
pub type Ranges = Rc<[(i64, Set)]>;

pub struct Sets {
    tests: Vec<(Symbol, Ranges)>,
    /// For each set, a bit for each symbol that it tests. Symbols 64 apart share one.
    symbols: Vec<u64>,
    ids: HashMap<(Symbol, Ranges), Set>,
    /// By the set that decides the operation alone (`NONE` for "and"), then the operands.
    results: HashMap<[Set; 3], Set>,
    work: usize,
    deadline: usize,
    reserve: usize,
    /// Whether every operation so far was carried out in full.
    pub is_exact: bool,
}

impl Sets {
    pub fn new() -> Self {
        let (tests, symbols) = (vec![(0, Ranges::default()); 2], vec![0; 2]);
        let (ids, results) = Default::default();
        Self { tests, symbols, ids, results, work: 0, deadline: 0, reserve: RESERVE, is_exact: true }
    }

    pub fn is_exhausted(&self) -> bool {
        self.work >= TOTAL_WORK
    }

    /// Counts work that is done elsewhere.
    pub fn spend(&mut self, work: usize) {
        self.work += work;
    }

    pub fn symbols(&self, set: Set) -> u64 {
        self.symbols[set.0 as usize]
    }

    /// The ranges must not be empty, and must end at the symbol's last key.
    pub fn split(&mut self, symbol: Symbol, mut ranges: Vec<(i64, Set)>) -> Set {
        ranges.dedup_by(|later, earlier| {
            let joins = later.1 == earlier.1;
            if joins {
                earlier.0 = later.0;
            }
            joins
        });
        if let [(_, only)] = ranges[..] {
            return only;
        }
        let below = ranges.iter().fold(0, |bits, range| bits | self.symbols(range.1));
        *self.ids.entry((symbol, ranges.into())).or_insert_with_key(|test| {
            self.tests.push(test.clone());
            self.symbols.push(below | 1 << (symbol % 64));
            Set(self.tests.len() as u32 - 1)
        })
    }

    /// What the set tests first, unless it is `NONE` or `ALL`.
    pub fn test(&self, set: Set) -> Option<&(Symbol, Ranges)> {
        self.tests.get(set.0 as usize).filter(|_| set > Set::ALL)
    }

    /// Gives `newer` alone when that is too much work.
    pub fn and(&mut self, older: Set, newer: Set) -> Set {
        self.begin(Set::NONE, older, newer).unwrap_or(newer)
    }

    pub fn or(&mut self, a: Set, b: Set) -> Set {
        self.begin(Set::ALL, a, b).unwrap_or(Set::ALL)
    }

    fn begin(&mut self, decisive: Set, a: Set, b: Set) -> Option<Set> {
        self.work += 1;
        let basic = self.work + BASIC_WORK;
        self.deadline = TOTAL_WORK.min(basic + GREATER_WORK.min(self.reserve));
        let result = self.combine(decisive, a, b, 0);
        self.reserve = self.reserve.saturating_sub(self.work.saturating_sub(basic));
        self.is_exact &= result.is_some();
        result
    }

    fn combine(&mut self, decisive: Set, a: Set, b: Set, depth: usize) -> Option<Set> {
        let (a, b) = (a.min(b), a.max(b));
        if a == decisive || b == decisive {
            return Some(decisive);
        }
        if a == b || a <= Set::ALL {
            return Some(b);
        }
        if let Some(&known) = self.results.get(&[decisive, a, b]) {
            return Some(known);
        }
        let tests = [a, b].map(|set| (set, self.tests[set.0 as usize].clone()));
        let symbol = tests[0].1.0.max(tests[1].1.0);
        self.work += TEST_WORK;
        self.work += tests.iter().filter(|(_, test)| test.0 == symbol).map(|(_, test)| test.1.len()).sum::<usize>();
        if self.work > self.deadline || depth > MAX_SYMBOLS_DEEP {
            return None;
        }
        let (mut places, mut ranges) = ([0, 0], Vec::with_capacity(4));
        // A side that does not test this symbol is one endless range.
        let range = |side: usize, place: usize| match &tests[side] {
            (_, (tested, ranges)) if *tested == symbol => ranges.get(place).copied(),
            (set, _) => Some((i64::MAX, *set)),
        };
        while let (Some(left), Some(right)) = (range(0, places[0]), range(1, places[1])) {
            let last = left.0.min(right.0);
            ranges.push((last, self.combine(decisive, left.1, right.1, depth + 1)?));
            places = [places[0] + usize::from(left.0 == last), places[1] + usize::from(right.0 == last)];
        }
        let result = self.split(symbol, ranges);
        self.results.insert([decisive, a, b], result);
        Some(result)
    }
}
