//! Edge lists: two names on a line and perhaps a weight, or one name for a vertex.

mod entries;
mod headings;

pub use entries::without_tail;
use entries::{Entry, EntryTable, LINES_TO_JUDGE};
use hashbrown::HashSet;
use headings::{Announced, EndFields, Top};

use super::names::SpelledGraph;
use super::{Format, Likeness, is_comment, joined};
use crate::base::numerals::is_number;
use crate::base::{Error, Result, bad_input, quoted};
use crate::io::read::csv::{self, Field};
use crate::io::read::legend::whole_number;
use crate::io::read::lines::Line;
use crate::io::read::preamble;
use crate::model::{Board, Network};

/// A map two or three cells wide has few symbols, and they are signs or small numbers.
pub fn likeness(lines: &[Line]) -> Likeness {
    let Some(first) = lines.iter().find(|line| !is_comment(line)) else { return Likeness::Unlike };
    let start = first.text.trim_start();
    if start.starts_with(['(', '{']) && start.contains(',') || start.contains("[(") {
        return Likeness::Is(Format::Edges);
    }
    let lines =
        if start.starts_with('[') { lines } else { &lines[..lines.len().min(LINES_TO_JUDGE)] };
    let whole = joined(lines);
    let Ok(EntryTable { entries, .. }) = entries::split(lines, &whole) else {
        return Likeness::Unlike;
    };
    let says_so = |entry: &Entry| entry.is_arc || headings::known(entry).is_some();
    if entries.iter().take(3).any(says_so) && entries.len() > 1 {
        return Likeness::Is(Format::Edges);
    }
    let is_edge = |entry: &&Entry| match entry.filled() {
        [_, _] => true,
        [_, _, weight] => is_number(&weight.text),
        _ => false,
    };
    let most =
        |is_it: &dyn Fn(&&Entry) -> bool| 2 * entries.iter().filter(is_it).count() > entries.len();
    let parted = || entries.iter().filter(|entry| entry.filled().len() > 1);
    let names: HashSet<&str> = parted().flat_map(Entry::names).collect();
    let is_digit =
        |field: &Field| whole_number(&field.text).is_some_and(|own| (-1..=9).contains(&own));
    let has_only_digits =
        parted().all(|entry| entry.attributes.is_none() && entry.filled().iter().all(is_digit));
    let has_loop = parted().skip(1).any(|entry| entry.filled()[0].text == entry.filled()[1].text);
    let are_names = names.iter().all(|name| name.contains(char::is_alphanumeric));
    let is_telling = are_names && !has_only_digits;
    match most(&is_edge) {
        true if is_telling && entries.len() > 1 && (!has_loop || names.len() > 10) => {
            Likeness::Is(Format::Edges)
        }
        true => Likeness::MayBe,
        false if is_telling && most(&|entry| entry.filled().len() > 1) => Likeness::MayBe,
        false => Likeness::Unlike,
    }
}

pub fn read(lines: &[Line], header: Option<bool>) -> Result<Board> {
    let whole = joined(lines);
    let EntryTable { entries, delimiter } = entries::split(lines, &whole)?;
    let header = header.or(entries.first().filter(|first| first.is_arc).map(|_| false));
    let counts_in =
        |entries| headings::counts(entries).filter(|own| delimiter.is_some() && own.are_likely());
    match (counts_in(&entries), header) {
        (Some(counts), Some(true)) => return below(&counts, delimiter, lines),
        (Some(counts), None) => return Err(counts.unclear()),
        _ => {}
    }
    let Top { titles, columns, rows } = headings::split(&entries, header, delimiter)?;
    let notes = preamble::notes(&titles.iter().map(|title| title.line).collect::<Vec<_>>());
    if let Some(counts) = counts_in(rows).filter(|_| columns.is_none() && !titles.is_empty()) {
        return Err(counts.unclear().advise("Also put # before the title"));
    }
    let mut listed = SpelledGraph::new(delimiter.unwrap_or(b','));
    listed.network.attributes.delimiter = delimiter;
    match &columns {
        Some(columns) => rows.iter().try_for_each(|row| add_below(columns, row, &mut listed))?,
        None => add_all(rows, &mut listed)?,
    }
    listed.network.attributes.third = columns.as_ref().and_then(|own| own.of_weights(rows));
    refuse_end_mark(rows)?;
    if header != Some(false) {
        refuse_stray_headings(&listed)?;
    }
    let network = with_directions(listed.finish()?, lines);
    if let (Some(row), true) = (rows.first(), network.edges.is_empty()) {
        let what = bad_input!("no line holds two names");
        let way_out = "part them by spaces, commas, semicolons or tabs";
        return Err(what.advise(way_out).at_line(row.line.number));
    }
    Board::of_network(network, notes)
}

