//! The ways to sweep a board: in which direction, and straight through or from both sides.

use std::sync::Arc;

use gridcount_kernel::arithmetic::{Arithmetic, MAX_GAIN};
use gridcount_kernel::front::Extent;
use gridcount_kernel::half_sweep::HalfSweep;
use gridcount_kernel::meeting::Meeting;
use gridcount_kernel::store::Room;
use gridcount_kernel::sweep::Sweep;
use gridcount_kernel::words::Reach;
use serde::{Deserialize, Serialize};

use super::rules::sweep_of;
use super::{MAX_WIDTH, Unfit};
use crate::base::Arrange;
use crate::model::Need;
use crate::problem::{Job, Shape};
use crate::run::Cost;

/// A sweep that takes less gains nothing from being folded.
const SECONDS_WORTH_FOLDING: f64 = 2e-3;
/// The system clears each page when it is first touched.
pub const SECONDS_PER_NEW_BYTE: f64 = 0.6e-9;

/// With the job, this settles a sweep plan. Checkpoints store it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heading {
    pub transposed: bool,
    pub upside_down: bool,
    pub folded: bool,
    /// Whether it is folded at the middle cell, and not between two rows.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub centred: bool,
}

#[derive(Clone, Debug)]
pub struct SweepPlan {
    pub heading: Heading,
    /// The whole sweep, or the near half of a folded one, which has the middle row.
    pub half: Arc<HalfSweep>,
    pub fold: Option<Fold>,
    /// Neither a pass nor the meeting multiplies the largest count by more.
    pub gain: u64,
}

#[derive(Clone, Debug)]
pub struct Fold {
    pub meeting: Meeting,
    /// At the middle cell, the second way to meet.
    pub deferred: Option<Meeting>,
    pub far_rows: usize,
    /// The far half, unless it is the same as the first rows of the near one.
    pub far_half: Option<Arc<HalfSweep>>,
}

impl Fold {
    pub fn meetings(&self) -> impl Iterator<Item = &Meeting> {
        [&self.meeting].into_iter().chain(&self.deferred)
    }
}

impl SweepPlan {
    /// The sweep plans that are worth comparing, the straight one first. A cluster's halves meet only between rows.
    pub fn all(job: &Job, is_for_cluster: bool) -> Result<Vec<Self>, Unfit> {
        let grid = &job.grid;
        let is_cut = job.shape == Shape::Cut;
        if !grid.is_plain() || !job.is_bare() || !is_cut && !job.shape.is_route() {
            return Err(Unfit::Unserved);
        }
        let edges = 2 * grid.sites.len() - grid.rows - grid.cols;
        if is_cut && (grid.rows.min(grid.cols) < 2 || grid.edge_count() < edges) {
            return Err(Unfit::IrregularCut);
        }
        let mut sweeps = Vec::new();
        for (transposed, width) in [(false, grid.cols), (true, grid.rows)] {
            for upside_down in [false, true] {
                if width - usize::from(is_cut) <= MAX_WIDTH {
                    let sweep = sweep_of(job, [transposed, upside_down, false], false);
                    let heading = Heading { transposed, upside_down, ..Heading::default() };
                    sweeps.push((rough_work(&sweep), heading, sweep));
                }
            }
        }
        sweeps.arrange_by(|a, b| a.0.total_cmp(&b.0));
        let least = sweeps.first().ok_or(Unfit::TooWide)?.0;
        let foldable: Vec<Heading> = (sweeps.iter().filter(|sweep| sweep.0 < 4.0 * least))
            .map(|sweep| Heading { folded: true, ..sweep.1 })
            .collect();
        let (_, heading, sweep) = sweeps.swap_remove(0);
        let mut plans = vec![Self::straight(heading, sweep, job)];
        let arithmetic = Arithmetic::fastest(plans[0].gain, job.modulus.as_ref());
        if plans[0].cost(arithmetic, 1).seconds > SECONDS_WORTH_FOLDING {
            let each_way = [false, true].into_iter().filter_map(|transposed| {
                foldable.iter().find(|heading| heading.transposed == transposed)
            });
            plans.extend(each_way.filter_map(|&heading| {
                let centred = || Self::new(job, Heading { centred: true, ..heading });
                (!is_for_cluster).then(centred).flatten().or_else(|| Self::new(job, heading))
            }));
        }
        Ok(plans)
    }

    /// `None` if the board cannot be folded that way.
    pub fn new(job: &Job, heading: Heading) -> Option<Self> {
        let Heading { transposed, upside_down, folded, centred } = heading;
        let sweep = sweep_of(job, [transposed, upside_down, false], false);
        if !folded {
            return Some(Self::straight(heading, sweep, job));
        }
        let far_rows = Some(sweep.rows() / 2).filter(|&rows| rows > 0)?;
        // Between twins, a half turn also halves the meeting.
        let far = |mirrored| sweep_of(job, [transposed, !upside_down, mirrored], true);
        let (mirrored, far) = match far(true) {
            turned if turned == sweep => (true, None),
            _ => (false, Some(far(false)).filter(|flipped| *flipped != sweep)),
        };
        let near_rows = sweep.rows() - far_rows;
        let (cells, middle) = (sweep.rules.len(), sweep.rules[sweep.rules.len() / 2]);
        let is_plain = middle.ends.count == 0 && job.cells.is_none() && sweep.width > 1;
        (!centred || mirrored && cells % 2 == 1 && is_plain).then_some(())?;
        let (end, far_rows) =
            if centred { (cells / 2, near_rows) } else { (near_rows * sweep.width, far_rows) };
        let half = HalfSweep::of_cells(end, sweep, job.bits());
        let far_half = far.map(|sweep| HalfSweep::new(sweep, far_rows, job.bits()));
        let (near, far) = (&half.schedule, &far_half.as_ref().unwrap_or(&half).schedule);
        let meeting = Meeting {
            near: near.boundary(near_rows),
            far: far.boundary(far_rows),
            width: near.sweep.width,
            mirrored,
            twins: far_half.is_none() && near_rows == far_rows,
            is_deferred: false,
            closes_loops: near.sweep.closes_loops,
            degrees: near.sweep.grading.degrees,
        };
        let (meeting, deferred) = match centred {
            true => meeting.at_middle_cell(middle.site.cell == Need::Must),
            false => (meeting, None),
        };
        let gain = near.gain.max(far.gain);
        let fold = Fold { meeting, deferred, far_rows, far_half: far_half.map(Arc::new) };
        let (gain, fold) = (fold.meetings().map(Meeting::gain).fold(gain, u64::max), Some(fold));
        (gain <= MAX_GAIN).then(|| Self { heading, half: half.into(), fold, gain })
    }

