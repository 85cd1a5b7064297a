//! Finds a question's chances, and checks them against its board.

use hashbrown::HashMap;

use super::weighed::{attribute, named, part_of, values_of};
use super::{Question, set};
use crate::base::{Decimal, Error, Result, bad_input, refuse_if};
use crate::model::{Chances, WeightSource, Weights};
use crate::problem::{Elements, Odds, OddsByPart, Part, Problem, Weighed};

/// By part: the chances that are given for it, as from its lesser vertex and to it.
type Given = HashMap<Part, [Vec<Decimal>; 2]>;

impl Question {
    /// The problem, in which a route is only its edges, and the odds of all that it is made of.
    pub(crate) fn with_odds(&self, verb: &str) -> Result<(Problem, OddsByPart)> {
        let mut problem = Problem { ways: 1, ..Problem::for_solutions(self, verb)? };
        let Chances { given, default } = self.chances.as_ref().ok_or_else(|| {
            bad_input!("{verb} needs the chance of each edge", "add `--p`, as in `--p` 0.99")
        })?;
        let of_cells = set::elements_of_own(&problem, "a random set")? == Elements::Cells;
        if let Some(default) = *default {
            in_range(default)
                .map_err(|error| error.at_flag(if given.is_some() { "default-p" } else { "p" }))?;
        }
        let as_chances =
            |error: Error| error.of_flag("weights", "p").of_flag("default-weight", "default-p");
        let found =
            given.as_ref().map(|own| read(own, *default, of_cells, &mut problem)).transpose();
        let found = found.map_err(as_chances)?.unwrap_or_default();
        let is_attribute =
            given.as_ref().is_some_and(|own| matches!(own.source, WeightSource::Attribute(_)));
        let grid = &problem.grid;
        let ends: Vec<[usize; 2]> = if of_cells {
            grid.open_cells().map(|cell| [cell; 2]).collect()
        } else {
            grid.steps().collect()
        };
        let odds = |ends @ [a, b]: [usize; 2]| {
            let (part, listing) = (part_of(grid, ends), grid.network().map(|own| &own.listing));
            let copies =
                listing.filter(|_| a != b).map_or(1, |own| own.copies([a as u32, b as u32]));
            let mut chances = match found.get(&part) {
                None => Vec::new(),
                Some([there, back]) if listing.is_some_and(|own| own.has_both_ends) => {
                    let [mut there, mut back] = [there.clone(), back.clone()];
                    [&mut there, &mut back].into_iter().for_each(|own| own.sort_unstable());
                    refuse_if!(
                        there != back && !there.is_empty() && !back.is_empty(),
                        "`--p`: {} has another chance than the other way round",
                        "make them alike, or add `--arcs` if they are two",
                        named(grid, part)
                    );
                    there.max(back)
                }
                Some(both) => both.concat(),
            };
            // A file of chances has one line for all parallel edges, and a vertex may override its default.
            let filler =
                if is_attribute { *default } else { chances.first().copied().or(*default) };
            chances.drain(..chances.len().saturating_sub(copies));
            if chances.len() < copies {
                let missing = || {
                    bad_input!(
                        "no chance is given for {}",
                        "give each one, or add `--default-p`",
                        named(grid, part)
                    )
                };
                chances.resize(copies, filler.ok_or_else(|| missing().at_flag("p"))?);
            }
            let key = if of_cells { Part::Cell(a) } else { Part::Edge(ends) };
            Ok((key, Odds::of_any(chances.into_iter())))
        };
        let odds = ends.into_iter().map(odds).collect::<Result<_>>()?;
        Ok((problem, odds))
    }
}

fn in_range(chance: Decimal) -> Result<Decimal> {
    refuse_if!(
        chance.is_negative() || chance > Decimal::from(1),
        "{chance} is no chance, as it is outside 0..1",
        "write 99% as 0.99"
    );
    Ok(chance)
}

fn read(
    chances: &Weights,
    default: Option<Decimal>,
    of_cells: bool,
    problem: &mut Problem,
) -> Result<Given> {
    let mut given = Given::new();
    match &chances.source {
        WeightSource::Steps => return Err(bad_input!("steps are no chances").at_flag("weights")),
        WeightSource::Attribute(name) => {
            let (network, name) = attribute(problem.grid.network().map(|own| &**own), name)?;
            for (ends, chance, place) in values_of(network, name, [of_cells, !of_cells])? {
                let chance = in_range(chance).map_err(|error| error.at(place()))?;
                given.entry(part_of(&problem.grid, ends)).or_default()
                    [usize::from(ends[0] > ends[1])]
                .push(chance);
            }
        }
        WeightSource::Given => {
            for entry in &chances.named {
                in_range(entry.value.2).map_err(|error| entry.blame(error))?;
            }
            for entry in chances.matrix.iter().flatten() {
                entry.value.map(in_range).transpose().map_err(|error| entry.blame(error))?;
            }
            let mut weighed = Weighed::default();
            weighed.take_matrix(chances, &problem.grid, default)?;
            weighed.take_named(chances, problem)?;
            problem.notes.extend_from_slice(&chances.notes);
            let all = weighed.kinds.into_iter().flat_map(|kind| kind.given);
            given.extend(all.map(|(part, chance)| (part, [vec![chance], Vec::new()])));
        }
    }
    let [own, other] = if of_cells { ["cells", "edges"] } else { ["edges", "cells"] };
    refuse_if!(
        given.keys().any(|part| matches!(part, Part::Cell(_)) != of_cells),
        "`--p` gives the chances of {other}, but in {} it is the {own} that are present by chance",
        "give theirs",
        problem.profile.name
    );
    Ok(given)
}
