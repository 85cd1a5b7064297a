//! Answers that come one after another.

use std::sync::Mutex;

use gridcount::{Error, List};
use pyo3::prelude::*;

use crate::answers::{Puzzle, Solution};
use crate::convert::{Outcome, Whole};
use crate::set::Set;
use crate::watch::{locked, work};

/// So many that are ready cross to Python together.
const BATCH: usize = 256;

#[derive(IntoPyObject)]
pub enum Item {
    Term((u64, Whole)),
    Solution(Solution),
    Weighed((String, Solution)),
    Puzzle(Puzzle),
}

type Batches = dyn FnMut() -> Result<Vec<Item>, Error> + Send;

#[pyclass(frozen, module = "gridcount._native")]
pub struct Stream(Mutex<Option<Box<Batches>>>);

impl Stream {
    fn new(batches: impl FnMut() -> Result<Vec<Item>, Error> + Send + 'static) -> Self {
        Self(Mutex::new(Some(Box::new(batches))))
    }

    pub fn slow(mut items: impl Iterator<Item = Result<Item, Error>> + Send + 'static) -> Self {
        Self::new(move || items.next().into_iter().collect())
    }

    pub fn quick(mut items: impl Iterator<Item = Item> + Send + 'static) -> Self {
        Self::new(move || Ok(items.by_ref().take(BATCH).collect()))
    }

    /// For items that are quick and may fail. Batches grow, so that the first does not wait for many more.
    pub fn growing(mut items: impl Iterator<Item = Result<Item, Error>> + Send + 'static) -> Self {
        let mut most = 0;
        Self::new(move || {
            most = (2 * most + 1).min(BATCH);
            items.by_ref().take(most).collect()
        })
    }

    /// Batches grow, so that the first few of a large board do not wait for many more.
    pub fn listed(mut list: List) -> Self {
        let mut most = 0;
        Self::new(move || {
            let mut batch = Vec::new();
            most = (2 * most + 1).min(BATCH);
            while (batch.is_empty() || batch.len() < most && !list.may_pause())
                && let Some(solution) = list.next()
            {
                batch.push(Item::Solution(Solution(solution?)));
            }
            Ok(batch)
        })
    }
}

#[pymethods]
impl Stream {
    /// The next few, or none at the end.
    fn more(&self, py: Python) -> Outcome<Vec<Item>> {
        work(py, || Ok(locked(&self.0).as_mut().map_or(Ok(Vec::new()), |batches| batches())?))
    }

    /// Lets go of its memory, its checkpoint and its cluster.
    fn close(&self, py: Python) {
        py.detach(|| drop(locked(&self.0).take()));
    }
}

#[pyclass(frozen, module = "gridcount._native")]
pub struct Solutions(pub gridcount::Solutions);

#[pymethods]
impl Solutions {
    fn count(&self) -> Whole {
        self.0.count().into()
    }

    fn get(&self, py: Python, index: Whole) -> Outcome<Option<Solution>> {
        work(py, || Ok(self.0.get(index.0)?.map(Solution)))
    }

    fn starting_at(&self, py: Python, index: Whole) -> Outcome<Stream> {
        work(py, || Ok(Stream::listed(self.0.starting_at(index.0)?)))
    }

    fn rank(&self, py: Python, solution: Solution) -> Outcome<Whole> {
        work(py, || Ok(Whole(self.0.rank(&solution.0)?)))
    }

    fn as_set(&self, py: Python) -> Outcome<Set> {
        work(py, || Ok(Set(self.0.to_set()?)))
    }

    /// So many draws.
    fn sample(&self, seed: u64, draws: usize) -> Stream {
        Stream::quick(self.0.sample(seed).take(draws).map(|own| Item::Solution(Solution(own))))
    }
}
