//! Numbers and errors, to and from Python.

use gridcount::internal::command::Failure;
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

/// As `gridcount._errors` names them.
const KINDS: [(ErrorKind, &str); 6] = [
    (ErrorKind::BadInput, "input"),
    (ErrorKind::OverBudget, "budget"),
    (ErrorKind::OverLimit, "limit"),
    (ErrorKind::Cancelled, "cancelled"),
    (ErrorKind::Rejected, "rejected"),
    (ErrorKind::Cluster, "cluster"),
];

/// What becomes one of the package's exceptions.
pub struct Fault {
    pub kind: &'static str,
    pub message: String,
}

pub type Outcome<T> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let kind = KINDS.iter().find(|(kind, _)| *kind == error.kind());
        Self { kind: kind.map_or("bug", |kind| kind.1), message: error.to_string() }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self {
            kind: if failure.is_too_large() { "limit" } else { "input" },
            message: failure.message,
        }
    }
}

impl From<Fault> for PyErr {
    fn from(Fault { kind, message }: Fault) -> Self {
        Python::attach(|py| {
            let errors = py.import("gridcount._errors");
            let made =
                errors.and_then(|errors| errors.call_method1("from_native", (kind, message)));
            made.map_or_else(|other| other, PyErr::from_value)
        })
    }
}

/// What a cluster raised, as the library's error.
pub fn raised(py: Python, error: PyErr) -> Error {
    let errors = py.import("gridcount._errors");
    let told =
        errors.and_then(|errors| errors.call_method1("to_native", (error.value(py),))?.extract());
    let (name, message): (String, String) =
        told.unwrap_or_else(|_| (String::new(), error.to_string()));
    let kind = KINDS.iter().find(|(_, own)| *own == name);
    Error::new(kind.map_or(ErrorKind::Cluster, |kind| kind.0), message)
}
