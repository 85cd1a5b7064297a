//! What the links and files of puzz.link share, whatever their puzzle.

use percent_encoding::percent_decode_str;

use super::lines::Line;
use super::preamble::is_title;
use super::{Legend, check_cells};
use crate::base::{Place, Result, bad_input, quoted, refuse_if};

/// A type of puzzle: what people call it, and its names on puzz.link.
pub struct Kind {
    pub title: &'static str,
    pub family: &'static str,
    pub names: &'static [&'static str],
}

pub const GOISHI: Kind = Kind { title: "Goishi Hiroi", family: "goishi", names: &["goishi"] };
pub const NUMBERLINK: Kind =
    Kind { title: "Numberlink", family: "numberlink", names: &["numlin", "numberlink", "arukone"] };
/// In the order of their genres.
pub const LOOPS: [Kind; 3] = [
    Kind { title: "Slitherlink", family: "slitherlink", names: &["slither", "slitherlink"] },
    Kind { title: "Masyu", family: "masyu", names: &["mashu", "masyu", "pearl"] },
    Kind { title: "Simple Loop", family: "simple-loop", names: &["simpleloop"] },
];

pub struct FoundLink {
    pub source: LinkSource,
    pub sides: [usize; 2],
    /// One of its kind's.
    pub name: &'static str,
    /// What stands before the size to choose among the rules, if anything does.
    pub option: String,
    pub notes: Vec<String>,
}

pub enum LinkSource {
    Url(String),
    /// The cells of a pzprv3 file: each a dot, or a clue.
    File(Vec<String>),
}

/// Whether an argument is meant as a link, and not as the name of a file.
pub fn looks_like_url(text: &str) -> bool {
    let text = text.trim().trim_start_matches(['<', '"', '\'']).to_ascii_lowercase();
    ["http://", "https://", "puzz.link/", "pzv.jp/"].iter().any(|start| text.starts_with(start))
}

/// `None` if the text is neither a link nor a pzprv3 file.
pub fn find(lines: &[Line], kind: &Kind, legend: &Legend) -> Result<Option<FoundLink>> {
    let is_pzprv3 = |line: &Line| line.text.trim().starts_with("pzprv3");
    // A URL above rows is their title.
    let is_row = |line: &Line| {
        !is_title(line.text, legend)
            && line.text.chars().all(|c| c.is_whitespace() || ",;".contains(c) || legend.knows(c))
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
        let what = bad_input!("a second {noun}", "keep one board to a file");
        return Err(what.at_line(second.number));
    }
    refuse_if!(
        !legend.is_default(),
        "`--legend` means nothing for a URL or a pzprv3 file",
        "leave it out"
    );
    if is_pzprv3(&rest[0]) { pzprv3(rest, kind) } else { url(rest[0].text, kind) }.map(Some)
}

fn sides(rows: &str, cols: &str) -> Result<[usize; 2]> {
    let side = |text: &str| {
        text.trim().parse::<usize>().ok().filter(|&side| side > 0).ok_or_else(|| {
            bad_input!("{} is not a side of a board", "write a number from 1", quoted(text.trim()))
        })
    };
    let (rows, cols) = (side(rows)?, side(cols)?);
    check_cells(rows.saturating_mul(cols)).map(|()| [rows, cols])
}

fn check_kind(name: &str, kind: &Kind) -> Result<&'static str> {
    // The editor and the player add their mode to the name.
    let bare = name.trim_end_matches("_edit").trim_end_matches("_play");
    if let Some(own) = kind.names.iter().find(|&&own| own == bare) {
        return Ok(own);
    }
    let known =
        [&GOISHI, &NUMBERLINK].into_iter().chain(&LOOPS).find(|own| own.names.contains(&bare));
    let way_out = match known {
        Some(own) => format!("ask about {}, or give a {} board", own.family, kind.title),
        None => format!("gridcount does not have that genre, so give a {} board", kind.title),
    };
    Err(bad_input!("this is a puzzle of the type {}, not {}", quoted(name), kind.names[0])
        .advise(way_out))
}

