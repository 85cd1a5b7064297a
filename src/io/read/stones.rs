//! The forms that only a board of stones has: a puzz.link URL, a pzprv3 file, and our own JSON.

use super::link::{FoundLink, GOISHI, LinkSource};
use super::puzzle_links::packed;
use super::{Legend, lines, link, map};
use crate::base::Result;
use crate::family::Layout;
use crate::model::Board;

/// `None` if the text is a plain map.
pub fn special(text: &str, legend: &Legend) -> Result<Option<Board>> {
    let linked = link::find(&lines::split(text, &Legend::default())?, &GOISHI, legend)?;
    let Some(FoundLink { source, sides: [rows, cols], notes, .. }) = linked else {
        return map::of_generated(text, legend);
    };
    let stones = match source {
        LinkSource::File(fields) => (0..fields.len()).filter(|&at| fields[at] != ".").collect(),
        LinkSource::Url(body) => {
            let is_empty = packed(&body, [rows, cols], 2, 5)?;
            (0..rows * cols).filter(|&cell| is_empty[cell] == 0).collect()
        }
    };
    Ok(Some(Board { notes, ..Layout { rows, cols, stones }.board() }))
}
