//! The client's side of some work.

use std::collections::VecDeque;

use super::workshop::{Brief, Outcome, VERSION, Work};
use super::{Capacity, Crew, Round, json, parsed};
use crate::checkpoint::Checkpoint;
use crate::engine::Context;
use crate::error::Result;

pub struct Team {
    crew: Box<dyn Crew>,
    reports: VecDeque<(usize, String)>,
}

impl Team {
    pub fn hire(work: Work, capacity: &Capacity, context: &Context) -> Result<Self> {
        let saver = context.checkpoint().filter(|_| matches!(work, Work::Lattice(_)));
        let brief = Brief {
            version: VERSION.into(),
            memory: capacity.task_bytes as u64,
            threads: capacity.threads,
            engine: context.forced_engine().map(|engine| engine.to_string()),
            folder: saver.map(Checkpoint::annex).transpose()?,
            interval: saver.and_then(Checkpoint::interval),
            work,
        };
        let cluster = context.cluster().expect("it has a capacity");
        Ok(Self { crew: cluster.crew(json(&brief))?, reports: VecDeque::new() })
    }

    pub fn start(&mut self, round: Round) -> Result<()> {
        self.crew.start(round)
    }

    /// Waits for a task to finish, for as long as `go_on` lets it.
    pub fn next(&mut self, go_on: impl Fn() -> Result<()>) -> Result<(usize, Outcome)> {
        loop {
            if let Some((task, report)) = self.reports.pop_front() {
                return Ok((task, parsed(&report)?));
            }
            go_on()?;
            self.reports.extend(self.crew.reports()?);
        }
    }
}
