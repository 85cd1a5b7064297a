//! A sweep that keeps every stage: which state each run of choices leads to. States are forgotten
//! once they have numbers.

use hashbrown::HashMap;

use super::FrontierPlan;
use super::product::{BATCH, Frontier, Product, Rule, Workspace};
use super::sharding::FEWEST_SHARED;
use crate::base::{Result, over_limit, units};
use crate::engine::state_set::StateSet;
use crate::problem::Effect;
use crate::run::{Context, system_refused};

/// Before so many states, what a sweep has met says little about the rest.
const STATES_BEFORE_PROJECTING: usize = 1 << 22;
/// A projection is trusted once it is this many times the budget.
const PROJECTION_DOUBT: f64 = 2.0;
/// The batches of one round.
const LINKERS_PER_THREAD: usize = 16;
/// A diagram's label has the place of a weight beside a byte.
const MAX_WEIGHTS: u32 = 1 << 24;

/// One run of choices through a stage.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub struct StoredLink {
    pub to: u32,
    /// A bit for each level, from the lowest.
    pub choices: u8,
    /// Two bits for each level: see [`States::gains`].
    pub gains: u8,
}

impl StoredLink {
    /// Where rules make the choices, both bytes are the value of the stage's one level.
    pub fn value(self) -> u16 {
        u16::from_le_bytes([self.choices, self.gains])
    }
}

pub struct StoredStage {
    /// State s has the links `links[starts[s]..starts[s + 1]]`, in the order of the list.
    starts: Vec<u32>,
    links: Vec<StoredLink>,
    /// By link, under `--of`: the place of its weight in [`StoredSweep::weights`].
    weights: Vec<u32>,
}

impl StoredStage {
    pub fn states(&self) -> usize {
        self.starts.len() - 1
    }

    /// Each with the place of its weight.
    #[inline(always)]
    pub fn links(&self, state: usize) -> impl Iterator<Item = (StoredLink, u32)> {
        let own = self.starts[state] as usize..self.starts[state + 1] as usize;
        self.links[own.clone()]
            .iter()
            .zip(own)
            .map(|(&link, at)| (link, self.weights.get(at).copied().unwrap_or(0)))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + (self.starts.capacity() + self.weights.capacity()) * size_of::<u32>()
            + self.links.capacity() * size_of::<StoredLink>()
    }

    fn copy(&self) -> Result<Self> {
        fn exact<T: Copy>(items: &[T]) -> Result<Vec<T>> {
            let mut copy = Vec::new();
            copy.try_reserve_exact(items.len()).map_err(system_refused)?;
            copy.extend_from_slice(items);
            Ok(copy)
        }
        Ok(Self {
            starts: exact(&self.starts)?,
            links: exact(&self.links)?,
            weights: exact(&self.weights)?,
        })
    }
}

pub struct StoredSweep {
    pub stages: Vec<StoredStage>,
    /// For each state after the last stage that is a solution: the place of what it adds to its weight.
    pub whole: Vec<Option<u32>>,
    /// The first is 0.
    pub weights: Vec<i64>,
    pub bytes: usize,
}

impl FrontierPlan {
    /// Keeps the whole sweep, for a caller that will add so many bytes for each state. The job has
    /// no symmetry.
    pub fn store(&self, bytes_per_state: f64, context: &Context) -> Result<StoredSweep> {
        let product = self.bounded();
        let mut stored =
            StoredSweep { stages: Vec::new(), whole: Vec::new(), weights: Vec::new(), bytes: 0 };
        let (mut frontier, mut states, stride) =
            (Frontier::new(self), product.start.clone(), product.stride());
        let mut merger = Merger {
            draft: StoredStage { starts: Vec::new(), links: Vec::new(), weights: Vec::new() },
            next: [StateSet::new(stride)],
            numbers: Vec::new(),
            weights: Vec::new(),
            places: HashMap::new(),
        };
        merger.place(0)?;
        let mut linkers: [Vec<Linker>; 2] = Default::default();
        let (mut done, mut met, mut widest) = (0.0, 0, 0);
        for (levels, &share) in self.schedule.stages().zip(&self.forecast.shares) {
            let (rules, len) = (frontier.rules(&product, levels), states.len() / stride);
            merger.begin(len);
            let width =
                if len < FEWEST_SHARED { 1 } else { LINKERS_PER_THREAD * context.threads() };
            linkers
                .iter_mut()
                .for_each(|own| own.resize_with(width.max(own.len()), Linker::default));
            let mut batches = states.chunks(BATCH * stride).zip((0..).step_by(BATCH));
            // One thread numbers the successors of the last round, while the others find the next.
            let (mut found, mut merged) = (0, 0);
            while merged < len {
                linkers.swap(0, 1);
                let [fresh, ready] = &mut linkers;
                let mut tasks = vec![Task::Merge(&mut merger, &ready[..found])];
                merged += found * BATCH;
                tasks.extend(
                    fresh[..width]
                        .iter_mut()
                        .zip(&mut batches)
                        .map(|(own, batch)| Task::Link(own, batch)),
                );
                found = tasks.len() - 1;
                let run = |task: &mut Task| match task {
                    Task::Merge(merger, ready) => ready.iter().try_for_each(|own| merger.add(own)),
                    Task::Link(linker, (batch, first)) => {
                        linker.link(batch, *first, &rules, &product);
                        Ok(())
                    }
                };
                if width > 1 {
                    context.for_each(&mut tasks, run)
                } else {
                    tasks.iter_mut().try_for_each(run)
                }?;
                let working = 2 * merger.draft.bytes()
                    + StateSet::bytes_of_all(&merger.next)
                    + size_of_val(&states[..]);
                context.budget.admit(stored.bytes + working)?;
                if merged % (BATCH * BATCH) < width * BATCH {
                    context.advance(done + share * merged.min(len) as f64 / len as f64)?;
                }
            }
            let Merger { draft, next, .. } = &mut merger;
            (0..len).for_each(|at| draft.starts[at + 1] += draft.starts[at]);
            let stage = draft.copy()?;
            (met, done) = (met + len, done + share);
            stored.bytes += stage.bytes();
            // Each projection reads the whole forecast, so one is made only after real growth.
            if met > STATES_BEFORE_PROJECTING && len > widest + widest / 8 {
                widest = len;
                let bytes = stage.bytes() as f64 + len as f64 * bytes_per_state;
                project(bytes, &self.forecast.shares[stored.stages.len()..], context)?;
            }
            stored.stages.push(stage);
            std::mem::swap(&mut states, &mut next[0].states);
            next[0].clear((states.len() / stride).max(64));
        }
        let is_weighed =
            self.job.has_key() || self.job.measures.as_ref().is_some_and(|own| own.by.is_some());
        let whole = |state| {
            product
                .finish(state)?
                .map(|key| merger.place(if is_weighed { key } else { 0 }))
                .transpose()
        };
        stored.whole = states.chunks(stride).map(whole).collect::<Result<_>>()?;
        stored.weights = merger.weights;
        Ok(stored)
    }
}

