//! What workers are told. Both ends are of one version, so none of this is a stored format.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::engine::lattice::arithmetic::Arithmetic;
use crate::engine::lattice::course::{Course, Heading};
use crate::engine::lattice::laps::Numbers;
use crate::engine::lattice::pattern::{Pattern, Pieces};
use crate::grid::{Grid, Need, Site};
use crate::plan::Job;
use crate::problem::Shape;

/// All that settles a course.
#[derive(Debug, Serialize, Deserialize)]
pub struct Brief {
    cols: usize,
    sites: Vec<Site>,
    kind: Kind,
    cells: Option<RangeInclusive<usize>>,
    heading: Heading,
}

#[derive(Debug, Serialize, Deserialize)]
enum Kind {
    Path { ends: Vec<usize> },
    Cycle,
    Cut,
}

impl Brief {
    pub(super) fn new(job: &Job, heading: Heading) -> Self {
        let kind = match &job.shape {
            Shape::Path { ends } => Kind::Path { ends: ends.clone() },
            Shape::Cycle => Kind::Cycle,
            Shape::Cut => Kind::Cut,
            _ => unreachable!("the lattice engine has no course for it"),
        };
        let (cols, sites, cells) = (job.grid.cols, job.grid.sites.clone(), job.cells.clone());
        Self { cols, sites, kind, cells, heading }
    }

    pub(super) fn course(self) -> Course {
        let shape = match self.kind {
            Kind::Path { ends } => Shape::Path { ends },
            Kind::Cycle => Shape::Cycle,
            Kind::Cut => Shape::Cut,
        };
        let mut grid = Grid::new(self.sites.len() / self.cols, self.cols, Need::May);
        grid.sites = self.sites;
        let job = Job { cells: self.cells, ..Job::new(grid, shape) };
        Course::new(&job, self.heading).expect("the client has the same course")
    }
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// With a checkpoint, it keeps one of its own under this name.
    Lap {
        numbers: Numbers,
        name: String,
    },
    Piece(Piece),
}

/// One task of a stage. Each pair is for the near front and the far one.
#[derive(Serialize, Deserialize)]
pub struct Piece {
    pub arithmetic: Arithmetic,
    pub is_far_leg: bool,
    /// None, at the meeting.
    pub cells: Range<usize>,
    /// Its place among the stage's pieces.
    pub number: usize,
    pub patterns: Vec<Pattern>,
    /// The files that hold its parcels, unless the cluster brings them.
    pub files: [Vec<String>; 2],
    pub sendings: [Option<Sending>; 2],
    /// Whether the workers can spare the memory of parcels that are done with.
    pub has_room: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sending {
    pub to: Pieces,
    /// If set, the parcels go into a file of this name instead of to the cluster.
    pub file: Option<String>,
}
