//! Stages: the passes between two exchanges, and how the state is dealt out for them.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::lattice::course::Course;
use crate::engine::lattice::leg::Leg;
use crate::engine::lattice::meeting::Meeting;
use crate::engine::lattice::pass::Boundary;
use crate::engine::lattice::pattern::{self, Pieces};

/// Two states in three have a plug in any one column.
const HEAVIEST_SHARE_PER_COLUMN: f64 = 2.0 / 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub is_far_leg: bool,
    /// The meeting has none, at the end of the near leg.
    pub cells: Range<usize>,
}

pub fn leg(course: &Course, is_far: bool) -> &Arc<Leg> {
    if is_far { course.legs().next().expect("a course has a leg") } else { &course.leg }
}

/// The live blocks before a cell, and their coefficients.
pub fn boundary(leg: &Leg, cell: usize) -> (Boundary, usize) {
    let (sweep, position) = (&leg.schedule.sweep, leg.schedule.position_at(cell));
    (position.boundary(sweep), position.degrees(sweep))
}

/// Whether a pass leaves any column untouched.
pub fn can_be_split(course: &Course) -> bool {
    course.leg.schedule.passes_per_row() > 1
}

impl Stage {
    pub fn first(course: &Course, pieces: usize) -> Self {
        Self::from(course, course.legs().count() > 1, 0, pieces)
    }

    /// As many passes as leave enough columns untouched to tell so many pieces apart.
    fn from(course: &Course, is_far_leg: bool, start: usize, pieces: usize) -> Self {
        let schedule = &leg(course, is_far_leg).schedule;
        let first = schedule.passes_before(start);
        let mut stage = Self { is_far_leg, cells: schedule.cells_of(first) };
        for pass in first + 1..schedule.len() {
            let longer = Self { is_far_leg, cells: start..schedule.cells_of(pass).end };
            let heaviest = longer.heaviest_share(course);
            if stage.ends_at_far_front(course) || heaviest == 1.0 || heaviest * pieces as f64 > 1.0
            {
                break;
            }
            stage = longer;
        }
        stage
    }

    pub fn next(&self, course: &Course, pieces: usize) -> Option<Self> {
        let (schedule, end) = (&leg(course, self.is_far_leg).schedule, self.cells.end);
        if end < schedule.rows * schedule.sweep.width {
            Some(Self::from(course, self.is_far_leg, end, pieces))
        } else if self.is_far_leg {
            Some(Self::from(course, false, 0, pieces))
        } else {
            let meeting = Self { is_far_leg: false, cells: end..end };
            (course.fold.is_some() && !self.cells.is_empty()).then_some(meeting)
        }
    }

    pub fn all(course: &Course, pieces: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::first(course, pieces)), move |at| at.next(course, pieces))
    }

    /// Whether the far front is to be set aside after it.
    pub fn ends_at_far_front(&self, course: &Course) -> bool {
        course.fold.as_ref().is_some_and(|fold| {
            !fold.meeting.twins
                && !self.cells.is_empty()
                && self.is_far_leg == fold.far_leg.is_some()
                && self.cells.end == fold.far_rows * fold.meeting.width
        })
    }

    fn untouched(&self, course: &Course) -> u32 {
        let width = course.leg.schedule.sweep.width;
        // A cell's edge to the right touches the next column.
        let touched = |cell: usize| 3_u32 << (cell % width);
        self.cells.clone().fold(u32::MAX >> (32 - width), |open, cell| open & !touched(cell))
    }

    /// About the share of the state that no pattern can part.
    pub fn heaviest_share(&self, course: &Course) -> f64 {
        HEAVIEST_SHARE_PER_COLUMN.powi(self.untouched(course).count_ones() as i32)
    }

    pub fn deal(&self, course: &Course, pieces: usize) -> Pieces {
        let leg = leg(course, self.is_far_leg);
        let ends = [self.cells.start, self.cells.end].map(|cell| boundary(leg, cell).0);
        let open = self.untouched(course) & ends[0].allowed & !ends[0].required;
        let columns: Vec<u32> = (0..32).map(|col| 1 << col).filter(|bit| open & bit != 0).collect();
        let weight = |pattern| ends.iter().map(|end| end.narrowed(pattern).all_words()).sum();
        pattern::deal(pieces, &columns, weight, |pattern| pattern)
    }
}

/// The near patterns of each piece. Between twins, those that they meet are in the same piece.
pub fn deal_meeting(meeting: &Meeting, pieces: usize) -> Pieces {
    let with_mirror = |col: usize| 1 << col | 1 << (meeting.width - 1 - col);
    let columns: Vec<u32> = (0..meeting.width.div_ceil(2)).map(with_mirror).collect();
    let weight = |pattern| meeting.near.narrowed(pattern).words();
    let partner = |pattern| if meeting.twins { meeting.far_pattern(pattern) } else { pattern };
    pattern::deal(pieces, &columns, weight, partner)
}
