//! How a family's states grow with the frontier. It serves forecasts, and no count depends on it.

use crate::model::Need;
use crate::problem::{Job, Shape};

/// The measured growth of the counts of routes on squares, in bits for each face of the board.
const BITS_PER_FACE: f64 = 0.803;
const BITS_PER_FACE_OF_TOUR: f64 = 0.54;

pub struct Growth {
    pub linkings: Linkings,
    /// Whether a connected part has no more states than sets of edges that pass through each vertex.
    pub follows_strands: bool,
    /// The factor for each slot, and for each vertex with two edges decided, which can also be full.
    pub per_slot: f64,
    pub crowded: f64,
    /// The factor that holds at any width.
    pub factor: f64,
    /// For a path: its fixed ends.
    pub ends: Option<usize>,
    /// Whether a solution's cells say little of its steps.
    pub sizes_vary: bool,
    /// How many times as long a step takes as a route's.
    pub pace: f64,
    /// How many times further than a route's the forecast can be too high.
    pub doubt: f64,
    /// About how many bits the count has.
    pub bits: f64,
}

/// What a state says of the connections among its slots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Linkings {
    /// It has no slots.
    Absent,
    /// Nothing: it has a bit for each slot.
    None,
    /// Which two are the tips of each strand.
    Pairs,
    /// Which are connected.
    Groups,
    /// The same for areas. In the plane, their borders are strands.
    Areas,
}

impl Growth {
    /// A bit for each slot, and about one for each cell in the count.
    pub fn unlinked(job: &Job) -> Self {
        let (cells, faces) = cells_and_faces(job);
        Self {
            linkings: Linkings::None,
            ..Self::stateless(cells * (1.0 + faces / cells).log2().max(1.0))
        }
    }

    /// Of a family whose states are all those of its rules.
    pub fn stateless(bits: f64) -> Self {
        Self {
            linkings: Linkings::Absent,
            follows_strands: false,
            per_slot: 1.0,
            crowded: 1.0,
            factor: 1.0,
            ends: None,
            sizes_vary: false,
            pace: 1.0,
            doubt: 1.0,
            bits,
        }
    }

    /// Of one route, or the border of a cut.
    pub fn of_strand(job: &Job) -> Self {
        let (cells, faces) = cells_and_faces(job);
        let covered = job.grid.cells_that(Need::Must).count() as f64 / cells;
        let rate = BITS_PER_FACE + covered * (BITS_PER_FACE_OF_TOUR - BITS_PER_FACE);
        let ends = matches!(job.shape, Shape::Path { .. }).then(|| job.shape.ends().len());
        let for_free_ends = ends.map_or(0.0, |ends| (2 - ends) as f64 * cells.log2());
        // A route of k steps goes on in at most three ways at each.
        let if_short =
            job.max_steps().map_or(f64::INFINITY, |steps| 1.6 * steps as f64 + cells.log2());
        let bits = (faces * rate + for_free_ends).min(if_short);
        Self { linkings: Linkings::Pairs, follows_strands: true, ends, bits, ..Self::unlinked(job) }
    }
}

fn cells_and_faces(job: &Job) -> (f64, f64) {
    let cells = job.grid.open_cells().count().max(1) as f64;
    (cells, (job.grid.edge_count() as f64 - cells + 1.0).max(0.0))
}