pub fn read_headed(lines: &[Line]) -> Result<Board> {
    let whole = joined(lines);
    let EntryTable { mut entries, delimiter } = entries::split(lines, &whole)?;
    // Spaces may part the numbers above edges that commas part.
    if let Some(first) = entries.first_mut().filter(|first| first.filled().len() == 1) {
        let text = without_tail(first.line).0;
        first.fields = csv::words(text, |mark| ",;\t".contains(mark)).collect();
    }
    let Some(counts) = headings::counts(&entries) else {
        let what = bad_input!("this should give the number of vertices, and perhaps that of edges");
        let line = entries.first().map_or(1, |first| first.line.number);
        return Err(what.advise("correct it, or choose `--format edges`").at_line(line));
    };
    below(&counts, delimiter, lines)
}

fn below(counts: &Announced, delimiter: Option<u8>, lines: &[Line]) -> Result<Board> {
    let &Announced { line, vertices, edges, rows } = counts;
    if let Some(row) = rows.iter().find(|row| row.filled().len() < 2) {
        return Err(row.fault(bad_input!("is no edge", "write two names on each line")));
    }
    if let Some(edges) = edges.filter(|&edges| edges != rows.len()) {
        let what = bad_input!("this gives {edges} edges, but {} follow", rows.len());
        return Err(what.advise("correct it, or choose `--format edges`").at_line(line));
    }
    let mut listed = SpelledGraph::new(delimiter.unwrap_or(b','));
    listed.network.attributes.delimiter = delimiter;
    if let Some([min, _]) = counts.span() {
        listed.number(usize::from(min > 0), vertices, line)?;
    }
    add_all(rows, &mut listed)?;
    if let Some(extra) = listed.network.names.get(vertices) {
        let what = bad_input!(
            "{} is one vertex more than the {vertices} that line {line} gives, which are numbered \
             from 0 or from 1",
            "correct one of them",
            quoted(extra)
        );
        return Err(what.at_line(listed.line_of(vertices as u32)));
    } else if listed.network.names.len() < vertices {
        let named = listed.network.names.len();
        let what =
            bad_input!("this gives {vertices} vertices, but the edges name {named}", "correct it");
        return Err(what.at_line(line));
    }
    Board::of_network(with_directions(listed.finish()?, lines), Vec::new())
}

/// Rows without headings: all have a weight, or none has.
fn add_all(rows: &[Entry], listed: &mut SpelledGraph) -> Result<()> {
    let edges = || rows.iter().filter(|row| row.filled().len() > 1);
    refuse_other_readings(rows)?;
    let weighed = edges().filter(|row| row.filled().len() == 3).count();
    let has_weights = 2 * weighed > edges().count();
    for row in rows {
        let line = row.line.number;
        match (row.filled(), &row.attributes) {
            ([name], None) => drop(listed.vertex(name, line)?),
            ([a, b], _) if !has_weights => drop(add_edge(row, [a, b], row.is_arc, listed)?),
            ([a, b, weight], _) if has_weights && is_number(&weight.text) => {
                let edge = add_edge(row, [a, b], row.is_arc, listed)?;
                listed.network.attributes.of_edge(edge, "weight", &weight.text, line)?;
            }
            (fields, _) => return Err(row.fault(misfit(fields))),
        }
    }
    Ok(())
}

