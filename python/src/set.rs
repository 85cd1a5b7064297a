//! Sets of solutions, and their algebra.

use std::path::PathBuf;

use gridcount::Error;
use gridcount::internal::command::save_set;
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{Fault, Outcome, Whole};
use crate::question::Resources;
use crate::watch::work;

#[pyclass(frozen, from_py_object, module = "gridcount._native")]
#[derive(Clone)]
pub struct Set(pub gridcount::Set);

#[pymethods]
impl Set {
    #[staticmethod]
    fn from_bytes(py: Python, data: &[u8]) -> Outcome<Self> {
        work(py, || Ok(Self(gridcount::Set::from_bytes(data)?)))
    }

    fn as_bytes(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    fn save(&self, py: Python, path: PathBuf) -> Outcome<()> {
        work(py, || Ok(save_set(&path, &self.0)?))
    }

    fn count(&self, py: Python) -> Whole {
        py.detach(|| Whole(self.0.count()))
    }

    fn nodes(&self) -> usize {
        self.0.nodes()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn is_of_cells(&self) -> bool {
        self.0.is_of_cells()
    }

    fn has_layers(&self) -> bool {
        self.0.has_layers()
    }

    fn board(&self) -> Board {
        Board(self.0.board().clone())
    }

    /// One over the same board, with these members. An element is the names of two cells, or of one twice.
    fn with_members(&self, members: Vec<Vec<[String; 2]>>) -> Outcome<Self> {
        let board = self.0.board();
        let element = |[a, b]: &[String; 2]| Ok([board.cell(a)?, board.cell(b)?]);
        let members = members.iter().map(|member| member.iter().map(element).collect());
        Ok(Self(self.0.with_members(&members.collect::<Result<Vec<_>, Error>>()?)?))
    }

    /// An operation on one set ignores the other.
    fn apply(
        &self,
        py: Python,
        operation: &str,
        other: &Self,
        resources: Resources,
    ) -> Outcome<Self> {
        let (own, other, options) = (&self.0, &other.0, &resources.options);
        work(py, || {
            Ok(Self(match operation {
                "union" => own.union(other, options),
                "intersection" => own.intersection(other, options),
                "difference" => own.difference(other, options),
                "symmetric_difference" => own.symmetric_difference(other, options),
                "including" => own.including(other, options),
                "excluding" => own.excluding(other, options),
                "included" => own.included(other, options),
                "join" => own.join(other, options),
                "meet" => own.meet(other, options),
                "minimal" => own.minimal(options),
                "maximal" => own.maximal(options),
                "blocking" => own.blocking(options),
                "complement" => own.complement(options),
                "others" => own.others(options),
                _ => return Err(Fault::Bug(format!("no set has {operation}"))),
            }?))
        })
    }
}
