//! Numbers and errors, to and from Python.

use gridcount::{Error, ErrorKind, Integer, Natural};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

/// An `int` from 0. It crosses as bytes, as Python refuses decimal text past 4,300 digits.
pub struct Whole(pub Natural);

impl From<&Natural> for Whole {
    fn from(number: &Natural) -> Self {
        Self(number.clone())
    }
}

impl<'py> IntoPyObject<'py> for Whole {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let bytes = PyBytes::new(py, &self.0.to_le_bytes());
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }
}

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(number: Borrowed<PyAny>) -> PyResult<Self> {
        let bits: usize = number.call_method0("bit_length")?.extract()?;
        let bytes = number.call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
        Ok(Self(Natural::from_le_bytes(bytes.extract()?)))
    }
}

/// Any `int`.
pub struct Signed(pub Integer);

impl<'py> IntoPyObject<'py> for Signed {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let magnitude = Whole(self.0.magnitude()).into_pyobject(py)?;
        if self.0.is_negative() { magnitude.neg() } else { Ok(magnitude) }
    }
}

/// What becomes one of the package's exceptions.
pub enum Fault {
    Error(Error),
    Bug(String),
}

pub type Outcome<T> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        let (maker, text) = match fault {
            Fault::Error(error) => ("from_native", error.to_json().to_string()),
            Fault::Bug(why) => ("Error", format!("gridcount has a bug, please report it: {why}")),
        };
        Python::attach(|py| {
            let made =
                py.import("gridcount._errors").and_then(|own| own.call_method1(maker, (text,)));
            made.map_or_else(|other| other, PyErr::from_value)
        })
    }
}

/// What a cluster raised, as the library's error.
pub fn raised(py: Python, error: PyErr) -> Error {
    use ErrorKind::*;
    let errors = py.import("gridcount._errors");
    let told =
        errors.and_then(|errors| errors.call_method1("to_native", (error.value(py),))?.extract());
    let (name, message): (String, String) =
        told.unwrap_or_else(|_| (String::new(), error.to_string()));
    let mut kinds = [BadInput, OverBudget, OverLimit, Cancelled, Rejected].into_iter();
    Error::new(kinds.find(|kind| format!("{kind:?}") == name).unwrap_or(Cluster), message)
}