/// Refuses early if the stages that are forecast to be no smaller than one of so many bytes cannot fit.
fn project(bytes: f64, shares: &[f64], context: &Context) -> Result<()> {
    let bytes = bytes * shares.iter().filter(|&&share| share >= shares[0]).count() as f64;
    if context.budget.holds(bytes / PROJECTION_DOUBT) {
        return Ok(());
    }
    let need = units::bytes(bytes);
    let why = format!("storing all these solutions would need {need} of memory or more");
    Err(context.budget.refuse(&why))
}

enum Task<'a> {
    Merge(&'a mut Merger, &'a [Linker]),
    /// With the number of the batch's first state.
    Link(&'a mut Linker, (&'a [u64], usize)),
}

/// Numbers the successors of a stage, in the order of their origins.
struct Merger {
    draft: StoredStage,
    next: [StateSet; 1],
    numbers: Vec<u32>,
    weights: Vec<i64>,
    places: HashMap<i64, u32>,
}

impl Merger {
    fn begin(&mut self, states: usize) {
        let StoredStage { starts, links, weights } = &mut self.draft;
        starts.clear();
        starts.resize(states + 1, 0);
        links.clear();
        weights.clear();
    }

    fn add(&mut self, Linker { work, ways, weights, first, .. }: &Linker) -> Result<()> {
        for &weight in weights {
            let place = self.place(weight)?;
            self.draft.weights.push(place);
        }
        self.next[0].number(work.batch.states(), &mut self.numbers);
        let link = |(&to, &[choices, gains]): (&u32, &[u8; 2])| StoredLink { to, choices, gains };
        self.draft.links.extend(self.numbers.iter().zip(ways).map(link));
        for tag in work.batch.tags() {
            self.draft.starts[first + usize::from(tag.origin) + 1] += 1;
        }
        u32::try_from(self.draft.links.len()).map(drop).map_err(|_| super::too_many_states())
    }

    fn place(&mut self, weight: i64) -> Result<u32> {
        let place = *self.places.entry(weight).or_insert_with(|| {
            self.weights.push(weight);
            self.weights.len() as u32 - 1
        });
        let past = || {
            over_limit!("its parts are past the limit of {MAX_WEIGHTS} different values")
                .at_flag("of")
        };
        (place < MAX_WEIGHTS).then_some(place).ok_or_else(past)
    }
}

/// Takes a batch through a stage, and keeps the choices that lead to each successor.
#[derive(Default)]
#[repr(align(128))]
struct Linker {
    work: Workspace,
    effects: Vec<Effect>,
    /// The number of the batch's first state.
    first: usize,
    /// For each successor: its choices and its gains, and under `--of` its weight.
    ways: Vec<[u8; 2]>,
    weights: Vec<i64>,
    spare: Vec<[u8; 2]>,
}

impl Linker {
    fn link(&mut self, states: &[u64], first: usize, rules: &[Rule], product: &Product) {
        self.first = first;
        let (Self { work, effects, ways, weights, spare, .. }, stride) = (self, product.stride());
        work.batch.load(states, stride);
        weights.clear();
        ways.clear();
        ways.resize(work.batch.len, [0; 2]);
        for (level, rule) in rules.iter().enumerate() {
            if product.automata.is_some_and(|own| own.choose) {
                rule.apply(work);
                *ways = work.batch.tags().iter().map(|tag| tag.value().to_le_bytes()).collect();
                break;
            }
            rule.effects(work, effects);
            rule.apply(work);
            if effects.iter().any(|effect| effect.yes_first) {
                work.batch.swap_siblings(|parent| effects[parent].yes_first);
            }
            spare.clear();
            spare.extend(work.batch.tags().iter().map(|tag| {
                let ([choices, gains], yes) = (ways[tag.parent()], u8::from(tag.said_yes()));
                [choices | yes << level, gains | (yes * effects[tag.parent()].gains) << (2 * level)]
            }));
            std::mem::swap(ways, spare);
        }
        if let Some(field) = product.automata.and_then(|own| own.weight()) {
            for at in 0..work.batch.len {
                let words = &mut work.batch.words[at * stride + product.family.words()..];
                weights.push(field.of(words) as i64);
                field.put(words, 0);
            }
        }
    }
}
