//! The three puzzles whose answer is one loop, and what their clues ask of it.

use crate::model::{Grid, Rule};

pub const WHITE: u8 = 1;
pub const BLACK: u8 = 2;

/// Up, left, down and right.
pub const HEADINGS: [[isize; 2]; 4] = [[-1, 0], [0, -1], [1, 0], [0, 1]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    /// Its loop runs through the corners of the squares. A digit belongs to the top left one of its square.
    Slitherlink,
    Masyu,
    SimpleLoop,
}

/// One way to satisfy a clue: the edges that it takes, and those that it leaves.
pub type Way = Vec<([usize; 2], bool)>;

impl Genre {
    pub fn title(self) -> &'static str {
        ["Slitherlink", "Masyu", "Simple Loop"][self as usize]
    }

    /// What its clues mean, for the engines that know only rules.
    pub fn rules(self) -> Vec<Rule> {
        let texts: &[&str] = match self {
            Self::Slitherlink => &["right + down + right[1,0] + down[0,1] == clue"],
            Self::Masyu => &[
                "clue != 1 or left and right and sum([left[0,-1], right[0,1]]) < 2 \
                 or up and down and sum([up[-1,0], down[1,0]]) < 2",
                "clue != 2 or (left and sum([left[0,-1]]) or right and sum([right[0,1]])) \
                 and (up and sum([up[-1,0]]) or down and sum([down[1,0]]))",
            ],
            Self::SimpleLoop => &[],
        };
        texts.iter().copied().map(Rule::own).collect()
    }

    /// The ways of a clue that stay on the board.
    pub fn ways(self, grid: &Grid, cell: usize, clue: u8) -> Vec<Way> {
        let arm = |heading: usize, far| arm(grid, cell, heading % 4, far);
        let way = |taken: &[Option<[usize; 2]>], left: &[Option<[usize; 2]>]| {
            let left = left.iter().flatten().map(|&edge| Some((edge, false)));
            taken.iter().map(|edge| Some(((*edge)?, true))).chain(left).collect::<Option<Way>>()
        };
        match (self, clue) {
            (Self::Slitherlink, _) => {
                let way = |taken: u32| {
                    (0..).zip(sides(grid, cell)).map(move |(at, edge)| (edge, taken >> at & 1 == 1))
                };
                let sets = (0..16_u32).filter(|taken| taken.count_ones() == u32::from(clue));
                sets.map(|taken| way(taken).collect()).collect()
            }
            (_, WHITE) => (0..4)
                .filter_map(|at| {
                    way(
                        &[arm(at, 0), arm(at + 2, 0)],
                        &[arm(at + 1, 0), arm(at + 3, 0), arm(at, 1)],
                    )
                })
                .collect(),
            _ => (0..4)
                .filter_map(|at| {
                    way(
                        &[arm(at, 0), arm(at, 1), arm(at + 1, 0), arm(at + 1, 1)],
                        &[arm(at + 2, 0), arm(at + 3, 0)],
                    )
                })
                .collect(),
        }
    }

    /// The clue that a loop would satisfy at a cell, if any.
    pub fn clue_of(self, grid: &Grid, cell: usize, has: &dyn Fn([usize; 2]) -> bool) -> Option<u8> {
        if self == Self::Slitherlink {
            return is_square(grid, cell)
                .then(|| sides(grid, cell).into_iter().filter(|&edge| has(edge)).count() as u8);
        }
        // How far the loop runs straight each way, up to two cells.
        let run = |at| (0..2).take_while(|&far| arm(grid, cell, at, far).is_some_and(has)).count();
        match [0, 1, 2, 3].map(run) {
            _ if self == Self::SimpleLoop => None,
            [a, 0, b, 0] | [0, a, 0, b] => (a.min(b) == 1).then_some(WHITE),
            [a, b, c, d] => (a + c == 2 && b + d == 2).then_some(BLACK),
        }
    }

    /// As a map has it.
    pub fn symbol(self, clue: u8) -> char {
        match (self, clue) {
            (Self::Slitherlink, _) => char::from(b'0' + clue),
            (_, WHITE) => 'w',
            _ => 'b',
        }
    }

    /// As in "the 3" and "the white pearl".
    pub fn noun(self, clue: u8) -> String {
        match self.symbol(clue) {
            'w' => "white pearl".into(),
            'b' => "black pearl".into(),
            digit => digit.into(),
        }
    }
}

/// The cell so far down and to the right, unless that is off the board.
pub fn step(grid: &Grid, cell: usize, [down, right]: [isize; 2]) -> Option<usize> {
    let (row, col) = grid.row_col(cell);
    let (row, col) = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
    (row < grid.rows && col < grid.cols).then_some(row * grid.cols + col)
}

/// An edge along one of the `HEADINGS`, after `far` others.
pub fn arm(grid: &Grid, cell: usize, heading: usize, far: isize) -> Option<[usize; 2]> {
    let at = |far: isize| step(grid, cell, HEADINGS[heading].map(|by| by * far));
    Some(crate::model::ascending([at(far)?, at(far + 1)?]))
}

/// Whether a cell is the top left corner of a square.
pub fn is_square(grid: &Grid, corner: usize) -> bool {
    step(grid, corner, [1, 1]).is_some()
}

/// The rows and columns of a puzzle's map. A Slitherlink's are those of its squares.
pub fn map_sides(grid: &Grid, genre: Option<Genre>) -> [usize; 2] {
    [grid.rows, grid.cols].map(|side| side - usize::from(genre == Some(Genre::Slitherlink)))
}

/// Those of the square that has this top left corner.
pub fn sides(grid: &Grid, corner: usize) -> [[usize; 2]; 4] {
    let below = corner + grid.cols;
    [[corner, corner + 1], [corner, below], [corner + 1, below + 1], [below, below + 1]]
}

/// Every pair of cells side by side, with the squares on its two sides. A square goes by its top left corner,
/// and all that lies outside by the last cell, which is that of none.
pub fn borders(grid: &Grid) -> impl Iterator<Item = ([usize; 2], [usize; 2])> {
    let square = |corner: Option<usize>| {
        corner.filter(|&own| is_square(grid, own)).unwrap_or(grid.sites.len() - 1)
    };
    let border = move |(cell, [along, across]): (usize, [[isize; 2]; 2])| {
        Some(([cell, step(grid, cell, along)?], [step(grid, cell, across), Some(cell)].map(square)))
    };
    let both = |cell| [(cell, [[0, 1], [-1, 0]]), (cell, [[1, 0], [0, -1]])];
    (0..grid.sites.len()).flat_map(both).filter_map(border)
}
