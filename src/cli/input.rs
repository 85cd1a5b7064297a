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
use crate::run::Budget;
use crate::{Board, Family, Options, Reading, Set, Weights};

/// What to call a file or standard input, and its bytes.
type Input = (Place, Vec<u8>);

/// There is at least one.
pub fn boards(ask: &Ask, terminal: &Terminal) -> Result<Vec<Board>> {
    let Ask { family, board: name, legend, format, header, .. } = ask;
    if let Some(size) = name.to_str().filter(|name| looks_like_size(name)) {
        refuse_if!(
            ask.arcs || ask.undirected,
            "`--{}` is for a graph's file, and means nothing for the size {size}",
            "on a grid, `--one-way` gives an edge a direction",
            if ask.arcs { "arcs" } else { "undirected" }
        );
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
    let reading =
        (ask.arcs || ask.undirected).then_some(ask.arcs).into_iter().fold(reading, Reading::arcs);
    if let Some(url) = name.to_str().filter(|name| looks_like_url(name)) {
        refuse_if!(
            !matches!(family, Family::Goishi | Family::Numberlink)
                && family.profile().genre().is_none(),
            "a URL is a board only for goishi, numberlink, slitherlink, masyu and simple-loop, not for {family}",
            "give a size or a map"
        );
        return Board::read_with(url, *family, &reading);
    }
    let way_out = "a board is a size such as 9x9, a file that holds a map, or - for standard input";
    let (source, text) = text(ask, name, way_out, terminal)?;
    Board::read_with(text, *family, &reading.path(name)).map_err(|error| error.at(source))
}

/// What `--weights` or `--p` names.
pub enum Weighing {
    Named(Weights),
    /// What to call it, and its text.
    File(Place, Vec<u8>),
}

impl Weighing {
    /// A name wins over a file of that name, as a size does.
    pub fn new(
        ask: &Ask,
        flag: &str,
        name: &OsStr,
        boards: &[Board],
        terminal: &Terminal,
    ) -> Result<Self> {
        let attributes = || boards.iter().flat_map(Board::attributes);
        if let Some(own) = name.to_str().and_then(|name| Weights::named(name, attributes())) {
            if Path::new(name).is_file() {
                let name = name.display();
                terminal.note(&format!("{flag} {name} is not the file {name}, which is ./{name}"));
            }
            return Ok(Self::Named(own));
        }
        let some: Vec<_> = attributes().take(12).map(crate::base::quoted).collect();
        let other = if flag == "`--p`" { "a number such as 0.99" } else { "steps" };
        let mut way_out = format!("{flag} takes a file, - for standard input, or {other}");
        if !some.is_empty() {
            way_out += &format!(", or an attribute of the graph, such as {}", some.join(", "));
        }
        refuse_second_input(ask, flag, name)?;
        text(ask, name, &way_out, terminal).map(|(source, text)| Self::File(source, text))
    }

    pub fn on(&self, board: &Board) -> Result<Weights> {
        match self {
            Self::Named(weights) => Ok(weights.clone()),
            Self::File(source, text) => {
                Weights::read(text, board).map_err(|error| error.at(source.clone()))
            }
        }
    }
}

/// The page is then built without their code.
#[inline(always)]
pub fn refuse_sets_on_a_page() -> Result<()> {
    refuse_if!(
        cfg!(target_family = "wasm"),
        "a page has no saved sets",
        "run the command in a terminal"
    );
    Ok(())
}

/// The sets of `--within` and then of `--except`, each with whether it is of the first.
pub fn sets(ask: &Ask, options: &Options, terminal: &Terminal) -> Result<Vec<(Set, bool)>> {
    let names = ask
        .within
        .iter()
        .map(|name| (name, true))
        .chain(ask.except.iter().map(|name| (name, false)));
    // The file and the set are both held for a moment.
    let (budget, mut sets) = (Budget::new(options.memory), Vec::new());
    for (name, is_within) in names {
        let most = usize::try_from(budget.bytes() / 2).unwrap_or(usize::MAX);
        refuse_sets_on_a_page()?;
        let flag = if is_within { "`--within`" } else { "`--except`" };
        refuse_second_input(ask, flag, name)?;
        let (source, bytes) =
            read(name, most, &format!("{flag} takes a file that save wrote"), terminal)?;
        let set = if bytes.len() > most {
            Err(budget.refuse("the set would need more memory"))
        } else {
            Set::from_bytes(&bytes)
        };
        sets.push((set.map_err(|error| error.at(source))?, is_within));
    }
    Ok(sets)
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
