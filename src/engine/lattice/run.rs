//! The loop over passes, and the sharing of a pass among threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::arithmetic::Arithmetic;
use super::front::Front;
use super::kernel::{self, Scratch, Setting};
use super::leg::Leg;
use super::pass::{Block, Boundary, Pass, Position};
use super::program::Program;
use super::recent::Recent;
use super::table::Tables;
use super::tile::{self, Ports, Shape, Tile};
use super::vector::LANES;
use crate::engine::{Context, Progress, Tally};
use crate::error::Result;

/// The tiles of one shape, and what a pass does to them.
struct Group {
    shape: Shape,
    tiles: Vec<Tile>,
    ports: Ports,
    program: Program,
}

/// A leg under way. It can stop and go on between any two rows.
pub struct Run {
    pub leg: Arc<Leg>,
    pub front: Front,
    /// The bytes that the caller holds beside it.
    pub beside: usize,
    arithmetic: Arithmetic,
    position: Position,
    passes_done: usize,
    tables: Arc<Tables>,
    compiled: Recent<Vec<Group>>,
    scratches: Scratches,
}

/// One for each thread.
#[derive(Default)]
struct Scratches {
    each: Vec<Scratch>,
    /// The most vectors that one has had to hold.
    len: usize,
}

/// What one pass runs within.
struct Occasion<'a> {
    leg: &'a Leg,
    arithmetic: Arithmetic,
    context: &'a Context,
    threads: usize,
    beside: usize,
    /// The coefficients in use after it.
    degrees: usize,
    effort: f64,
}

impl Run {
    pub fn new(leg: Arc<Leg>, arithmetic: Arithmetic, tables: Arc<Tables>) -> Result<Self> {
        let boundary = leg.schedule.boundary(0);
        let front = Front::first(leg.room(arithmetic.width()), &boundary)?;
        Ok(Self::from(front, 0, leg, arithmetic, tables))
    }

    /// Goes on from the front after so many rows.
    pub fn from(
        front: Front,
        rows: usize,
        leg: Arc<Leg>,
        arithmetic: Arithmetic,
        tables: Arc<Tables>,
    ) -> Self {
        Self {
            position: leg.schedule.position(rows),
            passes_done: rows * leg.schedule.passes_per_row(),
            beside: 0,
            compiled: Recent::default(),
            scratches: Scratches::default(),
            leg,
            front,
            arithmetic,
            tables,
        }
    }

    pub fn rows_done(&self) -> usize {
        self.passes_done / self.leg.schedule.passes_per_row()
    }

    pub fn into_front(self) -> Front {
        self.front
    }

    /// All that it holds, with what is held beside it.
    pub fn bytes(&self) -> usize {
        let scratch: usize = self.scratches.each.iter().map(Scratch::held).sum();
        self.beside + self.front.store.bytes() + scratch + self.leg.table_bytes() as usize
    }

    pub fn boundary(&self) -> Boundary {
        self.position.boundary(&self.leg.schedule.sweep)
    }

    pub fn sweep_row(&mut self, progress: &mut Progress, context: &Context) -> Result<()> {
        let (leg, arithmetic, beside) = (&*self.leg, self.arithmetic, self.beside);
        for _ in 0..leg.schedule.passes_per_row() {
            let effort = leg.effort(self.passes_done, arithmetic);
            let threads = leg.threads(effort, || context.threads());
            let pass = leg.schedule.next(&mut self.position);
            let degrees = self.position.degrees(&leg.schedule.sweep);
            let occasion = Occasion { leg, arithmetic, context, threads, beside, degrees, effort };
            let groups = self.compiled.get(pass, |pass| compile(pass, &self.tables, &occasion))?;
            grow(&mut self.front, &mut self.scratches, groups, &occasion)?;
            let threads = threads.min(self.scratches.each.len());
            run(&mut self.front, &mut self.scratches.each[..threads], groups, &occasion, progress)?;
            self.passes_done += 1;
            progress.add(effort, context)?;
        }
        Ok(())
    }

