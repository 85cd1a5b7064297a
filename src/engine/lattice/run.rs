//! The loop over passes, and the sharing of a pass among threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use gridcount_kernel::arithmetic::Arithmetic;
use gridcount_kernel::execute::{PassSetting, Scratch};
use gridcount_kernel::front::Front;
use gridcount_kernel::half_sweep::HalfSweep;
use gridcount_kernel::pass::{Block, Boundary, Pass, Totals};
use gridcount_kernel::pattern::Pattern;
use gridcount_kernel::program::Program;
use gridcount_kernel::recent::Recent;
use gridcount_kernel::table::Tables;
use gridcount_kernel::tile::{Ports, Tile, TileShape};
use gridcount_kernel::vector::LANES;
use gridcount_kernel::{execute, tile};

use crate::base::{Arrange, Result};
use crate::run::{Context, Progress, Tally};

/// What a pass does to the tiles of one shape.
#[derive(Default)]
struct Code {
    ports: Ports,
    program: Program,
}

/// A pass, as far as it is compiled.
#[derive(Default)]
struct Compiled {
    codes: BTreeMap<TileShape, Arc<Code>>,
    /// The pattern that it was last run on, and its tiles by shape, the largest first.
    pattern: Option<Pattern>,
    groups: Vec<(Arc<Code>, Vec<Tile>)>,
}

/// A half sweep under way. It can stop and go on between any two rows.
pub struct SweepRun {
    pub half: Arc<HalfSweep>,
    pub front: Front,
    /// The blocks that the front holds: all of them, except on a cluster.
    pub pattern: Pattern,
    /// The bytes that the caller holds beside it.
    pub beside: usize,
    pub arithmetic: Arithmetic,
    position: Totals,
    pub passes_done: usize,
    tables: Arc<Tables>,
    compiled: Recent<Compiled>,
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
    half: &'a HalfSweep,
    tables: &'a Tables,
    arithmetic: Arithmetic,
    context: &'a Context,
    threads: usize,
    beside: usize,
    /// The coefficients in use after it.
    degrees: usize,
    is_backwards: bool,
    effort: f64,
}

impl SweepRun {
    pub fn new(half: Arc<HalfSweep>, arithmetic: Arithmetic, tables: Arc<Tables>) -> Result<Self> {
        let boundary = half.schedule.boundary(0);
        let front = Front::first(half.room(arithmetic.width()), &boundary)?;
        Ok(Self::from(front, 0, half, arithmetic, tables))
    }

    /// Goes on from the front after so many rows.
    pub fn from(
        front: Front,
        rows: usize,
        half: Arc<HalfSweep>,
        arithmetic: Arithmetic,
        tables: Arc<Tables>,
    ) -> Self {
        Self {
            position: half.schedule.position_at(half.schedule.cells_in(rows)),
            pattern: Pattern::ALL,
            passes_done: half.schedule.passes_in(rows),
            beside: 0,
            compiled: Recent::default(),
            scratches: Scratches::default(),
            half,
            front,
            arithmetic,
            tables,
        }
    }

    pub fn rows_done(&self) -> usize {
        self.passes_done.div_ceil(self.half.schedule.passes_per_row())
    }

    pub fn into_front(self) -> Front {
        self.front
    }

    /// All that it holds, with what is held beside it.
    pub fn bytes(&self) -> usize {
        let scratch: usize = self.scratches.each.iter().map(Scratch::held).sum();
        self.beside + self.front.store.bytes() + scratch + self.half.table_bytes() as usize
    }

    pub fn boundary(&self) -> Boundary {
        self.position.boundary(&self.half.schedule.sweep)
    }

    pub fn sweep_row(&mut self, progress: &mut Progress, context: &Context) -> Result<()> {
        let end = self.half.schedule.passes_in(self.rows_done() + 1);
        (self.passes_done..end).try_for_each(|_| self.sweep_pass(progress, context))
    }

