//! The library's cluster, played by the objects of `gridcount._dask`.

use std::sync::Arc;

use gridcount::internal::{Cluster, Executor, Process, Round};
use gridcount::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::convert::raised;

fn calling<T>(call: impl FnOnce(Python) -> PyResult<T>) -> Result<T, Error> {
    Python::try_attach(|py| call(py).map_err(|error| raised(py, error)))
        .unwrap_or_else(|| Err(Error::new(ErrorKind::Cluster, "Python is shutting down".into())))
}

pub fn connected(connect: &Py<PyAny>, address: &str) -> Result<Arc<dyn Cluster>, Error> {
    Ok(Arc::new(Dask(calling(|py| connect.call1(py, (address,)))?)))
}

pub struct Dask(pub Py<PyAny>);

impl Cluster for Dask {
    fn workers(&self) -> Result<Option<Vec<Process>>, Error> {
        let all: Option<Vec<(usize, u64, u64)>> =
            calling(|py| self.0.call_method0(py, "workers")?.extract(py))?;
        let worker = |(slots, memory, utmost_memory)| Process { slots, memory, utmost_memory };
        Ok(all.map(|all| all.into_iter().map(worker).collect()))
    }

    fn executor(&self, setup: String) -> Result<Box<dyn Executor>, Error> {
        Ok(Box::new(Tasks(calling(|py| self.0.call_method1(py, "executor", (setup,)))?)))
    }
}

struct Tasks(Py<PyAny>);

impl Executor for Tasks {
    fn start(&mut self, Round { orders, takes, gives }: Round) -> Result<(), Error> {
        calling(|py| self.0.call_method1(py, "start", (orders, takes, gives)).map(drop))
    }

    fn reports(&mut self) -> Result<Vec<(usize, Result<String, Error>)>, Error> {
        calling(|py| {
            let all: Vec<(usize, Bound<PyAny>)> =
                self.0.bind(py).call_method0("reports")?.extract()?;
            let read = |own: Bound<PyAny>| {
                own.extract::<String>().map_err(|_| raised(py, PyErr::from_value(own.clone())))
            };
            Ok(all.into_iter().map(|(task, report)| (task, read(report))).collect())
        })
    }

    fn stall(&self) -> Result<Option<String>, Error> {
        calling(|py| self.0.call_method0(py, "stall")?.extract(py))
    }
}

impl Drop for Tasks {
    fn drop(&mut self) {
        // If this fails, the client is gone, and its tasks with it.
        Python::try_attach(|py| drop(self.0.call_method0(py, "close")));
    }
}
