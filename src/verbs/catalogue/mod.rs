//! Entries of the OEIS that gridcount reproduces, each as a question, with what it adds to them.
//!
//! ```
//! use gridcount::{Options, catalogue};
//!
//! let entry = &catalogue::search("A003763")[0];
//! let (_, count) = gridcount::table(&entry.question()?, 2..=2, &Options::default())?.next().unwrap()?;
//! assert_eq!(count.to_string(), entry.terms()[1].1);
//! # Ok::<(), gridcount::Error>(())
//! ```

mod check;
mod entry;
mod report;

pub use check::{Checked, Checking, Depth, check};
pub use entry::{Conjecture, Difference, Entry, Extension};

use crate::model::{COLS, Flag, Moves, ROWS};
use crate::question::Question;

#[cfg(not(target_family = "wasm"))]
fn lines() -> std::str::Lines<'static> {
    include_str!("../../../catalogue/oeis.jsonl").lines()
}

/// A page loads the file only when it is wanted.
#[cfg(target_family = "wasm")]
pub(crate) static LOADED: std::sync::OnceLock<String> = std::sync::OnceLock::new();

#[cfg(target_family = "wasm")]
fn lines() -> std::str::Lines<'static> {
    LOADED.get().map_or("", String::as_str).lines()
}

fn parsed(line: &str) -> Entry {
    serde_json::from_str(line).expect("a test reads the whole catalogue")
}

/// Every entry, by ascending number.
pub fn entries() -> Vec<Entry> {
    lines().map(parsed).collect()
}

/// `A3763` as `A003763`. `None` if it is no such number.
pub(crate) fn number(word: &str) -> Option<String> {
    let digits = word.rsplit('/').next()?.strip_prefix(['A', 'a'])?;
    let is_number =
        (1..=6).contains(&digits.len()) && digits.bytes().all(|own| own.is_ascii_digit());
    is_number.then(|| format!("A{digits:0>6}"))
}

/// The entries that have one of the A-numbers in the text, if it has any, and every other word: in their description,
/// their question, or among `proved`, `refuted`, `differs` and `extended`. Terms parted by commas must follow each other.
pub fn search(text: &str) -> Vec<Entry> {
    let text = String::from_iter(text.chars().filter_map(crate::base::plain));
    let text = text.to_lowercase().replace(", ", ",").replace('ö', "o");
    let words = || text.split_whitespace().map(|word| word.trim_matches([',', '.', '"', '\'']));
    let numbers = Vec::from_iter(words().flat_map(|word| word.split(',')).filter_map(number));
    let is_wanted = |entry: &Entry| {
        let (known, terms) =
            (british(&entry.keywords().to_lowercase()), format!(",{},", entry.terms));
        let has = |word: &str| {
            let are_terms =
                word.contains(',') && word.bytes().all(|own| own == b',' || own.is_ascii_digit());
            let singular = if word.len() > 3 { word.trim_end_matches('s') } else { word };
            word.split(',').all(|own| number(own).is_some())
                || known.contains(&british(singular))
                || (are_terms || word.len() > 3) && terms.contains(&format!(",{word},"))
        };
        (numbers.is_empty() || numbers.contains(&entry.id)) && words().all(has)
    };
    entries().into_iter().filter(is_wanted).collect()
}

fn british(text: &str) -> String {
    text.replace("color", "colour").replace("neighbor", "neighbour").replace("moebius", "mobius")
}

/// What two questions have in common if they are written alike, but for spaces and the order of flags.
fn spelling(question: &Question) -> String {
    let edges = question.board.network.as_ref().map(|network| &network.edges);
    let Question { family, board, .. } = question;
    format!("{family} {} {edges:?}{}", board.size(), question.arguments()).replace(' ', "")
}

/// The entries whose question this is, perhaps with rows for columns.
pub fn entries_of(question: &Question) -> Vec<Entry> {
    let Question { family, board, given, weights, sets, .. } = question;
    if !board.marks.is_empty() || board.is_directed() || weights.is_some() || !sets.is_empty() {
        return Vec::new();
    }
    let is_even_handed = |flag: Flag| {
        use Flag::*;
        matches!(
            flag,
            Cells
                | Steps
                | Parts
                | Size
                | Directed
                | UpToSymmetry
                | Equal
                | Perfect
                | Colours
                | UpToRenaming
                | Connected
                | Moves
        )
    };
    let mut spellings = vec![spelling(question)];
    if given.flags().all(is_even_handed)
        && !given.moves.0.contains(&Moves::Honeycomb)
        && board.is_bare()
    {
        let mut turned = question.clone();
        turned.set_side(ROWS, board.cols.clone());
        turned.set_side(COLS, board.rows.clone());
        spellings.push(spelling(&turned));
    }
    // Most lines are passed over unread, as this runs for every table.
    let sizes = [board.size(), format!("{}x{}", board.cols, board.rows), "-".into()];
    let starts = sizes.map(|size| format!("\"question\":\"{family} {size}"));
    let likely = lines().filter(|line| starts.iter().any(|start| line.contains(start)));
    let is_it =
        |entry: &Entry| entry.question().is_ok_and(|own| spellings.contains(&spelling(&own)));
    likely.map(parsed).filter(is_it).collect()
}

/// What a table says of them.
pub(crate) fn notes(question: &Question) -> Vec<String> {
    let note = |entry: Entry| {
        let index = if entry.is_array() { "M and N" } else { "n" };
        format!("from {index} = {} on, this is {} in the OEIS", entry.first(), entry.id)
    };
    entries_of(question).into_iter().map(note).collect()
}
