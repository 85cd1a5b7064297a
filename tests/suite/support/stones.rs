//! Goishi Hiroi and its rungs, straight from the definitions. It shares no code with the library.

use std::collections::HashMap;

use super::Spot;

const HEADINGS: [Spot; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

#[derive(Clone, Debug)]
pub struct Game {
    /// In reading order.
    pub stones: Vec<Spot>,
    pub reversal: bool,
}

/// `None` unless the two are in one row or column.
fn heading(from: Spot, to: Spot) -> Option<Spot> {
    Some(((to.0 - from.0).signum(), (to.1 - from.1).signum())).filter(|way| HEADINGS.contains(way))
}

impl Game {
    pub fn from_rows(rows: &[impl AsRef<str>], reversal: bool) -> Self {
        let cells = (0..).zip(rows).flat_map(|(row, text)| {
            (0..).zip(text.as_ref().chars()).map(move |(col, mark)| ((row, col), mark))
        });
        Self { stones: cells.filter(|cell| cell.1 != '.').map(|cell| cell.0).collect(), reversal }
    }

    fn left(&self, picks: &[Spot]) -> Vec<Spot> {
        self.stones.iter().copied().filter(|stone| !picks.contains(stone)).collect()
    }

    pub fn legal(&self, picks: &[Spot]) -> Vec<Spot> {
        let left = self.left(picks);
        let [before @ .., at] = picks else { return left };
        let back =
            before.last().and_then(|&before| heading(*at, before)).filter(|_| !self.reversal);
        let first = |way: Spot| {
            let that_way = left.iter().filter(|&&stone| heading(*at, stone) == Some(way));
            that_way.min_by_key(|stone| (stone.0 - at.0).abs() + (stone.1 - at.1).abs()).copied()
        };
        HEADINGS.into_iter().filter(|&way| Some(way) != back).filter_map(first).collect()
    }

    /// The legal picks that a rung, from 0 to 4, keeps.
    pub fn kept(&self, picks: &[Spot], rung: usize) -> Vec<Spot> {
        let mut kept = self.legal(picks);
        kept.retain(|&pick| !self.rejects(&[picks, &[pick]].concat(), rung));
        kept
    }

    fn rejects(&self, picks: &[Spot], rung: usize) -> bool {
        let left = self.left(picks);
        if rung == 0 || left.is_empty() {
            return false;
        }
        self.rejects(picks, rung - 1)
            || match rung {
                1 => self.legal(picks).is_empty() || !are_connected(left),
                2 => {
                    let is_end = |&&stone: &&Spot| {
                        let ways: Vec<Spot> =
                            left.iter().filter_map(|&mate| heading(stone, mate)).collect();
                        let is_one_way = ways.iter().all(|&way| way == ways[0]);
                        if self.reversal { ways.len() == 1 } else { is_one_way }
                    };
                    let (ends, legal): (Vec<_>, _) =
                        (left.iter().filter(is_end).collect(), self.legal(picks));
                    ends.len() > 2 || ends.len() == 2 && !ends.iter().any(|end| legal.contains(end))
                }
                3 => match self.kept(picks, 2)[..] {
                    [] => true,
                    [only] => self.rejects(&[picks, &[only]].concat(), 3),
                    _ => false,
                },
                _ => self.answers_after(picks, 0) == 0,
            }
    }

    /// The answers that begin with some picks, among the games that a rung keeps.
    pub fn answers_after(&self, picks: &[Spot], rung: usize) -> u64 {
        type Memo = HashMap<(Vec<Spot>, Vec<Spot>), u64>;
        fn count(game: &Game, picks: &[Spot], rung: usize, memo: &mut Memo) -> u64 {
            let key = (game.left(picks), picks[picks.len().saturating_sub(2)..].to_vec());
            if key.0.is_empty() || memo.contains_key(&key) {
                return memo.get(&key).copied().unwrap_or(1);
            }
            let next = game.kept(picks, rung).into_iter();
            let answers =
                next.map(|pick| count(game, &[picks, &[pick]].concat(), rung, memo)).sum();
            *memo.entry(key).or_insert(answers)
        }
        count(self, picks, rung, &mut Memo::new())
    }

    pub fn nodes(&self, picks: &[Spot], rung: usize) -> u64 {
        let below = |pick| 1 + self.nodes(&[picks, &[pick]].concat(), rung);
        self.kept(picks, rung).into_iter().map(below).sum()
    }

    pub fn fly_overs(&self, picks: &[Spot]) -> usize {
        let is_between = |[a, b]: [Spot; 2], &stone: &Spot| {
            heading(a, stone) == heading(a, b) && heading(stone, b) == heading(a, b)
        };
        let flies = |&&step: &&[Spot; 2]| self.stones.iter().any(|stone| is_between(step, stone));
        picks.array_windows().filter(flies).count()
    }
}

fn are_connected(mut rest: Vec<Spot>) -> bool {
    let mut reached = Vec::from_iter(rest.pop());
    while let Some(stone) = reached.pop() {
        reached.extend(rest.extract_if(.., |mate| heading(stone, *mate).is_some()));
    }
    rest.is_empty()
}