    /// Sweeps on until so many rows are done, and counts the solutions on those rows alone.
    /// Unless the sweep is open-ended, they must be all its rows.
    pub fn count_to(&mut self, rows: usize, context: &Context) -> Result<Tally> {
        let mut progress =
            Progress::new(self.leg.effort_of(self.rows_done()..rows, self.arithmetic));
        while self.rows_done() < rows {
            self.sweep_row(&mut progress, context)?;
        }
        Ok(self.tally())
    }

    /// The solutions that end with the rows that are done.
    pub fn tally(&self) -> Tally {
        let sweep = &self.leg.schedule.sweep;
        let answer = Block { class: sweep.last_class(), mask: sweep.exits };
        let degrees = if self.boundary().holds(answer) { self.front.degrees } else { 0 };
        let counts = (0..degrees).map(|degree| self.front.count(answer, degree, self.arithmetic));
        sweep.grading.tally(counts)
    }
}

fn compile(pass: &Pass, tables: &Tables, occasion: &Occasion) -> Result<Vec<Group>> {
    let schedule = &occasion.leg.schedule;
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

/// Makes room for a pass: another limb if the top one is full, and scratch for as many of the
/// threads as fit.
fn grow(
    front: &mut Front,
    scratches: &mut Scratches,
    groups: &[Group],
    occasion: &Occasion,
) -> Result<()> {
    let Occasion { leg, arithmetic, context, threads, beside, degrees, .. } = *occasion;
    let another_limb = arithmetic.needs_another_limb(front.top_bits);
    let largest = groups.first().map_or(0, |group| group.program.scratch_len);
    let len = scratches.len.max(largest * degrees);
    if !another_limb && len == scratches.len && threads <= scratches.each.len() {
        return Ok(());
    }
    let longest = leg.footprint.longest_block as usize * leg.footprint.degrees;
    let store = front.store.room.bytes(front.store.limbs() + usize::from(another_limb));
    let bytes = |threads: usize| {
        beside + store + threads * Scratch::bytes(len, longest) + leg.table_bytes() as usize
    };
    let fit = |&threads: &usize| context.budget.holds(bytes(threads) as f64);
    let threads = (1..=threads.max(scratches.each.len())).rfind(fit).unwrap_or(1);
    context.budget.admit(bytes(threads))?;
    scratches.each.resize_with(threads, Scratch::default);
    if another_limb {
        front.store.add_limb()?;
    }
    scratches.len = len;
    scratches.each.iter_mut().try_for_each(|scratch| scratch.reserve(len, longest))
}

fn run(
    front: &mut Front,
    scratches: &mut [Scratch],
    groups: &[Group],
    occasion: &Occasion,
    progress: &Progress,
) -> Result<()> {
    let Occasion { arithmetic, context, degrees, effort, .. } = *occasion;
    groups.iter().for_each(|group| front.store.before_pass(&group.ports, &group.tiles));

    // The fewest tiles whose limbs fill whole vectors.
    let together = LANES >> front.store.limbs().trailing_zeros().min(LANES.ilog2());
    let tasks: Vec<(&Program, &[Tile])> = (groups.iter())
        .flat_map(|group| group.tiles.chunks(together).map(|tiles| (&group.program, tiles)))
        .collect();
    let total_len: usize = tasks.iter().map(|(program, _)| program.scratch_len).sum();
    let setting = Setting {
        level: fearless_simd::Level::new(),
        store: front.store.shared(),
        arithmetic,
        degrees_in: front.degrees,
        degrees,
    };
    let (next, done_len, top_bits) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicU64::new(0));
    context.for_each(scratches, |scratch| {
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
                progress.show(effort * len as f64 / total_len as f64, context)?;
            }
        }
        top_bits.fetch_or(bits, Relaxed);
        Ok(())
    })?;

    groups.iter().for_each(|group| front.store.after_pass(&group.ports, &group.tiles));
    (front.degrees, front.top_bits) = (degrees, top_bits.into_inner());
    Ok(())
}
