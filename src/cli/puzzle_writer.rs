//! Hands puzzles out as they come: as text, or on a sheet with their answers apart.

use std::ffi::OsStr;

use super::args::{Ask, PuzzleFormat, PuzzleOutput};
use super::host::{check_book, resolved, stream};
use super::picture::Picture;
use crate::Solution;
use crate::base::{Result, refuse_if};
use crate::io::{Book, sheet, sheet_in_sections};
use crate::puzzle::{goishi, pencil};

pub trait Printable: std::fmt::Display {
    fn json(&self) -> String;

    /// Without its answer and with it, and what its caption says of it.
    fn drawings(&self) -> (Solution, Solution, String);

    /// What stands between its title and its map, among others.
    fn header(&self) -> String {
        String::new()
    }

    /// As a URL or a pzprv3 file, if it can be.
    fn for_puzz_link(&self, as_url: bool) -> Result<String>;
}

impl Printable for goishi::Puzzle {
    fn json(&self) -> String {
        self.to_json()
    }

    fn drawings(&self) -> (Solution, Solution, String) {
        (self.unsolved(), self.answer(), self.grade().to_string())
    }

    fn for_puzz_link(&self, as_url: bool) -> Result<String> {
        Ok(if as_url { self.to_url() } else { self.to_pzprv3() })
    }
}

impl Printable for crate::puzzles::Puzzle {
    fn json(&self) -> String {
        self.to_json()
    }

    fn drawings(&self) -> (Solution, Solution, String) {
        (self.unsolved(), self.answer(), self.grade().to_string())
    }

    fn for_puzz_link(&self, as_url: bool) -> Result<String> {
        (if as_url { pencil::to_url } else { pencil::to_pzprv3 })(&self.question())
    }

    fn header(&self) -> String {
        format!("{} {}\n", self.sides()[0], self.sides()[1])
    }
}

#[derive(Default)]
pub struct PuzzleWriter<'a> {
    /// `None` for JSON, or if there is only a sheet.
    notation: Option<PuzzleFormat>,
    as_json: bool,
    sheet: Option<Picture<'a>>,
    answer_sheet: Option<Picture<'a>>,
    puzzles: Vec<(Solution, String)>,
    answers: Vec<(Solution, String)>,
    book: Book,
    pub written: u64,
}

impl<'a> PuzzleWriter<'a> {
    pub fn new(output: &'a PuzzleOutput, ask: &Ask, mask: Option<&OsStr>) -> Result<Self> {
        let (PuzzleOutput { notation, file, answers, .. }, as_json) = (output, ask.output.json);
        let both = answers.as_deref().zip(file.as_deref());
        refuse_if!(
            both.is_some_and(|(a, b)| resolved(a) == resolved(b)),
            "`--answers` names the file of `--output`",
            "name another, or leave it out"
        );
        let [sheet, answer_sheet] =
            [file, answers].map(|file| Picture::asked(file.as_deref(), ask, mask));
        let (sheet, answer_sheet, book) = (sheet?, answer_sheet?, output.book());
        refuse_if!(
            output.has_book_flags() && !sheet.iter().chain(&answer_sheet).any(Picture::is_pdf),
            "`--title`, `--paper` and `--per-page` are for a PDF",
            "name a file that ends in .pdf, or leave them out"
        );
        check_book(&book)?;
        Ok(Self {
            notation: (file.is_none() && !as_json).then(|| notation.unwrap_or(PuzzleFormat::Map)),
            as_json,
            sheet,
            answer_sheet,
            book,
            ..Self::default()
        })
    }

    pub fn has_sheet(&self) -> bool {
        self.sheet.is_some()
    }

    pub fn prints(&self) -> bool {
        self.as_json || self.notation.is_some()
    }

    /// `all` is how many there will be.
    pub fn write(&mut self, puzzle: &impl Printable, all: u64) -> Result<()> {
        self.written += 1;
        if let Some(sheet) = &self.sheet {
            let (unsolved, answer, caption) = puzzle.drawings();
            sheet.admit(&answer, all, 2)?;
            self.book = std::mem::take(&mut self.book).with_drawings(
                unsolved.clone(),
                answer.clone(),
                caption.clone(),
            );
            self.puzzles.push((unsolved, format!("{}. {caption}", self.written)));
            self.answers.push((answer, format!("{}.", self.written)));
        }
        let gap = if self.written > 1 { "\n" } else { "" };
        stream(&match self.notation {
            // Without its title, a second map would read as more rows of the first.
            Some(PuzzleFormat::Map) if all > 1 => {
                format!("{gap}puzzle {}\n{}{puzzle}\n", self.written, puzzle.header())
            }
            Some(PuzzleFormat::Map) => format!("{puzzle}\n"),
            Some(PuzzleFormat::Url) => puzzle.for_puzz_link(true)? + "\n",
            Some(PuzzleFormat::Pzprv3) => format!("{gap}{}", puzzle.for_puzz_link(false)?),
            None if self.as_json => puzzle.json() + "\n",
            None => return Ok(()),
        })
    }

    pub fn finish(self) -> Result<()> {
        match (self.sheet.filter(|_| !self.puzzles.is_empty()), self.answer_sheet) {
            (None, _) => Ok(()),
            (Some(both), None) if both.is_pdf() => both.save_book(&self.book),
            (Some(both), None) => {
                both.save(&sheet_in_sections(&[("", &self.puzzles), ("Answers", &self.answers)]))
            }
            (Some(puzzles), Some(answers)) => {
                let save = |file: Picture, book, drawings| {
                    if file.is_pdf() { file.save_book(&book) } else { file.save(&sheet(drawings)) }
                };
                let saved = save(puzzles, self.book.clone().without_answers(), &self.puzzles);
                saved.and(save(answers, self.book.without_puzzles(), &self.answers))
            }
        }
    }
}
