//! The loop over passes, and the sharing of a pass among threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::kernel::{self, Scratch, Setting};
use super::pass::{Pass, Position};
use super::program::Program;
use super::recent::Recent;
use super::store::Store;
use super::tile::{self, Ports, Shape, Tile};
use super::vector::LANES;
use super::words::{Class, Tables};
use super::{Plan, WORK_WORTH_SHARING};
use crate::engine::budget::system_refused;
use crate::engine::{Context, Tally};
use crate::error::Result;

/// The tiles of one shape, and what a pass does to them.
struct Group {
    shape: Shape,
    tiles: Vec<Tile>,
    ports: Ports,
    program: Program,
}

/// A sweep under way. It can stop and go on between any two rows.
pub struct Run {
    plan: Arc<Plan>,
    position: Position,
    passes_done: usize,
    /// The class and the mask of the block that holds the answer.
    answer: (Class, u32),
    tables: Tables,
    compiled: Recent<Vec<Group>>,
    counts: Counts,
}

/// All that a pass changes.
struct Counts {
    store: Store,
    scratches: Vec<Scratch>,
    /// The most vectors that a scratch has had to hold.
    scratch_len: usize,
    degrees: usize,
    /// The union of the bits of all top limbs.
    top_bits: u64,
}

/// What one pass runs within.
struct Occasion<'a> {
    plan: &'a Plan,
    context: &'a Context,
    threads: usize,
    /// The coefficients in use after it.
    degrees: usize,
    /// The share of the work that is done before it, and the share that it is.
    done: f64,
    share: f64,
}

impl Run {
    pub fn new(plan: Arc<Plan>) -> Result<Self> {
        let (sweep, footprint) = (&plan.schedule.sweep, &plan.footprint);
        let capacity = usize::try_from(footprint.capacity).map_err(system_refused)?;
        let first = (sweep.first_class(), sweep.entries);
        let store = Store::new(capacity, sweep.grading.degrees, footprint.addresses, first)?;
        Ok(Self {
            position: Position::start(sweep),
            passes_done: 0,
            answer: (sweep.last_class(), sweep.exits),
            tables: Tables::default(),
            compiled: Recent::default(),
            counts: Counts {
                store,
                scratches: Vec::new(),
                scratch_len: 0,
                degrees: 1,
                top_bits: 1,
            },
            plan,
        })
    }

    /// Sweeps on until so many rows are done, and counts the solutions on those rows alone.
    /// Unless the plan is open-ended, they must be all the rows.
    pub fn count_to(&mut self, rows: usize, context: &Context) -> Result<Tally> {
        let Self { plan, position, tables, compiled, counts, .. } = self;
        let sweep = &plan.schedule.sweep;
        let passes = self.passes_done..rows * plan.schedule.passes_per_row();
        let total: f64 = passes.clone().map(|pass| plan.effort(pass)).sum();
        let mut done = 0.0;
        for effort in passes.map(|pass| plan.effort(pass)) {
            let pass = plan.schedule.next(position);
            let threads = if effort >= WORK_WORTH_SHARING { context.threads() } else { 1 };
            let (degrees, share) = (position.degrees(sweep), effort / total);
            let occasion = Occasion { plan, context, threads, degrees, done, share };
            counts.pass(compiled.get(pass, |pass| compile(pass, tables, &occasion))?, &occasion)?;
            self.passes_done += 1;
            done += share;
        }
        let sized = |degree: usize| {
            let cells = sweep.grading.base + sweep.grading.stride * degree as i64;
            let count = plan.arithmetic.value(counts.store.limbs_of(self.answer, degree));
            Some((usize::try_from(cells).ok()?, count))
        };
        let is_live = position.boundary(sweep).holds(self.answer);
        Ok((0..counts.degrees).filter(|_| is_live).filter_map(sized).collect())
    }
}

fn compile(pass: &Pass, tables: &Tables, occasion: &Occasion) -> Result<Vec<Group>> {
    let schedule = &occasion.plan.schedule;
    let group = |(shape, tiles)| Group {
        shape,
        tiles,
        ports: Ports::default(),
        program: Program::default(),
    };
    let mut groups: Vec<Group> = tile::list(pass).into_iter().map(group).collect();
    let compile = |group: &mut Group| {
        let around = group.shape.surroundings(schedule.sweep.closes_loops);
        group.ports = Ports::new(pass, group.shape);
        group.program = Program::new(pass, &group.ports, around, tables, schedule.gain);
        occasion.context.go_on()
    };
    if occasion.threads > 1 {
        occasion.context.for_each(&mut groups, compile)?;
    } else {
        groups.iter_mut().try_for_each(compile)?;
    }
    groups.retain(|group| !group.ports.inputs.is_empty() || !group.ports.outputs.is_empty());
    // Large tiles first, so that the threads finish together.
    groups.sort_by_key(|group| std::cmp::Reverse(group.program.scratch_len));
    Ok(groups)
}

impl Counts {
    /// Makes room for a pass: another limb if the top one is full, and each thread's scratch.
    fn grow(&mut self, groups: &[Group], occasion: &Occasion) -> Result<()> {
        let Occasion { plan, context, threads, degrees, .. } = *occasion;
        let another_limb = plan.arithmetic.needs_another_limb(self.top_bits);
        let largest = groups.first().map_or(0, |group| group.program.scratch_len);
        let scratch_len = self.scratch_len.max(largest * degrees);
        if !another_limb && scratch_len == self.scratch_len && threads <= self.scratches.len() {
            return Ok(());
        }
        let threads = threads.max(self.scratches.len());
        let longest = plan.longest_block();
        let planes = (self.store.limbs() + usize::from(another_limb)) * self.store.plane_bytes();
        let scratch = threads * Scratch::bytes(scratch_len, longest);
        context.budget.admit(planes + scratch + plan.table_bytes() as usize)?;
        if another_limb {
            self.store.add_limb()?;
        }
        self.scratch_len = scratch_len;
        self.scratches.resize_with(threads, Scratch::default);
        self.scratches.iter_mut().try_for_each(|scratch| scratch.reserve(scratch_len, longest))
    }

    fn pass(&mut self, groups: &[Group], occasion: &Occasion) -> Result<()> {
        let Occasion { plan, context, threads, degrees, done, share } = *occasion;
        self.grow(groups, occasion)?;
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
            arithmetic: plan.arithmetic,
            degrees_in: self.degrees,
            degrees,
        };
        let (next, done_len, top_bits) =
            (AtomicUsize::new(0), AtomicUsize::new(0), AtomicU64::new(0));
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
                    let len = done_len.fetch_add(std::mem::take(&mut unreported), Relaxed);
                    context.advance(done + share * len as f64 / total_len as f64)?;
                }
            }
            top_bits.fetch_or(bits, Relaxed);
            Ok(())
        })?;

        groups.iter().for_each(|group| self.store.after_pass(&group.ports, &group.tiles));
        (self.degrees, self.top_bits) = (degrees, top_bits.into_inner());
        context.advance(done + share)
    }
}
