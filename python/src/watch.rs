//! Slow work, and how another thread follows and stops it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridcount::internal::pieces;
use gridcount::{Cancel, Options};
use pyo3::prelude::*;

use crate::convert::{Fault, Outcome};

/// Runs without the interpreter lock. A panic becomes an ordinary exception.
pub fn work<T: Send>(py: Python, job: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    py.detach(|| catch_unwind(AssertUnwindSafe(job))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let why = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason is known");
        Err(Fault::Bug(why.into()))
    })
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct News {
    done: f64,
    /// Each says whether it is a warning: on how the question was understood, of long work, or of a
    /// stalled cluster.
    notes: Vec<(bool, String)>,
}

#[pyclass(frozen, from_py_object, module = "gridcount._native")]
#[derive(Clone, Default)]
pub struct Watch {
    pub flag: Cancel,
    news: Arc<Mutex<News>>,
}

impl Watch {
    pub fn over(&self, options: Options) -> Options {
        let [news, remarks, warnings] = [(); 3].map(|()| self.news.clone());
        let advance = move |done: f64| {
            let news = &mut *locked(&news);
            news.done = news.done.max(done);
        };
        let remark = move |remark: &str| locked(&remarks).notes.push((false, remark.into()));
        let warn = move |warning: &str| locked(&warnings).notes.push((true, warning.into()));
        options.cancel(self.flag.clone()).progress(advance).remarks(remark).warnings(warn)
    }

    pub fn note(&self, notes: &[String]) {
        locked(&self.news).notes.extend(notes.iter().map(|note| (true, note.clone())));
    }
}

#[pymethods]
impl Watch {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn cancel(&self) {
        self.flag.cancel();
    }

    /// Makes it ready for more work.
    fn reset(&self) {
        self.flag.reset();
        locked(&self.news).done = 0.0;
    }

    /// The share of the work that is done, and the notes since the last call, as JSON.
    fn news(&self) -> (f64, Vec<(bool, String)>) {
        let news = &mut *locked(&self.news);
        let notes = news.notes.drain(..).map(|(warns, note)| (warns, pieces(&note).to_string()));
        (news.done, notes.collect())
    }
}
