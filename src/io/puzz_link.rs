//! Writes Numberlink and the loop puzzles as the links and files of puzz.link.

use crate::model::Need;
use crate::problem::{Genre, Givens, Instance, map_sides};

/// A puzzle as puzz.link sees it: a number or none in each cell.
pub struct PuzzLink {
    genre: Option<Genre>,
    fills: bool,
    sides: [usize; 2],
    clues: Vec<Option<usize>>,
}

impl PuzzLink {
    /// `None` unless puzz.link has its genre, and a way to write all that it asks.
    pub fn of(instance: &Instance) -> Option<Self> {
        let (grid, genre) = (&instance.grid, instance.genre());
        let mut clues = vec![None; grid.sites.len()];
        match &instance.givens {
            Givens::Loop(Genre::SimpleLoop, _) => {
                grid.cells_that(Need::Never).for_each(|cell| clues[cell] = Some(1))
            }
            Givens::Loop(_, own) => {
                own.iter().for_each(|&(cell, clue)| clues[cell] = Some(clue.into()))
            }
            Givens::Linked(own) if instance.has_pairs() && own.cells.len() < 2 * 0x1000 => {
                let numbers: Option<Vec<usize>> = own
                    .texts
                    .iter()
                    .map(|text| text.parse().ok().filter(|own| (1..0x1000).contains(own)))
                    .collect();
                for (at, &cell) in own.cells.iter().enumerate() {
                    clues[cell] = Some(numbers.as_ref().map_or(at / 2 + 1, |own| own[at]));
                }
            }
            Givens::Linked(_) => return None,
        }
        let fills = grid.cells_that(Need::May).next().is_none();
        let need = |cell: usize| match (genre, clues[cell]) {
            (Some(Genre::SimpleLoop), Some(_)) => Need::Never,
            (Some(Genre::SimpleLoop), None) | (Some(Genre::Masyu) | None, Some(_)) => Need::Must,
            (None, None) if fills => Need::Must,
            _ => Need::May,
        };
        let is_plain = |cell: usize| {
            let is_free = |other: usize| {
                !grid.is_open(cell) || !grid.is_open(other) || grid.edge(cell, other) == Need::May
            };
            grid.sites[cell].cell == need(cell) && grid.beside(cell).all(is_free)
        };
        (grid.is_plain() && (0..clues.len()).all(is_plain)).then_some(())?;
        let sides = map_sides(grid, genre);
        let clues = clues
            .chunks(grid.cols)
            .take(sides[0])
            .flat_map(|row| &row[..sides[1]])
            .copied()
            .collect();
        Some(Self { genre, fills, sides, clues })
    }

    fn name(&self) -> &'static str {
        match self.genre {
            Some(genre) => ["slither", "mashu", "simpleloop"][genre as usize],
            None if self.fills => "arukone",
            None => "numlin",
        }
    }

    /// `read::puzzle_links` describes the encodings.
    pub fn url(&self) -> String {
        let packed = |base: usize, each: usize| {
            let digit =
                |some: &[Option<usize>]| {
                    digit((0..each).fold(0, |sum, at| {
                        sum * base + some.get(at).copied().flatten().unwrap_or(0)
                    }))
                };
            self.clues.chunks(each).map(digit).collect()
        };
        let body: String = match self.genre {
            Some(Genre::Masyu) => packed(3, 3),
            Some(Genre::SimpleLoop) => packed(2, 5),
            _ => self.with_gaps(),
        };
        format!("https://puzz.link/p?{}/{}/{}/{body}", self.name(), self.sides[1], self.sides[0])
    }

    fn with_gaps(&self) -> String {
        let (mut body, mut rest) = (String::new(), &self.clues[..]);
        let gap = |cells: &[Option<usize>], most| {
            cells.iter().take(most).take_while(|own| own.is_none()).count()
        };
        while let [first, after @ ..] = rest {
            let passed = gap(
                after,
                if first.is_none() { 19 } else { 2 * usize::from(self.genre.is_some()) },
            );
            match *first {
                None => body.push(digit(16 + passed)),
                Some(number @ ..16) => body.push(digit(number + 5 * passed)),
                Some(number @ ..256) => body += &format!("-{number:02x}"),
                Some(number) => body += &format!("+{number:03x}"),
            }
            rest = &after[passed..];
        }
        body
    }

    /// The clues, and then two matrices of the lines that are drawn: none.
    pub fn pzprv3(&self) -> String {
        let field = |clue: &Option<usize>| match clue {
            None => ". ".into(),
            Some(_) if self.genre == Some(Genre::SimpleLoop) => "* ".into(),
            Some(number) => format!("{number} "),
        };
        let [rows, cols] = self.sides;
        let option = if self.name() == "arukone" { "passallcell\n" } else { "" };
        let mut text = format!("pzprv3\n{}\n{rows}\n{cols}\n{option}", self.name());
        text.extend(
            self.clues.chunks(cols).map(|row| row.iter().map(field).collect::<String>() + "\n"),
        );
        let more = if self.genre == Some(Genre::Slitherlink) { 1 } else { -1 };
        for [rows, cols] in
            [[rows, cols.saturating_add_signed(more)], [rows.saturating_add_signed(more), cols]]
        {
            text += &("0 ".repeat(cols) + "\n").repeat(rows);
        }
        text
    }
}

fn digit(value: usize) -> char {
    char::from_digit(value as u32, 36).expect("it is below 36")
}
