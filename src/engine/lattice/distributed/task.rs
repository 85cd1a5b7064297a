//! What workers are told. Both ends are of one version, so none of this is a stored format.

use std::ops::{Range, RangeInclusive};

use gridcount_kernel::arithmetic::Arithmetic;
use gridcount_kernel::pattern::{Pattern, Shards};
use serde::{Deserialize, Serialize};

use crate::engine::lattice::modulus_plan::NumberSystem;
use crate::engine::lattice::sweep_plan::{Heading, SweepPlan};
use crate::model::{Grid, Need, Site};
use crate::problem::{Job, Shape};

/// All that settles a sweep plan.
#[derive(Debug, Serialize, Deserialize)]
pub struct SweepSetup {
    cols: usize,
    sites: Vec<Site>,
    kind: LatticeShape,
    cells: Option<RangeInclusive<usize>>,
    heading: Heading,
}

#[derive(Debug, Serialize, Deserialize)]
enum LatticeShape {
    Path { ends: Vec<usize> },
    Cycle,
    Cut,
}

impl SweepSetup {
    pub(super) fn new(job: &Job, heading: Heading) -> Self {
        let kind = match &job.shape {
            Shape::Path { ends } => LatticeShape::Path { ends: ends.clone() },
            Shape::Cycle => LatticeShape::Cycle,
            Shape::Cut => LatticeShape::Cut,
            _ => unreachable!("the lattice engine has no sweep plan for it"),
        };
        let (cols, sites, cells) = (job.grid.cols, job.grid.sites.clone(), job.cells.clone());
        Self { cols, sites, kind, cells, heading }
    }

    pub(super) fn plan(self) -> SweepPlan {
        let shape = match self.kind {
            LatticeShape::Path { ends } => Shape::Path { ends },
            LatticeShape::Cycle => Shape::Cycle,
            LatticeShape::Cut => Shape::Cut,
        };
        let mut grid = Grid::new(self.sites.len() / self.cols, self.cols, Need::May);
        grid.sites = self.sites;
        let job = Job { cells: self.cells, ..crate::engine::lattice::job(grid, shape) };
        SweepPlan::new(&job, self.heading).expect("the client has the same sweep plan")
    }
}

#[derive(Serialize, Deserialize)]
pub enum LatticeTask {
    /// A whole modulus run. With a checkpoint, it keeps one of its own under this name.
    #[serde(rename = "Lap")]
    Whole {
        numbers: NumberSystem,
        name: String,
    },
    Shard(ShardTask),
}

/// One task of a stage. Each pair is for the near front and the far one.
#[derive(Serialize, Deserialize)]
pub struct ShardTask {
    pub arithmetic: Arithmetic,
    pub is_far_half: bool,
    /// None, at the meeting.
    pub cells: Range<usize>,
    /// Its place among the stage's pieces.
    pub number: usize,
    pub patterns: Vec<Pattern>,
    /// The files that hold its messages, unless the cluster brings them.
    pub files: [Vec<String>; 2],
    pub sendings: [Option<Sending>; 2],
    /// Whether the workers can spare the memory of messages that are done with.
    pub has_room: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sending {
    pub to: Shards,
    /// If set, the messages go into a file of this name instead of to the cluster.
    pub file: Option<String>,
}
