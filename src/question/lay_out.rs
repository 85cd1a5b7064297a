//! Puts a question's constraints on its cells and edges.

use dashu_int::UBig;

use super::Question;
use crate::base::{Error, Result};
use crate::model::{Cell, Grid, MAX_CELLS, Mark, Need};

/// The sides, if the board is small enough to be laid out.
pub fn small_sides(rows: &UBig, cols: &UBig) -> Option<(usize, usize)> {
    let sides = usize::try_from(rows).ok().zip(usize::try_from(cols).ok());
    sides.filter(|&(rows, cols)| rows.saturating_mul(cols) <= MAX_CELLS)
}

/// The board with every constraint on a cell or an edge, but for the ends.
pub fn lay_out(question: &Question) -> Result<Grid> {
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
             and only in a count that is not for locks, goishi, puzzles, --up-to-symmetry, --engine \
             lattice, or --by without a largest size"
        )));
    };
    let need = if question.holds_every_cell() { Need::Must } else { Need::May };
    let mut grid = match &board.network {
        Some(network) => Grid::of_network(network, need),
        None => Grid::of_geometry(question.geometry([rows, cols]), need),
    };
    for &[a, b] in &board.walls {
        grid.set_edge(a, b, Need::Never).ok_or_else(|| {
            Error::bad_input(format!(
                "the drawing has a wall between {} and {}, which a knight's move does not cross; \
                 write the board as a map, and name its walls with --wall",
                grid.name(a),
                grid.name(b)
            ))
        })?;
    }
    for (cell, mark) in board.marks.iter().enumerate() {
        if *mark == Mark::Optional {
            grid.sites[cell].cell = Need::May;
        } else if *mark == Mark::Blocked {
            grid.remove(cell);
        }
    }
    for &cell in &question.blocked {
        grid.remove(locate(&grid, cell, &format!("--block {}", grid.written(cell)))?);
    }
    for &cell in &question.optional {
        let cell = locate_open(&grid, cell, &format!("--optional {}", grid.written(cell)))?;
        grid.sites[cell].cell = Need::May;
    }
    for cell in (0..board.marks.len()).filter(|&cell| board.marks[cell] == Mark::Via) {
        let named = grid.cell(cell);
        locate_open(&grid, named, &format!("the map's via cell at {named}"))?;
        grid.sites[cell].cell = Need::Must;
    }
    for &cell in &question.via {
        let cell = locate_open(&grid, cell, &format!("--via {}", grid.written(cell)))?;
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
    let place = format!("{flag} {}:{}", grid.written(a), grid.written(b));
    let (a, b) = (locate_open(grid, a, &place)?, locate_open(grid, b, &place)?);
    let Some(before) = grid.set_edge(a, b, need) else {
        let way_out = if grid.network().is_some() { "are neighbours" } else { "are a step apart" };
        return Err(Error::bad_input(format!(
            "{place}: no edge joins those cells; name two that {way_out}"
        )));
    };
    if (before, need) == (Need::Never, Need::Must) {
        return Err(Error::bad_input(format!(
            "{place}: that edge is also a wall; leave out one of the two"
        )));
    }
    if need == Need::Must {
        grid.sites[a].cell = Need::Must;
        grid.sites[b].cell = Need::Must;
    }
    Ok(())
}

/// One end, from its flag or from the map.
pub fn fixed_end(
    grid: &Grid,
    question: &Question,
    flag: &str,
    flagged: Option<Cell>,
    mark: Mark,
) -> Result<Option<usize>> {
    let role = if mark == Mark::Start { "start" } else { "end" };
    let in_file = grid.network().and_then(|network| network.ends);
    let on_map = question.board.marks.iter().position(|&found| found == mark);
    let on_map = on_map.or(in_file.map(|ends| ends[usize::from(mark == Mark::End)]));
    let Some(cell) = flagged else {
        let named = on_map.map(|cell| grid.cell(cell));
        let place = |cell| format!("the board's {role} at {}", grid.written(cell));
        let located = |cell| locate_open(grid, cell, &place(cell));
        return named.map(located).transpose();
    };
    let located = locate_open(grid, cell, &format!("{flag} {}", grid.written(cell)))?;
    match on_map {
        Some(other) if other != located => Err(Error::bad_input(format!(
            "{flag} {}: the board already has its {role} at {}; keep one of the two",
            grid.name(located),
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
        "{place}: the cell {} is blocked; name an open one{}",
        grid.name(located),
        if grid.network().is_some() { "" } else { " (cells are ROW,COL, from 0)" }
    )))
}
