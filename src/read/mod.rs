//! The ways of writing a board, its weights and its solutions. What is ambiguous is refused, never guessed.

mod clues;
mod drawing;
mod drawn_cut;
mod graph;
mod json;
mod legend;
mod lines;
mod link;
mod map;
pub mod number;
mod preamble;
mod rows;
mod several;
pub mod size;
mod solutions;
mod stones;
mod weights;

pub use graph::Format;
use legend::Dialect;
pub use legend::Legend;
pub use lines::{decode, plain};
pub use link::looks_like_url;
pub use solutions::solutions;
pub use weights::{weights, weights_of_graph};

use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::MAX_CELLS;
use crate::question::Family;

/// The largest file of a board, of weights or of solutions.
pub const MAX_FILE_BYTES: usize = 16_000_000;

fn text_within_limit(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::over_limit(format!(
            "the file is past the limit of {} MB; check that it is the right one",
            MAX_FILE_BYTES / 1_000_000
        )));
    }
    decode(bytes)
}

pub fn map(bytes: &[u8], legend: &Legend) -> Result<Board> {
    map::of_lines(&lines::split(&text_within_limit(bytes)?, legend)?, legend)
}

pub fn stones(bytes: &[u8], legend: &Legend) -> Result<Board> {
    let legend = legend.speaking(Dialect::Stones);
    stones::special(&text_within_limit(bytes)?, &legend)?.map_or_else(|| map(bytes, &legend), Ok)
}

pub fn boards(
    bytes: &[u8],
    family: Family,
    legend: &Legend,
    format: Option<Format>,
) -> Result<Vec<Board>> {
    let text = text_within_limit(bytes)?;
    if let Some(format) = format.filter(|&format| format != Format::Map) {
        if !legend.is_default() {
            return Err(Error::bad_input(format!(
                "--legend means nothing for --format {format}; leave one of them out"
            )));
        }
        return graph::read(&text, format, true);
    }
    let legend = &legend.speaking(match family {
        Family::Goishi => Dialect::Stones,
        Family::Numberlink => Dialect::Labels,
        _ if family.has_clues() => Dialect::Numbers,
        _ => Dialect::Map,
    });
    let special = match legend.dialect {
        Dialect::Map => None,
        Dialect::Stones => stones::special(&text, legend)?,
        _ => clues::special(&text, legend)?,
    };
    if let Some(board) = special {
        return Ok(vec![board]);
    }
    let maps = lines::split(&text, legend).and_then(|lines| several::boards(&lines, legend));
    if format.is_some() || !legend.is_default() || legend.dialect != Dialect::Map {
        return maps;
    }
    match maps {
        // Titles are all that a map can pass over.
        Ok(boards) if boards[0].notes.is_empty() => Ok(boards),
        maps => match (maps, graph::detect(&text)) {
            (Ok(_), Some(format)) => Err(Error::bad_input(format!(
                "line 1: this could be a map below a title, or a graph; add --format map or --format {format}"
            ))),
            (Err(_), Some(format)) => graph::read(&text, format, false),
            (Err(error), None)
                if error.kind() == ErrorKind::BadInput && graph::may_be_edges(&text) =>
            {
                Err(Error::bad_input(format!(
                    "{error}. If each line is an edge of a graph, add --format edges"
                )))
            }
            (maps, None) => maps,
        },
    }
}

/// Stops a reader at the limit, before it has held the cells of a far larger board.
fn check_cells(cells: usize) -> Result<()> {
    if cells <= MAX_CELLS {
        return Ok(());
    }
    Err(Error::over_limit(format!(
        "the map is past the limit of {MAX_CELLS} cells; ask about a smaller one"
    )))
}
