//! The verb `hint`.

use std::fmt;
use std::sync::Arc;

use super::problem_of;
use crate::base::{Place, Result, bad_input, counted, over_limit};
use crate::engine::{Effort, MAX_STEPS, Searching, StonesSolver, Stop};
use crate::family::{Position, Rung, Stones, with_stones};
use crate::io::{Scene, Solution};
use crate::model::Cell;
use crate::problem::{Form, Problem};
use crate::question::Question;
use crate::run::{Context, Options};

/// The answer to [`hint`]. It prints as advice in words.
#[derive(Clone, Debug)]
pub struct Hint {
    game: Solution,
    rung: Rung,
    moves: Vec<(usize, usize)>,
    rejected: Vec<Rejection>,
    wrong_at: Option<usize>,
}

/// A legal pick that cannot finish.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// Its row and column.
    pub cell: (usize, usize),
    /// The first rung that rejects it.
    pub rung: Rung,
    /// What would be wrong after it, in plain words.
    pub reason: String,
}

impl Hint {
    /// The rung that judged the picks.
    pub fn rung(&self) -> Rung {
        self.rung
    }

    /// The rows and columns of the picks that it keeps, in reading order.
    pub fn moves(&self) -> &[(usize, usize)] {
        &self.moves
    }

    /// The legal picks that it rejects, in reading order.
    pub fn rejected(&self) -> &[Rejection] {
        &self.rejected
    }

    /// The least k for which no answer begins with the first k picks. It is 0 if the board has no
    /// answer, and `None` if the game can still be finished.
    pub fn wrong_at(&self) -> Option<usize> {
        self.wrong_at
    }

    /// The game so far, for drawing.
    #[doc(hidden)]
    pub fn game(&self) -> &Solution {
        &self.game
    }
}

/// Judges the next picks of a game, given all its `picks` so far.
///
/// Without a `rung`, it takes the first that keeps at most one pick, or else the last.
///
/// # Errors
/// If a pick is not legal: the message says why. Also if the question does not fit its board, or
/// the search is past its limit or cancelled.
pub fn hint(
    question: &Question,
    picks: &[Cell],
    rung: Option<Rung>,
    options: &Options,
) -> Result<Hint> {
    let problem = Arc::new(problem_of(question, "hint")?);
    let place = |(&cell, turn): (&Cell, usize)| {
        problem.grid.locate(cell, Place::Other(format!("pick {turn}, at {cell}")))
    };
    let cells: Vec<usize> = picks.iter().zip(1..).map(place).collect::<Result<_>>()?;
    let mut effort = Effort::new(MAX_STEPS, &Context::new(options));
    let hint = with_stones!(&problem, |stones| {
        let positions = stones.play(&problem.grid, &cells).map_err(|why| bad_input!("{why}"))?;
        judge(&problem, &stones, &positions, rung, &mut effort)
    });
    hint.map_err(|stop| match stop {
        Stop::Failed(error) => error,
        Stop::OutOfEffort => over_limit!(
            "the board is too dense: the search is past its limit of {MAX_STEPS} steps",
            "ask again after more picks, or about a board with fewer stones"
        ),
    })
}

fn judge<const N: usize>(
    problem: &Arc<Problem>,
    stones: &Stones<N>,
    positions: &[Position<N>],
    rung: Option<Rung>,
    effort: &mut Effort,
) -> Searching<Hint> {
    let (grid, now, mut solver) =
        (&problem.grid, &positions[positions.len() - 1], StonesSolver::default());
    let mut wrong_at = (solver.answers(stones, 1, effort)? == 0).then_some(0);
    for (turn, position) in positions.iter().enumerate().skip(1) {
        if wrong_at.is_none() && stones.flaw(position, &mut solver, effort)?.is_some() {
            wrong_at = Some(turn);
        }
    }
    let mut judged = Vec::new();
    for stone in stones.picks(now).members() {
        let next = stones.after(now, stone);
        let flaw = match rung {
            Some(rung) if rung < Rung::Search => stones.plain_flaw(&next, rung),
            _ => stones.flaw(&next, &mut solver, effort)?,
        };
        let flaw = flaw.map(|flaw| (flaw.rung(), stones.explain(grid, &next, &flaw)));
        judged.push((grid.row_col(stones.cells[stone]), flaw));
    }
    let is_kept =
        |flaw: &Option<(Rung, String)>, rung: Rung| flaw.as_ref().is_none_or(|flaw| flaw.0 > rung);
    let decides = |&rung: &Rung| judged.iter().filter(|(_, flaw)| is_kept(flaw, rung)).count() <= 1;
    let rung = rung.or_else(|| Rung::ALL.into_iter().find(decides)).unwrap_or(Rung::Search);
    let (kept, rejected): (Vec<_>, Vec<_>) =
        judged.into_iter().partition(|(_, flaw)| is_kept(flaw, rung));
    let rejection =
        |(cell, flaw): (_, Option<_>)| flaw.map(|(rung, reason)| Rejection { cell, rung, reason });
    let picked = positions.iter().filter_map(|position| Some(stones.cells[position.at()?]));
    Ok(Hint {
        game: Solution::new(&Scene::new(problem.clone()), Form::Cells(picked.collect())),
        rung,
        moves: kept.into_iter().map(|(cell, _)| cell).collect(),
        rejected: rejected.into_iter().filter_map(rejection).collect(),
        wrong_at,
    })
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (picks, stones) =
            (self.game.cells().unwrap_or_default(), self.game.problem.grid.open_cells().count());
        let moves: Vec<String> =
            self.moves.iter().map(|(row, col)| format!("{row},{col}")).collect();
        match &moves[..] {
            [] if picks.len() == stones && stones > 0 => write!(f, "solved: every stone is taken"),
            [] if self.rejected.is_empty() => {
                write!(f, "no move is legal, with {} left", counted(stones - picks.len(), "stone"))
            }
            [] => write!(f, "{} keeps no pick", self.rung),
            [only] if self.rejected.is_empty() => {
                write!(f, "{} keeps {only}, the only legal pick", self.rung)
            }
            [only] => write!(f, "{} keeps only {only}", self.rung),
            moves => write!(f, "{} keeps {}", self.rung, moves.join(" ")),
        }?;
        for Rejection { cell: (row, col), rung, reason } in &self.rejected {
            write!(f, "\nnot {row},{col} ({rung}): {reason}")?;
        }
        match self.wrong_at {
            None => Ok(()),
            Some(0) => write!(f, "\nthis board has no answer"),
            Some(turn) => {
                let (row, col) = picks[turn - 1];
                write!(f, "\nthe game went wrong at pick {turn}, at {row},{col}: ")?;
                f.write_str("no answer begins that way")
            }
        }
    }
}
