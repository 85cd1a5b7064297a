//! The cells that `--where` keeps.

use super::compiler::MAX_STEPS;
use super::diagram::{Leaf, ONE};
use super::evaluate::Evaluator;
use super::inputs::Input;
use super::model::too_long;
use crate::base::{Place, Result};
use crate::model::rule::Name;
use crate::model::{Index, Where};

/// For all cells together.
const MAX_ALL_STEPS: u64 = 25 * MAX_STEPS;

/// Row by row: whether the expression holds, or is missing.
pub fn kept_cells(
    Where(rule): &Where,
    [rows, cols]: [usize; 2],
    index: Index,
) -> Result<Vec<bool>> {
    let (mut kept, mut steps_left) = (Vec::with_capacity(rows * cols), MAX_ALL_STEPS);
    for row in 0..rows {
        let mut evaluator = Evaluator::new(steps_left);
        evaluator.tallies.extend((0..).zip(index.map(Into::into)));
        evaluator.define((Name::Coordinate(0), [0, 0]), &Input::Number(row as i64));
        for col in 0..cols {
            evaluator.define((Name::Coordinate(1), [0, 0]), &Input::Number(col as i64));
            let truth = evaluator.whole(rule.tree(), true);
            if evaluator.all.steps_left == 0 {
                return Err(too_long());
            }
            let truth = truth.map_err(|fault| rule.blame(fault))?;
            kept.push(match evaluator.all.leaf(truth) {
                Some(&Leaf::Flaw(flaw, at)) => {
                    let cell = Place::Other(format!("at {row},{col}"));
                    return Err(rule.blame((at, flaw.error())).at(cell));
                }
                leaf => truth == ONE || leaf == Some(&Leaf::Missing),
            });
        }
        steps_left = evaluator.all.steps_left;
    }
    Ok(kept)
}
