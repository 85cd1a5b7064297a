//! Shows solutions as they come: as lines of JSON, side by side in text, in a table, or on a sheet.

use super::args::{Ask, DrawingArgs};
use super::table_file::TableFile;
use super::{Picture, host, print};
use crate::base::{Decimal, Result};
use crate::io::{Alphabet, Rows, Solution, draw, sheet};

/// The width of text that goes to a file or a pipe.
const DEFAULT_WIDTH: usize = 80;
/// Wider than any gap between two cells of a drawing.
const GAP: usize = 6;
/// What a pipe holds.
const BUFFER_BYTES: usize = 1 << 16;

pub struct Gallery<'a> {
    /// `None` if the drawings go elsewhere, or nowhere.
    row: Option<SideBySide>,
    sheet: Option<(Picture<'a>, Vec<(Solution, String)>)>,
    /// A table that is printed, and one that is saved.
    rows: Option<Rows>,
    table: Option<TableFile<'a>>,
    as_json: bool,
    buffer: String,
}

/// The drawings that will stand side by side, each with its caption as its first line.
struct SideBySide {
    alphabet: Alphabet,
    page_width: usize,
    /// It never narrows, so that the rows line up.
    column_width: usize,
    drawings: Vec<Vec<String>>,
    is_first: bool,
}

impl<'a> Gallery<'a> {
    pub fn new(drawing: &'a DrawingArgs, ask: &Ask) -> Result<Self> {
        let (file, as_json) = (drawing.file.as_deref(), ask.output.json);
        let table = TableFile::asked(file, ask)?;
        let picture = Picture::asked(file.filter(|_| table.is_none()), ask, None)?;
        let row = (file.is_none() && !as_json && !drawing.csv).then(|| SideBySide {
            alphabet: drawing.alphabet(),
            page_width: host::terminal_width().unwrap_or(DEFAULT_WIDTH),
            column_width: 0,
            drawings: Vec::new(),
            is_first: true,
        });
        let sheet = picture.map(|picture| (picture, Vec::new()));
        Ok(Self {
            row,
            sheet,
            rows: drawing.csv.then(Rows::csv),
            table,
            as_json,
            buffer: String::new(),
        })
    }

    /// What it will save, if anything.
    pub fn file(&self) -> Option<&'static str> {
        self.sheet.as_ref().map(|_| "sheet").or(self.table.as_ref().map(|_| "table"))
    }

    /// Refuses so many drawings like this one, if they are for a sheet that cannot hold them.
    pub fn admit(&self, like: &Solution, drawings: u64) -> Result<()> {
        self.sheet.as_ref().map_or(Ok(()), |(picture, _)| picture.admit(like, drawings, 1))
    }

    /// Adds one solution of a list: its line of JSON and its drawing, whichever are wanted.
    pub fn add(&mut self, solution: &Solution) -> Result<()> {
        if self.as_json {
            solution.write_json(&mut self.buffer);
            self.buffer.push('\n');
        }
        self.draw(solution, || caption(solution))
    }

    /// The same for a list by weight.
    pub fn add_weighed(&mut self, solution: &Solution, weight: Decimal) -> Result<()> {
        if self.as_json {
            self.buffer += &format!(r#"{{"weight":"{weight}","solution":"#);
            solution.write_json(&mut self.buffer);
            self.buffer.push_str("}\n");
        }
        self.show(solution, Some(weight), || format!("weight {weight}"))
    }

    /// Adds a drawing or some rows, if any are wanted.
    pub fn draw(&mut self, solution: &Solution, caption: impl FnOnce() -> String) -> Result<()> {
        self.show(solution, None, caption)
    }

    fn show(
        &mut self,
        solution: &Solution,
        weight: Option<Decimal>,
        caption: impl FnOnce() -> String,
    ) -> Result<()> {
        if let Some(rows) = &mut self.rows {
            rows.write(solution, weight, &mut self.buffer);
        } else if let Some(table) = &mut self.table {
            table.add(solution, weight)?;
        } else if let Some((picture, drawings)) = &mut self.sheet {
            picture.admit(solution, drawings.len() as u64 + 1, 1)?;
            drawings.push((solution.clone(), caption()));
        } else if let Some(row) = &mut self.row {
            let mut lines = draw::text(solution, row.alphabet);
            lines.insert(0, caption());
            row.add(lines, &mut self.buffer);
        }
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<()> {
        let printed = host::stream(&self.buffer);
        self.buffer.clear();
        printed
    }

    /// Shows what is left as text. After a failure, that is still good.
    pub fn finish_text(&mut self) -> Result<()> {
        self.row.iter_mut().for_each(|row| row.end(&mut self.buffer));
        self.flush()
    }

    /// Draws a solution at once, if drawings are text or are printed as a table. Says whether they are.
    pub fn show_now(&mut self, solution: &Solution) -> Result<bool> {
        if self.row.is_none() && self.rows.is_none() {
            return Ok(false);
        }
        self.draw(solution, String::new)?;
        self.finish_text().map(|()| true)
    }

    /// Prints words below the drawings so far.
    pub fn say(&self, words: &str) -> Result<()> {
        let gap = if self.row.as_ref().is_some_and(|row| !row.is_first) { "\n" } else { "" };
        print(&format!("{gap}{words}\n"))
    }

    pub fn finish(mut self) -> Result<()> {
        let drawn = self.sheet.take().filter(|(_, drawings)| !drawings.is_empty());
        let saved = drawn.map_or(Ok(()), |(picture, drawings)| picture.save(&sheet(&drawings)));
        saved.and(self.table.take().map_or(Ok(()), TableFile::save)).and(self.finish_text())
    }

    /// Finishes, with an answer in words or in JSON below the drawings.
    pub fn finish_with(self, answer: &str) -> Result<()> {
        if self.rows.is_some() {
            // Standard output is the table alone.
            return self.finish().map(|()| host::say(answer));
        }
        let has_drawn = |row: &SideBySide| !row.is_first || !row.drawings.is_empty();
        let gap = if self.row.as_ref().is_some_and(has_drawn) { "\n" } else { "" };
        self.finish().and(print(&format!("{gap}{answer}\n")))
    }
}

impl SideBySide {
    fn add(&mut self, lines: Vec<String>, text: &mut String) {
        let width = lines[..2].iter().map(|line| line.chars().count()).max().unwrap_or(0) + GAP;
        let has_room = |row: &Self, width| (row.drawings.len() + 1) * width <= row.page_width + GAP;
        let width = width.max(self.column_width);
        if !has_room(self, width) {
            self.end(text);
        }
        self.column_width = width;
        self.drawings.push(lines);
        if !has_room(self, width) {
            self.end(text);
        }
    }

    fn end(&mut self, text: &mut String) {
        let Some(height) = self.drawings.iter().map(Vec::len).max() else { return };
        if !std::mem::take(&mut self.is_first) {
            text.push('\n');
        }
        let has_captions = self.drawings.iter().any(|lines| !lines[0].is_empty());
        for at in usize::from(!has_captions)..height {
            for line in self.drawings.iter().map(|lines| lines.get(at).map_or("", String::as_str)) {
                text.push_str(line);
                text.extend(std::iter::repeat_n(' ', self.column_width - line.chars().count()));
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        self.drawings.clear();
    }
}

/// Its number and, for a cut, its kind.
pub fn caption(solution: &Solution) -> String {
    let kind = solution.is_closed().map(|closed| if closed { "closed" } else { "edge to edge" });
    let number = solution.index().map(|index| format!("#{index}"));
    number.into_iter().chain(kind.map(String::from)).collect::<Vec<_>>().join(" ")
}
