//! The ways of writing a board, its weights and its solutions. What is ambiguous is refused, never guessed.

mod boards;
mod boxed;
mod clues;
mod csv;
mod drawing;
mod drawn_cut;
mod graph;
mod json;
mod legend;
mod lines;
mod link;
mod literal;
mod map;
mod preamble;
mod printed_array;
mod public;
mod puzzle_links;
mod rows;
mod ruled;
mod several;
mod solutions;
mod stones;
mod terms;
mod text;
mod weights;

pub use boards::{Reading, may_name_clue};
pub use graph::Format;
pub use legend::Legend;
pub use link::looks_like_url;
pub use solutions::solutions;
pub use terms::terms;
pub use text::{Encoding, MAX_FILE_BYTES, tidied};

use crate::base::{Result, over_limit};
use crate::model::MAX_CELLS;

const MAX_DEPTH: usize = 100;

fn tidy_text(bytes: &[u8]) -> Result<String> {
    Encoding::default().decode(bytes).map(|text| tidied(&text))
}

/// Stops a reader at the limit, before it has held the cells of a far larger board.
fn check_cells(cells: usize) -> Result<()> {
    if cells <= MAX_CELLS {
        return Ok(());
    }
    Err(over_limit!("the map is past the limit of {MAX_CELLS} cells", "ask about a smaller one"))
}

fn check_depth(depth: usize, line: impl FnOnce() -> usize) -> Result<()> {
    if depth <= MAX_DEPTH {
        return Ok(());
    }
    let what = over_limit!("the file is nested past the limit of {MAX_DEPTH} levels");
    Err(what.advise("check its brackets").at_line(line()))
}
