//! The diagram of a graph's cuts into a few pieces of bounded weight, where weights have many digits.
//!
//! A sweep would have a state for each sum. Here the cuts are stored without their weights, and then narrowed.

mod labelled;
mod sums;
mod windows;

use std::sync::Arc;

use labelled::Layer;
use sums::Window;
use windows::Copied;

use super::{Branch, Diagram, END, Label, Last, NODES_PER_TASK};
use crate::base::{Result, units};
use crate::engine::FrontierPlan;
use crate::model::{Graph, Need};
use crate::plan;
use crate::problem::{Districts, Form, Job, Part, Problem, Shape};
use crate::run::Context;

const MOST_PIECES: usize = 4;
const MOST_SLOTS: usize = 16;
const NOWHERE: u32 = u32::MAX;
/// Lighter pieces have so few sums that a sweep does well.
const HEAVY: u64 = 1000;
/// For each sum in the middle, at the least.
const BYTES_PER_SUM: f64 = 100.0;

struct Balanced {
    problem: Arc<Problem>,
    layers: Vec<Layer>,
    copies: Vec<Vec<Copied>>,
}

/// What is asked of the pieces, if this is the diagram for the problem. Only the question may decide that,
/// as the order of the list depends on it.
pub fn districts(problem: &Problem) -> Option<&Districts> {
    let (Shape::Districts(districts), grid) = (&problem.shape, &problem.grid) else { return None };
    (grid.network().is_some()
        && problem.shape.parts().is_some_and(|parts| (2..=MOST_PIECES).contains(&parts))
        && districts.weights.is_some()
        && problem.is_bare()
        && !problem.has_key()
        && grid.edges().all(|[a, b]| grid.edge(a, b) == Need::May)
        && (districts.parts as u64 * HEAVY..1 << 30).contains(&districts.total(grid)))
    .then_some(districts)
}

pub fn can_follow(sweep: &FrontierPlan) -> bool {
    sweep.width() < MOST_SLOTS
}

/// Far more than its nodes: each vertex might take any piece, from either end to the middle.
pub fn most_nodes(problem: &Problem, districts: &Districts) -> f64 {
    (districts.parts as f64).powf(problem.grid.open_cells().count() as f64 / 2.0 + 2.0)
}

pub fn build(
    problem: &Arc<Problem>,
    districts: &Districts,
    order: &[usize],
    context: &mut Context,
) -> Result<Box<dyn Diagram>> {
    context.part(0.0..0.05, |context| check(problem, districts, order, context))?;
    let (grid, pieces) = (&problem.grid, districts.parts as u64);
    let (total, (least, most)) =
        (districts.total(grid), districts.possible_sizes(grid).into_inner());
    let [least, most] = match districts.are_equal {
        true => [least.max(total.div_ceil(pieces)), most.min(total / pieces)],
        false => [least, most],
    }
    .map(|size| {
        std::array::from_fn(
            |piece| if piece < districts.parts { size.min(total + 1) as i32 } else { 0 },
        )
    });
    let layers = labelled::layers(grid, order, districts.parts, &|bytes| {
        context.budget.admit(bytes).and_then(|()| context.go_on())
    })?;
    let held: usize = layers.iter().map(|own| size_of_val(&own.nodes[..])).sum();
    let go_on = |bytes: usize, done: usize| {
        context.budget.admit(held + bytes)?;
        context.advance(0.05 + 0.95 * done as f64 / order.len() as f64)
    };
    let weights = Vec::from_iter(order.iter().map(|&vertex| districts.weight(vertex) as i32));
    let copies = windows::copies(&layers, &weights, Window(least, most), &go_on)?;
    Ok(Box::new(Balanced { problem: problem.clone(), layers, copies }))
}

