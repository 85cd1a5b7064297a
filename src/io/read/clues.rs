//! The clues of a map: those of puzzles and of rules.

use super::Legend;
use super::rows::Row;
use crate::base::{Result, bad_input, quoted};
use crate::model::Mark;
use crate::problem::{Dialect, Genre};

/// The clues of some rows, each after its cell.
pub fn of_rows(
    rows: &[Row],
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<Vec<(usize, String)>> {
    let cells = || {
        rows.iter().flat_map(|row| {
            row.cells.iter().enumerate().map(move |(at, cell)| (&*cell.text, row, at))
        })
    };
    let unnamed = |is_it: fn(&str) -> bool| {
        cells().find(|(text, ..)| is_it(text) && legend.given(text).is_none())
    };
    let zeros = cells().filter(|(text, ..)| Legend::number(text) == Some(0)).count();
    let zero_is_clue = legend.is_for_rules() || legend.dialect == Dialect::Labels && zeros == 2;
    let has_open_zeros = zeros > 0 && !zero_is_clue;
    let [dot, line] = [unnamed(|text| text == "."), unnamed(|text| text.starts_with('_'))];
    let dash = unnamed(|text| text.starts_with('-') && !text.contains(char::is_numeric));
    let line_is_label = legend.dialect == Dialect::Labels
        && unnamed(|text| text == "^").is_some()
        && cells().filter(|own| own.0 == "_").count() == 2
        && legend.given("_").is_none();
    let [dot, line] = [dot, line.filter(|_| !line_is_label)]
        .map(|own| own.filter(|_| legend.dialect.genre().is_none()));
    let dash = dash.filter(|_| legend.dialect.genre().is_none());
    let is_past_four =
        |text: &str| legend.clue(text).is_some_and(|clue| !matches!(clue.parse(), Ok(0..=4_u8)));
    if let Some((text, row, at)) = cells()
        .find(|own| legend.dialect == Dialect::Loop(Genre::Slitherlink) && is_past_four(own.0))
    {
        let open = quoted(&format!("{text}=open"));
        let way_out = format!("correct it, or if it stands for no clue, add `--legend` {open}");
        let what =
            bad_input!("the clue {} is out of range: a square has 0 to 4 sides", quoted(text));
        return Err(what.advise(way_out).at(row.place(at)));
    }
    let has_other = dot.or(line).or(unnamed(str::is_empty)).is_some() || has_open_zeros;
    if let Some((symbol, row, at)) = dash.filter(|_| has_other).or(dot.filter(|_| line.is_some())) {
        return Err(bad_input!(
            "the map has {symbol} beside another symbol for an open cell, and some sites block a \
             cell with it",
            "add `--legend` '{symbol}=blocked' or `--legend` '{symbol}=open'"
        )
        .at(row.place(at)));
    }
    let is_plain =
        |text: &str| legend.meaning(text) == Some(Mark::Open) && legend.clue(text).is_none();
    if legend.is_for_rules() && zeros > 1 && !cells().any(|(text, ..)| is_plain(text)) {
        let note = "each 0 is a clue; if it stands for a cell without one, add `--legend` 0=open";
        notes.extend(legend.given("0").is_none().then(|| note.into()));
    }
    let is_label = |clue: &String| clue != "0" || zero_is_clue;
    let clues = cells().map(|(text, ..)| {
        legend.clue(text).filter(is_label).or((line_is_label && text == "_").then(|| text.into()))
    });
    Ok(clues.enumerate().filter_map(|(cell, clue)| Some((cell, clue?))).collect())
}
