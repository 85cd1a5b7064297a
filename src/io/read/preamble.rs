//! What may stand above a map: titles, and a header of two numbers that give its size.

use super::drawing::is_border;
use super::lines::Line;
use super::rows::{Row, columns, words};
use super::{Legend, json};
use crate::base::{Place, Result, bad_input};
use crate::problem::Dialect;

/// A first line of two numbers: a header, or the first row of a map that is two cells wide.
pub struct SizeLine<'a> {
    pub line: Line<'a>,
    pub sides: [usize; 2],
}

/// The header if the map has one, and the lines of the map itself.
pub fn split<'a, 'b>(
    lines: &'b [Line<'a>],
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<(Option<SizeLine<'a>>, &'b [Line<'a>])> {
    let titles = titles(lines, legend);
    notes.extend(self::notes(&lines[..titles]));
    let body = &lines[titles..];
    if let Some(blank) =
        body.first().filter(|line| titles > 0 && line.is_blank() && legend.has_clues())
    {
        let what = bad_input!("this could be a gap below the title, or a row of open cells");
        return Err(what.advise("delete it, or write . in its cells").at(blank.start()));
    }
    let [first, rest @ ..] = body else { return Ok((None, body)) };
    let fields: Vec<_> = words(first.text, legend).take(3).collect();
    let ([a, b], [second, ..]) = (&fields[..], rest) else { return Ok((None, body)) };
    let (Ok(a_side @ 1..), Ok(b_side @ 1..)) = (a.text.parse(), b.text.parse()) else {
        return Ok((None, body));
    };
    let header = SizeLine { line: *first, sides: [a_side, b_side] };
    let (width, is_rows) =
        (fields_in(second, legend), !json::begins(rest, legend) && !is_border(second));
    let is_as_wide = is_rows && width == fields_in(first, legend);
    if !is_as_wide && (fields_in(first, legend) == 2 || !is_rows) {
        return Ok((Some(header), rest));
    }
    let is_repeated = legend.dialect == Dialect::Numbers && a_side == b_side;
    let could_be_row =
        legend.meaning(&a.text).and(legend.meaning(&b.text)).is_some() && !is_repeated;
    let fits = header.fits(rest.len(), width) && (width == 2 || b.column <= a.text.len() + 3);
    match (fits, could_be_row) {
        // Too many small maps of two columns begin so for them all to be refused.
        (true, true) if legend.is_for_rules() && width == 2 => {
            notes.push(format!("line {} is taken as a row of clues, and no size", first.number));
            Ok((None, body))
        }
        (true, true) => {
            let what = bad_input!("this line could be a size header or the first row");
            let example = format!("[[{},{}],...]", a.text, b.text);
            let way_out = format!("write the map as JSON, like {example}, with its rows alone");
            Err(what.advise(way_out).at(Place::Line(first.number, Some(a.column))))
        }
        (true, false) => Ok((Some(header), rest)),
        (false, _) => Ok((None, body)),
    }
}

/// How many lines at the top are titles.
fn titles(lines: &[Line], legend: &Legend) -> usize {
    // Above a drawing, only a header or a part of the drawing is no title.
    if let Some(top) = lines.iter().position(is_border).filter(|_| !legend.knows('+')) {
        let is_header = |line: &Line| {
            line.text.split_whitespace().map(|word| word.parse::<usize>().is_ok()).eq([true; 2])
        };
        let is_caption = |line: &Line| {
            is_title(line.text, legend)
                || line.text.trim_start().starts_with('#') && line.text.contains(char::is_numeric)
        };
        let stands_above =
            |line: &&Line| is_caption(line) && !is_header(line) && !line.text.contains('|');
        return lines[..top].iter().take_while(stands_above).count();
    }
    let is_text =
        |at: usize| !json::begins(&lines[at..], legend) && is_title(lines[at].text, legend);
    // Where every line looks like a title, the map is in unknown symbols, and those get the blame.
    let titles = (0..lines.len()).find(|&at| !is_text(at)).unwrap_or(0);
    if json::begins(&lines[titles..], legend) {
        return titles;
    }
    let is_labelled = legend.dialect == Dialect::Labels;
    let Some(&row) = lines.get(if is_labelled { lines.len().wrapping_sub(1) } else { titles })
    else {
        return titles;
    };
    let outline = Outline::of(row, legend);
    let could_be_row = |&title: &Line| match Outline::of(title, legend) {
        // Labels may spell anything, so only its shape tells a title.
        _ if is_labelled && fields_in(&row, legend) > 1 => {
            fields_in(&title, legend) == fields_in(&row, legend)
                && words(title.text, legend).all(|word| legend.meaning(&word.text).is_some())
        }
        own if is_labelled => {
            own.lengths == outline.lengths || own.lengths.len() == 1 && own.has_punctuation_symbol
        }
        own => own.could_be(&outline),
    };
    lines[..titles].iter().position(could_be_row).unwrap_or(titles)
}

pub fn notes(titles: &[Line]) -> Vec<String> {
    match titles {
        [] => Vec::new(),
        [title] => {
            vec![format!("skipped line {} as a title: {}", title.number, title.shown())]
        }
        [first, .., last] => {
            vec![format!("skipped lines {} to {} as a title", first.number, last.number)]
        }
    }
}

/// The fields of a line. In a puzzle's table, the empty ones count.
pub fn fields_in(line: &Line, legend: &Legend) -> usize {
    let parted = columns(line.text);
    let (all, filled) = parted.fold((0, 0), |(all, filled), field| {
        (all + 1, filled + usize::from(!field.text.is_empty()))
    });
    let words = words(line.text, legend).count();
    if legend.has_clues() && words == filled && all > 2 { all } else { words }
}

impl SizeLine<'_> {
    fn fits(&self, rows: usize, cols: usize) -> bool {
        self.sides == [rows, cols] || self.sides == [cols, rows]
    }
}

