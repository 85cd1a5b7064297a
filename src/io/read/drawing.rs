//! A board or a cut drawn in the `+--+` style.

use super::csv::Field;
use super::lines::Line;
use super::rows::Row;
use super::{Legend, check_cells};
use crate::base::{Place, Result, bad_input, quoted};

pub struct Drawing {
    /// Each with its number in the file, and its indentation. All are as long as the first.
    lines: Vec<(usize, usize, Vec<char>)>,
    /// The characters from one corner to the next.
    pitch: usize,
    pub rows: usize,
    pub cols: usize,
    /// The first line whose border is missing at one end.
    pub open_line: Option<usize>,
}

/// Box-drawing characters as the plain ones that they stand for.
pub fn plain(mark: char) -> char {
    match mark {
        '─' | '━' | '═' | '—' | '–' => '-',
        '│' | '┃' | '║' => '|',
        '\u{250C}'..='\u{254B}' | '\u{2552}'..='\u{2570}' => '+',
        mark => mark,
    }
}

fn marks(line: &Line) -> Vec<char> {
    line.text.trim().chars().map(plain).collect()
}

/// Whether a line could be the top or the bottom of a drawing.
pub fn is_border(line: &Line) -> bool {
    let inside = |mark: char| "+- ".contains(plain(mark));
    line.text.trim().chars().all(inside) && matches!(marks(line)[..], ['+', _, .., '+'])
}

/// The columns that a top line shows, and the characters for each.
pub fn columns(top: &Line) -> (usize, usize) {
    let border = marks(top);
    let corners: Vec<usize> = (0..border.len()).filter(|&at| border[at] == '+').collect();
    let pitch = corners.array_windows().map(|[a, b]| b - a).min().unwrap_or(1);
    ((border.len() - 1) / pitch, pitch)
}

impl Drawing {
    /// `lines` are those of one drawing, from its top border on. Where its columns are known, its top
    /// need not show them.
    pub fn new(lines: &[Line], known_cols: Option<usize>) -> Result<Self> {
        let broken = || {
            let what = bad_input!("there is more than one drawing, or a gap in its border");
            what.advise("give one whole drawing")
        };
        let (top, border) = (&lines[0], marks(&lines[0]));
        let (cols, pitch) =
            known_cols.map_or(columns(top), |cols| (cols, (border.len() - 1) / cols));
        let is_even = pitch >= 2 && pitch * cols + 1 == border.len();
        if !is_even || (0..border.len()).any(|at| border[at] == '+' && at % pitch != 0) {
            let uneven = bad_input!("the corners on top are not {}, evenly spaced", cols + 1);
            let uneven = uneven.advise("give every cell one width");
            return Err(if border.contains(&' ') { broken() } else { uneven }.at_line(top.number));
        }
        let last = &lines[lines.len() - 1];
        if lines.len() < 3 || lines.len().is_multiple_of(2) || !is_border(last) {
            return Err(bad_input!(
                "a drawing has a line of corners above and below each row, and ends with one",
                "give one whole drawing, with nothing after it"
            )
            .at_line(last.number));
        }
        check_cells(lines.len() / 2 * cols)?;
        let indent = |line: &Line| line.text.chars().take_while(|c| c.is_whitespace()).count();
        let mut drawing =
            Self { lines: Vec::new(), pitch, rows: lines.len() / 2, cols, open_line: None };
        for (at, line) in lines.iter().enumerate() {
            let (mut row, mut margin) = (marks(line), indent(line));
            if row.len() < border.len() && margin >= indent(top) {
                row.splice(..0, std::iter::repeat_n(' ', margin - indent(top)));
                row.resize(row.len().max(border.len()), ' ');
                (margin, drawing.open_line) =
                    (indent(top), drawing.open_line.or(Some(line.number)));
            }
            let is_astray = |col: usize| match col % pitch {
                0 if at % 2 == 0 => !"+-| ".contains(row[col]),
                0 => !"|: ".contains(row[col]),
                _ => row[col] == '|' || row[col] == '+',
            };
            let astray = (0..row.len()).find(|&col| is_astray(col));
            let astray =
                astray.or((row.len() != border.len()).then_some(row.len().saturating_sub(1)));
            let is_another = at % 2 == 1 && is_border(line);
            drawing.lines.push((line.number, margin, row));
            if is_another {
                return Err(broken().at_line(line.number));
            } else if let Some(col) = astray {
                let what = bad_input!("this is not below a corner of the top line as it should be");
                let place = drawing.place((at, col));
                return Err(what.advise("line the drawing up with spaces").at(place));
            }
        }
        let is_gap = |col: usize| {
            let at = col * pitch;
            drawing.lines.iter().all(|(.., marks)| marks[at + 1] == ' ' && marks[at] != ' ')
        };
        let are_apart = drawing.rows > 1 && (1..cols.saturating_sub(1)).any(is_gap);
        if are_apart { Err(broken().at_line(top.number)) } else { Ok(drawing) }
    }

