//! Where the puzzles of a book stand on its pages. Lengths are in points.

use krilla::Document;
use krilla::metadata::Metadata;

use super::pdf::{self, Pen};
use super::{Book, Paper};
use crate::base::{Result, bad_input, quoted, refuse_if};
use crate::family::Family;
use crate::io::Solution;
use crate::io::draw::{PITCH, bare};

const MARGIN: f32 = 42.0;
const GAP: f32 = 22.0;
const CAPTION: f32 = 17.0;
const LINE: f32 = 12.0;
const MOST_PER_PAGE: usize = 20;
/// The side of a cell that can be written in, that of one which can be read, and that which is large enough.
const CELLS: [f32; 3] = [19.5, 9.5, 34.0];
const INK: [u8; 3] = [0x1f, 0x29, 0x33];
const GREY: [u8; 3] = [0x61, 0x6e, 0x7c];

/// So many rows and columns of drawings, in a space.
#[derive(Clone, Copy)]
struct Tiling {
    sides: [usize; 2],
    /// The space of one, with its caption.
    slot: [f32; 2],
    scale: f32,
}

impl Tiling {
    /// The one that draws so many of this size the largest.
    fn of(drawings: usize, size: [f32; 2], space: [f32; 2]) -> Self {
        let with = |cols: usize| {
            let sides = [cols, drawings.div_ceil(cols)];
            let slot = [0, 1].map(|axis| (space[axis] + GAP) / sides[axis] as f32 - GAP);
            let scale =
                (slot[0] / size[0]).min((slot[1] - CAPTION) / size[1]).min(CELLS[2] / PITCH as f32);
            Self { sides, slot, scale }
        };
        (2..=drawings)
            .map(with)
            .fold(with(1), |best, own| if own.scale > best.scale { own } else { best })
    }
}

impl Book {
    /// Refuses its settings, if no book could have them.
    ///
    /// # Errors
    /// If `per_page` is out of range, or the title has a character that the built-in font lacks.
    pub fn check(&self) -> Result<()> {
        if self.per_page.is_some_and(|own| !(1..=MOST_PER_PAGE).contains(&own)) {
            return Err(bad_input!("a page holds 1 to {MOST_PER_PAGE} puzzles").at_flag("per-page"));
        }
        match self.title.iter().flat_map(|own| own.chars()).find(|&own| !pdf::can_set(own)) {
            Some(lacked) => Err(bad_input!(
                "the book's font, DejaVu Sans, has no {}",
                "write the title without it",
                quoted(&lacked.to_string())
            )
            .at_flag("title")),
            None => Ok(()),
        }
    }

    /// The book as a PDF document.
    ///
    /// # Errors
    /// As [`check`](Self::check), or if it has no puzzle.
    pub fn to_pdf(&self) -> Result<Vec<u8>> {
        self.check()?;
        refuse_if!(
            self.puzzles.is_empty() || self.lacks_puzzles && self.lacks_answers,
            "the book is empty",
            "add a puzzle"
        );
        let families = Vec::from_iter(
            Family::ALL
                .iter()
                .copied()
                .filter(|own| self.puzzles.iter().any(|puzzle| is_of(&puzzle.0, *own))),
        );
        let title = self.title.clone().unwrap_or_else(|| {
            if let [only] = families[..] { title_of(only) } else { "Puzzles".into() }
        });
        let (mut document, mut pages) = (Document::new(), 0);
        document.set_metadata(Metadata::new().title(title.clone()).creator("gridcount".into()));
        if !self.lacks_puzzles {
            let rules = Vec::from_iter(
                families.iter().map(|&own| format!("{}: {}", title_of(own), rules_of(own))),
            );
            self.section(&mut document, &mut pages, &title, &rules, false);
        }
        if !self.lacks_answers {
            self.section(&mut document, &mut pages, &format!("{title}: answers"), &[], true);
        }
        pdf::finish(document)
    }

