//! What workers have saved of a job's whole modulus runs, which a new plan must not pass over.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::base::digest_of;
use crate::engine::lattice::modulus_plan::{ModulusPlan, NumberSystem};
use crate::engine::lattice::sweep_plan::SweepPlan;
use crate::problem::Job;
use crate::run::{Checkpoint, Context};

pub struct Begun {
    worker_folder: PathBuf,
}

/// The folder of a modulus run's own checkpoint.
pub fn modulus_run_name(plan: &SweepPlan, numbers: &NumberSystem) -> String {
    format!("lap-{}", digest_of(&(plan.heading, numbers)))
}

impl Begun {
    /// `None` unless the checkpoint shows that the job was begun.
    pub fn of(job: &Job, context: &Context) -> Option<Self> {
        let (checkpoint, name) = (context.checkpoint()?, job.stored_name());
        let worker_folder = checkpoint.worker_folder_of(&name);
        (worker_folder.is_dir() || checkpoint.result_of(&name).is_some())
            .then_some(Self { worker_folder })
    }

    /// When one of these modulus runs was last saved.
    pub fn saved_at(&self, plan: &SweepPlan, runs: ModulusPlan) -> Option<SystemTime> {
        let saved_at = |numbers| {
            Checkpoint::saved_at(&self.worker_folder.join(modulus_run_name(plan, numbers)))
        };
        runs.listed(plan).iter().filter_map(saved_at).max()
    }
}
