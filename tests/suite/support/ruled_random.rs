//! Random questions with rules, most of which keep some solutions and not all.

use fastrand::Rng;
use gridcount::Family::{self, *};
use gridcount::Wrap;

use super::rule_random::{Words, Writer};
use super::rule_tree::Expr::{self, *};
use super::ruled::{Held, Ruled};
use super::tiles::{LETTERS, Tiles};
use super::twins::Ask;

/// Those that take rules. Arrays are the freest, and tilings have the most flags.
pub const FAMILIES: [Family; 20] = [
    Arrays,
    Tilings,
    Colourings,
    IndependentSets,
    DominatingSets,
    Subgraphs,
    Arrays,
    Paths,
    Tours,
    Cycles,
    ClosedTours,
    LoopCovers,
    Arrays,
    Tilings,
    Cuts,
    Cuts,
    Regions,
    Trees,
    Forests,
    Matchings,
];
/// Each rule is tried on every solution.
const MOST_SOLUTIONS: usize = 600;

pub fn tiles(rng: &mut Rng) -> Tiles {
    let small = ["1x1", "monominoes", "domino", "1x2", "2x1", "#", "##", "dominoes"];
    let large =
        ["trominoes", "1x3", "2x2", "2x3", "##/#.", "L3", ".#./.##", "###/#..", "tetromino"];
    let each_once = rng.usize(..4) == 0;
    let mut names = Vec::from_iter((0..rng.usize(1..=2)).map(|_| match rng.usize(..10) {
        0 if !each_once => rng.choice(["squares", "rectangles"]).unwrap(),
        1 | 2 => rng.choice(LETTERS).unwrap().0,
        3 => rng.choice(small).unwrap(),
        _ => rng.choice(large).unwrap(),
    }));
    names.extend(rng.choose_multiple(small, rng.clone().usize(..=2)));
    let turns = rng.choice([None, None, Some("any"), Some("rotations"), Some("none")]).unwrap();
    Tiles { names: names.into_iter().map(String::from).collect(), turns, each_once }
}

/// A question of this family that has no rules yet.
pub fn bare(rng: &mut Rng, family: Family, is_symmetric: bool) -> Ruled {
    // These lend boards of the right size, and the same flags or more.
    let lender = match family {
        Arrays | Colourings | IndependentSets | DominatingSets => Regions,
        Tilings => ClosedTours,
        family => family,
    };
    let mut ask = Ask { family, ..Ask::random(rng, lender, is_symmetric) };
    if ask.populations.take().is_some() {
        ask.size = (None, None);
    }
    if family == Tilings && (ask.graph.is_some() || rng.usize(..5) == 0) {
        let wrap = rng.choice([None, None, Some(Wrap::Rows), Some(Wrap::Both)]).unwrap();
        ask = Ask { wrap, ..Ask::new(family, rng.usize(3..=4), rng.usize(3..=5)) };
    }
    if rng.usize(..40) == 0 {
        let blocked = Vec::from_iter(0..ask.rows * ask.cols);
        ask = Ask { blocked, ..Ask::new(family, ask.rows, ask.cols) };
    }
    let mut ruled = Ruled::new(ask);
    if !ruled.has_edges() {
        (ruled.ask.used, ruled.ask.steps) = Default::default();
    }
    if ruled.has_values() {
        (ruled.ask.via, ruled.ask.cells) = Default::default();
        let least = if family == Arrays { rng.choice([0, 0, 0, -1, 1]).unwrap() } else { 0 };
        ruled.values = (least, least + rng.choice([0, 1, 1, 1, 1, 2, 2, 2, 3]).unwrap());
    }
    if family == Tilings {
        (ruled.tiles, ruled.ask.switch) = (tiles(rng), false);
        // What lies across a wall that is not a side is not laid down.
        if ruled.ask.moves.is_some() {
            ruled.ask.walls.clear();
        }
    }
    ruled
}

/// The same with its solutions, of which there are seldom fewer than six.
pub fn unruled(rng: &mut Rng, family: Family, is_symmetric: bool) -> (Ruled, Vec<Held>) {
    let least = if rng.usize(..10) == 0 { 0 } else { 6 };
    loop {
        let ruled = bare(rng, family, is_symmetric);
        if let Some(all) = ruled.unruled(MOST_SOLUTIONS).filter(|all| all.len() >= least) {
            return (ruled, all);
        }
    }
}

impl Ruled {
    pub fn words(&self) -> Words {
        let (mut numbers, mut lists) = (vec!["x"; 4], vec!["neighbours"; 2]);
        if self.has_edges() {
            numbers.extend(["degree"; 3]);
        }
        if !self.clues.is_empty() {
            numbers.extend(["clue"; 2]);
        }
        if self.ask.graph.is_some() {
            return Words { numbers, lists, ..Words::default() };
        }
        let sides = ["up", "down", "left", "right"].repeat(2);
        numbers.extend(if self.has_edges() { sides } else { vec!["x"; 6] });
        numbers.extend(["r", "c"]);
        lists.extend(["row", "column"]);
        Words { numbers, lists, reach: 3, ..Words::default() }
    }

    pub fn give_clues(&mut self, rng: &mut Rng) {
        let count = if rng.usize(..4) == 0 { rng.usize(1..=5) } else { 0 };
        let cells = rng.choose_multiple(self.ask.open(), count);
        self.clues = cells.into_iter().map(|cell| (cell, rng.i64(-1..=3))).collect();
    }

    /// Clues that no rule names are refused.
    pub fn drop_idle_clues(&mut self) {
        if !self.rules.iter().any(|rule| rule.0.names("clue")) {
            self.clues.clear();
        }
    }

    /// A local rule, or a condition on totals that one of `all` nearly meets.
    pub fn random_rule(&self, words: &Words, all: &[Held], rng: &mut Rng) -> Expr {
        if rng.usize(..3) > 0 {
            return Writer::new(words, rng).local();
        }
        let mut bound = || {
            let expr = Writer::new(words, rng).of_totals();
            let value = rng.choice(all).and_then(|held| self.scene().value(&expr, held).ok());
            let value = Number(value.and_then(|own| own.try_into().ok()).unwrap_or(0));
            expr.is(rng.choice(["==", "==", "!=", "<=", ">=", "<", ">"]).unwrap(), value)
        };
        let (first, second) = (bound(), bound());
        match rng.usize(..8) {
            0 => first.with("or", second),
            1 => first.with("and", second),
            _ => first,
        }
    }

    /// Adds rules from `make`, and takes what they forbid out of `all`. It tries a few times for
    /// some that leave a part.
    pub fn add_rules(
        &mut self,
        all: &mut Vec<Held>,
        rng: &mut Rng,
        mut make: impl FnMut(&Self, &[Held], &mut Rng) -> Vec<Expr>,
    ) {
        for tries in (0..if rng.usize(..12) == 0 { 1 } else { 12 }).rev() {
            let (rules, scene) = (make(self, all, rng), self.scene());
            let allows = |held: &Held| rules.iter().all(|rule| scene.allows(rule, held));
            let some = rng.choose_multiple(all.iter(), 16);
            let kept = some.iter().filter(|held| allows(held)).count();
            if tries == 0 || 0 < kept && kept < some.len() {
                all.retain(allows);
                self.rules.extend(rules.iter().map(|rule| (rule.clone(), rule.text(rng))));
                return;
            }
        }
    }
}
