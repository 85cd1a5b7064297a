//! The dense engine: a count for every way that a route can cross a row, swept down the board.
//!
//! A state is a mask of the columns that hold a plug and a word that links them (`words`). Counts
//! are stored as one block for each mask (`store`), so moving a plug adds whole blocks and no
//! state is ever ranked. The rules (`step`) of a few cells (`pass`) are compiled (`program`) for
//! each shape of `tile`, and run by the `kernel`. A `plan` runs straight through the board, or
//! from both sides to a `meeting`: once exactly, or once for each of several `moduli`. On a
//! cluster, the moduli or the state itself are `spread` over the workers.
//!
//! Cost: about 3^width states, each touched once for every cell that is swept.
//! Checked by: `tests/suite/agreement.rs`, against `frontier` and a brute force.

mod arithmetic;
mod bound;
mod closing;
pub mod distributed;
mod footprint;
mod front;
mod half_sweep;
mod kernel;
mod lookahead;
mod meeting;
mod moduli;
mod modulus_plan;
mod modulus_run;
mod pass;
mod pattern;
mod plan;
mod products;
mod program;
mod recent;
mod run;
mod step;
mod store;
mod sweep;
mod sweep_plan;
mod table;
#[cfg(test)]
mod tests;
mod tile;
mod transfer;
mod vector;
mod words;

pub use modulus_run::SavedRun;
pub use plan::{LatticePlan, OpenEnded};
pub use run::SweepRun;

/// The widest sweep: a word, and a mask with its deferred bit, must fit their integers.
pub const MAX_WIDTH: usize = 30;

/// Why the engine does not serve a job.
#[derive(Clone, Copy, Debug)]
pub enum Unfit {
    TooWide,
    IrregularCut,
    /// It has no rules for this family, or these edges.
    Unserved,
}
