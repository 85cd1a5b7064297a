//! Puts a question's constraints on its cells and edges.

use super::Question;
use crate::base::{Error, Place, Result, bad_input};
use crate::family::Family;
use crate::model::{Edge, Flag, Grid, Mark, Need, OneWay};

/// The board with every constraint on a cell or an edge, but for the ends.
pub fn lay_out(question: &Question) -> Result<Grid> {
    let question = &*question.expanded()?;
    let (board, geometry) = (&question.board, question.geometry(question.checked_axes()?));
    geometry.check_size()?;
    let need = if question.holds_every_cell() { Need::Must } else { Need::May };
    let mut grid = match &board.network {
        Some(network) => Grid::of_network(network, need),
        None => Grid::of_geometry(geometry, need),
    };
    grid.is_shaped = !question.given.shape.is_empty();
    for &[a, b] in &board.walls {
        grid.set_edge(a, b, Need::Never).ok_or_else(|| {
            bad_input!(
                "the drawing has a wall between {} and {}, which are not a step apart",
                "write the board as a map, and name its walls with `--wall`",
                grid.name(a),
                grid.name(b)
            )
        })?;
    }
    for (cell, mark) in board.marks.iter().enumerate() {
        if *mark == Mark::Optional {
            grid.sites[cell].cell = Need::May;
        } else if *mark == Mark::Blocked {
            grid.remove(cell);
        }
    }
    for &cell in &question.given.blocked {
        grid.remove(grid.locate(cell, Place::flag("block", grid.written(cell)))?);
    }
    for &cell in &question.given.optional {
        let cell = grid.locate_open(cell, Place::flag("optional", grid.written(cell)))?;
        grid.sites[cell].cell = Need::May;
    }
    for cell in (0..board.marks.len()).filter(|&cell| board.marks[cell] == Mark::Via) {
        let named = grid.cell(cell);
        grid.locate_open(named, Place::Other(format!("the map's via cell at {named}")))?;
        grid.sites[cell].cell = Need::Must;
    }
    for &cell in &question.given.via {
        let cell = grid.locate_open(cell, Place::flag("via", grid.written(cell)))?;
        grid.sites[cell].cell = Need::Must;
    }
    let is_loop_cover = question.family == Family::LoopCovers;
    if question.is_directed || question.is_within_arcs() || question.given.directed && is_loop_cover
    {
        grid.make_directed();
    }
    for &OneWay(edge) in &question.given.one_way {
        set_one_way(&mut grid, edge)?;
    }
    for &edge in &question.given.walls {
        set_edge(&mut grid, "wall", edge, Need::Never)?;
    }
    for &edge in &question.given.used {
        set_edge(&mut grid, "use", edge, Need::Must)?;
    }
    if grid.is_directed() && question.family == Family::Subgraphs {
        grid.separate_arcs();
    }
    Ok(grid)
}

fn place_of(grid: &Grid, flag: &'static str, Edge([a, b]): Edge) -> Place {
    Place::flag(flag, format!("{}:{}", grid.written(a), grid.written(b)))
}

fn unjoined(grid: &Grid, place: Place) -> Error {
    let way_out = if grid.network().is_some() { "are neighbours" } else { "are a step apart" };
    bad_input!("no edge joins those cells", "name two that {way_out}").at(place)
}

fn set_one_way(grid: &mut Grid, edge @ Edge([a, b]): Edge) -> Result<()> {
    let place = place_of(grid, "one-way", edge);
    let (a, b) = (grid.locate_open(a, place.clone())?, grid.locate_open(b, place.clone())?);
    if grid.edge(a, b) == Need::Never {
        return Err(unjoined(grid, place));
    } else if grid.arc(a, b) == Need::Never {
        let fault =
            bad_input!("that edge is one-way already, the other way", "to close it, use `--wall`");
        return Err(fault.at(place));
    }
    grid.set_arc([b, a], Need::Never);
    Ok(())
}

/// Where the two directions are arcs of their own, it is about the one from the first cell.
fn set_edge(
    grid: &mut Grid,
    flag: &'static str,
    edge @ Edge([a, b]): Edge,
    need: Need,
) -> Result<()> {
    let place = place_of(grid, flag, edge);
    let (a, b) = (grid.locate_open(a, place.clone())?, grid.locate_open(b, place.clone())?);
    let before = if let Some(network) = grid.network().filter(|_| grid.has_arcs_at([a, b])) {
        if network.listing.times([a as u32, b as u32]) == 0 {
            return Err(bad_input!("no arc leads that way", "name its tail first").at(place));
        }
        grid.set_arc([a, b], need)
    } else {
        grid.set_edge(a, b, need).ok_or_else(|| unjoined(grid, place.clone()))?
    };
    if (before, need) == (Need::Never, Need::Must) {
        return Err(bad_input!("that edge is also a wall", "leave out one of the two").at(place));
    }
    if need == Need::Must {
        grid.sites[a].cell = Need::Must;
        grid.sites[b].cell = Need::Must;
    }
    Ok(())
}

/// One end, from its flag or from the map.
pub fn fixed_end(grid: &Grid, question: &Question, flag: Flag) -> Result<Option<usize>> {
    let (flagged, mark, role) = match flag {
        Flag::From => (question.given.start.first(), Mark::Start, "start"),
        _ => (question.given.end, Mark::End, "end"),
    };
    let in_file = grid.network().and_then(|network| network.ends);
    let on_map = question.board.marks.iter().position(|&found| found == mark);
    let on_map = on_map.or(in_file.map(|ends| ends[usize::from(mark == Mark::End)]));
    let Some(cell) = flagged else {
        let named = on_map.map(|cell| grid.cell(cell));
        let place = |cell| format!("the board's {role} at {}", grid.written(cell));
        let located = |cell| grid.locate_open(cell, Place::Other(place(cell)));
        return named.map(located).transpose();
    };
    let located = grid.locate_open(cell, Place::flag(flag.name(), grid.written(cell)))?;
    match on_map {
        Some(other) if other != located => Err(bad_input!(
            "the board already has its {role} at {}",
            "keep one of the two",
            grid.name(other)
        )
        .at(Place::flag(flag.name(), grid.name(located)))),
        _ => Ok(Some(located)),
    }
}
