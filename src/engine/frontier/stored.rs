//! A sweep that keeps every stage: which state each run of choices leads to. States are forgotten
//! once they have numbers.

use hashbrown::HashMap;

use super::FrontierPlan;
use super::product::{BATCH, Frontier, Product, Rule, Workspace};
use crate::engine::state_set::StateSet;
use crate::base::{Result, over_limit, units};
use crate::problem::Effect;
use crate::run::{Context, system_refused};

/// Before so many states, what a sweep has met says little about the rest.
const STATES_BEFORE_PROJECTING: usize = 1 << 22;
/// A projection is trusted once it is this many times the budget.
const PROJECTION_DOUBT: f64 = 2.0;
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
        let mut draft = StoredStage { starts: Vec::new(), links: Vec::new(), weights: Vec::new() };
        let (mut frontier, mut states, stride) =
            (Frontier::new(self), product.start.clone(), product.stride());
        let (mut next, mut linker) = ([StateSet::new(stride)], Linker::default());
        linker.place(0)?;
        let (mut done, mut met, mut widest) = (0.0, 0, 0);
        for (levels, &share) in self.schedule.stages().zip(&self.forecast.shares) {
            let (rules, len) = (frontier.rules(&product, levels), states.len() / stride);
            draft.starts.clear();
            draft.starts.resize(len + 1, 0);
            draft.links.clear();
            draft.weights.clear();
            for (batch, first) in states.chunks(BATCH * stride).zip((0..).step_by(BATCH)) {
                linker.link(batch, &rules, &product, &mut next[0], &mut draft)?;
                u32::try_from(draft.links.len()).map_err(|_| super::too_many_states())?;
                for tag in linker.work.batch.tags() {
                    draft.starts[first + usize::from(tag.origin) + 1] += 1;
                }
                let working =
                    2 * draft.bytes() + StateSet::bytes_of_all(&next) + size_of_val(&states[..]);
                context.budget.admit(stored.bytes + working)?;
                if first % (BATCH * BATCH) == 0 {
                    context.advance(done + share * first as f64 / len as f64)?;
                }
            }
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
        let is_weighed = self.job.has_key();
        let whole = |state| {
            product
                .finish(state)?
                .map(|key| linker.place(if is_weighed { key } else { 0 }))
                .transpose()
        };
        stored.whole = states.chunks(stride).map(whole).collect::<Result<_>>()?;
        stored.weights = linker.weights;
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

/// Takes a batch through a stage, and keeps the choices that lead to each successor.
#[derive(Default)]
struct Linker {
    work: Workspace,
    effects: Vec<Effect>,
    numbers: Vec<u32>,
    /// For each state of the batch: its choices and its gains so far.
    ways: Vec<[u8; 2]>,
    spare: Vec<[u8; 2]>,
    weights: Vec<i64>,
    places: HashMap<i64, u32>,
}

impl Linker {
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

    fn link(
        &mut self,
        states: &[u64],
        rules: &[Rule],
        product: &Product,
        next: &mut StateSet,
        stage: &mut StoredStage,
    ) -> Result<()> {
        let Self { work, effects, ways, spare, .. } = self;
        work.batch.load(states, next.stride);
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
            for at in 0..self.work.batch.len {
                let words = &mut self.work.batch.words[at * next.stride + product.family.words()..];
                let weight = field.of(words);
                field.put(words, 0);
                stage.weights.push(self.place(weight as i64)?);
            }
        }
        next.number(self.work.batch.states(), &mut self.numbers);
        let link = |(&to, &[choices, gains]): (&u32, &[u8; 2])| StoredLink { to, choices, gains };
        stage.links.extend(self.numbers.iter().zip(&self.ways).map(link));
        Ok(())
    }
}
