//! A worker's side of a count on a cluster. Messages cross both ways without being copied.
#![allow(unsafe_code)]

use std::ffi::c_int;

use gridcount::{Error, ErrorKind, internal};
use pyo3::buffer::PyBuffer;
use pyo3::ffi;
use pyo3::prelude::*;

use crate::convert::Outcome;
use crate::watch::{Watch, work};

#[pyclass(frozen, module = "gridcount._native")]
pub struct Worker(internal::Worker);

#[pymethods]
impl Worker {
    #[new]
    fn new(py: Python, setup: &str) -> Outcome<Self> {
        work(py, || Ok(Self(internal::start_worker(setup)?)))
    }

    fn run(
        &self,
        py: Python,
        order: &str,
        messages: [Vec<PyBuffer<u8>>; 2],
        watch: Watch,
    ) -> Outcome<(String, [Vec<Message>; 2])> {
        let [near, far] =
            messages.each_ref().map(|all| all.iter().map(bytes).collect::<Result<Vec<_>, _>>());
        let (near, far) = (near?, far?);
        let (report, given) = work(py, || Ok(self.0.run(order, [&near, &far], watch.flag)?))?;
        Ok((report, given.map(|all| all.into_iter().map(Message).collect())))
    }
}

fn bytes(buffer: &PyBuffer<u8>) -> Result<&[u8], Error> {
    if !buffer.is_c_contiguous() || buffer.len_bytes() == 0 {
        let why = "a message came in another form than it was sent";
        return Err(Error::new(ErrorKind::Cluster, why.into()));
    }
    // SAFETY: the view keeps these bytes in place while it lives. They are a task's result, which
    // Dask never changes and no other code is given.
    Ok(unsafe { std::slice::from_raw_parts(buffer.buf_ptr().cast(), buffer.len_bytes()) })
}

#[pyclass(frozen, module = "gridcount._native")]
pub struct Message(internal::Buffer);

#[pymethods]
impl Message {
    unsafe fn __getbuffer__(
        this: Bound<Self>,
        view: *mut ffi::Py_buffer,
        flags: c_int,
    ) -> PyResult<()> {
        let bytes = this.get().0.as_ref();
        let (start, len, read_only) = (bytes.as_ptr().cast_mut().cast(), bytes.len() as isize, 1);
        // SAFETY: Python gives a view to fill. It holds on to `this`, whose bytes never change or move.
        match unsafe { ffi::PyBuffer_FillInfo(view, this.as_ptr(), start, len, read_only, flags) } {
            0 => Ok(()),
            _ => Err(PyErr::fetch(this.py())),
        }
    }
}
