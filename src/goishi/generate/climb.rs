//! One attempt at a puzzle.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Method, Request};
use crate::engine::Context;
use crate::error::Result;
use crate::goishi::{Layout, Puzzle, Solver, Stones};
use crate::search::{Effort, Stop};

fn p(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

pub struct Climber<'a> {
    request: &'a Request,
    context: &'a Context,
    random: ChaCha8Rng,
    solver: Solver<1>,
    steps: u64,
    counts: u64,
    patience: u64,
}

impl<'a> Climber<'a> {
    pub fn new(request: &'a Request, attempt: u64, context: &'a Context) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&request.recipe.seed.to_le_bytes());
        key[8..16].copy_from_slice(&attempt.to_le_bytes());
        Self {
            request,
            context,
            random: ChaCha8Rng::from_seed(key),
            solver: Solver::default(),
            steps: 0,
            counts: 0,
            patience: p("PAT", 10_000_000),
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }

    fn answers(&mut self, layout: &Layout, cap: u32) -> Result<u32> {
        let mut effort = Effort::new(self.patience, self.context);
        let answers = self.solver.answers(
            &Stones::new(layout, self.request.allows_reversal),
            cap,
            &mut effort,
        );
        self.steps += self.patience - effort.left() + 10;
        self.counts += 1;
        match answers {
            Ok(answers) => Ok(answers),
            Err(Stop::Tired) => Ok(cap),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn add(&mut self, layout: &mut Layout) {
        loop {
            let cell = self.request.grid.stones[self.below(self.request.grid.stones.len())];
            if !layout.has(cell) {
                return layout.toggle(cell);
            }
        }
    }

    pub fn attempt(&mut self) -> Result<Option<Layout>> {
        let _ = (Method::Climb, Puzzle::new);
        let wanted = self.request.recipe.stones;
        let (grow, slack, stuck) = (p("GROW", 1) as u32, p("SLACK", 3) as u32, p("STUCK", 2000));
        let (mut layout, mut answers);
        loop {
            layout = Layout { stones: Vec::new(), ..self.request.grid };
            (0..wanted.min(p("FIRST", 10) as usize)).for_each(|_| self.add(&mut layout));
            answers = self.answers(&layout, 100000)?;
            if answers > 0 {
                break;
            }
        }
        let mut since = 0;
        while answers > 1 || layout.stones.len() < wanted {
            let mut next = layout.clone();
            let grows = answers <= grow && layout.stones.len() < wanted;
            if !grows || since % 8 == 7 {
                let at = self.below(next.stones.len());
                next.stones.remove(at);
            }
            self.add(&mut next);
            let cap = if next.stones.len() > layout.stones.len() { slack } else { answers };
            let found = self.answers(&next, cap + 1)?;
            since += 1;
            if (1..=cap).contains(&found) {
                if found != answers || next.stones.len() > layout.stones.len() {
                    since = 0;
                }
                (layout, answers) = (next, found);
            }
            if since > stuck {
                return Ok(None);
            }
        }
        if p("V", 0) > 0 {
            eprintln!("counts {} steps {}", self.counts, self.steps);
        }
        Ok(Some(layout))
    }
}
