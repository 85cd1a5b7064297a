//! A problem, with what it takes to write and draw its solutions. Each part is worked out once.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::io::{JsonNames, Plane};
use crate::problem::Problem;

pub struct Scene {
    problem: Arc<Problem>,
    outline: OnceLock<Vec<usize>>,
    cell_names: OnceLock<JsonNames>,
    plane: OnceLock<Plane>,
}

impl Scene {
    pub fn new(problem: impl Into<Arc<Problem>>) -> Arc<Self> {
        let (outline, cell_names, plane) = Default::default();
        Arc::new(Self { problem: problem.into(), outline, cell_names, plane })
    }

    /// See [`Grid::outline`](crate::model::Grid::outline).
    pub fn outline(&self) -> &[usize] {
        self.outline.get_or_init(|| self.grid.outline())
    }

    pub fn cell_names(&self) -> &JsonNames {
        self.cell_names.get_or_init(|| JsonNames::new(&self.grid))
    }

    pub fn plane(&self) -> &Plane {
        self.plane.get_or_init(|| Plane::new(&self.grid))
    }
}

impl Deref for Scene {
    type Target = Problem;

    fn deref(&self) -> &Problem {
        &self.problem
    }
}
