//! One board, from its rows of symbols or from its drawing.

use super::drawing::{Drawing, is_border};
use super::legend::Digits;
use super::lines::Line;
use super::preamble::SizeLine;
use super::rows::Row;
use super::{
    Legend, boxed, check_cells, clues, drawing, json, legend, lines, preamble, rows, ruled,
};
use crate::base::{Error, Place, Result, bad_input, quoted};
use crate::model::{Board, Mark};
use crate::problem::{Dialect, Genre};

pub fn of_lines(lines: &[Line], legend: &Legend) -> Result<Board> {
    let mut notes = Vec::new();
    let (header, body) = preamble::split(lines, legend, &mut notes)?;
    of_rows(body, header, notes, legend)
}

/// A line that `generate --json` prints. `None` if the text is no JSON object.
pub fn of_generated(text: &str, legend: &Legend) -> Result<Option<Board>> {
    if !text.trim_start().starts_with('{') {
        return Ok(None);
    }
    let way_out = "give one line that generate --json prints";
    let object: serde_json::Value =
        serde_json::from_str(text).map_err(|error| bad_input!("{error}", "{way_out}"))?;
    let rows = object.get("board").ok_or_else(|| bad_input!("it has no \"board\"", "{way_out}"))?;
    let texts: Option<Vec<&str>> =
        rows.as_array().and_then(|rows| rows.iter().map(|row| row.as_str()).collect());
    let text =
        texts.filter(|_| legend.has_clues()).map_or(rows.to_string(), |texts| texts.join("\n"));
    let mut board = of_rows(&lines::split(&text, legend)?, None, Vec::new(), legend)?;
    if object["allow_reversal"] == true {
        board.notes.push("this puzzle was made for `--allow-reversal`".into());
    }
    Ok(Some(board))
}

/// From the lines of the board itself.
pub fn of_rows(
    body: &[Line],
    header: Option<SizeLine>,
    mut notes: Vec<String>,
    legend: &Legend,
) -> Result<Board> {
    let is_drawn = body.first().is_some_and(is_border) && !legend.knows('+');
    let (mut walls, mut legend) = (Vec::new(), legend.clone());
    let boxed = legend.is_for_rules().then(|| boxed::rows(body, &legend)).flatten();
    let rows = if let Some(rows) = boxed {
        notes.push("the lines rule boxes of several cells, so they are no walls".into());
        rows?
    } else if let Some(rows) = is_drawn.then(|| ruled::rows(body)).flatten() {
        let cells = || rows.iter().flat_map(|row| &row.cells);
        if cells().count() > 1 && cells().all(|cell| cell.text.is_empty()) {
            let size = format!("{}x{}", rows.len(), rows[0].cells.len());
            let what = bad_input!("each inner line could be a wall, or only rule a table");
            let way_out = format!("for a board without walls give its size, {size}");
            return Err(what.advise(way_out).at(body[0].start()));
        }
        let note = "a line runs round every cell, so this is a table and has no walls";
        notes.extend((cells().count() > 1).then(|| note.into()));
        legend = legend.with_empty_cells();
        rows.into_iter().map(|row| drawing::unfilled(row, &legend)).collect()
    } else if is_drawn {
        let drawing = Drawing::new(body, None)?;
        (walls, legend) = (drawing.walls(&mut notes)?, legend.with_empty_cells());
        drawing.cells(&legend)
    } else if json::begins(body, &legend) {
        json::rows(body, &legend)?
    } else {
        rows::split(lines::without_margins(body, &legend), &legend, &mut notes)?
    };
    let legend = &legend;
    let has_header = header.is_some();
    if let Some(header) = header {
        preamble::check_header(header, &rows)?;
    }
    let Some(first) = rows.first() else {
        let example = match legend.dialect {
            Dialect::Stones => "o..o (o stone, . empty)",
            Dialect::Map => "S..# (. open, # blocked, S start, E end)",
            Dialect::Loop(genre) => symbols_of(genre),
            _ => "1 . . 2 (. open, # blocked)",
        };
        return Err(bad_input!("the map is empty", "write a row a line, such as {example}"));
    };
    check_cells(rows.iter().map(|row| row.cells.len()).sum())?;
    let marks = marks(&rows, legend)?;
    if let Some(row) = rows.iter().find(|row| row.cells.len() != first.cells.len()) {
        let (cells, needed) = (row.cells.len(), first.cells.len());
        let hole = if legend.is_for_stones() { '.' } else { '#' };
        if legend.dialect.genre().is_some() {
            let what = bad_input!(
                "the board is ragged: this row has {cells} cells, but the first has {needed}"
            );
            return Err(what
                .advise("write . in every empty cell")
                .at(row.place(cells.min(needed))));
        }
        let what = bad_input!(
            "this row has {cells} cells, but the first has {needed}",
            "make the rows equally long, with {hole} for a cell that is not there (if spaces are \
             holes, add `--legend` space=blocked)"
        );
        return Err(what.at(row.place(cells.min(needed))));
    }
    if !has_header && !is_drawn && !first.is_json {
        lines::refuse_gaps(lines::without_margins(body, legend))?;
    }
    if legend.dialect == Dialect::Loop(Genre::Slitherlink) && !std::mem::take(&mut walls).is_empty()
    {
        notes.push("only the digits of the drawing are read, and not its lines".into());
    }
    let clues = legend.has_clues().then(|| clues::of_rows(&rows, legend, &mut notes));
    let clues = clues.transpose()?.unwrap_or_default();
    Ok(Board { walls, clues, notes, ..Board::marked([rows.len(), first.cells.len()], marks) })
}

