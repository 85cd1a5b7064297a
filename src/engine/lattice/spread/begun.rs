//! What workers have saved of a job's whole laps, which a new plan must not pass over.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::checkpoint::{Checkpoint, names};
use crate::engine::Context;
use crate::engine::lattice::course::Course;
use crate::engine::lattice::laps::{Laps, Numbers};
use crate::plan::Job;

pub struct Begun {
    annex: PathBuf,
}

/// The folder of a lap's own checkpoint.
pub fn lap_name(course: &Course, numbers: &Numbers) -> String {
    format!("lap-{}", names::digest_of(&(course.heading, numbers)))
}

impl Begun {
    /// `None` unless the checkpoint shows that the job was begun.
    pub fn of(job: &Job, context: &Context) -> Option<Self> {
        let (checkpoint, name) = (context.checkpoint()?, names::of_job(job));
        let annex = checkpoint.annex_of(&name);
        (annex.is_dir() || checkpoint.result_of(&name).is_some()).then_some(Self { annex })
    }

    /// When one of these laps was last saved.
    pub fn saved_at(&self, course: &Course, laps: Laps) -> Option<SystemTime> {
        let saved_at = |numbers| Checkpoint::saved_at(&self.annex.join(lap_name(course, numbers)));
        laps.listed(course).iter().filter_map(saved_at).max()
    }
}
