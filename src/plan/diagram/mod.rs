//! All the solutions of a problem, stored as the routes through a layered graph.
//!
//! Each family says only what its branches mean. Listing, ranking, sampling, optimising and heat
//! maps are written once, each as a pass over the layers.
//!
//! Invariant: a solution is exactly one route from the first layer's only node to `END`, and a
//! node's branches stand in the order of the list. A node may lead to no solution.
//! Checked by: `tests/suite/solutions.rs`, against a brute force.

mod balanced;
mod bounded;
mod chance;
mod chosen;
mod counted;
mod edges;
mod extremes;
mod heat;
pub mod lightest;
mod listed;
mod locks;
mod plan;
mod ranked;
mod reduced;
mod stones;

pub use chance::{chances_of_parts, exact_chance};
pub use counted::{Counted, Cursor};
pub use extremes::{Extremes, by_weight};
pub use heat::uses;
pub use lightest::lightest;
pub use plan::{DiagramPlan, job};
pub use ranked::Ranking;
pub use reduced::reduced;

use crate::problem::{Form, Part, Trace};

/// Where the last branch of a solution leads.
pub const END: usize = usize::MAX;

/// Nodes between two reports of progress, and in one thread's task.
const NODES_PER_TASK: usize = 1 << 14;

/// What a branch adds to a solution. It means the same at every node of a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label {
    /// Tells the branches of one node apart.
    pub choice: u32,
    /// What else of the node it takes to know the parts that are added.
    pub detail: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub label: Label,
    /// A node of the next layer, or `END`.
    pub to: usize,
}

impl Branch {
    fn new(choice: usize, detail: usize, to: usize) -> Self {
        Self { label: Label { choice: choice as u32, detail: detail as u32 }, to }
    }
}

/// What a diagram keeps of the last solution that it formed, as the next is mostly the same.
#[derive(Default)]
pub struct Last {
    choices: Vec<u32>,
    trace: Trace,
}

pub trait Diagram: Send + Sync {
    fn layers(&self) -> usize;

    /// The number of nodes in a layer.
    fn nodes(&self, layer: usize) -> usize;

    /// The memory that it holds.
    fn bytes(&self) -> usize;

    /// Replaces the contents of `branches` by those of a node.
    fn branches(&self, layer: usize, node: usize, branches: &mut Vec<Branch>);

    /// Visits what a branch adds to a solution. Along a solution, each part comes once.
    fn parts(&self, layer: usize, label: Label, visit: &mut dyn FnMut(Part));

    /// What a branch adds to the expression of `--of`, or to what `--by` shows of a set.
    fn weight(&self, _layer: usize, _label: Label) -> i64 {
        0
    }

    /// What every branch of a layer says yes or no to, in order. `None` unless the diagram is a sweep's.
    fn decided(&self, _layer: usize) -> Option<Vec<Part>> {
        None
    }

    /// The solution that makes these choices, one in each layer until its end.
    fn form(&self, choices: &[u32], last: &mut Last) -> Form;

    /// The inverse of `form`. It may go on past the solution's end.
    fn choices(&self, form: &Form) -> Vec<u32>;
}

/// The nodes of all layers, for weighing progress.
fn total_nodes(diagram: &dyn Diagram) -> f64 {
    (0..diagram.layers()).map(|layer| diagram.nodes(layer) as f64).sum()
}

/// The sum over the parts of a branch.
pub fn weight_of(
    diagram: &dyn Diagram,
    layer: usize,
    label: Label,
    weight: &dyn Fn(Part) -> i128,
) -> i128 {
    let mut sum = 0;
    diagram.parts(layer, label, &mut |part| sum += weight(part));
    sum
}