    pub fn straight(heading: Heading, sweep: Sweep, job: &Job) -> Self {
        let rows = sweep.rows();
        let half = HalfSweep::new(sweep, rows, job.bits());
        Self { heading, gain: half.schedule.gain, half: half.into(), fold: None }
    }

    pub fn first_half(&self) -> &Arc<HalfSweep> {
        self.halves().next().expect("there is a near half")
    }

    pub fn halves(&self) -> impl Iterator<Item = &Arc<HalfSweep>> {
        self.fold.iter().flat_map(|fold| &fold.far_half).chain([&self.half])
    }

    /// The room for the far front while the near one is swept on, unless they are twins.
    pub fn far_room(&self, arithmetic: Arithmetic) -> Option<Room> {
        let fold = self.fold.as_ref().filter(|fold| !fold.meeting.twins)?;
        let width = arithmetic.width();
        Some(match &fold.far_half {
            Some(half) => half.room(width),
            None => Room { words: fold.meeting.far.words(), ..self.half.room(width) },
        })
    }

    /// Of the near front and the far one.
    fn extents(&self, fold: &Fold, arithmetic: Arithmetic) -> [Extent; 2] {
        let far = fold.far_half.as_ref().unwrap_or(&self.half);
        [(&self.half, self.half.schedule.rows), (far, fold.far_rows)].map(|(half, rows)| Extent {
            limbs: half.limbs(half.schedule.passes_in(rows) - 1, arithmetic) as usize,
            degrees: half.footprint.degrees,
        })
    }

    /// Of each way to meet.
    pub fn meeting_efforts(&self, arithmetic: Arithmetic) -> impl Iterator<Item = f64> {
        self.fold.iter().flat_map(move |fold| {
            let [near, far] = self.extents(fold, arithmetic);
            fold.meetings().map(move |meeting| meeting.effort(near, far))
        })
    }

    pub fn meeting_effort(&self, arithmetic: Arithmetic) -> f64 {
        self.meeting_efforts(arithmetic).sum()
    }

    /// The expected time on one thread.
    pub fn effort(&self, arithmetic: Arithmetic) -> f64 {
        let halves = self.halves().map(|half| half.effort_of(0..half.schedule.rows, arithmetic));
        halves.sum::<f64>() + self.meeting_effort(arithmetic)
    }

    pub fn cost(&self, arithmetic: Arithmetic, threads: usize) -> Cost {
        let (mut seconds, mut busiest, mut scratch, mut tables) = (0.0, 1, 0.0_f64, 0.0_f64);
        for half in self.halves() {
            let (taken, busy) = half.seconds(arithmetic, threads);
            (seconds, busiest) = (seconds + taken, busiest.max(busy));
            (scratch, tables) = (scratch.max(half.scratch_bytes()), tables.max(half.table_bytes()));
        }
        let far = self.fold.as_ref().zip(self.far_room(arithmetic));
        let (far_words, far_bytes) = far.map_or((0, 0.0), |(fold, room)| {
            (room.words, room.needed_bytes(self.extents(fold, arithmetic)[1].limbs))
        });
        let stores = self.half.store_bytes(arithmetic) + far_bytes;
        let states = self.half.footprint.capacity as f64 + far_words as f64;
        seconds +=
            (self.meeting_effort(arithmetic) + stores * SECONDS_PER_NEW_BYTE) / busiest as f64;
        Cost { states, bytes: stores + busiest as f64 * scratch + tables, seconds }
    }
}

/// A measure for comparing sweeps of one board: its states, summed over the cells.
fn rough_work(sweep: &Sweep) -> f64 {
    let width = sweep.width as f64;
    let growth = |reach| if reach == Reach::Outer { 1.7 } else { 1.7 + width / 3.0 };
    let mut ends = growth(Reach::Outer).powi(sweep.entries.count_ones() as i32);
    let mut work = 0.0;
    for (row, rules) in sweep.rules.chunks(sweep.width).enumerate() {
        let fixed = rules.iter().filter(|rule| rule.ends.need == Need::Must);
        ends *= fixed.map(|rule| growth(rule.ends.reach)).product::<f64>();
        let columns = sweep.edges_into(row + 1, |need| need == Need::May).count_ones();
        // Later rows have longer counts.
        work +=
            ends * 3_f64.powi(columns as i32) * width * (1.0 + row as f64 / sweep.rows() as f64);
    }
    // The table of slots grows with the width, however few masks are live.
    work + 2_f64.powf(width + 2.0)
}
