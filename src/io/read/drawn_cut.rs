//! A drawn cut, on a board that is known.

use super::drawing::{Drawing, is_border};
use super::{Legend, lines};
use crate::base::{Result, UnionFind, bad_input};
use crate::model::Grid;
use crate::problem::Form;

const WAY_OUT: &str = "draw the cut as list does, or give a line that list --json prints";

/// Its pieces, however many. Lines along the board's own walls and blocked cells mean nothing.
pub fn read(text: &str, grid: &Grid) -> Result<Form> {
    let lines = lines::split(text, &Legend::default())?;
    let ends = lines.iter().position(is_border).zip(lines.iter().rposition(is_border));
    let (top, bottom) =
        ends.ok_or_else(|| bad_input!("it is neither JSON nor a drawing", "{WAY_OUT}"))?;
    let drawing = Drawing::new(&lines[top..=bottom], Some(grid.cols))?;
    if drawing.rows != grid.rows {
        let (drawn, needed) = (2 * drawing.rows + 1, 2 * grid.rows + 1);
        let size = format!("{}x{}", grid.rows, grid.cols);
        let what = bad_input!("the drawing has {drawn} lines, but a board of {size} has {needed}");
        return Err(what.advise(WAY_OUT).at_line(lines[top].number));
    }
    if let Some(line) = drawing.open_line {
        return Err(bad_input!("this is shorter than the top line", "{WAY_OUT}").at_line(line));
    }
    let (mut severed, mut pieces) = (Vec::new(), UnionFind::new(grid.sites.len()));
    for edge in grid.edges() {
        if drawing.has_line(edge)? {
            severed.push(edge);
        } else {
            pieces.join(edge);
        }
    }
    let part = |cell| grid.is_open(cell).then(|| pieces.first_of(cell) as u32);
    let parts: Vec<_> = (0..grid.sites.len()).map(part).collect();
    if let Some(&[a, b]) = severed.iter().find(|&&[a, b]| parts[a] == parts[b]) {
        let (place, a, b) = (drawing.place(drawing.spot([a, b])), grid.name(a), grid.name(b));
        let what = bad_input!(
            "this line ends inside a piece, as {a} and {b} are still connected round it",
            "draw it on to the edge or round to itself, or rub it out"
        );
        return Err(what.at(place));
    }
    Ok(Form::Parts(parts))
}