    /// Takes the front through some cells, which touch none of its pattern's columns.
    pub fn sweep_cells(&mut self, cells: Range<usize>, context: &Context) -> Result<()> {
        self.position = self.half.schedule.position_at(cells.start);
        self.passes_done = self.half.schedule.passes_before(cells.start);
        while self.position.cell < cells.end {
            self.sweep_pass(&mut Progress::silent(), context)?;
        }
        Ok(())
    }

    fn sweep_pass(&mut self, progress: &mut Progress, context: &Context) -> Result<()> {
        let pass = self.half.schedule.next(&mut self.position);
        self.run_pass(&pass, false, progress, context)
    }

    /// Takes the ways to finish from after a pass to before it. A run goes only one way.
    pub fn sweep_back(
        &mut self,
        pass: &Pass,
        progress: &mut Progress,
        context: &Context,
    ) -> Result<()> {
        self.run_pass(pass, true, progress, context)
    }

    fn run_pass(
        &mut self,
        pass: &Pass,
        is_backwards: bool,
        progress: &mut Progress,
        context: &Context,
    ) -> Result<()> {
        let Self { ref half, ref tables, arithmetic, beside, pattern, .. } = *self;
        let effort = half.effort(self.passes_done, arithmetic);
        let threads = half.threads(effort, || context.threads());
        let degrees = self.position.degrees(&half.schedule.sweep);
        let occasion = Occasion {
            half,
            tables,
            arithmetic,
            context,
            threads,
            beside,
            degrees,
            is_backwards,
            effort,
        };
        let compiled = self.compiled.get(pass.clone(), |_| Compiled::default());
        if compiled.pattern != Some(pattern) {
            compiled.prepare(pass, pattern, &occasion)?;
        }
        self.scratches.grow(&mut self.front, compiled, &occasion)?;
        let threads = threads.min(self.scratches.each.len());
        run(&mut self.front, &mut self.scratches.each[..threads], compiled, &occasion, progress)?;
        self.passes_done += 1;
        progress.add(effort, context)
    }

    /// Sweeps on until so many rows are done, and counts the solutions on those rows alone.
    /// Unless the sweep is open-ended, they must be all its rows.
    pub fn count_to(&mut self, rows: usize, context: &Context) -> Result<Tally> {
        let mut progress =
            Progress::new(self.half.effort_of(self.rows_done()..rows, self.arithmetic));
        while self.rows_done() < rows {
            self.sweep_row(&mut progress, context)?;
        }
        Ok(self.tally())
    }

    /// The solutions that end with the rows that are done.
    pub fn tally(&self) -> Tally {
        let sweep = &self.half.schedule.sweep;
        let answer = Block { class: sweep.last_class(), mask: sweep.exits };
        let is_held = self.boundary().narrowed(self.pattern).holds(answer);
        let degrees = if is_held { self.front.degrees } else { 0 };
        let counts = (0..degrees).map(|degree| self.front.count(answer, degree, self.arithmetic));
        sweep.grading.tally(counts)
    }
}

impl Compiled {
    /// Lists a pattern's tiles, and compiles the shapes that are new.
    fn prepare(&mut self, pass: &Pass, pattern: Pattern, occasion: &Occasion) -> Result<()> {
        let (schedule, tables) = (&occasion.half.schedule, occasion.tables);
        let tiles = tile::list(&Pass { before: pass.before.narrowed(pattern), ..pass.clone() });
        let unknown = tiles.keys().filter(|shape| !self.codes.contains_key(shape));
        let mut new: Vec<_> = unknown.map(|&shape| (shape, Code::default())).collect();
        let compile = |(shape, code): &mut (TileShape, Code)| {
            let around = shape.surroundings(schedule.sweep.closes_loops);
            if occasion.is_backwards {
                code.ports = Ports::backwards(pass, *shape);
                code.program =
                    Program::backwards(pass, &code.ports, around, tables, occasion.arithmetic);
            } else {
                code.ports = Ports::new(pass, *shape);
                code.program = Program::new(pass, &code.ports, around, tables, schedule.gain);
            }
            occasion.context.go_on()
        };
        if occasion.threads > 1 {
            occasion.context.for_each(&mut new, compile)?;
        } else {
            new.iter_mut().try_for_each(compile)?;
        }
        self.codes.extend(new.into_iter().map(|(shape, code)| (shape, code.into())));
        let groups = tiles.into_iter().map(|(shape, tiles)| (self.codes[&shape].clone(), tiles));
        let is_live = |ports: &Ports| !ports.inputs.is_empty() || !ports.outputs.is_empty();
        self.groups = groups.filter(|(code, _)| is_live(&code.ports)).collect();
        // Large tiles first, so that the threads finish together.
        self.groups.arrange_by_key(|(code, _)| std::cmp::Reverse(code.program.scratch_len));
        self.pattern = Some(pattern);
        Ok(())
    }
}

