//! The forms that only a board of stones has: a puzz.link URL, a pzprv3 file, and our own JSON.

use super::lines::{self, Line};
use super::{Legend, check_cells, map, text_within_limit};
use crate::board::Board;
use crate::error::{Error, Result, quoted};
use crate::goishi::Layout;

/// Whether an argument is meant as a link, and not as the name of a file.
pub fn looks_like_url(text: &str) -> bool {
    let text = text.trim().trim_start_matches(['<', '"', '\'']).to_ascii_lowercase();
    ["http://", "https://", "puzz.link/", "pzv.jp/"].iter().any(|start| text.starts_with(start))
}

pub fn stones(bytes: &[u8], legend: &Legend) -> Result<Board> {
    let (text, legend) = (text_within_limit(bytes)?, legend.for_stones());
    let lines = lines::split(&text, &Legend::default())?;
    let is_pzprv3 = |line: &Line| line.text.trim().starts_with("pzprv3");
    let layout = if let Some(at) = lines.iter().position(is_pzprv3) {
        if let Some(second) = lines[at + 1..].iter().find(|line| is_pzprv3(line)) {
            return Err(Error::bad_input(format!(
                "line {}: a second pzprv3 board; keep one board to a file",
                second.number
            )));
        }
        pzprv3(&lines[at..])?
    } else if let [first, more @ ..] =
        &lines.iter().filter(|line| looks_like_url(line.text)).collect::<Vec<_>>()[..]
        && !is_map_with_a_source(&lines, &legend)
    {
        if let [second, ..] = more {
            return Err(Error::bad_input(format!(
                "line {}: a second URL; keep one board to a file",
                second.number
            )));
        }
        url(first.text)?
    } else if text.trim_start().starts_with('{') {
        let way_out = "give one line that generate --json prints";
        let object: serde_json::Value = serde_json::from_str(&text)
            .map_err(|error| Error::bad_input(format!("{error}; {way_out}")))?;
        let rows = object
            .get("board")
            .ok_or_else(|| Error::bad_input(format!("it has no \"board\"; {way_out}")))?;
        let mut board = map(rows.to_string().as_bytes(), &legend)?;
        if object["allow_reversal"] == true {
            board.notes.push("this puzzle was made for --allow-reversal".into());
        }
        return Ok(board);
    } else {
        return map(bytes, &legend);
    };
    if !legend.is_default() {
        return Err(Error::bad_input(
            "--legend means nothing for a URL or a pzprv3 file; leave it out",
        ));
    }
    Ok(layout.board())
}

/// A URL above rows of stones is their title.
fn is_map_with_a_source(lines: &[Line], legend: &Legend) -> bool {
    let is_row = |line: &Line| line.text.chars().all(|c| c.is_whitespace() || legend.knows(c));
    lines.iter().any(is_row)
}

fn sides(rows: &str, cols: &str) -> Result<(usize, usize)> {
    let side = |text: &str| {
        text.trim().parse::<usize>().ok().filter(|&side| side > 0).ok_or_else(|| {
            Error::bad_input(format!(
                "{} is not a side of a board; write a number from 1",
                quoted(text.trim())
            ))
        })
    };
    let (rows, cols) = (side(rows)?, side(cols)?);
    check_cells(rows.saturating_mul(cols))?;
    Ok((rows, cols))
}

fn check_kind(kind: &str) -> Result<()> {
    // The editor and the player add their mode to the name.
    if ["goishi", "goishi_edit", "goishi_play"].contains(&kind) {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "this is a puzzle of the type {}, not goishi; give a Goishi Hiroi board",
        quoted(kind)
    )))
}

fn url(text: &str) -> Result<Layout> {
    const FORM: &str = "a puzzle's URL is https://puzz.link/p?goishi/COLS/ROWS/BODY";
    let text =
        text.trim().trim_matches(['<', '>', '"', '\'']).replace("%2F", "/").replace("%2f", "/");
    let query = text.split_once('?').map_or("", |(_, query)| query);
    // Sites that pass a link on add their own parameters.
    let query = query.split(['&', '#']).find(|part| part.contains('/')).unwrap_or("");
    let parts: Vec<&str> = query.trim_end_matches(['=', '/']).split('/').collect();
    let [kind, rest @ ..] = &parts[..] else { unreachable!("splitting gives a first part") };
    let rest = &rest[rest.iter().take_while(|part| part.starts_with("v:")).count()..];
    if !kind.is_empty() {
        check_kind(kind)?;
    }
    let (cols, rows, body) = match *rest {
        [cols, rows] => (cols, rows, ""),
        [cols, rows, body] => (cols, rows, body),
        _ => return Err(Error::bad_input(format!("the URL has no board in it; {FORM}"))),
    };
    let (rows, cols) = sides(rows, cols)?;
    let digit = |(at, digit): (usize, char)| {
        digit.to_digit(32).ok_or_else(|| {
            Error::bad_input(format!(
                "digit {} of the URL's board is {digit:?}; it has only 0-9 and a-v",
                at + 1
            ))
        })
    };
    let digits: Vec<u32> = body.chars().enumerate().map(digit).collect::<Result<_>>()?;
    let needed = (rows * cols).div_ceil(5);
    if digits.len() != needed {
        return Err(Error::bad_input(format!(
            "the URL's board has {} digits, but {rows} rows of {cols} need {needed}; copy the whole \
             link again",
            digits.len()
        )));
    }
    let stones = (0..rows * cols).filter(|cell| digits[cell / 5] >> (4 - cell % 5) & 1 == 0);
    Ok(Layout { rows, cols, stones: stones.collect() })
}

fn pzprv3(lines: &[Line]) -> Result<Layout> {
    let at = |line: &Line| format!("line {}", line.number);
    let [_, kind, rows, cols, body @ ..] = lines else {
        return Err(Error::bad_input(
            "the file ends too soon; it has pzprv3, goishi, ROWS, COLS and the rows, a line each",
        ));
    };
    check_kind(kind.text.trim()).map_err(|error| error.at(at(kind)))?;
    let place = format!("lines {} and {}", rows.number, cols.number);
    let (rows, cols) = sides(rows.text, cols.text).map_err(|error| error.at(&place))?;
    let Some(body) = body.get(..rows) else {
        return Err(Error::bad_input(format!(
            "{place} give {rows} rows, but {} follow; save the file again",
            body.len()
        )));
    };
    let mut stones = Vec::new();
    for (row, line) in body.iter().enumerate() {
        let fields: Vec<&str> = line.text.split_whitespace().collect();
        let is_known =
            |field: &str| field == "." || field.bytes().all(|digit| digit.is_ascii_digit());
        if let Some(field) = fields.iter().position(|field| !is_known(field)) {
            let (place, text) = (at(line), quoted(fields[field]));
            return Err(Error::bad_input(format!(
                "{place}, field {}: {text} is neither . nor a number",
                field + 1
            )));
        }
        if fields.len() != cols {
            return Err(Error::bad_input(format!(
                "{}: this row has {} fields, but the board has {cols} columns; ROWS comes before COLS",
                at(line),
                fields.len()
            )));
        }
        stones.extend((0..cols).filter(|&col| fields[col] != ".").map(|col| row * cols + col));
    }
    Ok(Layout { rows, cols, stones })
}
