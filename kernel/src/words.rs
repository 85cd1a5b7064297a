//! How the plugs of a frontier are linked, and what one move does to those links.
//!
//! A plug is a loose end of the route. Read left to right, plugs spell a word: `(` and `)` are
//! the two ends of one strand, and `|` is a strand whose far end is an end of the whole route.
//! Strands do not cross, so the brackets nest. A strand from the border splits the swept area
//! in two, so its `|` stands outside all brackets.
//!
//! Invariant: a table depends on the word's length and the position, never on which columns hold
//! the plugs, so all masks share it.
//! Source: the bracket encoding of Iwashita and others (TCS-TR-A-13-64, 2013).

use std::sync::{LazyLock, OnceLock};

use hashbrown::HashMap;

use super::MAX_WIDTH;

/// Where an end of the route lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Reach {
    /// On the border: no strand can pass over it.
    Outer,
    #[default]
    Inner,
}

/// How far the route has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Class {
    /// So many of its ends lie in the swept area, two at most.
    Open { outer: u8, inner: u8 },
    /// It is complete, and takes no more edges.
    Done,
}

impl Class {
    pub const COUNT: usize = 10;
    pub const NO_ENDS: Self = Self::Open { outer: 0, inner: 0 };

    pub fn index(self) -> usize {
        match self {
            Self::Open { outer, inner } => usize::from(3 * outer + inner),
            Self::Done => Self::COUNT - 1,
        }
    }

    pub fn ends(self) -> u8 {
        match self {
            Self::Open { outer, inner } => outer + inner,
            Self::Done => 0,
        }
    }

    pub fn with_end(self, reach: Reach) -> Self {
        match (self, reach) {
            (Self::Open { outer, inner }, Reach::Outer) => Self::Open { outer: outer + 1, inner },
            (Self::Open { outer, inner }, Reach::Inner) => Self::Open { outer, inner: inner + 1 },
            (Self::Done, _) => Self::Done,
        }
    }
}

/// All the words of one length and class. A block of counts has an entry for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Words {
    pub plugs: u8,
    pub class: Class,
}

/// Two bits a symbol, the first symbol lowest.
pub type Word = u64;
const OPEN: u64 = 1;
pub const CLOSE: u64 = 2;
pub const END: u64 = 3;

/// What a prefix of a word leaves to its rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prefix {
    depth: u8,
    ends_left: u8,
    nested_left: u8,
}

impl Prefix {
    fn new(outer: u8, inner: u8) -> Self {
        Self { depth: 0, ends_left: outer + inner, nested_left: inner }
    }

    fn symbols_owed(self) -> u8 {
        self.depth + self.ends_left
    }

    fn extensions(self) -> impl Iterator<Item = (u64, Self)> {
        let open = Some((OPEN, Self { depth: self.depth + 1, ..self }));
        let close = self.depth.checked_sub(1).map(|depth| (CLOSE, Self { depth, ..self }));
        let nested_left = self.nested_left.checked_sub(u8::from(self.depth > 0));
        let end = (self.ends_left.checked_sub(1).zip(nested_left))
            .map(|(ends_left, nested_left)| (END, Self { ends_left, nested_left, ..self }));
        [open, close, end].into_iter().flatten()
    }
}

impl Words {
    /// How many there are, found without listing them.
    pub fn len(self) -> u64 {
        static LENS: LazyLock<[OnceLock<Vec<u64>>; Class::COUNT]> = LazyLock::new(Default::default);
        let Class::Open { outer, inner } = self.class else { return u64::from(self.plugs == 0) };
        let lens = LENS[self.class.index()].get_or_init(|| lens_by_plugs(outer, inner));
        lens[usize::from(self.plugs)]
    }

    /// The words in ascending order, which is the order of a block.
    pub fn list(self) -> Vec<Word> {
        fn extend(word: Word, at: u8, prefix: Prefix, plugs: u8, out: &mut Vec<Word>) {
            if prefix.symbols_owed() > plugs - at {
                return;
            }
            if at == plugs {
                return out.push(word);
            }
            for (symbol, longer) in prefix.extensions() {
                extend(word | symbol << (2 * at), at + 1, longer, plugs, out);
            }
        }
        let Class::Open { outer, inner } = self.class else { return vec![0; self.len() as usize] };
        let mut words = Vec::with_capacity(self.len() as usize);
        extend(0, 0, Prefix::new(outer, inner), self.plugs, &mut words);
        words.sort_unstable();
        words
    }
}

