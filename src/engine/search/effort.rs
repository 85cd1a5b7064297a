//! How long a search may go on. It is counted in steps, so that it is the same on every machine.

use crate::base::{Error, ErrorKind};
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

/// `None` if the search tired.
pub fn unless_tired<T>(outcome: Searching<T>) -> Result<Option<T>, Error> {
    match outcome {
        Ok(found) => Ok(Some(found)),
        Err(Stop::OutOfEffort) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

pub struct Effort {
    left: u64,
    /// Whether each solution gets a full allowance, as there may be nothing else to turn to.
    renews: bool,
    cancel: Cancel,
    pub budget: Budget,
}

impl Effort {
    pub fn new(steps: u64, context: &Context) -> Self {
        let (cancel, budget) = (context.cancel().clone(), context.budget.like());
        Self { left: steps, renews: false, cancel, budget }
    }

    /// Takes some of its steps for another search.
    pub fn part(&mut self, steps: u64) -> Self {
        self.left -= steps;
        Self { left: steps, renews: false, cancel: self.cancel.clone(), budget: self.budget.like() }
    }

    /// Takes back what a part has left.
    pub fn take_back(&mut self, steps: u64) {
        self.left += steps;
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// As much as a diagram of so many nodes would take, so that trying both costs at most twice the
    /// better. Without one, each solution gets a full allowance.
    pub fn instead_of(nodes: Option<f64>, context: &Context) -> Self {
        let left = nodes.map_or(u64::MAX, |nodes| (nodes * STEPS_PER_NODE) as u64);
        Self { renews: nodes.is_none(), ..Self::new(left.min(MAX_STEPS), context) }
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
        ErrorKind::OverBudget | ErrorKind::OverLimit => error.after(format!("{search}, and ")),
        _ => error,
    }
}
