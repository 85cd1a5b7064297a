//! What the page shows beside a value as it is typed: the place of a fault, and a tile's shapes.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::base::{Result, plain};
use crate::model::DEPTH;
use crate::model::tile::{Shapes, rectangle, sides};
use crate::{Tile, Turns};

/// Where a caret's character lies in what was typed, in JavaScript's units. `None` if the caret is
/// in another text.
pub fn locate(typed: &str, text: &str, at: usize) -> Option<usize> {
    let whole: String = typed.chars().filter_map(plain).collect();
    if whole.trim() != text {
        return None;
    }
    let at = at + whole.chars().take_while(|c| c.is_whitespace()).count();
    let mut seen = typed.char_indices().filter(|&(_, c)| plain(c).is_some());
    let byte = seen.nth(at).map_or(typed.len(), |(byte, _)| byte);
    Some(typed[..byte].encode_utf16().count())
}

/// The shapes of a tile that cannot be turned into each other, or the first few if they never end.
pub fn shapes(tile: &str, turns: Option<&str>) -> Result<Value> {
    let turns: Turns = turns.map(str::parse).transpose()?.unwrap_or_default();
    let (mut outlines, is_endless) = match tile.parse::<Tile>()?.shapes {
        Shapes::Listed(outlines) => (outlines, false),
        Shapes::Squares => ([1, 2, 3].map(|side| rectangle(side, side)).into(), true),
        Shapes::Rectangles => ([1, 2, 3].map(|rows| rectangle(rows, 2)).into(), true),
    };
    let is_box = outlines.iter().any(|own| sides(own)[DEPTH] > 1);
    let has = [true, true, is_box, false];
    let mut met = BTreeSet::new();
    outlines.retain(|outline| met.insert(turns.of(outline, has).pop_first()));
    Ok(json!({ "outlines": outlines, "isEndless": is_endless }))
}
