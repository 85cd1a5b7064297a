//! A question checked against its board, once. Nothing downstream sees text or flags.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use dashu_int::UBig;

use crate::board::{Cell, Mark};
use crate::error::{Error, Result};
use crate::grid::{Grid, MAX_CELLS, Need};
use crate::question::{Family, Measure, Passing, Question, Span};
use crate::solution::Names;
use crate::symmetry::{Symmetry, ascending};

/// What a solution is, once tours are seen as paths whose cells are all `Must`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// An undirected path of at least one step, with none, one or both of its ends fixed.
    Path {
        ends: Vec<usize>,
    },
    Cycle,
    Cut,
    Lock {
        first: Option<usize>,
        last: Option<usize>,
        passing: Passing,
    },
    /// Goishi Hiroi.
    Stones {
        allows_reversal: bool,
    },
}

impl Shape {
    pub fn ends(&self) -> &[usize] {
        match self {
            Shape::Path { ends } => ends,
            _ => &[],
        }
    }

    pub fn ends_mut(&mut self) -> &mut [usize] {
        match self {
            Shape::Path { ends } => ends,
            _ => &mut [],
        }
    }

    /// The fewest cells of a route that has an edge.
    pub fn fewest_cells(&self) -> usize {
        if *self == Shape::Cycle { 4 } else { 2 }
    }

    /// By how much a solution's cells outnumber its steps.
    pub fn cells_over_steps(&self) -> usize {
        usize::from(*self != Shape::Cycle)
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub family: Family,
    pub grid: Grid,
    pub shape: Shape,
    /// The first cell and the last, where they are given.
    pub start: Option<usize>,
    pub end: Option<usize>,
    /// The sizes that count, in cells. Only the lack of an upper bound is `usize::MAX`.
    pub cells: RangeInclusive<usize>,
    /// The same as asked, for strips with more cells than a `usize` holds.
    pub asked_cells: Span,
    /// The routes of a single cell that count too. They hold no edge, so no engine meets them.
    pub lone_cells: Vec<usize>,
    /// How many answers each solution of `shape` stands for: 2 if it is counted each way round.
    pub ways: u8,
    /// The symmetries under which solutions are one, but for the identity.
    pub symmetries: Vec<Symmetry>,
    pub by: Option<Measure>,
    pub modulus: Option<UBig>,
    pub notes: Vec<String>,
    outline: OnceLock<Vec<usize>>,
    cell_names: OnceLock<Names>,
}

impl Problem {
    pub fn new(question: &Question) -> Result<Self> {
        refuse_idle_constraints(question)?;
        let modulus = question.modulus.as_ref().map(|modulus| modulus.0.clone());
        if modulus == Some(UBig::ZERO) {
            return Err(Error::bad_input(
                "--mod 0: a modulus is 1 or more; leave --mod out for the exact count",
            ));
        }
        let mut grid = lay_out(question)?;
        let start = fixed_end(&grid, question, "--from", question.start, Mark::Start)?;
        let end = fixed_end(&grid, question, "--to", question.end, Mark::End)?;
        let ends: Vec<usize> = start.into_iter().chain(end).collect();
        for &end in &ends {
            grid.sites[end].cell = Need::Must;
        }
        let family = question.family;
        let shape = match family {
            Family::Paths | Family::Tours => Shape::Path { ends: ends.clone() },
            Family::Cycles | Family::ClosedTours => Shape::Cycle,
            Family::Cuts => Shape::Cut,
            Family::Goishi => Shape::Stones { allows_reversal: question.allows_reversal },
            Family::Locks => Shape::Lock {
                first: start,
                last: end,
                passing: question.passing.unwrap_or_default(),
            },
        };
        let asked_cells = sizes(question)?;
        let clamped = |size: i128| size.clamp(0, usize::MAX as i128 - 1) as usize;
        let fewest = asked_cells.min.unwrap_or(if family == Family::Locks { 2 } else { 1 });
        let mut cells = clamped(fewest).max(1)..=asked_cells.max.map_or(usize::MAX, clamped);
        let mut notes = Vec::new();
        let one_cell = matches!(ends[..], [start, end] if start == end);
        let mut lone_cells = Vec::new();
        if let Shape::Path { .. } = shape {
            if (one_cell || family == Family::Tours) && cells.contains(&1) {
                lone_cells = match grid.cells_that(Need::Must).count() {
                    0 => grid.open_cells().collect(),
                    1 => grid.cells_that(Need::Must).collect(),
                    _ => Vec::new(),
                };
            }
            if one_cell {
                cells = *cells.start()..=1.min(*cells.end());
                notes.push(
                    "both ends are one cell, so the only route is that cell alone; for routes \
                     that return to it, count cycles with --via, or closed-tours"
                        .into(),
                );
            }
        }
        let ways = if question.directed && ends.is_empty() { 2 } else { 1 };
        let mut symmetries = Vec::new();
        if question.up_to_symmetry {
            symmetries = symmetries_of(question, &grid, &ends);
            if symmetries.is_empty() && grid.sites.len() > 1 {
                notes.push(
                    "no rotation or reflection keeps the board and each constraint, so \
                     --up-to-symmetry changes nothing"
                        .into(),
                );
            }
        }
        Ok(Self {
            family,
            grid,
            shape,
            start,
            end,
            symmetries,
            cells,
            asked_cells,
            lone_cells,
            ways,
            by: question.by,
            modulus,
            notes,
            outline: OnceLock::new(),
            cell_names: OnceLock::new(),
        })
    }