fn marks(rows: &[Row], legend: &Legend) -> Result<Vec<Mark>> {
    let mut marks = Vec::new();
    let mut ends: [Option<Place>; 2] = [None, None];
    for row in rows {
        for (at, cell) in row.cells.iter().enumerate() {
            let Some(mark) = legend.meaning(&cell.text) else {
                return Err(unknown_symbol(row.place(at), &cell.text, rows, legend));
            };
            if matches!(mark, Mark::Start | Mark::End)
                && let Some(first) = ends[usize::from(mark == Mark::End)].replace(row.place(at))
            {
                let role = if mark == Mark::Start { "start" } else { "end" };
                let shown = quoted(&cell.text);
                let what = bad_input!("a second {role} {shown}, after the one at {first}");
                return Err(what.advise("keep one of them").at(row.place(at)));
            }
            marks.push(mark);
        }
    }
    Ok(marks)
}

fn symbols_of(genre: Genre) -> &'static str {
    match genre {
        Genre::Slitherlink => "3..0 (the digits 0 to 4, and . or - for none)",
        Genre::Masyu => "w..b (w or ○ white, b or ● black, . or - empty)",
        Genre::SimpleLoop => "..#. (. or - open, # or x blocked)",
    }
}

fn unknown_symbol(place: Place, symbol: &str, rows: &[Row], legend: &Legend) -> Error {
    let (shown, as_blocked) = (quoted(symbol), quoted(&format!("{symbol}=blocked")));
    let way_out = if let Some(genre) = legend.dialect.genre() {
        let other =
            if genre == Genre::SimpleLoop { as_blocked } else { quoted(&format!("{symbol}=open")) };
        format!(
            "a row of a {} is like {}, in cells that all touch or are all parted; give other symbols a meaning \
             as in `--legend` {other}",
            genre.title(),
            symbols_of(genre)
        )
    } else if legend.is_for_rules() {
        format!(
            "a map has whole numbers (clues), . (open), # X * (blocked), S, E, ! and ?, in cells \
             that all touch or are all parted; give others a meaning as in `--legend` {}",
            quoted(&format!("{symbol}=open"))
        )
    } else if legend.has_clues() {
        format!(
            "a puzzle has clues, . or - or _ or 0 (open) and # (blocked), in cells that all touch \
             or are all parted; give others a meaning as in `--legend` {as_blocked}"
        )
    } else if legend::whole_number(symbol).is_some() && legend.is_default() {
        let symbols = rows.iter().flat_map(|row| &row.cells).map(|cell| &*cell.text);
        format!(
            "digits mean different things on different sites, so say what they mean here: perhaps \
             {}",
            legend::likely_for_digits(symbols, legend)
        )
    } else if legend.is_for_stones() && !symbol.chars().all(|c| legend.knows(c)) {
        format!(
            "a map of stones has o, *, # or ● (stone) and ., - or _ (empty); give others a \
             meaning as in `--legend` {}",
            quoted(&format!("{}=empty", if symbol.trim().is_empty() { "space" } else { symbol }))
        )
    } else if symbol.trim().is_empty() {
        "an empty field is no cell; write . or # there, or add `--legend` space=blocked".into()
    } else if symbol.chars().all(|c| legend.knows(c)) {
        "cells either all touch or are all parted; if the gaps are holes, add `--legend` \
         space=blocked"
            .into()
    } else {
        format!(
            "a map has . (open), # X * (blocked), S (start), E (end), ! (via) and ? (optional); \
             give others a meaning as in `--legend` {as_blocked}"
        )
    };
    let error = bad_input!("unknown symbol {shown}", "{way_out}").at(place);
    match legend::whole_number(symbol) {
        Some(_) if legend.digits == Digits::Unasked => {
            error.advise("If the numbers are clues, add a `--rule` that names clue")
        }
        _ => error,
    }
}
