//! Each cell as JSON, ready to copy.

use std::fmt::Write;

use crate::grid::Grid;

/// Room for `[row,col],` on a board within the limit of cells. A copy of fixed size needs no call.
const SLOT: usize = 16;

#[derive(Clone, Debug)]
pub struct Names {
    slots: String,
    /// By cell: the spare bytes of its slot.
    padding: Vec<u8>,
}

impl Names {
    pub fn new(grid: &Grid) -> Self {
        let mut names = Self { slots: String::new(), padding: Vec::new() };
        for (row, col) in (0..grid.sites.len()).map(|cell| grid.row_col(cell)) {
            let end = names.slots.len() + SLOT;
            write!(names.slots, "[{row},{col}],").expect("a string takes any text");
            names.padding.push((end - names.slots.len()) as u8);
            names.slots.extend(std::iter::repeat_n(' ', end - names.slots.len()));
        }
        names
    }

    /// There is at least one cell.
    pub fn write_array(&self, json: &mut String, cells: &[usize]) {
        json.push('[');
        for &cell in cells {
            json.push_str(&self.slots[cell * SLOT..][..SLOT]);
            json.truncate(json.len() - usize::from(self.padding[cell]));
        }
        json.pop();
        json.push(']');
    }
}