    /// The line and the first character that stand between two cells, the lesser first.
    pub fn spot(&self, [a, b]: [usize; 2]) -> (usize, usize) {
        let (row, col) = (b / self.cols, b % self.cols);
        if b == a + self.cols {
            (2 * row, col * self.pitch + 1)
        } else {
            (2 * row + 1, col * self.pitch)
        }
    }

    pub fn place(&self, (line, at): (usize, usize)) -> Place {
        Place::Line(self.lines[line].0, Some(self.lines[line].1 + at + 1))
    }

    /// Dots are how a cut shows a wall inside a piece.
    pub fn has_line(&self, edge: [usize; 2]) -> Result<bool> {
        let (line, at) = self.spot(edge);
        let (strokes, length) =
            if line % 2 == 0 { (['-', '.'], self.pitch - 1) } else { (['|', ':'], 1) };
        let marks = &self.lines[line].2[at..at + length];
        if marks.iter().all(|&mark| mark == marks[0])
            && (marks[0] == ' ' || strokes.contains(&marks[0]))
        {
            return Ok(marks[0] != ' ');
        }
        let (shown, stroke) =
            (quoted(&String::from_iter(marks)), strokes[0].to_string().repeat(length));
        let what = bad_input!("{shown} is neither a line nor a gap", "write {stroke} or spaces");
        Err(what.at(self.place((line, at))))
    }

    /// The inner lines, and the notes on them.
    pub fn walls(&self, notes: &mut Vec<String>) -> Result<Vec<[usize; 2]>> {
        let cells = self.rows * self.cols;
        let edges = (0..cells).flat_map(|at| {
            let right = (!(at + 1).is_multiple_of(self.cols)).then_some([at, at + 1]);
            right.into_iter().chain((at + self.cols < cells).then_some([at, at + self.cols]))
        });
        let mut walls = Vec::new();
        for edge in edges {
            walls.extend(self.has_line(edge)?.then_some(edge));
        }
        let note = |line| format!("line {line} has a gap in the border, which changes nothing");
        notes.extend(self.open_line.map(note));
        Ok(walls)
    }

    /// What stands in each cell. An empty one has no text.
    pub fn cells(&self, legend: &Legend) -> Vec<Row<'static>> {
        let row = |(number, margin, marks): &(usize, usize, Vec<char>)| {
            let field = |(col, inside): (usize, &[char])| {
                let text = String::from_iter(&inside[..self.pitch - 1]).trim().to_owned();
                Field::new(text, margin + col * self.pitch + 2)
            };
            let cells = marks[1..].chunks(self.pitch).enumerate().map(field).collect();
            Row { number: *number, is_json: false, cells }
        };
        self.lines.iter().skip(1).step_by(2).map(|line| unfilled(row(line), legend)).collect()
    }
}

/// A symbol may fill its cell.
pub fn unfilled<'a>(mut row: Row<'a>, legend: &Legend) -> Row<'a> {
    for Field { text, .. } in &mut row.cells {
        let first = text.chars().next().filter(|&first| text.chars().all(|mark| mark == first));
        if let Some(first) = first.filter(|_| legend.meaning(text).is_none()) {
            *text = first.to_string().into();
        }
    }
    row
}
