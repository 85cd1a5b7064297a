//! Tilings. A choice is which tile begins at a cell, and "covered once" is an automaton like any rule.

use std::sync::Arc;

use dashu_int::ops::Gcd;

use crate::base::{counted, refuse_if};
use crate::model::{Flag, Grid, Measure, Moves, Need};
use crate::problem::{
    BOARD_EDGES, BatchStates, Definition, Form, Growth, HELD, Job, Problem, Profile, RULES,
    Relaxation, Shape, Stateless, SweepSpec, Swept, Tiling, Verdict, check, obstacle,
};

pub const TILINGS: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, &[Flag::Tile, Flag::Turns, Flag::EachOnce, Flag::Optional]],
    measures: &[Measure::Cells, Measure::Steps, Measure::Tiles],
    holds_every_cell: true,
    ..Profile::new("tilings", |premises| {
        let (given, grid) = (premises.given, &*premises.grid);
        refuse_if!(
            grid.network().is_some(),
            "tilings mean nothing on a graph, which has no rows and columns",
            "ask about matchings or cuts"
        );
        refuse_if!(
            premises.geometry.has(Moves::is_hexagonal),
            "tiles are made of squares, and mean nothing on a triangular or a honeycomb lattice",
            "ask about matchings, or about cuts with `--size`"
        );
        refuse_if!(
            given.tiles.is_empty(),
            "tilings need a tile",
            "add `--tile`, as in `--tile` dominoes"
        );
        Ok((Shape::Tiles(Tiling::new(given, grid, premises.geometry)?.into()), Arc::new(Tilings)))
    })
};

#[derive(Debug)]
struct Tilings;

fn tiling(shape: &Shape) -> &Tiling {
    shape.tiling().expect("`define` gave it this shape")
}

impl Definition for Tilings {
    /// The name of the question has the tiles.
    fn stored_name(&self, _: &Shape) -> String {
        "tiling".into()
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let (tiling, grid) = (tiling(&problem.shape), &problem.grid);
        let mut uses = vec![0; tiling.areas.len()];
        for cells in form.pieces() {
            let first = grid.name(cells[0] as usize);
            let placement = tiling
                .find(&cells)
                .ok_or_else(|| format!("the piece at {first} is no tile that may lie there"))?;
            let uses = &mut uses[tiling.placements[placement as usize].shape as usize];
            *uses += 1;
            check::refuse((tiling.each_once && *uses > 1).then_some(first), |first| {
                format!("the shape at {first} is used twice")
            })?;
        }
        check::refuse((tiling.each_once && uses.contains(&0)).then_some(()), |()| {
            "a shape is left unused".into()
        })?;
        check::check_needs(problem, form)
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let (tiling, grid) = (tiling(&problem.shape), &problem.grid);
        uncovered(tiling, grid).or_else(|| area(tiling, grid)).or_else(|| {
            let is_balanced = |at| tiling.cells(at).map(|cell| grid.colour(cell)).sum::<i64>() == 0;
            (0..tiling.placements.len() as u32)
                .all(is_balanced)
                .then(|| obstacle::colours(problem))?
        })
    }

    fn relaxation(&self, _: &Shape) -> Option<Relaxation> {
        Some(Relaxation::FREE)
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

fn uncovered(tiling: &Tiling, grid: &Grid) -> Option<String> {
    let mut is_covered = vec![false; grid.sites.len()];
    tiling
        .placements
        .iter()
        .flat_map(|own| &own.cells)
        .for_each(|&cell| is_covered[cell as usize] = true);
    let cell = grid.cells_that(Need::Must).find(|&cell| !is_covered[cell])?;
    Some(format!("no tile can cover the cell {}", grid.name(cell)))
}

fn area(tiling: &Tiling, grid: &Grid) -> Option<String> {
    let (needed, open) = (grid.cells_that(Need::Must).count(), grid.open_cells().count());
    let board =
        if needed == open { counted(open, "cell") } else { format!("{needed} to {open} cells") };
    let (all, unit) =
        (tiling.areas.iter().sum(), tiling.areas.iter().copied().reduce(|a, b| a.gcd(b))?);
    if tiling.each_once && !(needed..=open).contains(&all) {
        Some(format!(
            "the shapes together have {}, but {board} must be covered",
            counted(all, "cell")
        ))
    } else {
        (needed.next_multiple_of(unit) > open).then(|| {
            format!("the tiles cover a multiple of {unit} cells, but {board} must be covered")
        })
    }
}

impl Swept for Tilings {
    fn states<'a>(&self, _: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        Some(Box::new(Stateless))
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        Growth::stateless(job.grid.open_cells().count() as f64)
    }
}
