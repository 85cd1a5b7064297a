//! Bounds a solution's cells and steps, and tells solutions apart by a measure. It takes one word
//! of a state, and sees only what each choice means.
//!
//! A counter that is past all that matters stops rising, so that the columns of a strip repeat.

use std::ops::{Range, RangeInclusive};

use crate::model::Measure;
use crate::problem::{Effect, Level, Measures};

/// The bits of the counters of cells, steps and loops. They hold the most that a board can have.
const BITS: [u32; 3] = [20, 23, 19];
/// A strip has no most, so its bounds must stay below this.
pub const MAX_BOUND: usize = (1 << BITS[0]) - 3;

type Wanted = RangeInclusive<usize>;

struct Counter {
    measure: Measure,
    shift: u32,
    mask: u64,
    wanted: RangeInclusive<u64>,
    ceiling: u64,
    is_key: bool,
}

impl Counter {
    fn new(measure: Measure, bits: Range<u32>, wanted: &Wanted, is_key: bool) -> Self {
        let ceiling =
            if is_key || *wanted.end() < usize::MAX { u64::MAX } else { *wanted.start() as u64 };
        let wanted = *wanted.start() as u64..=*wanted.end() as u64;
        Self { measure, shift: bits.start, mask: (1 << bits.len()) - 1, wanted, ceiling, is_key }
    }

    #[inline(always)]
    fn of(&self, word: u64) -> u64 {
        word >> self.shift & self.mask
    }
}

pub struct Counters {
    counters: Vec<Counter>,
    /// If so, each vertex counts as it enters.
    spans: bool,
    /// What a checkpoint holds of the word.
    pub bytes: usize,
}

impl Counters {
    pub fn of_set(measures: &Measures, spans: bool) -> Self {
        let asked = [
            (Measure::Cells, &measures.cells),
            (Measure::Steps, &measures.steps),
            (Measure::Loops, &Measures::ANY_SIZE),
        ];
        // A cut's yes severs an edge.
        let by = measures.by.map(|by| if by == Measure::Severed { Measure::Steps } else { by });
        let counter = |(at, (measure, wanted))| {
            let shift = BITS[..at].iter().sum();
            Counter::new(measure, shift..shift + BITS[at], wanted, by == Some(measure))
        };
        let counters = asked.into_iter().enumerate().map(counter).filter(|own| own.ceiling > 0);
        Self { counters: counters.collect(), spans, bytes: 8 }
    }

    /// A route's steps tell its cells.
    pub fn of_route(steps: Wanted, is_key: bool) -> Self {
        let counters = vec![Counter::new(Measure::Steps, 0..32, &steps, is_key)];
        Self { counters, spans: false, bytes: 4 }
    }

    /// Whether `step` looks at an effect, and at the steps that are still needed.
    pub fn needs(&self) -> [bool; 2] {
        let has = |is_it: fn(&Counter) -> bool| self.counters.iter().any(is_it);
        let looks_ahead = has(|own| own.measure == Measure::Steps && own.ceiling == u64::MAX);
        [has(|own| own.measure != Measure::Steps), looks_ahead]
    }

    /// The word after a level, or `None` past a bound. `yes` is the effect of a yes, if that was said.
    #[inline(always)]
    pub fn step(
        &self,
        word: u64,
        level: &Level,
        yes: Option<Effect>,
        steps_needed: u32,
    ) -> Option<u64> {
        let mut next = 0;
        for counter in &self.counters {
            let (added, needed) = match counter.measure {
                Measure::Cells if self.spans => (u32::from(level.entering().is_some()), 0),
                Measure::Cells => (yes.map_or(0, |yes| yes.gains.count_ones()), 0),
                Measure::Steps => {
                    (u32::from(yes.is_some() && matches!(level, Level::Edge(..))), steps_needed)
                }
                Measure::Loops => (u32::from(yes.is_some_and(|yes| yes.closes_loop)), 0),
                _ => (0, 0),
            };
            let value = (counter.of(word) + u64::from(added)).min(counter.ceiling);
            (value + u64::from(needed) <= *counter.wanted.end()).then_some(())?;
            next |= value << counter.shift;
        }
        Some(next)
    }

    /// The key that a solution is tallied under, or `None` if its size is not wanted.
    pub fn finish(&self, word: u64) -> Option<usize> {
        let key = self.counters.iter().find(|own| own.is_key).map_or(0, |key| key.of(word));
        self.counters.iter().all(|own| own.wanted.contains(&own.of(word))).then_some(key as usize)
    }

    pub fn describe(&self, word: u64) -> String {
        let told = |own: &Counter| {
            let or_more = if own.of(word) == own.ceiling { "+" } else { "" };
            format!(", {}{or_more} {}", own.of(word), own.measure)
        };
        self.counters.iter().map(told).collect()
    }
}
