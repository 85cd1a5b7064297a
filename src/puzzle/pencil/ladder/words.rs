//! A deduction in plain words.

use super::{Deduction, Reason, Step, Why};
use crate::model::Need;
use crate::problem::{Fact, Genre, Instance, WHITE};

/// So many edges are named in one clause.
const NAMED: usize = 4;

pub struct Words<'a> {
    pub instance: &'a Instance,
    pub assumes_filled: bool,
}

impl Words<'_> {
    /// A sentence for each step.
    pub fn of(&self, Deduction { facts, reason, .. }: &Deduction) -> Vec<String> {
        let mut sentences = match reason {
            Reason::Direct(why) => vec![self.step(&Step { facts: facts.clone(), why: *why })],
            Reason::Search => vec![format!(
                "no single supposition settles anything here. A search of all the ways shows that {}",
                self.facts(facts)
            )],
            Reason::Refuted(others) => {
                let chain = |(fact, steps): &(Fact, Vec<Step>)| {
                    let step = |own: &Step| {
                        format!(
                            "{} {}",
                            if own.facts.is_empty() { "but then" } else { "then" },
                            self.step(own)
                        )
                    };
                    Vec::from_iter(
                        [format!("suppose that {}", self.facts(&[*fact]))]
                            .into_iter()
                            .chain(steps.iter().map(step)),
                    )
                };
                let choice = match (facts[0], others[0].0) {
                    (Fact::Place(cell, _), Fact::Place(other, _)) if cell == other => Some(
                        format!("only {} numbers can reach {}", others.len() + 1, self.name(cell)),
                    ),
                    (Fact::Place(_, place), _) => Some(format!(
                        "{} is within reach at only {} cells",
                        place + 1,
                        others.len() + 1
                    )),
                    _ => None,
                };
                choice
                    .into_iter()
                    .chain(others.iter().flat_map(chain))
                    .chain([format!("so {}", self.facts(facts))])
                    .collect()
            }
        };
        sentences
            .iter_mut()
            .for_each(|own| *own = format!("{}{}.", own[..1].to_uppercase(), &own[1..]));
        sentences
    }

    fn name(&self, cell: usize) -> String {
        self.instance.grid.name(cell)
    }

    /// The cell, by its clue if that is a label or a number.
    fn cell(&self, cell: usize) -> String {
        let clue = self
            .instance
            .clues()
            .and_then(|own| Some(&own.texts[own.cells.iter().position(|&at| at == cell)?]));
        match clue {
            Some(text) => format!("the {text} at {}", self.name(cell)),
            None if self.instance.genre() == Some(Genre::Slitherlink) => {
                format!("the dot {}", self.name(cell))
            }
            None => format!("the cell {}", self.name(cell)),
        }
    }

    fn facts(&self, facts: &[Fact]) -> String {
        if let [Fact::Place(cell, place)] = *facts {
            return format!("{} goes at {}", place + 1, self.name(cell));
        }
        let clause = |(are_lines, one, many): (bool, &str, &str)| {
            let of_kind = |&fact: &Fact| match fact {
                Fact::Edge(edge, is_line) if is_line == are_lines => {
                    Some(self.instance.grid.edge_name(edge))
                }
                _ => None,
            };
            let mut names = Vec::from_iter(facts.iter().filter_map(of_kind));
            if names.len() > NAMED {
                let more = names.split_off(NAMED - 1).len();
                names.push(format!("{more} more"));
            }
            Some(match &names[..] {
                [] => None?,
                [only] => format!("{only} is {one}"),
                [some @ .., last] => format!("{} and {last} are {many}", some.join(" and ")),
            })
        };
        let kinds = [(true, "a line", "lines"), (false, "crossed out", "crossed out")];
        Vec::from_iter(kinds.into_iter().filter_map(clause)).join(", and ")
    }

    fn step(&self, Step { facts, why }: &Step) -> String {
        match facts[..] {
            [] => self.contradiction(*why),
            _ => format!("{}, so {}", self.reason(*why, facts[0]), self.facts(facts)),
        }
    }

    /// Why a cell must be visited, unless the rules say so.
    fn as_filled(&self, cell: usize) -> &str {
        let is_assumed = self.assumes_filled && self.instance.grid.sites[cell].cell != Need::Must;
        if is_assumed { " (this puzzle's answer uses every cell)" } else { "" }
    }

    fn clue(&self, cell: usize, clue: u8) -> String {
        let noun = self.instance.genre().map_or(String::new(), |genre| genre.noun(clue));
        format!("the {noun} at {}", self.name(cell))
    }

    fn reason(&self, why: Why, first: Fact) -> String {
        let is_line = matches!(first, Fact::Edge(_, true));
        match why {
            Why::Full(cell) => format!("{} has all its lines", self.cell(cell)),
            Why::GoesOn(cell) => format!("the line at {} has only one way on", self.name(cell)),
            Why::Needed(cell)
                if self.instance.clues().is_some_and(|own| own.cells.contains(&cell)) =>
            {
                format!("{} has no edge to spare", self.cell(cell))
            }
            Why::Needed(cell) => format!(
                "{} must be visited{}, and has no edge to spare",
                self.cell(cell),
                self.as_filled(cell)
            ),
            Why::DeadEnd(cell) => format!("a line into {} could not go on", self.cell(cell)),
            Why::Clue(cell, clue) => {
                let rule = match (self.instance.genre(), clue) {
                    (Some(Genre::Slitherlink), 0) => "allows no line",
                    (Some(Genre::Slitherlink), _) if is_line => "needs every side that it has left",
                    (Some(Genre::Slitherlink), _) => "has all its lines",
                    (_, WHITE) => {
                        "needs the loop to go straight through, and to turn just before or after"
                    }
                    _ => "needs the loop to turn, and to run straight for two steps each way",
                };
                format!("{} {rule}", self.clue(cell, clue))
            }
            Why::Nested(cell, inner) => self.nested(cell, inner),
            Why::Closes([a, b]) if self.instance.genre().is_some() => {
                format!(
                    "to join {} and {} would close the loop too soon",
                    self.name(a),
                    self.name(b)
                )
            }
            Why::Closes([a, b]) => {
                format!("to join {} and {} would close a loop", self.name(a), self.name(b))
            }
            Why::Mismatch([a, b]) => {
                format!("{} must not be joined to {}{}", self.cell(a), self.cell(b), self.order())
            }
            Why::Touches([a, b]) => {
                format!(
                    "to join {} and {} would make a path run beside itself, as none does in the only answer",
                    self.name(a),
                    self.name(b)
                )
            }
            Why::Meets([a, b]) => {
                format!(
                    "the two parts of one path meet at {} and {}, and in the only answer no path runs beside itself",
                    self.name(a),
                    self.name(b)
                )
            }
            Why::Finished => "the loop is whole".into(),
            Why::Sides(edge) => format!(
                "each line parts the loop's inside from its outside, which puts the two sides of {} {}",
                self.instance.grid.edge_name(edge),
                if is_line { "apart" } else { "together" }
            ),
            Why::Apart([a, b]) => format!("{} is cut off from {}", self.cell(b), self.cell(a)),
            Why::Beside(place) => format!(
                "{} must be next to the numbers before and after it, and only one free cell is",
                place + 1
            ),
            Why::Reach(place) => format!(
                "only one cell lets {} link up with the numbers before and after it",
                place + 1
            ),
            Why::Reached(cell) => {
                format!("only one number can reach {} and go on", self.name(cell))
            }
        }
    }

    fn order(&self) -> &str {
        if self.instance.has_pairs() { "" } else { " with numbers or cells left out" }
    }

    fn nested(&self, cell: usize, inner: usize) -> String {
        let rule = "as the answer is unique, each turn has a label or a like turn inside it";
        match cell == inner {
            true => {
                format!("{rule}, and the diagonal inside one at {} meets no label", self.name(cell))
            }
            false => format!("{rule}, which ties {} to {}", self.name(inner), self.name(cell)),
        }
    }

    fn contradiction(&self, why: Why) -> String {
        match why {
            Why::Full(cell) => format!("{} has too many lines", self.cell(cell)),
            Why::GoesOn(cell) | Why::DeadEnd(cell) => {
                format!("the line at {} has no way on", self.name(cell))
            }
            Why::Needed(cell) => {
                format!("{} cannot be visited{}", self.cell(cell), self.as_filled(cell))
            }
            Why::Clue(cell, clue) => format!("{} cannot be satisfied", self.clue(cell, clue)),
            Why::Nested(cell, _) => format!(
                "the turn at {} has neither a label nor like turns inside it, as each has in the only answer",
                self.name(cell)
            ),
            Why::Closes([cell, _]) => {
                format!("a loop closes at {}, and is not the answer", self.name(cell))
            }
            Why::Mismatch([a, b]) => {
                format!("{} is joined to {}{}", self.cell(a), self.cell(b), self.order())
            }
            Why::Touches([cell, _]) | Why::Meets([cell, _]) => {
                format!(
                    "a path runs beside itself at {}, as none does in the only answer",
                    self.name(cell)
                )
            }
            Why::Finished | Why::Sides(_) => {
                "some square is both inside the loop and outside it".into()
            }
            Why::Apart([a, b]) => format!("{} is cut off from {}", self.cell(b), self.cell(a)),
            Why::Beside(place) | Why::Reach(place) => format!("no cell is left for {}", place + 1),
            Why::Reached(cell) => format!("no number is left for {}", self.name(cell)),
        }
    }
}
