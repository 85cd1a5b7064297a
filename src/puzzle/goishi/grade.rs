//! The verb `grade`.

use dashu_int::UBig;

use super::problem_of;
use crate::base::{ErrorKind, Natural, Result, bad_input, units};
use crate::engine::{FORECAST_DOUBT, Layers, too_dense};
use crate::family::{Position, Rung, Stones, flies_over, with_stones};
use crate::model::Grid;
use crate::question::Question;
use crate::run::{Context, Options};
use crate::verbs::solve;

/// The most positions that are visited to count one rung's nodes.
const MAX_POSITIONS: usize = 50_000_000;

/// The answer to [`grade`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    turns: usize,
    fly_overs: usize,
    forced: [usize; 5],
    nodes: Vec<Option<Natural>>,
    notes: Vec<String>,
}

impl Grade {
    /// The first rung that forces every move.
    pub fn rung(&self) -> Rung {
        first_to_force(&self.forced)
    }

    /// The moves of the answer, one fewer than the stones.
    pub fn moves(&self) -> usize {
        self.forced(Rung::Search)
    }

    /// The moves whose heading is not that of the move before.
    pub fn turns(&self) -> usize {
        self.turns
    }

    /// The moves that cross a square whose stone was taken.
    pub fn fly_overs(&self) -> usize {
        self.fly_overs
    }

    /// The moves of the answer at which a rung keeps just one pick.
    pub fn forced(&self, rung: Rung) -> usize {
        self.forced[rung as usize]
    }

    /// The games of one pick or more, from any first stone, whose every pick a rung keeps. `None`
    /// if that count is past a limit or the memory budget, which a note then says.
    pub fn nodes(&self, rung: Rung) -> Option<&Natural> {
        self.nodes[rung as usize].as_ref()
    }

    /// Remarks on what was left out, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

pub fn first_to_force(forced: &[usize; 5]) -> Rung {
    Rung::ALL[forced.partition_point(|&moves| moves < forced[Rung::Search as usize])]
}

/// Measures how hard a puzzle is.
///
/// # Errors
/// If the board is no puzzle, or as [`solve`].
pub fn grade(question: &Question, options: &Options) -> Result<Grade> {
    let (problem, solved) = (problem_of(question, "grade")?, solve(question, options)?);
    let refuse = |why: &str| Err(bad_input!("this board is no puzzle: {why}"));
    let cells = match (solved.solution().and_then(|answer| answer.cells()), solved.reason()) {
        (Some(_), _) if !solved.is_unique() => {
            let why = "it has several answers; solve shows where they part, and how to mend it";
            return refuse(why);
        }
        (Some(cells), _) if cells.len() > 1 => cells,
        (_, Some(reason)) => return refuse(&format!("it has no answer, as {reason}")),
        _ => return refuse("it has one stone, and so no move"),
    };
    let cells: Vec<usize> =
        cells.into_iter().map(|(row, col)| row * problem.grid.cols + col).collect();
    let mut context = Context::new(options);
    with_stones!(&problem, |stones| measure(&problem.grid, &stones, &cells, &mut context))
}

fn measure<const N: usize>(
    grid: &Grid,
    stones: &Stones<N>,
    cells: &[usize],
    context: &mut Context,
) -> Result<Grade> {
    let answer = &stones.numbers_of(cells);
    let (mut nodes, mut notes) = (Vec::new(), Vec::new());
    for (rung, share) in Rung::ALL.into_iter().zip([0.0..0.8, 0.8..0.96, 0.96..0.98, 0.98..1.0]) {
        match context.part(share, |context| count_nodes(stones, rung, context)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(_) => {
                notes.push(format!(
                    "the nodes of {rung} are left out: they are past the memory budget, or the \
                     limit of {MAX_POSITIONS} positions"
                ));
                nodes.push(None);
            }
            Ok(count) => nodes.push(Some(Natural(count))),
        }
    }
    // The last rung keeps just the beginnings of the answer.
    nodes.push(Some((answer.len() as u64).into()));
    let turns =
        answer.array_windows().filter(|&&[a, b, c]| stones.heading(a, b) != stones.heading(b, c));
    let fly_overs = cells.array_windows().filter(|&&step| flies_over(grid, step)).count();
    Ok(Grade { turns: turns.count(), fly_overs, forced: stones.forced_moves(answer), nodes, notes })
}

fn count_nodes<const N: usize>(stones: &Stones<N>, rung: Rung, context: &Context) -> Result<UBig> {
    let kept = |position: &Position<N>, stone: usize| {
        Some(stones.after(position, stone)).filter(|next| stones.plain_flaw(next, rung).is_none())
    };
    let forecast: f64 = Layers::new(stones).forecast(kept).iter().sum();
    let check = |done: usize, bytes: usize| {
        if done > MAX_POSITIONS || forecast > FORECAST_DOUBT * MAX_POSITIONS as f64 {
            return Err(too_dense(&units::roughly(MAX_POSITIONS as f64)));
        }
        context.budget.admit(bytes)?;
        context.advance(done as f64 / forecast)
    };
    Ok(Layers::new(stones).games(|_| 1, kept, check)?.into_iter().sum())
}
