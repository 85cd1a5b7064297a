//! The engines own every loop. Each is planned first, which gives its cost, and then run.

mod counts;
pub mod frontier;
pub mod lattice;
mod numbers;
pub mod search;
mod stones;
pub mod subset;
mod transfer;

use std::collections::BTreeMap;

pub use counts::{Counts, add_limbs, add_product, from_limbs, is_zero, take_limbs, to_limbs};
use dashu_int::UBig;
pub use frontier::{Columns, FrontierPlan, StoredSweep};
pub use lattice::Unfit;
pub use numbers::{Exact, Numbers, Residues};
pub use search::{
    Answers, Effort, Enumerator, Lister, MAX_STEPS, SatSolver, Searching, StonesSolver, Stop,
    SweepWalk,
};
pub use stones::{FORECAST_DOUBT, Layers, StonesPlan, too_dense};
pub use subset::{Ranking, advance};
pub use transfer::{MatrixChain, Phase, SparseMatrix, Transfer};

/// Counts by size in cells. Where sizes were not told apart, there is one entry, under any key.
pub type Tally = BTreeMap<usize, UBig>;

/// What a run is expected to need. These are forecasts, and no count depends on them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The most states held at once.
    pub states: f64,
    pub bytes: f64,
    pub seconds: f64,
}
