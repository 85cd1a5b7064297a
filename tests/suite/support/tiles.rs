//! Tiles from their names, and every tiling by plain search.

use std::collections::BTreeSet;

use super::Spot;
use super::listing::turn;
use super::rule_meaning::shifted;
use super::twins::{Ask, edge};

type Shape = BTreeSet<Spot>;
/// The cells that one tile covers.
pub type Placed = BTreeSet<usize>;

const SIZES: [&str; 6] = ["monomino", "domino", "tromino", "tetromino", "pentomino", "hexomino"];
pub const LETTERS: [(&str, &str); 21] = [
    ("I3", "#/#/#"),
    ("L3", "#./##"),
    ("I4", "#/#/#/#"),
    ("J4", ".#/.#/##"),
    ("L4", "#./#./##"),
    ("O4", "##/##"),
    ("S4", ".##/##."),
    ("T4", "###/.#."),
    ("Z4", "##./.##"),
    ("F5", ".##/##./.#."),
    ("I5", "#/#/#/#/#"),
    ("L5", "#./#./#./##"),
    ("N5", ".#/.#/##/#."),
    ("P5", "##/##/#."),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", ".#/##/.#/.#"),
    ("Z5", "##./.#./.##"),
];

#[derive(Clone, Default)]
pub struct Tiles {
    pub names: Vec<String>,
    pub turns: Option<&'static str>,
    pub each_once: bool,
}

fn in_corner(cells: impl IntoIterator<Item = Spot>) -> Shape {
    let cells = Vec::from_iter(cells);
    let top = cells.iter().map(|cell| cell.0).min().unwrap();
    let left = cells.iter().map(|cell| cell.1).min().unwrap();
    cells.iter().map(|(row, col)| (row - top, col - left)).collect()
}

fn rectangle((rows, cols): Spot) -> Shape {
    (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).collect()
}

fn polyominoes(size: usize) -> BTreeSet<Shape> {
    if size == 1 {
        return [rectangle((1, 1))].into();
    }
    let mut all = BTreeSet::new();
    for shape in polyominoes(size - 1) {
        let beside =
            shape.iter().flat_map(|&(r, c)| [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]);
        let free = beside.filter(|cell| !shape.contains(cell));
        all.extend(free.map(|cell| in_corner(shape.iter().copied().chain([cell]))));
    }
    all
}

fn shapes(name: &str, longest: i64) -> BTreeSet<Shape> {
    if let Some(size) = SIZES.iter().position(|own| name.starts_with(own)) {
        return polyominoes(size + 1);
    }
    if name == "squares" || name == "rectangles" {
        let sides = rectangle((longest, longest)).into_iter().map(|(r, c)| (r + 1, c + 1));
        return sides.filter(|(r, c)| r == c || name == "rectangles").map(rectangle).collect();
    }
    if let Some((rows, cols)) = name.split_once('x') {
        return [rectangle((rows.parse().unwrap(), cols.parse().unwrap()))].into();
    }
    let picture = LETTERS.iter().find(|own| own.0 == name).map_or(name, |own| own.1);
    let rows = picture.split('/').zip(0..);
    let cells = rows.flat_map(|(line, r)| line.match_indices('#').map(move |(c, _)| (r, c as i64)));
    [in_corner(cells)].into()
}

fn place(ask: &Ask, shape: &Shape, anchor: usize) -> Option<Placed> {
    let first = shape.first()?;
    let cell = |&(row, col): &Spot| shifted(ask, anchor, (row - first.0, col - first.1));
    let cells: Placed = shape.iter().map(cell).collect::<Option<_>>()?;
    let mut joints = shape.iter().flat_map(|&a| [(a, (a.0 + 1, a.1)), (a, (a.0, a.1 + 1))]);
    let is_walled = joints.any(|(a, b)| {
        shape.contains(&b) && ask.walls.contains(&edge(cell(&a).unwrap(), cell(&b).unwrap()))
    });
    // Round a wrap, a tile could lie on itself.
    (cells.len() == shape.len() && !is_walled).then_some(cells)
}

impl Tiles {
    /// For each kind of tile, where it can lie. Shapes that turn into each other are one kind.
    pub fn placements(&self, ask: &Ask) -> Vec<BTreeSet<Placed>> {
        let turns: &[usize] = match self.turns {
            Some("none") => &[0],
            Some("rotations") => &[0, 3, 5, 6],
            _ => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        let ways = |shape: Shape| -> BTreeSet<Shape> {
            let turned = |&which| in_corner(shape.iter().map(|&cell| turn(which, (1, 1), cell)));
            turns.iter().map(turned).collect()
        };
        let all = self.names.iter().flat_map(|name| shapes(name, ask.rows.max(ask.cols) as i64));
        let places = |kind: BTreeSet<Shape>| {
            let at = |anchor| kind.iter().filter_map(move |shape| place(ask, shape, anchor));
            ask.open().into_iter().flat_map(at).collect()
        };
        BTreeSet::from_iter(all.map(ways)).into_iter().map(places).collect()
    }

    /// Unless there are more than `most`.
    pub fn tilings(&self, ask: &Ask, most: usize) -> Option<BTreeSet<BTreeSet<Placed>>> {
        let (kinds, mut all) = (self.placements(ask), BTreeSet::new());
        let mut stack = vec![(Placed::from_iter(ask.open()), Vec::<(usize, &Placed)>::new())];
        while let Some((free, laid)) = stack.pop() {
            let Some(first) = free.first() else {
                if !self.each_once || laid.len() == kinds.len() {
                    all.insert(laid.iter().map(|own| own.1.clone()).collect());
                }
                if all.len() > most {
                    return None;
                }
                continue;
            };
            if ask.optional.contains(first) {
                stack.push((&free - &[*first].into(), laid.clone()));
            }
            for (kind, places) in kinds.iter().enumerate() {
                if self.each_once && laid.iter().any(|own| own.0 == kind) {
                    continue;
                }
                for tile in places.iter().filter(|own| own.contains(first) && own.is_subset(&free))
                {
                    stack.push((&free - tile, [&laid[..], &[(kind, tile)]].concat()));
                }
            }
        }
        Some(all)
    }
}
