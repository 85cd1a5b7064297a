//! Stages: the passes between two exchanges, and how the state is split for them.

use std::ops::Range;
use std::sync::Arc;

use gridcount_kernel::half_sweep::HalfSweep;
use gridcount_kernel::meeting::Meeting;
use gridcount_kernel::pass::Boundary;
use gridcount_kernel::pattern::{self, Shards};
use serde::{Deserialize, Serialize};

use crate::engine::lattice::sweep_plan::SweepPlan;

/// Two states in three have a plug in any one column.
const HEAVIEST_SHARE_PER_COLUMN: f64 = 2.0 / 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    #[serde(rename = "is_far_leg")]
    pub is_far_half: bool,
    /// The meeting has none, at the end of the near half sweep.
    pub cells: Range<usize>,
}

pub fn half(plan: &SweepPlan, is_far: bool) -> &Arc<HalfSweep> {
    if is_far { plan.first_half() } else { &plan.half }
}

/// The live blocks before a cell, and their coefficients.
pub fn boundary(half: &HalfSweep, cell: usize) -> (Boundary, usize) {
    let (sweep, position) = (&half.schedule.sweep, half.schedule.position_at(cell));
    (position.boundary(sweep), position.degrees(sweep))
}

/// Whether a pass leaves any column untouched.
pub fn can_be_split(plan: &SweepPlan) -> bool {
    plan.half.schedule.passes_per_row() > 1
}

impl Stage {
    pub fn first(plan: &SweepPlan, pieces: usize) -> Self {
        Self::from(plan, plan.halves().count() > 1, 0, pieces)
    }

    /// As many passes as leave enough columns untouched to tell so many pieces apart.
    fn from(plan: &SweepPlan, is_far_half: bool, start: usize, pieces: usize) -> Self {
        let schedule = &half(plan, is_far_half).schedule;
        let first = schedule.passes_before(start);
        let mut stage = Self { is_far_half, cells: schedule.cells_of(first) };
        for pass in first + 1..schedule.len() {
            let longer = Self { is_far_half, cells: start..schedule.cells_of(pass).end };
            let heaviest = longer.heaviest_share(plan);
            if stage.ends_at_far_front(plan) || heaviest == 1.0 || heaviest * pieces as f64 > 1.0 {
                break;
            }
            stage = longer;
        }
        stage
    }

    pub fn next(&self, plan: &SweepPlan, pieces: usize) -> Option<Self> {
        let (schedule, end) = (&half(plan, self.is_far_half).schedule, self.cells.end);
        if end < schedule.rows * schedule.sweep.width {
            Some(Self::from(plan, self.is_far_half, end, pieces))
        } else if self.is_far_half {
            Some(Self::from(plan, false, 0, pieces))
        } else {
            let meeting = Self { is_far_half: false, cells: end..end };
            (plan.fold.is_some() && !self.cells.is_empty()).then_some(meeting)
        }
    }

    pub fn all(plan: &SweepPlan, pieces: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::first(plan, pieces)), move |at| at.next(plan, pieces))
    }

    /// Whether the far front is to be set aside after it.
    pub fn ends_at_far_front(&self, plan: &SweepPlan) -> bool {
        plan.fold.as_ref().is_some_and(|fold| {
            !fold.meeting.twins
                && !self.cells.is_empty()
                && self.is_far_half == fold.far_half.is_some()
                && self.cells.end == fold.far_rows * fold.meeting.width
        })
    }

    fn untouched(&self, plan: &SweepPlan) -> u32 {
        let width = plan.half.schedule.sweep.width;
        // A cell's edge to the right touches the next column.
        let touched = |cell: usize| 3_u32 << (cell % width);
        self.cells.clone().fold(u32::MAX >> (32 - width), |open, cell| open & !touched(cell))
    }

    /// About the share of the state that no pattern can part.
    pub fn heaviest_share(&self, plan: &SweepPlan) -> f64 {
        HEAVIEST_SHARE_PER_COLUMN.powi(self.untouched(plan).count_ones() as i32)
    }

    pub fn split(&self, plan: &SweepPlan, pieces: usize) -> Shards {
        let half = half(plan, self.is_far_half);
        let ends = [self.cells.start, self.cells.end].map(|cell| boundary(half, cell).0);
        let open = self.untouched(plan) & ends[0].allowed & !ends[0].required;
        let columns: Vec<u32> = (0..32).map(|col| 1 << col).filter(|bit| open & bit != 0).collect();
        let weight = |pattern| ends.iter().map(|end| end.narrowed(pattern).all_words()).sum();
        pattern::split(pieces, &columns, weight, |pattern| pattern)
    }
}

/// The near patterns of each piece. Between twins, those that they meet are in the same piece.
pub fn split_meeting(meeting: &Meeting, pieces: usize) -> Shards {
    let with_mirror = |col: usize| 1 << col | 1 << (meeting.width - 1 - col);
    let columns: Vec<u32> = (0..meeting.width.div_ceil(2)).map(with_mirror).collect();
    let weight = |pattern| meeting.near.narrowed(pattern).words();
    let partner = |pattern| if meeting.twins { meeting.far_pattern(pattern) } else { pattern };
    pattern::split(pieces, &columns, weight, partner)
}
