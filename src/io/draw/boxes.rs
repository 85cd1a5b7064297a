//! Cells in characters, with lines along some of their sides.

use super::{walls, wraps};
use crate::model::{Grid, Need};

/// The side of a cell, from one corner to the next on its right or below it.
pub struct Side {
    /// The row and column of its first corner.
    pub corner: [usize; 2],
    pub is_level: bool,
    /// Those before it and after it. On the border, they are the last of a line and the first.
    pub cells: [usize; 2],
    pub is_border: bool,
}

impl Side {
    pub fn all(grid: &Grid) -> impl Iterator<Item = Self> {
        let (rows, cols) = (grid.rows, grid.cols);
        let side = move |at: usize| {
            let (row, col, is_level) = (at / 2 / (cols + 1), at / 2 % (cols + 1), at % 2 == 1);
            let cell = |row: usize, col: usize| row % rows * cols + col % cols;
            let (before, is_border, exists) = match is_level {
                true => (cell(row + rows - 1, col), row % rows == 0, col < cols),
                false => (cell(row, col + cols - 1), col % cols == 0, row < rows),
            };
            let cells = [before, cell(row, col)];
            exists.then_some(Self { corner: [row, col], is_level, cells, is_border })
        };
        (0..2 * (rows + 1) * (cols + 1)).filter_map(side)
    }

    /// Whether the board ends here, and does not wrap.
    pub fn is_end(&self, grid: &Grid) -> bool {
        self.is_border && !wraps(grid)[usize::from(!self.is_level)]
    }

    pub fn is_wall(&self, grid: &Grid) -> bool {
        let [a, b] = self.cells;
        let had_edge = !self.is_end(grid) && grid.had_edge(a, b);
        had_edge && grid.is_open(a) && grid.is_open(b) && grid.edge(a, b) == Need::Never
    }
}

/// `line` gives what a side is drawn with if it is level, and if it is upright.
pub fn boxes(
    grid: &Grid,
    text: &dyn Fn(usize) -> String,
    line: &dyn Fn(&Side) -> [char; 2],
) -> Vec<Vec<char>> {
    let texts: Vec<_> =
        (0..grid.sites.len()).map(|at| grid.is_open(at).then(|| text(at))).collect();
    let width = texts.iter().flatten().map(|text| text.chars().count()).fold(2, usize::max);
    let mut canvas = vec![vec!['+'; (width + 1) * grid.cols + 1]; 2 * grid.rows + 1];
    for side in Side::all(grid) {
        let (y, x) = (2 * side.corner[0], (width + 1) * side.corner[1]);
        match side.is_level {
            true => canvas[y][x + 1..][..width].fill(line(&side)[0]),
            false => canvas[y + 1][x] = line(&side)[1],
        }
    }
    for (cell, text) in texts.into_iter().enumerate() {
        let ((row, col), text) = (grid.row_col(cell), text.unwrap_or_else(|| "#".repeat(width)));
        let inside = canvas[2 * row + 1][(width + 1) * col + 1..].iter_mut();
        inside.zip(format!("{text:>width$}").chars()).for_each(|(mark, own)| *mark = own);
    }
    canvas
}

/// As a board with walls is written. `None` if it has none.
pub fn walled(grid: &Grid, text: &dyn Fn(usize) -> String) -> Option<Vec<Vec<char>>> {
    let line =
        |side: &Side| if side.is_border || side.is_wall(grid) { ['-', '|'] } else { [' '; 2] };
    walls(grid).next().map(|_| boxes(grid, text, &line))
}

pub fn cut(grid: &Grid, parts: &[Option<u32>], text: &dyn Fn(usize) -> String) -> Vec<Vec<char>> {
    boxes(grid, text, &|side| match side.cells {
        [a, b] if side.is_border || parts[a] != parts[b] => ['-', '|'],
        _ if side.is_wall(grid) => ['.', ':'],
        _ => [' '; 2],
    })
}
