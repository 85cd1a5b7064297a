//! The library's cluster, played by the objects of `gridcount._dask`.

use std::sync::Arc;

use gridcount::Error;
use gridcount::internal::{Cluster, Crew, Round, Worker};
use pyo3::prelude::*;

use crate::convert::raised;

fn calling<T>(call: impl FnOnce(Python) -> PyResult<T>) -> Result<T, Error> {
    Python::attach(|py| call(py).map_err(|error| raised(py, error)))
}

pub fn connected(connect: &Py<PyAny>, address: &str) -> Result<Arc<dyn Cluster>, Error> {
    Ok(Arc::new(Dask(calling(|py| connect.call1(py, (address,)))?)))
}

pub struct Dask(pub Py<PyAny>);

impl Cluster for Dask {
    fn workers(&self) -> Result<Vec<Worker>, Error> {
        let all: Vec<(usize, u64)> = calling(|py| self.0.call_method0(py, "workers")?.extract(py))?;
        Ok(all.into_iter().map(|(slots, memory)| Worker { slots, memory }).collect())
    }

    fn crew(&self, brief: String) -> Result<Box<dyn Crew>, Error> {
        Ok(Box::new(Tasks(calling(|py| self.0.call_method1(py, "crew", (brief,)))?)))
    }
}

struct Tasks(Py<PyAny>);

impl Crew for Tasks {
    fn start(&mut self, Round { orders, takes, gives }: Round) -> Result<(), Error> {
        calling(|py| self.0.call_method1(py, "start", (orders, takes, gives)).map(drop))
    }

    fn reports(&mut self) -> Result<Vec<(usize, String)>, Error> {
        calling(|py| self.0.call_method0(py, "reports")?.extract(py))
    }
}

impl Drop for Tasks {
    fn drop(&mut self) {
        // If this fails, the client is gone, and its tasks with it.
        Python::try_attach(|py| drop(self.0.call_method0(py, "close")));
    }
}
