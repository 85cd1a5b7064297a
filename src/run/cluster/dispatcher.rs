//! The client's side of some work.

use std::collections::VecDeque;

use super::worker::{Setup, TaskResult, VERSION, Work};
use super::{Capacity, Executor, Round, parsed};
use crate::base::{Error, ErrorKind, Result, json};
use crate::run::{Checkpoint, Context};

pub struct Dispatcher {
    executor: Box<dyn Executor>,
    reports: VecDeque<(usize, Result<String>)>,
    /// The tasks of this round that the executor has yet to report on.
    awaited: usize,
    is_stalled: bool,
}

impl Dispatcher {
    pub fn new(work: Work, capacity: &Capacity, context: &Context) -> Result<Self> {
        let saver = context.checkpoint().filter(|_| matches!(work, Work::Lattice(_)));
        let setup = Setup {
            version: VERSION.into(),
            memory: capacity.task_bytes as u64,
            threads: capacity.threads,
            engine: context.forced_engine().map(|engine| engine.to_string()),
            folder: saver.map(Checkpoint::worker_folder).transpose()?,
            interval: saver.and_then(Checkpoint::interval),
            work,
        };
        let cluster = context.cluster().expect("it has a capacity");
        let executor = cluster.executor(json(&setup))?;
        Ok(Self { executor, reports: VecDeque::new(), awaited: 0, is_stalled: false })
    }

    pub fn start(&mut self, round: Round, context: &Context) -> Result<()> {
        self.awaited = round.orders.len();
        self.executor.start(round).map_err(|error| with_advice(error, context))
    }

    /// Waits for a task to finish or fail, for as long as `go_on` lets it.
    pub fn next(
        &mut self,
        context: &Context,
        go_on: impl Fn() -> Result<()>,
    ) -> Result<(usize, Result<TaskResult>)> {
        loop {
            if let Some(next) = self.ready(context)? {
                return Ok(next);
            }
            go_on()?;
            self.heed_a_stall(context)?;
        }
    }

    /// A task that has finished or failed, now or within a moment.
    pub fn ready(&mut self, context: &Context) -> Result<Option<(usize, Result<TaskResult>)>> {
        let advise = |error| with_advice(error, context);
        if self.reports.is_empty() && self.awaited > 0 {
            self.reports.extend(self.executor.reports().map_err(advise)?);
            self.awaited -= self.reports.len();
        }
        let next = self.reports.pop_front();
        Ok(next.map(|(task, report)| (task, report.map_err(advise).and_then(|own| parsed(&own)))))
    }

    /// A stalled cluster saves nothing, so an interrupt does not wait for that.
    fn heed_a_stall(&mut self, context: &Context) -> Result<()> {
        let stall = self.executor.stall()?;
        match (&stall, std::mem::replace(&mut self.is_stalled, stall.is_some())) {
            (Some(why), false) => context.warn(why),
            (None, true) => context.tell("the cluster is at work again"),
            _ => {}
        }
        if self.is_stalled { context.cancel().check() } else { Ok(()) }
    }
}

/// Says what becomes of the work so far, when the cluster has failed.
fn with_advice(error: Error, context: &Context) -> Error {
    let advice = match context.checkpoint() {
        _ if error.kind() != ErrorKind::Cluster => return error,
        Some(_) => "Then run it again, and it resumes from what the checkpoint holds",
        None => "Then run it again, with `--checkpoint` so that it can resume after such a failure",
    };
    error.advise(advice)
}
