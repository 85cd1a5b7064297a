//! The clues of numbered puzzles and of rules, and Numberlink's links.

use super::link::{FoundLink, Genre, LinkSource};
use super::rows::Row;
use super::{Legend, lines, link, map};
use crate::base::{Result, bad_input, refuse_if};
use crate::model::{Board, Mark};
use crate::problem::Dialect;

const NUMBERLINK: Genre =
    Genre { title: "Numberlink", names: &["numlin", "numberlink", "arukone"] };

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
    let clues = cells().map(|(text, ..)| legend.clue(text).filter(is_label));
    Ok(clues.enumerate().filter_map(|(cell, clue)| Some((cell, clue?))).collect())
}

/// `None` if the text is a plain map or a drawing.
pub fn special(text: &str, legend: &Legend) -> Result<Option<Board>> {
    let lines = lines::split(text, &Legend::default())?;
    let found =
        (legend.dialect == Dialect::Labels).then(|| link::find(&lines, &NUMBERLINK, legend));
    let found = found.transpose()?.flatten();
    let Some(FoundLink { source, sides, name, option, mut notes }) = found else {
        return map::of_generated(text, legend);
    };
    let clues = match source {
        LinkSource::Url(body) => of_url(&body, sides[0] * sides[1])?,
        LinkSource::File(fields) => {
            fields.into_iter().enumerate().filter(|clue| clue.1 != ".").collect()
        }
    };
    let must_fill = name == "arukone" && !matches!(&*option, "e" | "dontpassallcell");
    let note = "this Arukone's paths use every cell, as with `--fill`";
    notes.extend(must_fill.then(|| note.into()));
    let open = Board::marked(sides, vec![Mark::Open; sides[0] * sides[1]]);
    Ok(Some(Board { clues, must_fill, notes, ..open }))
}

/// A number is one hexadecimal digit, or two after `-`, or three after `+`. The letters from `g`
/// pass over 1 to 20 cells.
fn of_url(body: &str, cells: usize) -> Result<Vec<(usize, String)>> {
    let (mut rest, mut cell, mut clues) = (body, 0, Vec::new());
    while let Some(mark) = rest.chars().next() {
        let (from, to) = match mark {
            '-' => (1, 3),
            '+' => (1, 4),
            _ => (0, 1),
        };
        let is_plain = |digits: &&str| digits.chars().all(|digit| digit.is_ascii_alphanumeric());
        let digits = rest.get(from..to).filter(is_plain);
        match digits.map(|digits| (u32::from_str_radix(digits, 16), mark.to_digit(36))) {
            Some((Ok(number), _)) => {
                clues.push((cell, number.to_string()));
                cell += 1;
            }
            Some((_, Some(digit))) => cell += digit as usize - 15,
            _ => {
                return Err(bad_input!(
                    "character {} of the URL's board is {mark:?}, which is no number and no gap",
                    "a puzzle with ? for a label is not read",
                    body.len() - rest.len() + 1
                ));
            }
        }
        rest = &rest[to..];
    }
    refuse_if!(
        cell != cells,
        "the URL's board has {cell} cells, but its size needs {cells}",
        "copy the whole link again"
    );
    Ok(clues)
}