fn lens_by_plugs(outer: u8, inner: u8) -> Vec<u64> {
    let mut prefixes: HashMap<Prefix, u64> = [(Prefix::new(outer, inner), 1)].into();
    let mut lens = Vec::new();
    for _ in 0..=MAX_WIDTH {
        lens.push(prefixes.iter().filter(|(p, _)| p.symbols_owed() == 0).map(|(_, n)| n).sum());
        for (prefix, ways) in std::mem::take(&mut prefixes) {
            for (_, longer) in prefix.extensions() {
                *prefixes.entry(longer).or_default() += ways;
            }
        }
    }
    lens
}

/// A change to a word, at a position counted in plugs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// An edge between two untouched cells starts a strand.
    Insert(u8),
    /// An edge between this plug and the next makes their two strands one.
    Join(u8),
    /// An end of the route at an untouched cell starts a strand.
    Start(u8),
    /// An end of the route takes this plug.
    Finish(u8),
}

impl Move {
    /// The word afterwards, or `None` if the move would complete the route.
    pub fn apply(self, word: Word) -> Option<Word> {
        match self {
            Move::Insert(at) => Some(spliced(word, at, 0, OPEN | CLOSE << 2, 2)),
            Move::Start(at) => Some(spliced(word, at, 0, END, 1)),
            Move::Finish(at) => Some(spliced(with(word, mate(word, at)?, END), at, 1, 0, 0)),
            Move::Join(at) => {
                let relinked = match (mate(word, at), mate(word, at + 1)) {
                    (None, None) => return None,
                    (Some(far), _) if far == at + 1 => return None,
                    (Some(far), None) | (None, Some(far)) => with(word, far, END),
                    (Some(a), Some(b)) => with(with(word, a.min(b), OPEN), a.max(b), CLOSE),
                };
                Some(spliced(relinked, at, 2, 0, 0))
            }
        }
    }
}

pub fn symbol(word: Word, at: u8) -> u64 {
    word >> (2 * at) & 3
}

fn with(word: Word, at: u8, symbol: u64) -> Word {
    word & !(3 << (2 * at)) | symbol << (2 * at)
}

/// Replaces `removed` symbols at `at` by the `added` symbols of `new`.
fn spliced(word: Word, at: u8, removed: u8, new: Word, added: u8) -> Word {
    let (head, tail) = (word & ((1 << (2 * at)) - 1), word >> (2 * (at + removed)));
    head | new << (2 * at) | tail << (2 * (at + added))
}

/// The other plug of the strand at `at`, unless that strand runs to an end of the route.
fn mate(word: Word, mut at: u8) -> Option<u8> {
    let own = symbol(word, at);
    if own == END {
        return None;
    }
    let mut unmatched = 1;
    while unmatched > 0 {
        at = if own == OPEN { at + 1 } else { at - 1 };
        match symbol(word, at) {
            END => {}
            found if found == own => unmatched += 1,
            _ => unmatched -= 1,
        }
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(text: &str) -> Word {
        text.chars().rev().fold(0, |word, c| word << 2 | " ()|".find(c).unwrap() as u64)
    }

    #[test]
    fn moves_relink_strands() {
        let moves = [
            (Move::Insert(1), "()", Some("(())")),
            (Move::Join(0), "(())", Some("()")),
            (Move::Join(1), "(())", None),
            (Move::Join(1), "()()", Some("()")),
            (Move::Join(0), "|(())", Some("()|")),
            (Move::Join(1), "(|)|", Some("||")),
            (Move::Join(0), "||()", None),
            (Move::Finish(0), "(|())", Some("|()|")),
            (Move::Start(1), "()", Some("(|)")),
        ];
        for (change, before, after) in moves {
            assert_eq!(change.apply(word(before)), after.map(word), "{change:?} on {before}");
        }
    }

    #[test]
    fn lengths_match_lists() {
        for (outer, inner) in [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)] {
            for plugs in 0..=12 {
                let words = Words { plugs, class: Class::Open { outer, inner } };
                assert_eq!(words.len(), words.list().len() as u64, "{words:?}");
            }
        }
        assert_eq!(Words { plugs: 30, class: Class::NO_ENDS }.len(), 9_694_845, "Catalan(15)");
    }
}