    /// For a verb whose answer is solutions, and not a count.
    pub fn for_solutions(question: &Question, verb: &str) -> Result<Self> {
        let has_classes = matches!(verb, "list" | "rank");
        let idle = [
            ("--mod", question.modulus.is_some(), "count"),
            ("--by", question.by.is_some(), "count"),
            (
                "--up-to-symmetry",
                question.up_to_symmetry && !has_classes,
                "count, estimate, table, list, rank and sample",
            ),
        ];
        match idle.into_iter().find(|(_, given, _)| *given) {
            None => Self::new(question),
            Some((flag, _, takers)) => Err(Error::bad_input(format!(
                "{flag} means nothing for {verb} (it is for {takers}); leave it out"
            ))),
        }
    }

    /// See [`Grid::outline`].
    pub fn outline(&self) -> &[usize] {
        self.outline.get_or_init(|| self.grid.outline())
    }

    pub fn cell_names(&self) -> &Names {
        self.cell_names.get_or_init(|| Names::new(&self.grid))
    }
}

/// The symmetries that keep each kind of constraint by itself, even one that the others imply.
fn symmetries_of(question: &Question, grid: &Grid, ends: &[usize]) -> Vec<Symmetry> {
    let at = |cell: Cell| locate(grid, cell, "").expect("`lay_out` has found every named cell");
    let cells = |named: &[Cell], mark: Mark| {
        let marked = (0..).zip(&question.board.marks).filter(|(_, found)| **found == mark);
        let all = named.iter().map(|&cell| at(cell)).chain(marked.map(|(cell, _)| cell));
        all.map(|cell| [cell; 2]).collect()
    };
    let edges =
        |named: &[(Cell, Cell)]| named.iter().map(|&(a, b)| ascending([at(a), at(b)])).collect();
    let mut sets: Vec<BTreeSet<[usize; 2]>> = vec![
        cells(&question.blocked, Mark::Blocked),
        cells(&question.via, Mark::Via),
        cells(&question.optional, Mark::Optional),
        edges(&question.walls),
        edges(&question.used),
        ends.iter().map(|&end| [end; 2]).collect(),
    ];
    if question.directed || question.family.is_sequence() {
        sets.extend(ends.iter().map(|&end| [[end; 2]].into()));
    }
    Symmetry::of_rectangle(grid.rows, grid.cols)
        .filter(|symmetry| sets.iter().all(|set| symmetry.keeps(set)))
        .collect()
}

/// Refuses a constraint that means nothing for the family, so that none is ever ignored.
fn refuse_idle_constraints(question: &Question) -> Result<()> {
    use Family::*;
    if question.weights.is_some() {
        return Err(Error::bad_input(
            "--weights means nothing here (it is for best); leave it out",
        ));
    }
    let marked = |mark| question.board.marks.contains(&mark);
    let with_ends = &[Paths, Tours, Locks, Goishi][..];
    let routes = &[Paths, Tours, Cycles, ClosedTours][..];
    let choosy = &[Paths, Tours, Cycles, ClosedTours, Locks][..];
    let sized = &[Paths, Tours, Cycles, ClosedTours, Locks, Goishi][..];
    let covering = &[Tours, ClosedTours][..];
    let constraints = [
        ("--from", question.start.is_some(), with_ends),
        ("--to", question.end.is_some(), with_ends),
        ("--via", !question.via.is_empty(), choosy),
        ("--optional", !question.optional.is_empty(), covering),
        ("--wall", !question.walls.is_empty(), &[Paths, Tours, Cycles, ClosedTours, Cuts]),
        ("--use", !question.used.is_empty(), routes),
        ("--cells", question.cells.is_some(), sized),
        ("--steps", question.steps.is_some(), sized),
        ("--by", question.by.is_some(), sized),
        ("--directed", question.directed, routes),
        ("--allow-reversal", question.allows_reversal, &[Goishi]),
        ("--passing", question.passing.is_some(), &[Locks]),
        ("the map's start (S)", marked(Mark::Start), with_ends),
        ("the map's end (E)", marked(Mark::End), with_ends),
        ("the map's via cell (!)", marked(Mark::Via), choosy),
        ("the map's optional cell (?)", marked(Mark::Optional), covering),
    ];
    let family = question.family;
    match constraints.iter().find(|(_, given, takers)| *given && !takers.contains(&family)) {
        None => Ok(()),
        Some((name, _, takers)) => {
            let takers: Vec<String> = takers.iter().map(Family::to_string).collect();
            let way_out = if name.starts_with("--") {
                "leave it out"
            } else {
                "take it off the map, or give its symbol another meaning with --legend"
            };
            Err(Error::bad_input(format!(
                "{name} means nothing for {family} (it is for {}); {way_out}",
                takers.join(", ")
            )))
        }
    }
}

/// The sides, if the board is small enough to be laid out.
pub fn small_sides(rows: &UBig, cols: &UBig) -> Option<(usize, usize)> {
    let sides = usize::try_from(rows).ok().zip(usize::try_from(cols).ok());
    sides.filter(|&(rows, cols)| rows.saturating_mul(cols) <= MAX_CELLS)
}

/// The board with every constraint on a cell or an edge, but for the ends.
fn lay_out(question: &Question) -> Result<Grid> {
    let board = &question.board;
    let (Some(rows), Some(cols)) = (board.rows.fixed(), board.cols.fixed()) else {
        return Err(Error::bad_input(format!(
            "the board {} has no one size; put a number for N, or ask for a table or a formula",
            board.size()
        )));
    };
    let Some((rows, cols)) = small_sides(rows, cols) else {
        return Err(Error::over_limit(format!(
            "the board is past the limit of {MAX_CELLS} cells; only a narrow strip may be longer, \
             and only in a count that is not for locks, goishi, --up-to-symmetry, --engine lattice, or \
             --by without a largest size"
        )));
    };
    let covering = question.family.visits_every_cell();
    let mut grid = Grid::new(rows, cols, if covering { Need::Must } else { Need::May });
    for (cell, mark) in board.marks.iter().enumerate() {
        if *mark == Mark::Optional {
            grid.sites[cell].cell = Need::May;
        } else if *mark == Mark::Blocked {
            grid.remove(cell);
        }
    }
    for &cell in &question.blocked {
        grid.remove(locate(&grid, cell, &format!("--block {cell}"))?);
    }
    for &cell in &question.optional {
        let cell = locate_open(&grid, cell, &format!("--optional {cell}"))?;
        grid.sites[cell].cell = Need::May;
    }
    for cell in (0..board.marks.len()).filter(|&cell| board.marks[cell] == Mark::Via) {
        let named = grid.name(cell);
        locate_open(&grid, named, &format!("the map's via cell at {named}"))?;
        grid.sites[cell].cell = Need::Must;
    }
    for &cell in &question.via {
        let cell = locate_open(&grid, cell, &format!("--via {cell}"))?;
        grid.sites[cell].cell = Need::Must;
    }
    for &edge in &question.walls {
        set_edge(&mut grid, "--wall", edge, Need::Never)?;
    }
    for &edge in &question.used {
        set_edge(&mut grid, "--use", edge, Need::Must)?;
    }
    Ok(grid)
}

fn set_edge(grid: &mut Grid, flag: &str, (a, b): (Cell, Cell), need: Need) -> Result<()> {
    let place = format!("{flag} {a}:{b}");
    let (a, b) = (locate_open(grid, a, &place)?, locate_open(grid, b, &place)?);
    let Some(edge) = grid.edge_mut(a, b) else {
        return Err(Error::bad_input(format!(
            "{place}: no edge joins those cells; name two that share a side"
        )));
    };
    if (*edge, need) == (Need::Never, Need::Must) {
        return Err(Error::bad_input(format!(
            "{place}: that edge is also a wall; leave out one of the two"
        )));
    }
    *edge = need;
    if need == Need::Must {
        grid.sites[a].cell = Need::Must;
        grid.sites[b].cell = Need::Must;
    }
    Ok(())
}

/// One end, from its flag or from the map.
fn fixed_end(
    grid: &Grid,
    question: &Question,
    flag: &str,
    flagged: Option<Cell>,
    mark: Mark,
) -> Result<Option<usize>> {
    let role = if mark == Mark::Start { "start" } else { "end" };
    let on_map = question.board.marks.iter().position(|&found| found == mark);
    let Some(cell) = flagged else {
        let named = on_map.map(|cell| grid.name(cell));
        let located = |cell| locate_open(grid, cell, &format!("the map's {role} at {cell}"));
        return named.map(located).transpose();
    };
    let located = locate_open(grid, cell, &format!("{flag} {cell}"))?;
    match on_map {
        Some(other) if other != located => Err(Error::bad_input(format!(
            "{flag} {cell}: the map already has its {role} at {}; keep one of the two",
            grid.name(other)
        ))),
        _ => Ok(Some(located)),
    }
}

pub fn locate(grid: &Grid, cell: Cell, place: &str) -> Result<usize> {
    match cell.locate(grid.rows, grid.cols) {
        Ok((row, col)) => Ok(row * grid.cols + col),
        Err(why) => Err(Error::bad_input(format!("{place}: {why}"))),
    }
}

pub fn locate_open(grid: &Grid, cell: Cell, place: &str) -> Result<usize> {
    let located = locate(grid, cell, place)?;
    if grid.is_open(located) {
        return Ok(located);
    }
    Err(Error::bad_input(format!(
        "{place}: the cell {} is blocked; name an open one (cells are ROW,COL, from 0)",
        grid.name(located)
    )))
}

/// The sizes in cells that both `--cells` and `--steps` allow.
fn sizes(question: &Question) -> Result<Span> {
    let mut both = Span { min: None, max: None };
    let from_steps = question.family.cells_over_steps() as i128;
    for (flag, span, to_cells) in
        [("--cells", question.cells, 0), ("--steps", question.steps, from_steps)]
    {
        let Some(Span { min, max }) = span else { continue };
        if let (min, Some(max)) = (min.unwrap_or(0), max)
            && min > max
        {
            return Err(Error::bad_input(format!(
                "{flag} {min}..{max}: that range is empty; write the smaller number first"
            )));
        }
        both.min = both.min.max(min.map(|min| min + to_cells));
        both.max = both.max.into_iter().chain(max.map(|max| max + to_cells)).min();
    }
    Ok(both)
}
