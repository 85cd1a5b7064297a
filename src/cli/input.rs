//! Finds what an argument names: a size, a file or standard input.

use std::ffi::OsStr;
use std::io::Read;
use std::iter::zip;
use std::path::Path;

use super::args::Ask;
use super::host::{self, Terminal};
use crate::base::{Place, Result, bad_input, refuse_if};
use crate::io::{MAX_FILE_BYTES, looks_like_url};
use crate::model::looks_like_size;
use crate::{Board, Family, Reading, Weights};

/// What to call a file or standard input, and its bytes.
type Input = (Place, Vec<u8>);

/// There is at least one.
pub fn boards(ask: &Ask, terminal: &Terminal) -> Result<Vec<Board>> {
    let Ask { family, board: name, legend, format, header, .. } = ask;
    if let Some(size) = name.to_str().filter(|name| looks_like_size(name)) {
        let given = [legend.is_some(), format.is_some(), header.is_some()];
        if let Some((flag, _)) = zip(["legend", "format", "header"], given).find(|flag| flag.1) {
            return Err(bad_input!(
                "`--{flag}` means nothing for the size {size}",
                "leave it out, or write ./{size} for a file of that name"
            ));
        }
        return Ok(vec![Board::from_size(size)?]);
    }
    let reading = Reading::default().legend(legend.clone().unwrap_or_default());
    let reading = reading.clues(ask.constraints.names_clue);
    let reading = header.iter().copied().fold(reading, Reading::header);
    let reading = format.iter().copied().fold(reading, Reading::format);
    if let Some(url) = name.to_str().filter(|name| looks_like_url(name)) {
        refuse_if!(
            !matches!(family, Family::Goishi | Family::Numberlink),
            "a URL is a board only for goishi and numberlink, not for {family}",
            "give a size or a map"
        );
        return Board::read_with(url, *family, &reading);
    }
    let way_out = "a board is a size such as 9x9, a file that holds a map, or - for standard input";
    let (source, text) = text(ask, name, way_out, terminal)?;
    Board::read_with(text, *family, &reading.path(name)).map_err(|error| error.at(source))
}

/// What `--weights` names.
pub enum Weighing {
    Named(Weights),
    /// What to call it, and its text.
    File(Place, Vec<u8>),
}

/// A name wins over a file of that name, as a size does.
pub fn weights(ask: &Ask, boards: &[Board], terminal: &Terminal) -> Result<Option<Weighing>> {
    let Some(name) = ask.weights.as_deref() else { return Ok(None) };
    let attributes = || boards.iter().flat_map(Board::attributes);
    if let Some(own) = name.to_str().and_then(|name| Weights::named(name, attributes())) {
        if Path::new(name).is_file() {
            let name = name.display();
            terminal.note(&format!("`--weights` {name} is not the file {name}, which is ./{name}"));
        }
        return Ok(Some(Weighing::Named(own)));
    }
    let some: Vec<_> = attributes().take(12).map(crate::base::quoted).collect();
    let mut way_out = "`--weights` takes a file, - for standard input, or steps".to_owned();
    if !some.is_empty() {
        way_out += &format!(", or an attribute of the graph, such as {}", some.join(", "));
    }
    refuse_second_input(ask, "`--weights`", name)?;
    text(ask, name, &way_out, terminal).map(|(source, text)| Some(Weighing::File(source, text)))
}

/// Reads the file of a flag, of which standard input can be only one.
pub fn beside(ask: &Ask, flag: &str, name: &OsStr, terminal: &Terminal) -> Result<Input> {
    refuse_second_input(ask, flag, name)?;
    text(ask, name, &format!("{flag} takes a file, or - for standard input"), terminal)
}

fn refuse_second_input(ask: &Ask, flag: &str, name: &OsStr) -> Result<()> {
    let has_weights = flag != "`--weights`" && ask.weights.as_deref().is_some_and(|own| own == "-");
    refuse_if!(
        name == "-" && (ask.board == "-" || has_weights),
        "{flag} -: standard input holds the {} already",
        "put one of them in a file",
        if has_weights { "weights" } else { "board" }
    );
    Ok(())
}

/// What to call a file, and its text in UTF-8.
fn text(ask: &Ask, name: &OsStr, way_out: &str, terminal: &Terminal) -> Result<Input> {
    let (source, bytes) = read(name, MAX_FILE_BYTES, way_out, terminal)?;
    let Some(encoding) = ask.encoding else { return Ok((source, bytes)) };
    let text = encoding.decode(&bytes).map_err(|error| error.at(source.clone()))?;
    Ok((source, text.into_owned().into_bytes()))
}

/// It reads just past the limit, so that an endless stream is refused too.
pub fn read(name: &OsStr, limit: usize, way_out: &str, terminal: &Terminal) -> Result<Input> {
    let mut bytes = Vec::new();
    let source = Place::File((name != "-").then(|| Path::new(name).display().to_string()));
    let read_all = |file: Box<dyn Read>| file.take(limit as u64 + 1).read_to_end(&mut bytes);
    match host::open(name, terminal).and_then(read_all) {
        Ok(_) => Ok((source, bytes)),
        Err(error) => Err(bad_input!("it cannot be read: {error}", "{way_out}").at(source)),
    }
}
