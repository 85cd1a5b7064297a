//! The boards of Numberlink and the loop puzzles, in the links and files of puzz.link.

use super::link::{FoundLink, LOOPS, LinkSource, NUMBERLINK};
use super::{Legend, lines, link, map};
use crate::base::{Result, bad_input, quoted, refuse_if};
use crate::model::{Board, Mark};
use crate::problem::{Dialect, Genre};

/// `None` if the text is a plain map or a drawing.
pub fn special(text: &str, legend: &Legend) -> Result<Option<Board>> {
    let (lines, genre) = (lines::split(text, &Legend::default())?, legend.dialect.genre());
    let kind = genre
        .map(|own| &LOOPS[own as usize])
        .or((legend.dialect == Dialect::Labels).then_some(&NUMBERLINK));
    let found = kind.map(|kind| link::find(&lines, kind, legend)).transpose()?.flatten();
    let Some(FoundLink { source, sides, name, option, mut notes }) = found else {
        return map::of_generated(text, legend);
    };
    let cells = sides[0] * sides[1];
    let given = |digits: Vec<u32>| {
        digits
            .into_iter()
            .enumerate()
            .filter(|own| own.1 > 0)
            .map(|(cell, own)| (cell, own.to_string()))
            .collect()
    };
    let mut clues: Vec<(usize, String)> = match (source, genre) {
        (LinkSource::File(fields), _) => {
            fields.into_iter().enumerate().filter(|clue| !matches!(&*clue.1, "." | "-")).collect()
        }
        (LinkSource::Url(body), None) => labels(&body, cells)?,
        (LinkSource::Url(body), Some(Genre::Slitherlink)) => digits(&body, cells)?,
        (LinkSource::Url(body), Some(Genre::Masyu)) => given(packed(&body, sides, 3, 3)?),
        (LinkSource::Url(body), Some(Genre::SimpleLoop)) => given(packed(&body, sides, 2, 5)?),
    };
    let mut marks = vec![Mark::Open; cells];
    let range = match genre {
        Some(Genre::SimpleLoop) => {
            clues.drain(..).for_each(|(cell, _)| marks[cell] = Mark::Blocked);
            None
        }
        Some(Genre::Slitherlink) => Some((0..=4, "a square has 0 to 4 sides")),
        Some(Genre::Masyu) => Some((1..=2, "a white pearl is 1, and a black one 2")),
        None => None,
    };
    if let Some((range, rule)) = range
        && let Some((cell, text)) =
            clues.iter().find(|own| !own.1.parse().is_ok_and(|clue: u8| range.contains(&clue)))
    {
        let (row, col) = (cell / sides[1], cell % sides[1]);
        return Err(bad_input!(
            "the clue {} at {row},{col} is out of range: {rule}",
            "correct it",
            quoted(text)
        ));
    }
    let must_fill = name == "arukone" && !matches!(&*option, "e" | "dontpassallcell");
    let note = "this Arukone's paths use every cell, as with `--fill`";
    notes.extend(must_fill.then(|| note.into()));
    Ok(Some(Board { clues, must_fill, notes, ..Board::marked(sides, marks) }))
}

/// A number below `base` for each cell. So many of them make a character, the first its highest digit.
pub fn packed(body: &str, [rows, cols]: [usize; 2], base: u32, each: usize) -> Result<Vec<u32>> {
    let radix = base.pow(each as u32);
    let digit = |(at, digit): (usize, char)| {
        let what = || bad_input!("digit {} of the URL's board is {digit:?}", at + 1);
        let last = char::from_digit(radix - 1, radix).unwrap_or('z');
        digit.to_digit(radix).ok_or_else(|| what().advise(format!("it has only 0-9 and a-{last}")))
    };
    let digits: Vec<u32> = body.chars().enumerate().map(digit).collect::<Result<_>>()?;
    let needed = (rows * cols).div_ceil(each);
    refuse_if!(
        digits.len() != needed,
        "the URL's board has {} digits, but {rows} rows of {cols} need {needed}",
        "copy the whole link again",
        digits.len()
    );
    Ok((0..rows * cols)
        .map(|cell| digits[cell / each] / base.pow((each - 1 - cell % each) as u32) % base)
        .collect())
}

/// From `0`, `5` and `a`, a character is a digit with no, one and two empty squares after it. The letters from
/// `g` pass over 1 to 20, and `.` is a question mark, which says nothing.
fn digits(body: &str, cells: usize) -> Result<Vec<(usize, String)>> {
    let (mut cell, mut clues, mut spare) = (0, Vec::new(), 0);
    for (at, mark) in body.chars().enumerate() {
        spare = 0;
        match mark.to_digit(36).map(|own| own as usize) {
            Some(value @ ..=14) => {
                clues.push((cell, (value % 5).to_string()));
                spare = value / 5;
                cell += 1 + spare;
            }
            Some(gap @ 16..) => cell += gap - 15,
            None if mark == '.' => cell += 1,
            _ => Err(bad_input!(
                "character {} of the URL's board is {mark:?}, which is no digit and no gap",
                "copy the whole link again",
                at + 1
            ))?,
        }
    }
    check_length(cell.clamp(cell - spare, cells.max(cell - spare)), cells).map(|()| clues)
}

/// A number is one hexadecimal digit, or two after `-`, or three after `+`. The letters from `g`
/// pass over 1 to 20 cells.
fn labels(body: &str, cells: usize) -> Result<Vec<(usize, String)>> {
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
    check_length(cell, cells).map(|()| clues)
}

fn check_length(given: usize, cells: usize) -> Result<()> {
    refuse_if!(
        given != cells,
        "the URL's board has {given} cells, but its size needs {cells}",
        "copy the whole link again"
    );
    Ok(())
}
