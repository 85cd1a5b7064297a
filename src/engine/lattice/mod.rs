//! The dense engine: a count for every way that a route can cross a row, swept down the board.
//!
//! The crate `gridcount-kernel` has its states and its loops. This module plans a sweep, straight
//! through the board or from both sides, once exactly or once for each of several `moduli`. It shares
//! the work among threads, or has it `distributed` over a cluster, and saves it.
//!
//! Cost: about 3^width states, each touched once for every cell that is swept.
//! Checked by: `tests/suite/agreement.rs`, against `frontier` and a brute force.

mod areas;
mod completions;
mod crossings;
pub mod distributed;
mod meet;
mod moduli;
mod modulus_plan;
mod modulus_run;
mod plan;
mod routes;
mod rules;
mod run;
mod sweep_plan;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use areas::AreaPlan;
pub use completions::{Completions, CompletionsPlan};
pub use distributed::LatticeWorker;
pub use gridcount_kernel::MAX_WIDTH;
pub use plan::{LatticePlan, OpenEnded};
pub use rules::sweep_of;
pub use run::SweepRun;

use crate::family::{Cuts, Routes};
use crate::model::Grid;
use crate::problem::{Definition, Job, Shape};

/// Why the engine does not serve a job.
#[derive(Clone, Copy, Debug)]
pub enum Unfit {
    TooWide,
    IrregularCut,
    /// It has no rules for this family, or these edges.
    Unserved,
}

/// The job of a shape that the engine serves.
fn job(grid: Grid, shape: Shape) -> Job {
    let definition: Arc<dyn Definition> =
        if shape.is_cut() { Arc::new(Cuts) } else { Arc::new(Routes) };
    Job::new(grid, shape, definition)
}