/// The rows must be as many and as long as a header says.
pub fn check_header(header: SizeLine, rows: &[Row]) -> Result<()> {
    let cols = rows.first().map_or(0, |row| row.cells.len());
    if header.fits(rows.len(), cols) {
        return Ok(());
    }
    let ([a, b], rows) = (header.sides, rows.len());
    Err(bad_input!(
        "the header gives the sides {a} and {b}, but {rows} rows follow, the first of {cols} cells",
        "correct it or delete it"
    )
    .at(header.line.start()))
}

/// A title holds a word, and is not mostly symbols of a map or digits.
pub fn is_title(text: &str, legend: &Legend) -> bool {
    if legend.dialect == Dialect::Labels {
        return is_title(text, &legend.speaking(Dialect::Numbers));
    }
    let is_word = |run: &&str| {
        let mut letters = run.chars();
        let first = letters.next();
        letters.any(|letter| Some(letter) != first)
            && !run.chars().all(|letter| legend.knows(letter))
            && legend.meaning(run).is_none()
    };
    let runs = || text.split(|c: char| !c.is_alphabetic());
    let in_words: usize = runs().filter(is_word).map(|word| word.chars().count()).sum();
    if in_words == 0 {
        return false;
    }
    let on_maps =
        |c: &char| !c.is_alphabetic() && *c != ' ' && (legend.knows(*c) || c.is_ascii_digit());
    let letters_on_maps =
        runs().filter(|run| !is_word(run)).flat_map(str::chars).filter(|&c| legend.knows(c));
    let symbols = text.chars().filter(on_maps).count() + letters_on_maps.count();
    2 * symbols
        <= text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, ',' | ';' | '"')).count()
}

/// What a line looks like, for telling a title from a row that has a slip or a remark in it.
struct Outline {
    /// The length of each field.
    lengths: Vec<usize>,
    /// How many cells the fields that hold only symbols would make.
    cells: usize,
    has_punctuation_symbol: bool,
}

impl Outline {
    fn of(line: Line, legend: &Legend) -> Self {
        let cells_in = |text: &str| match legend.meaning(text) {
            Some(_) => 1,
            None if text.chars().all(|c| legend.knows(c)) => text.chars().count(),
            None => 0,
        };
        let is_punctuation_symbol = |c: char| c != ' ' && !c.is_alphanumeric() && legend.knows(c);
        Self {
            lengths: words(line.text, legend).map(|word| word.text.chars().count()).collect(),
            cells: words(line.text, legend).map(|word| cells_in(&word.text)).sum(),
            has_punctuation_symbol: line.text.chars().any(is_punctuation_symbol),
        }
    }

    fn could_be(&self, row: &Self) -> bool {
        let most_of_a_row = self.cells > 1 && 2 * self.cells > row.cells && row.cells > 0;
        most_of_a_row || self.lengths == row.lengths && self.has_punctuation_symbol
    }
}