/// Why a row is unlike the edges.
fn misfit(fields: &[Field]) -> Error {
    match fields {
        [_] => bad_input!("has attributes but only one name", "write two names before them"),
        [_, _] => bad_input!(
            "has no weight, unlike the other edges",
            "give it one, or if it counts the vertices and edges, choose `--format headed-edges`"
        ),
        [_, _, weight] if is_number(&weight.text) => bad_input!(
            "has three fields, unlike the other edges",
            "give each edge a weight or none, or if a line lists neighbours, choose `--format \
             adjacency`"
        ),
        _ => bad_input!(
            "is more than two names and a weight",
            "put double quotes round a name that holds a space, or headings such as source,target \
             above more columns, or if a line lists neighbours, choose `--format adjacency`"
        ),
    }
}

fn add_edge(
    row: &Entry,
    [a, b]: [&Field; 2],
    is_arc: bool,
    listed: &mut SpelledGraph,
) -> Result<[u32; 2]> {
    let line = row.line.number;
    let edge = [listed.vertex(a, line)?, listed.vertex(b, line)?];
    listed.join(edge)?;
    let listing = &mut listed.network.listing;
    listing.is_directed |= is_arc;
    listing.two_way.extend((!is_arc).then_some(edge));
    for (name, value) in row.attributes.iter().flatten() {
        listed.network.attributes.of_edge(edge, name, value, line)?;
    }
    Ok(edge)
}

fn add_below(columns: &EndFields, row: &Entry, listed: &mut SpelledGraph) -> Result<()> {
    let (EndFields { headings, ends }, line) = (columns, row.line.number);
    let names = ends.map(|end| row.fields.get(end).filter(|field| !field.text.is_empty()));
    if let ([Some(name), None] | [None, Some(name)], [_], None) =
        (names, row.filled(), &row.attributes)
    {
        return listed.vertex(name, line).map(drop);
    }
    let is_as_wide = row.width >= headings.fields.len() && row.fields.len() <= headings.width;
    let ([Some(a), Some(b)], true) = (names, is_as_wide) else {
        return Err(row.fault(bad_input!(
            "does not have two names and a field for each of the headings {}",
            "correct it, or put double quotes round a field that holds the separator",
            headings.line.shown()
        )));
    };
    // An open quote swallows the fields after it, and the rest of its own is read as a row.
    if let Some(open) = row.fields.iter().find(|own| !own.is_quoted && own.text.starts_with('"')) {
        let what = bad_input!("the quote at column {} is not closed on this line", open.column);
        return Err(what.advise("close it").at_line(line));
    }
    // Gephi says so in a column.
    let says_so = |(heading, field): (&Field, &Field)| {
        heading.text.eq_ignore_ascii_case("type") && field.text.eq_ignore_ascii_case("directed")
    };
    let is_arc = row.is_arc || headings.fields.iter().zip(&row.fields).any(says_so);
    let edge = add_edge(row, [a, b], is_arc, listed)?;
    for (at, heading) in headings.fields.iter().enumerate() {
        let value = row.fields.get(at).map_or("", |field| &field.text);
        if !ends.contains(&at) && !heading.text.is_empty() {
            listed.network.attributes.of_edge(edge, &heading.text, value, line)?;
        }
    }
    Ok(())
}

