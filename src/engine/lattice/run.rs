//! The loop over passes, and the sharing of a pass among threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::Plan;
use super::kernel::{self, Scratch, Setting};
use super::pass::Pass;
use super::program::Program;
use super::recent::Recent;
use super::store::Store;
use super::tile::{self, Ports, Shape, Tile};
use super::vector::LANES;
use super::words::{Class, Tables};
use crate::engine::budget::system_refused;
use crate::engine::{Context, Tally};
use crate::error::Result;

/// A pass with less work than this is over before another thread would wake.
const WORK_WORTH_SHARING: f64 = 1e5;

/// The tiles of one shape, and what a pass does to them.
struct Group {
    shape: Shape,
    tiles: Vec<Tile>,
    ports: Ports,
    program: Program,
}

/// A sweep under way. Between passes, the store is all of its state.
struct Run<'a> {
    plan: &'a Plan,
    context: &'a Context,
    store: Store,
    scratches: Vec<Scratch>,
    /// The most vectors that a scratch has had to hold.
    scratch_len: usize,
    degrees: usize,
    /// The union of the bits of all top limbs.
    top_bits: u64,
}

pub fn count(plan: &Plan, context: &Context) -> Result<Tally> {
    let (sweep, footprint) = (&plan.schedule.sweep, &plan.footprint);
    let capacity = usize::try_from(footprint.capacity).map_err(system_refused)?;
    let first = (sweep.first_class(), sweep.entries);
    let store = Store::new(capacity, sweep.grading.degrees, footprint.addresses, first)?;
    let scratches = Vec::new();
    let mut run = Run { plan, context, store, scratches, scratch_len: 0, degrees: 1, top_bits: 1 };

    let tables = Tables::default();
    let mut recent = Recent::default();
    let total: f64 = plan.effort().sum();
    let mut done = 0.0;
    let last = (sweep.last_class(), sweep.exits);
    let mut answer_is_live = false;
    for ((pass, degrees), effort) in plan.schedule.passes().zip(plan.effort()) {
        let shared = effort >= WORK_WORTH_SHARING;
        answer_is_live = pass.after.holds(last);
        let groups = recent.get(pass, |pass| run.compile(pass, &tables, shared))?;
        run.pass(groups, degrees, shared, (done / total, effort / total))?;
        done += effort;
    }
    context.advance(1.0)?;
    Ok(if answer_is_live { run.answer(last) } else { Tally::new() })
}

impl Run<'_> {
    fn compile(&self, pass: &Pass, tables: &Tables, shared: bool) -> Result<Vec<Group>> {
        let schedule = &self.plan.schedule;
        let mut groups: Vec<Group> = (tile::list(pass).into_iter())
            .map(|(shape, tiles)| Group {
                shape,
                tiles,
                ports: Ports::default(),
                program: Program::default(),
            })
            .collect();
        let compile = |group: &mut Group| {
            let around = group.shape.surroundings(schedule.sweep.closes_loops);
            group.ports = Ports::new(pass, group.shape);
            group.program = Program::new(pass, &group.ports, around, tables, schedule.gain);
            self.context.go_on()
        };
        if shared {
            self.context.for_each(&mut groups, compile)?;
        } else {
            groups.iter_mut().try_for_each(compile)?;
        }
        groups.retain(|group| !group.ports.inputs.is_empty() || !group.ports.outputs.is_empty());
        // Large tiles first, so that the threads finish together.
        groups.sort_by_key(|group| std::cmp::Reverse(group.program.scratch_len));
        Ok(groups)
    }

    /// Makes room for a pass: another limb if the top one is full, and each thread's scratch.
    fn grow(&mut self, groups: &[Group], degrees: usize, threads: usize) -> Result<()> {
        let another_limb = self.plan.arithmetic.needs_another_limb(self.top_bits);
        let largest = groups.first().map_or(0, |group| group.program.scratch_len);
        let scratch_len = self.scratch_len.max(largest * degrees);
        if !another_limb && scratch_len == self.scratch_len && threads <= self.scratches.len() {
            return Ok(());
        }
        let threads = threads.max(self.scratches.len());
        let longest = self.plan.longest_block();
        let planes = (self.store.limbs() + usize::from(another_limb)) * self.store.plane_bytes();
        let scratch = threads * Scratch::bytes(scratch_len, longest);
        self.context.budget.admit(planes + scratch + self.plan.table_bytes() as usize)?;
        if another_limb {
            self.store.add_limb()?;
        }
        self.scratch_len = scratch_len;
        self.scratches.resize_with(threads, Scratch::default);
        self.scratches.iter_mut().try_for_each(|scratch| scratch.reserve(scratch_len, longest))
    }

    /// `progress` is the share of the sweep that is done, and the share that this pass is.
    fn pass(
        &mut self,
        groups: &[Group],
        degrees: usize,
        shared: bool,
        progress: (f64, f64),
    ) -> Result<()> {
        let threads = if shared { self.context.threads() } else { 1 };
        self.grow(groups, degrees, threads)?;
        groups.iter().for_each(|group| self.store.before_pass(&group.ports, &group.tiles));

        // The fewest tiles whose limbs fill whole vectors.
        let together = LANES >> self.store.limbs().trailing_zeros().min(LANES.ilog2());
        let tasks: Vec<(&Program, &[Tile])> = (groups.iter())
            .flat_map(|group| group.tiles.chunks(together).map(|tiles| (&group.program, tiles)))
            .collect();
        let total_len: usize = tasks.iter().map(|(program, _)| program.scratch_len).sum();
        let setting = Setting {
            level: fearless_simd::Level::new(),
            store: &self.store,
            arithmetic: self.plan.arithmetic,
            degrees_in: self.degrees,
            degrees,
        };
        let (next, done_len, top_bits) =
            (AtomicUsize::new(0), AtomicUsize::new(0), AtomicU64::new(0));
        let context = self.context;
        context.for_each(&mut self.scratches[..threads], |scratch| {
            let mut bits = 0;
            let (mut unreported, report_every) = (0, (1 << 20) / degrees);
            while let Some(&(program, tiles)) = tasks.get(next.fetch_add(1, Relaxed)) {
                // SAFETY: each tile is in one task, and the counter gives each task to one thread.
                #[allow(unsafe_code)]
                let found = unsafe { kernel::run(program, tiles, &setting, scratch) };
                bits |= found;
                unreported += program.scratch_len;
                if unreported > report_every {
                    let done = done_len.fetch_add(std::mem::take(&mut unreported), Relaxed);
                    context.advance(progress.0 + progress.1 * done as f64 / total_len as f64)?;
                }
            }
            top_bits.fetch_or(bits, Relaxed);
            Ok(())
        })?;

        groups.iter().for_each(|group| self.store.after_pass(&group.ports, &group.tiles));
        (self.degrees, self.top_bits) = (degrees, top_bits.into_inner());
        context.advance(progress.0 + progress.1)
    }

    fn answer(&self, last: (Class, u32)) -> Tally {
        let sweep = &self.plan.schedule.sweep;
        let sized = |degree: usize| {
            let cells = sweep.grading.base + sweep.grading.stride * degree as i64;
            let count = self.plan.arithmetic.value(self.store.limbs_of(last, degree));
            Some((usize::try_from(cells).ok()?, count))
        };
        (0..self.degrees).filter_map(sized).collect()
    }
}
