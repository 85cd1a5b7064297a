//! The engines own every loop. Each is planned first, which gives its cost, and then run.

mod backtrack;
mod circuit;
mod counts;
mod determinant;
mod digits;
pub mod frontier;
pub mod lattice;
mod merge;
mod numbers;
mod partition;
mod predecessors;
pub mod search;
mod state_set;
mod stones;
pub mod subset;
mod transfer;
mod wide;

pub use backtrack::{BacktrackPlan, CarvingPlan};
pub use circuit::Circuit;
pub use counts::{Counts, add_limbs, add_product, from_limbs, is_zero, take_limbs, to_limbs};
pub use determinant::DeterminantPlan;
pub use digits::Digits;
pub use frontier::{Columns, FrontierPlan, StoredSweep};
pub use lattice::{LatticeWorker, Unfit};
pub use numbers::{Exact, Numbers, Residues};
pub use search::{
    Answers, Effort, Enumerator, LinkSolver, Lister, LoopSolver, MAX_STEPS, PuzzleSolver,
    Searching, StonesSolver, Stop, SweepWalk, unless_tired,
};
pub use stones::{FORECAST_DOUBT, Layers, StonesPlan, too_dense};
pub use subset::{Ranking, advance};
pub use transfer::{
    MAX_COLUMN_STATES, MAX_UNMERGED_STATES, MatrixChain, Phase, SparseMatrix, Transfer,
    too_many_column_states,
};
pub use wide::WideResidues;