/// Refuses rows without headings that all read as well in another way.
fn refuse_other_readings(rows: &[Entry]) -> Result<()> {
    fn is_parted(field: &Field) -> bool {
        !field.is_quoted
            && field.text.contains([' ', '\t', ',', ';'])
            && !super::names::is_cell(&field.text)
    }
    fn ends_in_number(field: &Field) -> bool {
        is_parted(field) && field.text.rsplit([' ', '\t', ',', ';']).next().is_some_and(is_number)
    }
    let edges = || rows.iter().filter(|row| row.filled().len() > 1);
    let Some(first) = edges().next() else { return Ok(()) };
    let all = |fits: fn(&[Field]) -> bool| edges().all(|row| fits(row.filled()));
    let why =
        if all(|row| matches!(row, [a, b] if is_parted(a) && !b.is_quoted && is_number(&b.text)))
            || all(
                |row| matches!(row, [a, b] if !a.is_quoted && !is_parted(a) && ends_in_number(b)),
            )
        {
            bad_input!(
                "could be two names, or two names and a weight",
                "part all fields alike, or put the headings source and target above them"
            )
        } else if all(|row| {
            !row[0].is_quoted && row[0].text.contains(':') && !row[1].text.contains(':')
        }) {
            bad_input!(
                "could be an edge, or a vertex and its neighbours",
                "choose `--format adjacency`, or put the headings source and target above the edges"
            )
        } else if all(|row| matches!(row, [kind, b, _] if kind.text == "e" && is_number(&b.text))) {
            bad_input!(
                "could be an edge with a weight, or a line of DIMACS",
                "put 'p edge VERTICES EDGES' above it, or the headings source, target and weight"
            )
        } else {
            return Ok(());
        };
    Err(first.fault(why))
}

/// Contests end a list so.
fn refuse_end_mark(rows: &[Entry]) -> Result<()> {
    let Some((last, above)) = rows.split_last() else { return Ok(()) };
    let mark = &last.filled()[0];
    let is_mark = ["0", "-1", "EOF", "END", "end"].contains(&&*mark.text)
        && !mark.is_quoted
        && last.attributes.is_none()
        && last.filled().iter().all(|field| field.text == mark.text);
    let is_vertex = || above.iter().flat_map(|row| &row.fields).any(|own| own.text == mark.text);
    if !is_mark || above.is_empty() || is_vertex() {
        return Ok(());
    }
    let what = bad_input!("could end the list, or be a vertex without an edge");
    Err(last.fault(what.advise("delete it, or put it in double quotes")))
}

/// Sorting a file, or joining two, moves headings among the edges.
fn refuse_stray_headings(listed: &SpelledGraph) -> Result<()> {
    let Network { names, edges, .. } = &listed.network;
    let mut only_edge: Vec<Option<Option<[u32; 2]>>> = vec![None; names.len()];
    for &edge in edges {
        for end in edge {
            let own = &mut only_edge[end as usize];
            *own = Some(own.map_or(Some(edge), |own| own.filter(|&own| own == edge)));
        }
    }
    let is_alone =
        |edge: &&[u32; 2]| edge.iter().all(|&end| only_edge[end as usize] == Some(Some(**edge)));
    let are_headings = |edge: &&[u32; 2]| {
        let ends = edge.map(|end| headings::end_named(&names[end as usize]));
        matches!(ends, [Some(a), Some(b)] if a != b)
    };
    let stray = edges.iter().filter(is_alone).find(are_headings).filter(|_| names.len() > 2);
    let Some(&[a, b]) = stray else { return Ok(()) };
    let [first, second] = [a, b].map(|end| quoted(&names[end as usize]));
    let what = bad_input!("{first} and {second} could be headings, or an edge by itself");
    let way_out = "keep headings to the first line, or choose `--header no`";
    Err(what.advise(way_out).at_line(listed.line_of(a)))
}

/// Where no line is marked as an arc, SNAP and KONECT say in a comment that all are.
fn with_directions(mut network: Network, lines: &[Line]) -> Network {
    let says_so = |line: &Line| {
        let comment = line.text.trim_start_matches(['#', '%', ' ']);
        comment.starts_with("Directed graph") || comment.starts_with("asym ")
    };
    if !network.listing.is_directed {
        network.listing.two_way = Vec::new();
        network.listing.is_directed = lines.iter().take_while(|line| is_comment(line)).any(says_so);
    }
    network
}
