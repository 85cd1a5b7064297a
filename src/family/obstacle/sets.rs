//! The simple reasons for which there is no cut, no region, no set of edges or no puzzle's answer.

use crate::base::{Decimal, counted};
use crate::family::colours_can_balance;
use crate::model::{Graph, Grid, Need, UNREACHED};
use crate::problem::{Clues, Districts, Problem, Shape};

/// Distances between clues are worked out only up to so many cells in all.
const MAX_SPREAD: usize = 20_000_000;

pub fn obstacle(problem: &Problem) -> Option<String> {
    let (grid, graph) = (&problem.grid, &Graph::from_grid(&problem.grid));
    match &problem.shape {
        Shape::Cut => of_cuts(grid, graph, 2),
        Shape::Districts(districts) => {
            of_cuts(grid, graph, districts.parts).or_else(|| of_sizes(grid, districts))
        }
        Shape::Tree | Shape::Region => cut_off(grid, graph),
        Shape::Forest => too_few_edges(grid, graph, 1),
        Shape::Matching => too_few_edges(grid, graph, 1)
            .or_else(|| odd_piece(grid, graph))
            .or_else(|| colours(problem)),
        Shape::LoopCover => too_few_edges(grid, graph, 2).or_else(|| colours(problem)),
        Shape::Linked(clues) => {
            of_clues(grid, graph, clues).or_else(|| too_few_edges(grid, graph, 1))
        }
        _ => None,
    }
}

fn of_cuts(grid: &Grid, graph: &Graph, parts: usize) -> Option<String> {
    let (pieces, cells) = (graph.pieces(), graph.vertices().count());
    if pieces.len() > parts {
        let firsts = grid.names(pieces.iter().map(|piece| piece[0]));
        return Some(format!(
            "the board is in {} pieces already: no way joins {firsts}",
            pieces.len()
        ));
    }
    (cells < parts).then(|| format!("{} cannot be cut into {parts} pieces", counted(cells, "cell")))
}

fn of_sizes(grid: &Grid, districts: &Districts) -> Option<String> {
    let (total, parts) = (districts.total(grid), districts.parts as u64);
    let whole = match districts.weights {
        Some(_) => format!("a weight of {}", Decimal::new(total.into(), districts.places)),
        None => counted(total, "cell"),
    };
    let sizes = districts.possible_sizes(grid);
    if districts.are_equal && total % parts != 0 {
        Some(format!("{whole} cannot be shared equally among {parts} pieces"))
    } else if sizes.is_empty() {
        Some(format!("{} of those sizes cannot add up to {whole}", counted(parts, "piece")))
    } else {
        let heavy = grid.open_cells().find(|&cell| districts.weight(cell) > *sizes.end())?;
        Some(format!("the cell {} alone weighs more than a piece can", grid.name(heavy)))
    }
}

fn cut_off(grid: &Grid, graph: &Graph) -> Option<String> {
    let first = grid.cells_that(Need::Must).next()?;
    let distances = graph.distances(first);
    let far = grid.cells_that(Need::Must).find(|&cell| distances[cell] == UNREACHED)?;
    Some(format!("no way leads from {} to {}", grid.name(first), grid.name(far)))
}

fn too_few_edges(grid: &Grid, graph: &Graph, needed: usize) -> Option<String> {
    let cell = grid.cells_that(Need::Must).find(|&cell| graph.degree(cell) < needed)?;
    let edges = counted(graph.degree(cell), "edge");
    Some(format!("the cell {} has {edges}, but needs {needed}", grid.name(cell)))
}

fn odd_piece(grid: &Grid, graph: &Graph) -> Option<String> {
    let is_odd = |piece: &Vec<usize>| {
        piece.len() % 2 == 1 && piece.iter().all(|&at| graph.needs[at] == Need::Must)
    };
    let piece = graph.pieces().into_iter().find(is_odd)?;
    Some(format!(
        "the {} cells that {} is connected with are an odd number",
        piece.len(),
        grid.name(piece[0])
    ))
}

fn colours(problem: &Problem) -> Option<String> {
    let grid = &problem.grid;
    (!colours_can_balance(grid, &problem.shape)).then(|| {
        format!(
            "{}, a solution has as many black cells as white, but {}",
            super::colouring(grid),
            super::colour_tally(grid)
        )
    })
}

fn of_clues(grid: &Grid, graph: &Graph, clues: &Clues) -> Option<String> {
    clues.legs().take(MAX_SPREAD / grid.sites.len()).find_map(|(clue, steps)| {
        let [a, b] = [clues.cells[clue], clues.cells[clue + 1]];
        let fewest = graph.distances(a)[b];
        let fault = match steps {
            _ if fewest == UNREACHED => "are not connected".into(),
            Some(steps) if steps < fewest as usize => {
                format!("are {} apart, which is too far", counted(fewest, "step"))
            }
            Some(steps) if grid.has_two_colours() && steps % 2 != fewest as usize % 2 => {
                format!(
                    "need {} between them, but every way has an {} number",
                    counted(steps, "step"),
                    ["odd", "even"][steps % 2]
                )
            }
            _ => return None,
        };
        let [first, second] = [&clues.texts[clue], &clues.texts[clue + 1]];
        Some(format!(
            "the clues {first} at {} and {second} at {} {fault}",
            grid.name(a),
            grid.name(b)
        ))
    })
}
