//! The answers of a pencil puzzle, by trying every cycle or path against the rules as they are printed.

use std::collections::BTreeSet;

use gridcount::puzzles::Move;
use gridcount::{Board, Family, Question, Reading, Solution};

pub type Spot = (usize, usize);

/// Each cell is `.`, `#` or a clue.
#[derive(Clone, Debug)]
pub struct Map {
    pub family: Family,
    pub cells: Vec<Vec<String>>,
    pub fills: bool,
}

/// Its lines, or for a Numbrix or a Hidato its numbers.
pub type Answer = BTreeSet<String>;

pub fn line(a: Spot, b: Spot) -> String {
    Move::Line(a.min(b), a.max(b)).to_string()
}

pub fn holds(answer: &Answer, own: Move) -> bool {
    match own {
        Move::Cross(a, b) => !answer.contains(&line(a, b)),
        _ => answer.contains(&own.to_string()),
    }
}

impl Map {
    pub fn of_rows(family: Family, rows: &[String]) -> Self {
        let cells =
            rows.iter().map(|row| row.split_whitespace().map(String::from).collect()).collect();
        Self { family, cells, fills: false }
    }

    pub fn question(&self) -> Question {
        let board = Board::read_with(format!("{:?}", self.cells), self.family, &Reading::default());
        let question = Question::new(self.family, board.unwrap().remove(0));
        if self.fills { question.fill() } else { question }
    }

    pub fn with(&self, (row, col): Spot, clue: &str) -> Self {
        let mut own = self.clone();
        own.cells[row][col] = clue.into();
        own
    }

    pub fn spots(&self) -> Vec<Spot> {
        (0..self.cells.len())
            .flat_map(|row| (0..self.cells[0].len()).map(move |col| (row, col)))
            .collect()
    }

    pub fn at(&self, (row, col): Spot) -> &str {
        &self.cells[row][col]
    }

    pub fn has_numbers(&self) -> bool {
        matches!(self.family, Family::Numbrix | Family::Hidato)
    }

    /// Those that a line may pass.
    pub fn points(&self) -> Vec<Spot> {
        let (rows, cols) = (self.cells.len(), self.cells[0].len());
        match self.family {
            Family::Slitherlink => {
                (0..=rows).flat_map(|row| (0..=cols).map(move |col| (row, col))).collect()
            }
            _ => self.spots().into_iter().filter(|&own| self.at(own) != "#").collect(),
        }
    }

    pub fn are_beside(&self, a: Spot, b: Spot) -> bool {
        let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        down + across == 1 || self.family == Family::Hidato && (down, across) == (1, 1)
    }

    /// Calls `visit` with every way to go on from a path, over these points.
    fn walk(&self, path: &mut Vec<Spot>, points: &[Spot], visit: &mut dyn FnMut(&[Spot]) -> bool) {
        if !visit(path) {
            return;
        }
        for &next in points {
            if self.are_beside(path[path.len() - 1], next) && !path.contains(&next) {
                path.push(next);
                self.walk(path, points, visit);
                path.pop();
            }
        }
    }

    pub fn answers(&self) -> Vec<Answer> {
        let (points, mut found) = (self.points(), Vec::new());
        if self.family == Family::Numberlink {
            self.link(&points, Answer::new(), &mut found);
            return found;
        }
        let is_loop =
            matches!(self.family, Family::Slitherlink | Family::Masyu | Family::SimpleLoop);
        for (at, &first) in points.iter().enumerate() {
            self.walk(&mut vec![first], &points[if is_loop { at } else { 0 }..], &mut |path| {
                let last = path[path.len() - 1];
                if is_loop
                    && path.len() > 2
                    && self.are_beside(first, last)
                    && path[1] < last
                    && self.takes_loop(path)
                    || !is_loop && path.len() == points.len() && self.takes_tour(path)
                {
                    found.push(self.of_cells(path));
                }
                !self.has_numbers() || [".", &path.len().to_string()].contains(&self.at(last))
            });
        }
        found
    }

    fn of_cells(&self, cells: &[Spot]) -> Answer {
        if self.has_numbers() {
            return cells
                .iter()
                .zip(1..)
                .map(|(&spot, number)| Move::Number(spot, number).to_string())
                .collect();
        }
        let steps = cells.len() - usize::from(self.family == Family::Zip);
        (0..steps).map(|at| line(cells[at], cells[(at + 1) % cells.len()])).collect()
    }

    pub fn of_solution(&self, solution: &Solution) -> Answer {
        match solution.edges() {
            Some(edges) => edges.into_iter().map(|[a, b]| line(a, b)).collect(),
            None => self.of_cells(&solution.cells().unwrap()),
        }
    }

    fn takes_loop(&self, cycle: &[Spot]) -> bool {
        let (len, has) = (cycle.len(), |a, b| {
            (0..cycle.len())
                .any(|at| [[a, b], [b, a]].contains(&[cycle[at], cycle[(at + 1) % cycle.len()]]))
        });
        let turns = |at: usize| {
            let (before, after) = (cycle[(at + len - 1) % len], cycle[(at + 1) % len]);
            before.0 != after.0 && before.1 != after.1
        };
        self.spots().into_iter().all(|spot @ (r, c)| {
            match (self.at(spot), cycle.iter().position(|&own| own == spot)) {
                (".", at) => at.is_some() || self.family != Family::SimpleLoop,
                ("#", _) => true,
                ("w", at) => {
                    at.is_some_and(|at| !turns(at) && (turns(at + 1) || turns(at + len - 1)))
                }
                ("b", at) => {
                    at.is_some_and(|at| turns(at) && !turns(at + 1) && !turns(at + len - 1))
                }
                (digit, _) => {
                    let ring = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)];
                    ring.windows(2).filter(|side| has(side[0], side[1])).count().to_string()
                        == digit
                }
            }
        })
    }

    fn takes_tour(&self, tour: &[Spot]) -> bool {
        let met = Vec::from_iter(
            tour.iter()
                .zip(1..)
                .filter_map(|(&own, turn)| Some((self.at(own).parse::<usize>().ok()?, turn))),
        );
        match self.family {
            Family::Zip => met.is_sorted() && met[0].1 == 1 && met[met.len() - 1].1 == tour.len(),
            _ => met.iter().all(|(number, turn)| number == turn),
        }
    }

    fn link(&self, free: &[Spot], lines: Answer, found: &mut Vec<Answer>) {
        let Some(&first) = free.iter().find(|&&own| self.at(own) != ".") else {
            return found.extend((!self.fills || free.is_empty()).then_some(lines));
        };
        let usable = Vec::from_iter(
            free.iter().copied().filter(|&own| [".", self.at(first)].contains(&self.at(own))),
        );
        self.walk(&mut vec![first], &usable, &mut |path| {
            let is_whole = path.len() > 1 && self.at(path[path.len() - 1]) != ".";
            if is_whole {
                let rest = Vec::from_iter(free.iter().copied().filter(|own| !path.contains(own)));
                self.link(
                    &rest,
                    lines
                        .iter()
                        .cloned()
                        .chain(path.windows(2).map(|own| line(own[0], own[1])))
                        .collect(),
                    found,
                );
            }
            !is_whole
        });
    }
}
