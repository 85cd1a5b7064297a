//! The shapes that a tiling is made of.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::{AXES, DEPTH, LAYERS, Motion};
use crate::base::{Error, Result, bad_input, named, over_limit, plain, quoted, refuse_if};

/// Of one tile.
const MAX_CELLS: usize = 10_000;

const POLYOMINOES: [&str; 6] =
    ["monomino", "domino", "tromino", "tetromino", "pentomino", "hexomino"];

/// Each stands as its letter does.
const LETTERS: [(&str, &str); 25] = [
    ("O1", "#"),
    ("I1", "#"),
    ("I2", "#/#"),
    ("I3", "#/#/#"),
    ("L3", "#./##"),
    ("V3", "#./##"),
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

/// Cells by their coordinates, ascending. Along each axis the least is 0.
pub type Outline = Vec<[i32; AXES]>;

/// One shape for a tiling, or a family of shapes.
///
/// It parses from a rectangle `2x3`, a box `2x2x3`, a picture `##/#.`, a letter and a size such as `L4`, a name such
/// as `pentominoes`, `squares` or `rectangles`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    text: String,
    pub(crate) shapes: Shapes,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shapes {
    Listed(Vec<Outline>),
    Squares,
    Rectangles,
}

/// How a tile may be placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turns {
    /// Rotated, and turned over.
    #[default]
    Any,
    /// Rotated.
    Rotations,
    /// Only as it is given.
    None,
}

named!(Turns, "a way to turn", { Any => "any", Rotations => "rotations", None => "none" });

impl Turns {
    /// The ways in which a shape can lie on a board with these axes.
    pub(crate) fn of(self, outline: &Outline, has: [bool; AXES]) -> BTreeSet<Outline> {
        let is_allowed = |motion: &Motion| match self {
            Self::Any => true,
            Self::Rotations => !motion.is_reflection(),
            Self::None => *motion == Motion::IDENTITY,
        };
        let turned = |motion: Motion, mut cell: [i32; AXES]| {
            // A board with layers is a box too.
            cell.swap(DEPTH, if has[DEPTH] { DEPTH } else { LAYERS });
            motion.apply(cell.map(i64::from)).map(|at| at as i32)
        };
        let motions = Motion::of_squares(has).into_iter().filter(is_allowed);
        motions
            .map(|own| in_the_corner(outline.iter().map(|&cell| turned(own, cell)).collect()))
            .collect()
    }
}

fn in_the_corner(cells: BTreeSet<[i32; AXES]>) -> Outline {
    let least = |axis: usize| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0);
    let least: [i32; AXES] = std::array::from_fn(least);
    cells.iter().map(|cell| std::array::from_fn(|axis| cell[axis] - least[axis])).collect()
}

/// Its cells along each axis.
pub fn sides(outline: &Outline) -> [usize; AXES] {
    std::array::from_fn(|axis| {
        outline.iter().map(|cell| cell[axis] as usize + 1).fold(0, usize::max)
    })
}

pub fn rectangle(rows: usize, cols: usize) -> Outline {
    (0..rows * cols).map(|cell| [(cell / cols) as i32, (cell % cols) as i32, 0, 0]).collect()
}

/// Every way in which so many cells can lie side by side.
fn polyominoes(cells: usize) -> Vec<Outline> {
    let mut shapes = BTreeSet::from([rectangle(1, 1)]);
    for _ in 1..cells {
        for shape in std::mem::take(&mut shapes) {
            let beside = |&[row, col, ..]: &[i32; AXES]| {
                [[-1, 0], [1, 0], [0, -1], [0, 1]]
                    .map(|[down, right]| [row + down, col + right, 0, 0])
            };
            let free = shape.iter().flat_map(beside).filter(|cell| !shape.contains(cell));
            shapes.extend(
                free.map(|cell| in_the_corner(shape.iter().copied().chain([cell]).collect())),
            );
        }
    }
    shapes.into_iter().collect()
}

fn too_large() -> Error {
    over_limit!("the tile is past the limit of {MAX_CELLS} cells", "ask about a smaller one")
}

fn picture(text: &str) -> Result<Outline> {
    let rows: Vec<&str> = text.split('/').collect();
    refuse_if!(
        rows.iter().any(|row| row.len() != rows[0].len()),
        "the rows of the tile {} are not equally long",
        "fill them up with dots, as in '##/#.'",
        quoted(text)
    );
    let mut cells = BTreeSet::new();
    for (row, symbols) in (0..).zip(rows) {
        cells.extend(
            (0..).zip(symbols.bytes()).filter(|own| own.1 == b'#').map(|own| [row, own.0, 0, 0]),
        );
    }
    refuse_if!(cells.is_empty(), "the tile {} has no cell", "write # for each", quoted(text));
    Ok(in_the_corner(cells))
}

fn shapes(text: &str) -> Result<Shapes> {
    let lower = text.to_lowercase().replace("triomino", "tromino");
    let is_named =
        |name: &str| lower.strip_prefix(name).is_some_and(|end| ["", "s", "es"].contains(&end));
    let sides: Option<Vec<u64>> =
        lower.split(['x', '×']).map(|side| side.trim().parse().ok()).collect();
    let sides = match sides.as_deref() {
        Some(&[rows, cols]) => Some([1, rows, cols]),
        Some(&[depth, rows, cols]) => Some([depth, rows, cols]),
        _ => None,
    };
    let outlines = if is_named("square") {
        return Ok(Shapes::Squares);
    } else if is_named("rectangle") {
        return Ok(Shapes::Rectangles);
    } else if let Some(at) = POLYOMINOES.iter().position(|name| is_named(name)) {
        polyominoes(at + 1)
    } else if let Some((_, drawn)) = LETTERS.iter().find(|own| own.0.eq_ignore_ascii_case(text)) {
        vec![picture(drawn)?]
    } else if let Some(sides @ [depth, rows, cols]) = sides {
        refuse_if!(sides.contains(&0), "the tile {text} has no cell", "each side is 1 or more");
        let cells = sides.into_iter().fold(1, u64::saturating_mul);
        (cells <= MAX_CELLS as u64).then_some(()).ok_or_else(too_large)?;
        let pillar =
            |[row, col, ..]: [i32; AXES]| (0..depth as i32).map(move |at| [row, col, at, 0]);
        vec![rectangle(rows as usize, cols as usize).into_iter().flat_map(pillar).collect()]
    } else if text.contains('#') && text.chars().all(|c| "#./ ".contains(c)) {
        (text.len() <= 2 * MAX_CELLS).then_some(()).ok_or_else(too_large)?;
        refuse_if!(
            text.contains(' '),
            "a space in the tile {} could be a gap, or nothing",
            "write . for a gap, and no spaces",
            quoted(text)
        );
        vec![picture(text)?]
    } else {
        let letters = LETTERS.iter().skip(2).map(|own| own.0).collect::<Vec<_>>().join(" ");
        return Err(bad_input!(
            "{} is not a tile",
            "write a rectangle such as 2x3, a box such as 2x2x3, a picture such as '##/#.', monominoes, dominoes, \
             trominoes, tetrominoes, pentominoes, hexominoes, squares, rectangles, or one of \
             {letters}. Give each its own `--tile`",
            quoted(text)
        ));
    };
    Ok(Shapes::Listed(outlines))
}

impl FromStr for Tile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text: String = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
        let text = text.trim_matches('\n').replace('\n', "/");
        // A space at the end of a picture could be a gap.
        let text = if text.contains('#') { text } else { text.trim().into() };
        Ok(Self { shapes: shapes(&text)?, text })
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
