//! A cluster that runs its tasks here and now, the last first.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Worker;
use super::worker::{Messages, Start};
use crate::base::{Result, error};
use crate::run::{Cancel, Cluster, Executor, Process, Round};

#[derive(Clone)]
pub struct Fake {
    pub workers: Vec<Process>,
    /// The tasks that it has run, and after how many it breaks down.
    pub tasks: Arc<AtomicUsize>,
    pub lifetime: usize,
    pub start: Start,
}

impl Fake {
    pub fn new(workers: usize, memory: u64, start: Start) -> Self {
        let workers = vec![Process { slots: 1, memory, utmost_memory: memory }; workers];
        Self { workers, tasks: Arc::default(), lifetime: usize::MAX, start }
    }
}

impl Cluster for Fake {
    fn workers(&self) -> Result<Option<Vec<Process>>> {
        Ok(Some(self.workers.clone()))
    }

    fn executor(&self, setup: String) -> Result<Box<dyn Executor>> {
        let (orders, taken, given) = Default::default();
        let worker = Worker::new(&setup, self.start)?;
        Ok(Box::new(Here { fake: self.clone(), worker, orders, taken, given }))
    }
}

struct Here {
    fake: Fake,
    worker: Worker,
    orders: Vec<String>,
    /// By kind and sender.
    taken: [Vec<Messages>; 2],
    given: [Vec<Messages>; 2],
}

impl Executor for Here {
    fn start(&mut self, round: Round) -> Result<()> {
        assert!(self.orders.is_empty());
        self.taken = [0, 1].map(|kind| match round.takes[kind] {
            true => std::mem::take(&mut self.given[kind]),
            false => Vec::new(),
        });
        self.orders = round.orders;
        Ok(())
    }

    fn reports(&mut self) -> Result<Vec<(usize, Result<String>)>> {
        if self.fake.tasks.fetch_add(1, Relaxed) >= self.fake.lifetime {
            return Err(error!(Cluster, "it broke down"));
        }
        let (order, task) = (self.orders.pop().expect("a task is left"), self.orders.len());
        let taken = self.taken.each_ref();
        let [near, far] = taken.map(|all| Vec::from_iter(all.iter().map(|own| own[task].as_ref())));
        let (report, messages) = self.worker.run(&order, [&near, &far], Cancel::default())?;
        for (given, messages) in self.given.iter_mut().zip(messages) {
            given.extend(Some(messages).filter(|messages| !messages.is_empty()));
        }
        Ok(vec![(task, Ok(report))])
    }

    fn stall(&self) -> Result<Option<String>> {
        Ok(None)
    }
}
