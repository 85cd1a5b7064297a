//! What the links and files of puzz.link share, whatever their puzzle.

use super::lines::Line;
use super::{Legend, check_cells};
use crate::error::{Error, Result, quoted};

/// A type of puzzle: what people call it, and its names on puzz.link.
pub struct Kind {
    pub title: &'static str,
    pub names: &'static [&'static str],
}

pub enum Source<'a> {
    Url {
        sides: [usize; 2],
        body: String,
    },
    /// The rows of a pzprv3 file, each as its fields: a dot, or a number.
    File {
        sides: [usize; 2],
        fields: Vec<&'a str>,
    },
}

/// Whether an argument is meant as a link, and not as the name of a file.
pub fn looks_like_url(text: &str) -> bool {
    let text = text.trim().trim_start_matches(['<', '"', '\'']).to_ascii_lowercase();
    ["http://", "https://", "puzz.link/", "pzv.jp/"].iter().any(|start| text.starts_with(start))
}

/// `None` if the text is neither a link nor a pzprv3 file.
pub fn find<'a>(lines: &[Line<'a>], kind: &Kind, legend: &Legend) -> Result<Option<Source<'a>>> {
    let is_pzprv3 = |line: &Line| line.text.trim().starts_with("pzprv3");
    // A URL above rows is their title.
    let is_row = |line: &Line| {
        line.text.chars().all(|c| c.is_whitespace() || ",;".contains(c) || legend.knows(c))
            && line.text.contains(|c: char| {
                !c.is_alphanumeric() && legend.knows(c) && c != ' '
                    || c == 'o' && legend.is_for_stones()
                    || c == '0'
            })
    };
    let is_url = |line: &Line| looks_like_url(line.text);
    let (is_start, noun): (&dyn Fn(&Line) -> bool, _) = match lines.iter().any(is_pzprv3) {
        true => (&is_pzprv3, "pzprv3 board"),
        false if lines.iter().any(is_url) && !lines.iter().any(is_row) => (&is_url, "URL"),
        false => return Ok(None),
    };
    let rest = &lines[lines.iter().position(is_start).unwrap_or(0)..];
    if let Some(second) = rest[1..].iter().find(|line| is_start(line)) {
        return Err(Error::bad_input(format!(
            "line {}: a second {noun}; keep one board to a file",
            second.number
        )));
    }
    if !legend.is_default() {
        return Err(Error::bad_input(
            "--legend means nothing for a URL or a pzprv3 file; leave it out",
        ));
    }
    if is_pzprv3(&rest[0]) { pzprv3(rest, kind) } else { url(rest[0].text, kind) }.map(Some)
}

fn sides(rows: &str, cols: &str) -> Result<[usize; 2]> {
    let side = |text: &str| {
        text.trim().parse::<usize>().ok().filter(|&side| side > 0).ok_or_else(|| {
            Error::bad_input(format!(
                "{} is not a side of a board; write a number from 1",
                quoted(text.trim())
            ))
        })
    };
    let (rows, cols) = (side(rows)?, side(cols)?);
    check_cells(rows.saturating_mul(cols)).map(|()| [rows, cols])
}

fn check_kind(name: &str, kind: &Kind) -> Result<()> {
    // The editor and the player add their mode to the name.
    if kind.names.contains(&name.trim_end_matches("_edit").trim_end_matches("_play")) {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "this is a puzzle of the type {}, not {}; give a {} board",
        quoted(name),
        kind.names[0],
        kind.title
    )))
}

fn url(text: &str, kind: &Kind) -> Result<Source<'static>> {
    let mut text = text.trim().trim_matches(['<', '>', '"', '\'']).to_owned();
    for (escape, mark) in [("%2F", "/"), ("%2f", "/"), ("%2B", "+"), ("%2b", "+")] {
        text = text.replace(escape, mark);
    }
    let query = text.split_once('?').map_or("", |(_, query)| query);
    // Sites that pass a link on add their own parameters.
    let query = query.split(['&', '#']).find(|part| part.contains('/')).unwrap_or("");
    let parts: Vec<&str> = query.trim_end_matches(['=', '/']).split('/').collect();
    let [name, rest @ ..] = &parts[..] else { unreachable!("splitting gives a first part") };
    let rest = &rest[rest.iter().take_while(|part| part.starts_with("v:")).count()..];
    if !name.is_empty() {
        check_kind(name, kind)?;
    }
    let (cols, rows, body) = match *rest {
        [cols, rows] => (cols, rows, ""),
        [cols, rows, body] => (cols, rows, body),
        _ => {
            return Err(Error::bad_input(format!(
                "the URL has no board in it; a puzzle's URL is https://puzz.link/p?{}/COLS/ROWS/BODY",
                kind.names[0]
            )));
        }
    };
    Ok(Source::Url { sides: sides(rows, cols)?, body: body.into() })
}

fn pzprv3<'a>(lines: &[Line<'a>], kind: &Kind) -> Result<Source<'a>> {
    let at = |line: &Line| format!("line {}", line.number);
    let [_, name, rows, cols, body @ ..] = lines else {
        return Err(Error::bad_input(format!(
            "the file ends too soon; it has pzprv3, {}, ROWS, COLS and the rows, a line each",
            kind.names[0]
        )));
    };
    check_kind(name.text.trim(), kind).map_err(|error| error.at(at(name)))?;
    let place = format!("lines {} and {}", rows.number, cols.number);
    let [rows, cols] = sides(rows.text, cols.text).map_err(|error| error.at(&place))?;
    let Some(body) = body.get(..rows) else {
        return Err(Error::bad_input(format!(
            "{place} give {rows} rows, but {} follow; save the file again",
            body.len()
        )));
    };
    let mut all = Vec::new();
    for line in body {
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
        all.extend(fields);
    }
    Ok(Source::File { sides: [rows, cols], fields: all })
}
