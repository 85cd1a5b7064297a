//! A tiling in terms of variables: at each cell's turn, which tile begins there, if any.
//!
//! Under a symmetry, a value stands for a tile together with its images.

use super::choices::Choices;
use crate::base::{Arrange, Result, over_limit};
use crate::model::{Rule, Symmetry};
use crate::problem::{MAX_VALUES, Part, Tiling};
use crate::rule::{Compiler, Input, Role, Table, Variables};

pub struct Placements<'a> {
    tiling: &'a Tiling,
    choices: &'a Choices<'a>,
    symmetry: Option<&'a Symmetry>,
    /// By variable: the placements that begin there, in the order of the list.
    pub options: Vec<Vec<u32>>,
    /// By variable: the variables and the options that cover its cell, ascending.
    covers: Vec<Vec<[u32; 2]>>,
}

impl<'a> Placements<'a> {
    pub fn new(
        tiling: &'a Tiling,
        choices: &'a Choices,
        symmetry: Option<&'a Symmetry>,
    ) -> Result<Self> {
        let (options, covers) =
            (vec![Vec::new(); choices.parts.len()], vec![Vec::new(); choices.parts.len()]);
        let mut own = Self { tiling, choices, symmetry, options, covers };
        let turns = |placement: u32| {
            let mut turns: Vec<u32> =
                tiling.cells(placement).map(|cell| choices.variable(cell)).collect();
            turns.sort_unstable();
            turns.dedup();
            turns
        };
        for placement in 0..tiling.placements.len() as u32 {
            let first =
                tiling.cells(placement).map(|cell| choices.variable(cell)).min().unwrap_or(0)
                    as usize;
            let begins_there =
                tiling.cells(placement).any(|cell| Part::Cell(cell) == choices.parts[first]);
            let overlaps =
                |&image: &u32| tiling.cells(image).any(|cell| tiling.covers(placement, cell));
            if begins_there && !own.images(placement)[1..].iter().any(overlaps) {
                own.options[first].push(placement);
            }
        }
        for (variable, options) in (0..).zip(&mut own.options) {
            if options.len() >= MAX_VALUES {
                return Err(over_limit!(
                    "a cell is past the limit of {MAX_VALUES} tiles that begin at it",
                    "ask about fewer"
                ));
            }
            options.arrange_by_key(|&placement| turns(placement));
            for (option, &placement) in (0..).zip(&*options) {
                turns(placement)
                    .into_iter()
                    .for_each(|turn| own.covers[turn as usize].push([variable, option]));
            }
        }
        Ok(own)
    }

    /// Each once, beginning with itself.
    fn images(&self, placement: u32) -> Vec<u32> {
        let next = |&last: &u32| {
            self.tiling.image(last, self.symmetry?).filter(|&image| image != placement)
        };
        std::iter::successors(Some(placement), next).collect()
    }

    /// For each variable with an option that covers a cell and is picked: a table of those options.
    fn covering(&self, cell: usize, is_picked: &dyn Fn(u32) -> bool) -> Vec<(u32, Table)> {
        let table = |covers: &[[u32; 2]]| {
            let options = &self.options[covers[0][0] as usize];
            let mut table = vec![0; options.len() + 1];
            covers.iter().for_each(|&[_, at]| {
                table[at as usize + 1] = is_picked(options[at as usize]).into()
            });
            table.contains(&1).then(|| (covers[0][0], table.into()))
        };
        self.covers[self.choices.variable(cell) as usize]
            .chunk_by(|a, b| a[0] == b[0])
            .filter_map(table)
            .collect()
    }

    fn any(reads: Vec<(u32, Table)>) -> Input {
        Input::Any(
            reads.into_iter().map(|(variable, table)| Input::Read(variable, table)).collect(),
        )
    }

    /// How many tiles of a shape, or of any, each value of a variable places.
    fn placed(&self, variable: usize, shape: Option<u32>) -> Table {
        let counts = |&image: &u32| {
            shape.is_none_or(|shape| self.tiling.placements[image as usize].shape == shape)
        };
        let tiles = self.options[variable]
            .iter()
            .map(|&own| self.images(own).into_iter().filter(counts).count() as i64);
        [0].into_iter().chain(tiles).collect()
    }

    /// Asks that each cell be covered once, and each shape used once if that is wanted.
    pub fn cover(&self, compiler: &mut Compiler, is_strip: bool) -> Result<()> {
        for &part in self.choices.parts {
            let Part::Cell(cell) = part else { continue };
            compiler.once(self.covering(cell, &|_| true), !self.choices.rules.must_hold(cell))?;
        }
        for shape in (0..self.tiling.areas.len() as u32).filter(|_| self.tiling.each_once) {
            if is_strip {
                compiler.add(&Rule::own(&format!("total(_{shape}) == 1")), Role::Rule)?;
                continue;
            }
            let tables =
                (0..self.options.len()).map(|at| (at as u32, self.placed(at, Some(shape))));
            compiler
                .once(tables.filter(|own| own.1.iter().any(|&tiles| tiles > 0)).collect(), false)?;
        }
        Ok(())
    }
}

impl Variables for Placements<'_> {
    fn cell(&self, cell: usize) -> Input {
        if self.choices.rules.must_hold(cell) {
            Input::Number(1)
        } else {
            Self::any(self.covering(cell, &|_| true))
        }
    }

    fn edge(&self, edge: [usize; 2]) -> Input {
        let holds = |&image: &u32| edge.iter().all(|&cell| self.tiling.covers(image, cell));
        Self::any(self.covering(edge[0], &|placement| self.images(placement).iter().any(holds)))
    }

    fn at_turn(&self, cell: usize) -> Option<(u32, usize)> {
        let variable = self.choices.variable(cell);
        Some((variable, self.options[variable as usize].len() + 1))
    }

    fn tiles(&self, cell: usize, shape: Option<u32>) -> Input {
        let variable = self.choices.variable(cell);
        let is_first = self.choices.parts[variable as usize] == Part::Cell(cell);
        if is_first {
            Input::Read(variable, self.placed(variable as usize, shape))
        } else {
            Input::Number(0)
        }
    }
}