fn url(text: &str, kind: &Kind) -> Result<FoundLink> {
    let text = text.trim().trim_matches(['<', '>', '"', '\'']);
    let query = percent_decode_str(text.split_once('?').map_or("", |(_, query)| query));
    let query = query.decode_utf8_lossy();
    // Sites that pass a link on add their own parameters.
    let query = query.split(['&', '#']).find(|part| part.contains('/')).unwrap_or("");
    let parts: Vec<&str> = query.trim_end_matches(['=', '/']).split('/').collect();
    let [name, rest @ ..] = &parts[..] else { unreachable!("splitting gives a first part") };
    if name.starts_with("pzprv3") {
        let lines: Vec<_> =
            parts.iter().zip(1..).map(|(text, number)| Line { number, text }).collect();
        return pzprv3(&lines, kind)
            .map_err(|error| error.at(Place::Other("in the URL, where / ends a line".into())));
    }
    let name = if name.is_empty() { "" } else { check_kind(name, kind)? };
    let (variants, rest) =
        rest.split_at(rest.iter().take_while(|own| own.starts_with("v:")).count());
    let (option, rest) = match rest {
        [option, rest @ ..] if rest.len() > 1 && option.starts_with(char::is_alphabetic) => {
            (*option, rest)
        }
        _ => ("", rest),
    };
    let (cols, rows, body) = match *rest {
        [cols, rows] => (cols, rows, ""),
        [cols, rows, body] => (cols, rows, body),
        _ => {
            let form = format!("https://puzz.link/p?{}/COLS/ROWS/BODY", kind.names[0]);
            return Err(bad_input!("the URL has no board in it", "a puzzle's URL is {form}"));
        }
    };
    refuse_if!(
        !variants.is_empty() && LOOPS.iter().any(|own| own.names.contains(&name)),
        "the link marks this puzzle as a variant, whose rules it does not give",
        "to solve it by the usual rules, delete the part v:/ from the link"
    );
    refuse_variant(name, option)?;
    let note = "the link marks this puzzle as a variant, whose rules it does not give; the usual rules \
         are taken";
    let notes = variants.first().map(|_| note.into()).into_iter().collect();
    let (source, sides) = (LinkSource::Url(body.into()), sides(rows, cols)?);
    Ok(FoundLink { source, sides, name, option: option.into(), notes })
}

fn refuse_variant(name: &str, option: &str) -> Result<()> {
    let rule = if option == "f" { ", in which the loop passes everywhere" } else { "" };
    refuse_if!(
        !option.is_empty() && name != "arukone",
        "this puzzle has the variant rules {}{rule}, which gridcount does not have",
        "to solve it by the usual rules, delete that mark",
        quoted(option)
    );
    Ok(())
}

fn pzprv3(lines: &[Line], kind: &Kind) -> Result<FoundLink> {
    let [_, name, rows, cols, body @ ..] = lines else {
        let form = format!("pzprv3, {}, ROWS, COLS and the rows", kind.names[0]);
        return Err(bad_input!("the text ends too soon", "it has {form}, a line each"));
    };
    let name = check_kind(name.text.trim(), kind).map_err(|error| error.at_line(name.number))?;
    let (option, body) = match body {
        [option, body @ ..]
            if option.text.trim().ends_with("passallcell") || option.text.trim() == "f" =>
        {
            (option.text.trim(), body)
        }
        _ => ("", body),
    };
    refuse_variant(name, option)?;
    let place = format!("lines {} and {}", rows.number, cols.number);
    let [rows, cols] =
        sides(rows.text, cols.text).map_err(|error| error.at(Place::Other(place.clone())))?;
    let Some(body) = body.get(..rows) else {
        let what = bad_input!("{place} give {rows} rows, but {} follow", body.len());
        return Err(what.advise("save the file again"));
    };
    let mut all = Vec::new();
    for line in body {
        let fields: Vec<&str> = line.text.split_whitespace().collect();
        let is_clue =
            |mark: u8| mark.is_ascii_digit() || name == "arukone" && mark.is_ascii_alphabetic();
        let is_known = |field: &str| {
            field == "."
                || matches!((name, field), ("simpleloop", "*") | ("slither" | "slitherlink", "-"))
                || field.bytes().all(is_clue)
        };
        if let Some(field) = fields.iter().position(|field| !is_known(field)) {
            let place = Place::Other(format!("line {}, field {}", line.number, field + 1));
            return Err(bad_input!("{} is neither . nor a number", quoted(fields[field])).at(place));
        }
        let given = fields.len();
        if given != cols {
            let what = bad_input!("this row has {given} fields, but the board has {cols} columns");
            return Err(what.advise("ROWS comes before COLS").at_line(line.number));
        }
        all.extend(fields.into_iter().map(String::from));
    }
    let (source, option) = (LinkSource::File(all), option.into());
    Ok(FoundLink { source, sides: [rows, cols], name, option, notes: Vec::new() })
}
