//! A table with a line round every cell, as word processors and terminals rule it.

use super::csv::Field;
use super::drawing::plain;
use super::lines::Line;
use super::rows::Row;

/// The corners of a line that is ruled all the way.
fn corners(line: &Line) -> Option<usize> {
    let marks = || line.text.trim().chars().map(plain);
    let is_rule = marks().all(|mark| "+-".contains(mark)) && marks().any(|mark| mark == '-');
    is_rule.then(|| marks().filter(|&mark| mark == '+').count())
}

/// `None` unless no line is missing between two cells of a row, and none has a gap.
pub fn rows<'a>(lines: &[Line<'a>]) -> Option<Vec<Row<'a>>> {
    let cols = corners(lines.first()?)?.checked_sub(1).filter(|&cols| cols > 0)?;
    corners(lines.last()?)?;
    let row = |line: &Line<'a>| {
        let mut column = 1;
        let fields = line.text.trim_end().split(|mark| plain(mark) == '|').map(|raw| {
            let start = column + raw.chars().take_while(|mark| mark.is_whitespace()).count();
            column += raw.chars().count() + 1;
            Field::new(raw.trim(), start)
        });
        let mut cells: Vec<_> = fields.take(cols + 3).collect();
        let has_borders = cells.len() == cols + 2
            && cells.remove(0).text.is_empty()
            && cells.pop()?.text.is_empty();
        has_borders.then_some(Row { number: line.number, is_json: false, cells })
    };
    lines.iter().filter(|line| corners(line) != Some(cols + 1)).map(row).collect()
}