impl Scratches {
    /// Makes room for a pass: another limb if the top one is full, and scratch for as many of the
    /// threads as fit.
    fn grow(&mut self, front: &mut Front, compiled: &Compiled, occasion: &Occasion) -> Result<()> {
        let Occasion { half, arithmetic, context, threads, beside, degrees, .. } = *occasion;
        let another_limb = arithmetic.needs_another_limb(front.top_bits);
        let largest = compiled.groups.first().map_or(0, |(code, _)| code.program.scratch_len);
        let len = self.len.max(largest * degrees);
        if !another_limb && len == self.len && threads <= self.each.len() {
            return Ok(());
        }
        let longest = half.footprint.longest_block as usize * half.footprint.degrees;
        let store = front.store.room.bytes(front.store.limbs() + usize::from(another_limb));
        let bytes = |threads: usize| {
            let scratch = threads as f64 * Scratch::bytes(len as u64, longest as u64);
            (beside as f64 + store as f64 + scratch + half.table_bytes()) as usize
        };
        let fit = |&threads: &usize| context.budget.holds(bytes(threads) as f64);
        let threads = (1..=threads.max(self.each.len())).rfind(fit).unwrap_or(1);
        context.budget.admit(bytes(threads))?;
        self.each.resize_with(threads, Scratch::default);
        if another_limb {
            front.store.add_limb()?;
        }
        self.len = len;
        Ok(self.each.iter_mut().try_for_each(|scratch| scratch.reserve(len, longest))?)
    }
}

fn run(
    front: &mut Front,
    scratches: &mut [Scratch],
    Compiled { groups, .. }: &Compiled,
    occasion: &Occasion,
    progress: &Progress,
) -> Result<()> {
    let Occasion { arithmetic, context, beside, degrees, effort, .. } = *occasion;
    groups.iter().for_each(|(code, tiles)| front.store.before_pass(&code.ports, tiles));
    front.store.make_room(&|bytes| context.budget.admit(beside + bytes))?;

    // The fewest tiles whose limbs fill whole vectors.
    let together = LANES >> front.store.limbs().trailing_zeros().min(LANES.ilog2());
    let tasks: Vec<(&Program, &[Tile])> = (groups.iter())
        .flat_map(|(code, tiles)| tiles.chunks(together).map(|tiles| (&code.program, tiles)))
        .collect();
    let total_len: usize = tasks.iter().map(|(program, _)| program.scratch_len).sum();
    let setting =
        PassSetting { store: front.store.shared(), arithmetic, degrees_in: front.degrees, degrees };
    let (next, done_len, top_bits) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicU64::new(0));
    context.for_each(scratches, |scratch| {
        let mut bits = 0;
        let (mut unreported, report_every) = (0, (1 << 20) / degrees);
        while let Some(&(program, tiles)) = tasks.get(next.fetch_add(1, Relaxed)) {
            // SAFETY: each tile is in one task, and the counter gives each task to one thread.
            #[allow(unsafe_code)]
            let found = unsafe { execute::run(program, tiles, &setting, scratch) };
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

    groups.iter().for_each(|(code, tiles)| front.store.after_pass(&code.ports, tiles));
    (front.degrees, front.top_bits) = (degrees, top_bits.into_inner());
    Ok(())
}
