//! The forms that only a board of stones has: a puzz.link URL, a pzprv3 file, and our own JSON.

use super::link::{FoundLink, Genre, LinkSource};
use super::{Legend, lines, link, map};
use crate::base::{Result, bad_input, refuse_if};
use crate::family::Layout;
use crate::model::Board;

const GOISHI: Genre = Genre { title: "Goishi Hiroi", names: &["goishi"] };

/// `None` if the text is a plain map.
pub fn special(text: &str, legend: &Legend) -> Result<Option<Board>> {
    let linked = link::find(&lines::split(text, &Legend::default())?, &GOISHI, legend)?;
    let Some(FoundLink { source, sides: [rows, cols], notes, .. }) = linked else {
        return map::of_generated(text, legend);
    };
    let stones = match source {
        LinkSource::File(fields) => (0..fields.len()).filter(|&at| fields[at] != ".").collect(),
        LinkSource::Url(body) => of_url(&body, [rows, cols])?,
    };
    Ok(Some(Board { notes, ..Layout { rows, cols, stones }.board() }))
}

fn of_url(body: &str, [rows, cols]: [usize; 2]) -> Result<Vec<usize>> {
    let digit = |(at, digit): (usize, char)| {
        let what = || bad_input!("digit {} of the URL's board is {digit:?}", at + 1);
        digit.to_digit(32).ok_or_else(|| what().advise("it has only 0-9 and a-v"))
    };
    let digits: Vec<u32> = body.chars().enumerate().map(digit).collect::<Result<_>>()?;
    let needed = (rows * cols).div_ceil(5);
    refuse_if!(
        digits.len() != needed,
        "the URL's board has {} digits, but {rows} rows of {cols} need {needed}",
        "copy the whole link again",
        digits.len()
    );
    Ok((0..rows * cols).filter(|cell| digits[cell / 5] >> (4 - cell % 5) & 1 == 0).collect())
}
