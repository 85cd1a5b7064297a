//! Which reader a file of boards is for.

use std::path::PathBuf;

use super::graph::{Format, Likeness};
use super::legend::Digits;
use super::{
    Encoding, Legend, graph, lines, map, puzzle_links, several, stones, tidied, tidy_text,
};
use crate::base::{ErrorKind, Result, bad_input, refuse_if, setters};
use crate::family::Family;
use crate::model::{Board, Flag, Measure, Rule};
use crate::problem::{Dialect, Genre};

/// What is known of a file beside its text, for [`Board::read_with`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reading {
    legend: Legend,
    format: Option<Format>,
    header: Option<bool>,
    arcs: Option<bool>,
    path: Option<PathBuf>,
    has_clues: bool,
}

impl Reading {
    setters! { |own|
        /// `--legend`: what the symbols of a map mean.
        legend(legend: Legend) => own.legend = legend;
        /// `--format`: how the file gives its boards.
        format(format: Format) => own.format = Some(format);
        /// `--header`: whether the first line of an edge list is headings or a title, and no edge.
        header(has_header: bool) => own.header = Some(has_header);
        /// `--arcs` or `--undirected`: whether each edge of a graph is one-way, whatever its file says.
        arcs(are_arcs: bool) => own.arcs = Some(are_arcs);
        /// The file's name, whose extension may name its format. It is not opened.
        path(path: impl Into<PathBuf>) => own.path = Some(path.into());
        /// Whether the numbers of a map, 0 too, are the clues of rules. The command line says so where a
        /// rule [names `clue`](crate::Rule::names_clue). A meaning in the legend wins.
        clues(has_clues: bool) => own.has_clues = has_clues;
    }
}

/// Whether the text of `--rule`, `--by` or `--of` calls for [`Reading::clues`]. A faulty one does, so
/// that it gets the blame, and not the map.
pub fn may_name_clue(text: &str) -> bool {
    text.parse::<Measure>().is_err() && text.parse().map_or(true, |rule: Rule| rule.names_clue())
}

pub fn one_map(bytes: &[u8], legend: &Legend) -> Result<Board> {
    let text = tidy_text(bytes)?;
    let legend = &lines::legend_for(&text, legend.clone());
    map::of_lines(&lines::split(&text, legend)?, legend)
}

pub fn boards(bytes: &[u8], family: Family, reading: &Reading) -> Result<Vec<Board>> {
    let Reading { legend, format, header, arcs, path, has_clues } = reading;
    let written = Encoding::default().decode(bytes)?;
    let text = tidied(&written);
    let format = graph::named_by(&text, path.as_deref(), *format)?;
    if let Some(format) = format.filter(|_| header.is_some()).filter(|&own| own != Format::Edges) {
        let what = bad_input!("`--header` is for the format edges, and means nothing for {format}");
        return Err(what.advise("leave it out"));
    }
    refuse_if!(
        arcs.is_some() && format == Some(Format::Map),
        "`--arcs` and `--undirected` are for graphs, and mean nothing for a map",
        "name its one-way edges with `--one-way`"
    );
    let of_arcs = |_| match graph::likeness(&text) {
        Likeness::Is(format) => format,
        _ => Format::Edges,
    };
    let format = format.or(header.map(|_| Format::Edges)).or_else(|| arcs.map(of_arcs));
    if let Some(format) = format.filter(|&own| own != Format::Map) {
        refuse_if!(
            !legend.is_default(),
            "`--legend` is for maps, and means nothing for the format {format}",
            "leave it out"
        );
        return graph::read(&written, format, *header, *arcs);
    }
    let digits = match family.profile().dialect {
        Dialect::Loop(Genre::Slitherlink) => Digits::Clues,
        Dialect::Map if *has_clues => Digits::Clues,
        Dialect::Map if family.profile().takes(Flag::Rule) => Digits::Unasked,
        _ => Digits::Unknown,
    };
    let legend = legend.speaking(family.profile().dialect).with_digits(digits);
    let special = match legend.dialect {
        Dialect::Map => None,
        Dialect::Stones => stones::special(&text, &legend)?,
        _ => puzzle_links::special(&text, &legend)?,
    };
    if let Some(board) = special {
        return Ok(vec![board]);
    }
    let legend = &lines::legend_for(&text, legend);
    let likeness = match format.is_none() && legend.is_default() && legend.dialect == Dialect::Map {
        true => graph::likeness(&text),
        false => Likeness::Unlike,
    };
    let maps = lines::split(&text, legend).and_then(|lines| several::boards(&lines, legend));
    let is_all_clues = legend.is_for_rules()
        && text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;-".contains(c));
    match (maps, likeness) {
        (Ok(mut maps), Likeness::Is(format)) if is_all_clues => {
            let note = format!("the numbers are clues; for a graph, choose `--format {format}`");
            maps[0].notes.push(note);
            Ok(maps)
        }
        // Symbols such as `s e` are a map, unless it has had to pass over a line.
        (Ok(maps), Likeness::Is(format))
            if format == Format::Graph6 || !maps[0].notes.is_empty() =>
        {
            Err(bad_input!(
                "this could be a map, or a graph",
                "choose `--format map` or `--format {format}`"
            )
            .at_line(1))
        }
        (Err(_), Likeness::Is(format)) if !is_all_clues => graph::read(&written, format, None, None),
        (Err(error), Likeness::MayBe | Likeness::Is(_)) if error.kind() == ErrorKind::BadInput => Err(error.advise(
            "If each line is an edge of a graph, choose `--format edges`, and if it is a vertex \
             with its neighbours, `--format adjacency`",
        )),
        (maps, _) => maps,
    }
}
