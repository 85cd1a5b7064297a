//! A map whose lines part boxes of several cells, as a Sudoku is typed.

use super::csv::Field;
use super::drawing::plain;
use super::lines::Line;
use super::rows::Row;
use super::{Legend, check_cells};
use crate::base::{Result, bad_input};

/// `None` if it has no such boxes, as a table and a drawing of walls have not.
pub fn rows(lines: &[Line], legend: &Legend) -> Option<Result<Vec<Row<'static>>>> {
    let marks = |line: &Line| line.text.trim().chars().map(plain).collect::<String>();
    let is_ruled = |marks: &str| marks.chars().all(|mark| "+-=|".contains(mark));
    // Where dashes are open cells, only a corner tells a rule from an empty row.
    let has_dashes = lines.iter().map(marks).any(|own| !is_ruled(&own) && own.contains('-'));
    let (mut rows, mut widths, mut is_parted, mut are_cells) = (vec![], vec![], false, true);
    for line in lines {
        let marks = marks(line);
        let inner = marks.trim_matches(['+', '|']);
        if is_ruled(&marks) && (!has_dashes || marks.contains('+') || !marks.contains('|')) {
            widths.extend(inner.contains('+').then(|| inner.split('+').count()));
            continue;
        }
        (marks.contains('|') && !marks.contains('+')).then_some(())?;
        widths.push(inner.split('|').count());
        for own in inner.split('|').map(str::trim) {
            is_parted |= own.contains(' ');
            are_cells &= legend.meaning(own).is_some() || own.chars().all(|mark| mark == '#');
        }
        rows.push(line);
    }
    let are_boxes = !are_cells && !legend.knows('|') && widths.iter().all(|&own| own == widths[0]);
    are_boxes.then(|| cells(&rows, is_parted))
}

fn cells(lines: &[&Line], is_parted: bool) -> Result<Vec<Row<'static>>> {
    let (mut rows, mut first) = (Vec::new(), None);
    for line in lines {
        // Each bar is known by the cells before it.
        let (mut cells, mut bars, mut goes_on) = (Vec::<Field>::new(), Vec::new(), false);
        for (mark, column) in line.text.chars().zip(1..) {
            let is_gap = mark.is_whitespace() || plain(mark) == '|';
            match cells.last_mut() {
                _ if is_gap => bars.extend((plain(mark) == '|').then_some(cells.len())),
                Some(cell) if goes_on => cell.text.to_mut().push(mark),
                _ => cells.push(Field::new(mark.to_string(), column)),
            }
            goes_on = is_parted && !is_gap;
            check_cells(cells.len() * lines.len())?;
        }
        if *first.get_or_insert_with(|| bars.clone()) != bars {
            let what = bad_input!("the boxes of this row do not hold as many cells as the first's");
            return Err(what.advise("write . in each cell that has no clue").at(line.start()));
        }
        rows.push(Row { number: line.number, is_json: false, cells });
    }
    Ok(rows)
}
