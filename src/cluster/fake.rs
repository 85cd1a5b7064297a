//! A cluster that runs its tasks here and now, the last first.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::workshop::Parcels;
use super::{Cluster, Crew, Round, Worker, Workshop};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Cancel;

#[derive(Clone)]
pub struct Fake {
    pub workers: Vec<Worker>,
    /// The tasks that it has run, and after how many it breaks down.
    pub tasks: Arc<AtomicUsize>,
    pub lifetime: usize,
}

impl Fake {
    pub fn new(workers: usize, memory: u64) -> Self {
        let workers = vec![Worker { slots: 1, memory, utmost_memory: memory }; workers];
        Self { workers, tasks: Arc::default(), lifetime: usize::MAX }
    }
}

impl Cluster for Fake {
    fn workers(&self) -> Result<Option<Vec<Worker>>> {
        Ok(Some(self.workers.clone()))
    }

    fn crew(&self, brief: String) -> Result<Box<dyn Crew>> {
        let (orders, taken, given) = Default::default();
        Ok(Box::new(Here {
            fake: self.clone(),
            shop: Workshop::new(&brief)?,
            orders,
            taken,
            given,
        }))
    }
}

struct Here {
    fake: Fake,
    shop: Workshop,
    orders: Vec<String>,
    /// By kind and sender.
    taken: [Vec<Parcels>; 2],
    given: [Vec<Parcels>; 2],
}

impl Crew for Here {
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
            return Err(Error::new(ErrorKind::Cluster, "it broke down"));
        }
        let (order, task) = (self.orders.pop().expect("a task is left"), self.orders.len());
        let [near, far] = self
            .taken
            .each_ref()
            .map(|all| Vec::from_iter(all.iter().map(|own| own[task].as_ref())));
        let (report, parcels) = self.shop.run(&order, [&near, &far], Cancel::default())?;
        for (given, parcels) in self.given.iter_mut().zip(parcels) {
            given.extend(Some(parcels).filter(|parcels| !parcels.is_empty()));
        }
        Ok(vec![(task, Ok(report))])
    }

    fn stall(&self) -> Result<Option<String>> {
        Ok(None)
    }
}