/// Refuses work that is hopeless, from the number of the cuts of any weights.
fn check(
    problem: &Problem,
    districts: &Districts,
    order: &[usize],
    context: &Context,
) -> Result<()> {
    let any =
        Districts { sizes: 0..=u64::MAX, are_equal: false, weights: None, ..districts.clone() };
    let job = Job {
        shape: Shape::Districts(any.into()),
        measures: None,
        ..Job::of(problem, problem.grid.clone())
    };
    let sweep = plan::sweep(&job, Graph::from_grid(&job.grid), &[order.into()])?;
    let bytes = sweep.cost(|| context.threads()).bytes;
    if !context.budget.holds(bytes / sweep.doubt()) {
        let need =
            format!("about {} of memory, at a width of {}", units::bytes(bytes), sweep.width());
        return Err(context
            .budget
            .refuse(&format!("even without their weights, these cuts would need {need}")));
    }
    let cuts: f64 = sweep.count(context)?.values().map(|count| count.to_f64().value()).sum();
    let sums = cuts.sqrt().min(
        (districts.total(&job.grid) as f64 / districts.parts as f64)
            .powi(districts.parts as i32 - 1),
    );
    if context.budget.holds(sums * BYTES_PER_SUM) {
        return Ok(());
    }
    let (cuts, bytes) = (units::roughly(cuts), units::bytes(sums * BYTES_PER_SUM));
    let need = format!("to pick these among all {cuts} cuts would need {bytes} of memory or more");
    Err(context.budget.refuse(&need).instead("join some vertices, or ask for fewer pieces"))
}

impl Diagram for Balanced {
    fn layers(&self) -> usize {
        self.layers.len()
    }

    fn nodes(&self, layer: usize) -> usize {
        self.copies[layer].len()
    }

    fn bytes(&self) -> usize {
        let layers = self.layers.iter().zip(&self.copies);
        layers.map(|(own, copies)| size_of_val(&own.nodes[..]) + size_of_val(&copies[..])).sum()
    }

    fn branches(&self, layer: usize, node: usize, branches: &mut Vec<Branch>) {
        let Copied { node, links } = self.copies[layer][node];
        let (severed, is_last) =
            (self.layers[layer].nodes[node as usize].severed, layer + 1 == self.layers.len());
        branches.clear();
        for (piece, to) in links.into_iter().enumerate().filter(|link| link.1 != NOWHERE) {
            branches.push(Branch::new(
                piece,
                severed[piece].into(),
                if is_last { END } else { to as usize },
            ));
        }
    }

    fn parts(&self, layer: usize, label: Label, visit: &mut dyn FnMut(Part)) {
        let Layer { vertex, earlier, .. } = &self.layers[layer];
        visit(Part::Cell(*vertex));
        let severed = earlier.iter().zip(0..).filter(|own| label.detail >> own.1 & 1 == 1);
        severed.for_each(|(&other, _): (_, u32)| visit(Part::edge(other, *vertex)));
    }

    fn weight(&self, _: usize, label: Label) -> i64 {
        label.detail.count_ones().into()
    }

    fn decided(&self, layer: usize) -> Option<Vec<Part>> {
        let Layer { vertex, earlier, .. } = &self.layers[layer];
        Some(earlier.iter().map(|&other| Part::edge(other, *vertex)).collect())
    }

    fn form(&self, choices: &[u32], _: &mut Last) -> Form {
        let mut parts = vec![None; self.problem.grid.sites.len()];
        self.layers
            .iter()
            .zip(choices)
            .for_each(|(layer, &piece)| parts[layer.vertex] = Some(piece));
        Form::Parts(parts).settled(&self.problem)
    }

    fn choices(&self, form: &Form) -> Vec<u32> {
        let (Form::Parts(parts), mut met) = (form, Vec::new()) else { return Vec::new() };
        let number = |layer: &Layer| {
            let piece = parts[layer.vertex];
            met.extend(Some(piece).filter(|piece| !met.contains(piece)));
            met.iter().take_while(|&&own| own != piece).count() as u32
        };
        self.layers.iter().map(number).collect()
    }
}