    fn section(
        &self,
        document: &mut Document,
        pages: &mut usize,
        title: &str,
        rules: &[String],
        has_answers: bool,
    ) {
        let paper = if self.paper == Paper::A4 { [595.28, 841.89] } else { [612.0, 792.0] };
        let width = paper[0] - 2.0 * MARGIN;
        let rules = Vec::from_iter(rules.iter().flat_map(|own| wrapped(own, width / 9.0)));
        let top = MARGIN + 36.0 + rules.len() as f32 * LINE;
        let space = [width, paper[1] - top - MARGIN - LINE];
        let size_of = |drawing: &Solution| {
            <[usize; 2]>::from(drawing.problem.plane().size).map(|own| own as f32)
        };
        let mut first = 0;
        while first < self.puzzles.len() {
            let rest = &self.puzzles[first..];
            let tiling = |drawings: usize| {
                let sizes = rest.iter().take(drawings).map(|own| size_of(&own.0));
                Tiling::of(
                    drawings,
                    sizes.fold([1.0; 2], |all, own| [own[0].max(all[0]), own[1].max(all[1])]),
                    space,
                )
            };
            let usual: &[usize] = if has_answers { &[20, 12, 6, 4, 2] } else { &[6, 4, 2] };
            let fits = |&&drawings: &&usize| {
                tiling(drawings).scale * PITCH as f32 >= CELLS[usize::from(has_answers)]
            };
            let drawings = self
                .per_page
                .filter(|_| !has_answers)
                .or(usual.iter().find(fits).copied())
                .unwrap_or(1);
            let Tiling { sides, slot, scale } = tiling(drawings);
            *pages += 1;
            pdf::page(document, paper, |pen: &mut Pen| {
                let size = 18_f32.min(width / pdf::width(title).max(1.0));
                pen.text([MARGIN, MARGIN + 14.0], 0.0, size, INK, title);
                for (at, line) in rules.iter().enumerate() {
                    pen.text([MARGIN, MARGIN + 32.0 + at as f32 * LINE], 0.0, 9.0, GREY, line);
                }
                pen.text(
                    [paper[0] / 2.0, paper[1] - MARGIN + LINE],
                    0.5,
                    9.0,
                    GREY,
                    &pages.to_string(),
                );
                for (at, (unsolved, answer, grade)) in rest.iter().take(drawings).enumerate() {
                    let wide = size_of(unsolved)[0] * scale;
                    let x =
                        MARGIN + (at % sides[0]) as f32 * (slot[0] + GAP) + (slot[0] - wide) / 2.0;
                    let y = top + (at / sides[0]) as f32 * (slot[1] + GAP) + CAPTION;
                    pen.text([x, y - 6.0], 0.0, 11.0, INK, &format!("{}.", first + at + 1));
                    pen.text(
                        [x + wide.max(60.0), y - 6.0],
                        1.0,
                        9.0,
                        GREY,
                        if has_answers { "" } else { grade },
                    );
                    pen.drawing(&bare(if has_answers { answer } else { unsolved }), [x, y], scale);
                }
            });
            first += drawings;
        }
    }
}

fn is_of(drawing: &Solution, family: Family) -> bool {
    drawing.problem.profile.name == family.profile().name
}

fn title_of(family: Family) -> String {
    let name = family.profile().name;
    match family.profile().genre() {
        Some(genre) => genre.title().into(),
        None if family == Family::Goishi => "Goishi Hiroi".into(),
        None => name[..1].to_uppercase() + &name[1..],
    }
}

/// As a player needs them.
fn rules_of(family: Family) -> &'static str {
    match family {
        Family::Slitherlink => {
            "join dots into one loop that never touches itself. A digit says how many sides of its square the loop takes."
        }
        Family::Masyu => {
            "draw one loop through every pearl. It goes straight through a white one, and turns just before or after. It turns at a black one, and goes straight just before and after."
        }
        Family::SimpleLoop => "draw one loop that passes once through every white cell.",
        Family::Numberlink => "join each two equal labels by a path. No two paths share a cell.",
        Family::Zip => {
            "draw one path through every cell, from 1 to the last number, and through the others in order."
        }
        Family::Numbrix => {
            "number all cells from 1, so that each number shares a side with the next."
        }
        Family::Hidato => {
            "number all cells from 1, so that each number shares a side or a corner with the next."
        }
        _ => {
            "start with any stone. Head up, down, left or right, but never straight back, and take the first stone that way. Take them all."
        }
    }
}

/// In lines that are at most so wide at the size 1.
fn wrapped(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| pdf::width(&format!("{line} {word}")) <= width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}
