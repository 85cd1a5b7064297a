//! How long a search may go on. It is counted in steps, so that it is the same on every machine.

use crate::base::{Error, ErrorKind};
use crate::plan::DiagramPlan;
use crate::run::{Budget, Cancel, Context};

/// The most steps for one solution. A step is about one look at a cell.
pub const MAX_STEPS: u64 = 500_000_000;
/// The steps that take as long as building one node of a diagram.
const STEPS_PER_NODE: f64 = 1.0;

pub enum Stop {
    OutOfEffort,
    Failed(Error),
}

pub type Searching<T> = Result<T, Stop>;

pub struct Effort {
    left: u64,
    /// Whether each solution gets a full allowance, as there may be nothing else to turn to.
    renews: bool,
    cancel: Cancel,
    pub budget: Budget,
}

pub fn is_worth_trying(plan: &DiagramPlan, context: &Context) -> bool {
    context.forced_engine().is_none() && !plan.is_quick(context)
}

impl Effort {
    pub fn new(steps: u64, context: &Context) -> Self {
        let (cancel, budget) = (context.cancel().clone(), context.budget.like());
        Self { left: steps, renews: false, cancel, budget }
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// As much as the diagram would take, so that trying both costs at most twice the better.
    pub fn instead_of(plan: &DiagramPlan, context: &Context) -> Self {
        let renews = !plan.should_fit(context);
        let left = if renews { u64::MAX } else { (plan.nodes * STEPS_PER_NODE) as u64 };
        Self { renews, ..Self::new(left.min(MAX_STEPS), context) }
    }

    pub fn renew(&mut self) {
        if self.renews {
            self.left = MAX_STEPS;
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Searching<()> {
        self.cancel.check().map_err(Stop::Failed)?;
        self.left = self.left.checked_sub(steps as u64).ok_or(Stop::OutOfEffort)?;
        Ok(())
    }
}

/// The refusal of a diagram, once a search has tired too.
pub fn in_vain(error: Error, search: &str) -> Error {
    match error.kind() {
        ErrorKind::OverBudget | ErrorKind::OverLimit => {
            Error::new(error.kind(), format!("{search}, and {error}"))
        }
        _ => error,
    }
}
