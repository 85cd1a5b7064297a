//! Every way in which a tile can lie on a board.

use std::collections::BTreeSet;

use crate::base::{Result, over_limit, refuse_if};
use crate::model::tile::{Outline, Shapes, rectangle, sides};
use crate::model::{AXES, Axes, COLS, Constraints, DEPTH, Geometry, Grid, Need, ROWS, Symmetry};

/// In all placements together.
const MAX_CELLS_PLACED: usize = 20_000_000;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    /// Ascending.
    pub cells: Box<[u32]>,
    /// Shapes that can be turned into each other are one.
    pub shape: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Tiling {
    /// Ascending. No two have the same cells.
    pub placements: Vec<Placement>,
    /// By shape: its cells.
    pub areas: Vec<usize>,
    pub each_once: bool,
}

impl Tiling {
    pub fn new(given: &Constraints, grid: &Grid, geometry: &Geometry) -> Result<Self> {
        let (turns, each_once) = (given.turns.unwrap_or_default(), given.each_once);
        let (mut shapes, mut cells_left) = (BTreeSet::new(), MAX_CELLS_PLACED);
        let mut spend = |cells: usize| -> Result<()> {
            cells_left = cells_left.checked_sub(cells).ok_or_else(|| {
                over_limit!(
                    "in all the ways in which they can lie, the tiles are past the limit of {MAX_CELLS_PLACED} cells",
                    "ask about a smaller board, or fewer tiles"
                )
            })?;
            Ok(())
        };
        let axes = geometry.axes;
        let mut longest = Vec::from_iter(axes.present().map(|axis| axes.sides[axis]));
        longest.sort_unstable_by(|a, b| b.cmp(a));
        let [rows, cols] =
            if axes.is_stacked() { [longest[0]; 2] } else { [axes.sides[ROWS], axes.sides[COLS]] };
        for tile in &given.tiles {
            let sides: Vec<[usize; 2]> = match &tile.shapes {
                Shapes::Listed(outlines) => {
                    refuse_if!(
                        !axes.is_stacked() && outlines.iter().any(|own| sides(own)[DEPTH] > 1),
                        "the tile {tile} is a box, and the board is flat",
                        "write a flat tile such as 2x3, or a board such as 2x3x4"
                    );
                    shapes.extend(outlines.iter().map(|outline| turns.of(outline, axes.has)));
                    continue;
                }
                Shapes::Squares => (1..=longest[1]).map(|side| [side; 2]).collect(),
                Shapes::Rectangles => {
                    spend(rows.saturating_mul(cols))?;
                    (0..rows * cols).map(|cell| [cell / cols + 1, cell % cols + 1]).collect()
                }
            };
            refuse_if!(
                each_once,
                "`--each-once` cannot use all {tile}, as there is no end to them",
                "name each tile"
            );
            for [rows, cols] in sides {
                spend(8 * rows * cols)?;
                shapes.insert(turns.of(&rectangle(rows, cols), axes.has));
            }
        }
        let is_marked = !given.walls.is_empty()
            || !given.used.is_empty()
            || grid.edge_count() < Grid::of_geometry(geometry.clone(), Need::May).edge_count();
        let mut placements = Vec::new();
        for (shape, outline) in
            (0..).zip(&shapes).flat_map(|(at, ways)| ways.iter().map(move |way| (at, way)))
        {
            let room = |axis: usize| match geometry.wraps[axis] {
                true => axes.sides[axis],
                false => (axes.sides[axis] + 1).saturating_sub(sides(outline)[axis]),
            };
            let room = Axes { sides: std::array::from_fn(room), ..axes };
            spend(room.cells() * outline.len())?;
            let inner = if is_marked && room.cells() > 0 {
                inner_edges(outline, geometry)
            } else {
                Vec::new()
            };
            let corners = (0..room.cells()).map(|at| axes.number(room.place(at)));
            let cells = |corner: usize| {
                let cell = |own: &[i32; AXES]| geometry.shifted(corner, own.map(|at| at as isize));
                outline.iter().map(|own| cell(own).expect("there is room") as u32).collect()
            };
            let placed = corners.filter_map(|corner| place(cells(corner), &inner, grid, is_marked));
            placements.extend(placed.map(|cells| Placement { cells, shape }));
        }
        placements.sort_unstable();
        placements.dedup();
        refuse_if!(
            each_once && placements.array_windows().any(|[a, b]| a.cells == b.cells),
            "across the wrap, two of the shapes can cover the same cells, so `--each-once` cannot tell them apart",
            "ask about a longer side, or fewer shapes"
        );
        placements.dedup_by(|a, b| a.cells == b.cells);
        let areas = shapes.iter().map(|ways| ways.first().map_or(0, Vec::len)).collect();
        Ok(Self { placements, areas, each_once })
    }

    pub fn cells(&self, placement: u32) -> impl Iterator<Item = usize> {
        self.placements[placement as usize].cells.iter().map(|&cell| cell as usize)
    }

    pub fn covers(&self, placement: u32, cell: usize) -> bool {
        self.placements[placement as usize].cells.binary_search(&(cell as u32)).is_ok()
    }

    /// The placement that has just these cells, which ascend.
    pub fn find(&self, cells: &[u32]) -> Option<u32> {
        self.placements.binary_search_by(|own| (*own.cells).cmp(cells)).ok().map(|at| at as u32)
    }

    pub fn image(&self, placement: u32, symmetry: &Symmetry) -> Option<u32> {
        let mut cells: Vec<u32> =
            self.cells(placement).map(|cell| symmetry.apply(cell) as u32).collect();
        cells.sort_unstable();
        self.find(&cells)
    }

    /// Whether it maps placements onto placements, and where that matters, shapes onto shapes.
    pub fn is_kept_by(&self, symmetry: &Symmetry) -> bool {
        let mut shapes = vec![None; self.areas.len()];
        (0..).zip(&self.placements).all(|(at, own)| {
            let Some(image) = self.image(at, symmetry) else { return false };
            let shape = self.placements[image as usize].shape;
            !self.each_once || *shapes[own.shape as usize].get_or_insert(shape) == shape
        })
    }
}

/// The pairs of a shape's cells that are a step apart, by their places in it.
fn inner_edges(outline: &Outline, board: &Geometry) -> Vec<[usize; 2]> {
    let own = board.within(sides(outline));
    let place = |cell: usize| outline.binary_search(&own.axes.place(cell).map(|at| at as i32)).ok();
    own.edges().filter_map(|[a, b]| Some([place(a)?, place(b)?])).collect()
}

/// `None` if it lies on a blocked cell, on itself, across a wall, or on one end of a needed edge.
fn place(
    mut cells: Vec<u32>,
    inner: &[[usize; 2]],
    grid: &Grid,
    is_marked: bool,
) -> Option<Box<[u32]>> {
    let is_walled =
        |&[a, b]: &[usize; 2]| grid.edge(cells[a] as usize, cells[b] as usize) == Need::Never;
    (cells.iter().all(|&cell| grid.is_open(cell as usize)) && !inner.iter().any(is_walled))
        .then_some(())?;
    cells.sort_unstable();
    let leaves = |&(other, need): &(usize, Need)| {
        need == Need::Must && cells.binary_search(&(other as u32)).is_err()
    };
    let splits = is_marked
        && cells.iter().any(|&cell| grid.neighbours(cell as usize).any(|link| leaves(&link)));
    (!splits && cells.array_windows().all(|[a, b]| a != b)).then(|| cells.into())
}
