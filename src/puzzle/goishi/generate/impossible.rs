//! Proofs that a request cannot be met.

use super::Target;
use crate::base::{Bits, Error, ErrorKind, Place, Result, bad_input, counted};
use crate::family::{Layout, Rung};
use crate::puzzle::goishi::census::{ByStones, tally};
use crate::run::Context;

/// A census of so many cells takes under a second.
const MAX_CELLS: usize = 26;

fn refuse(why: Error) -> Result<()> {
    Err(why.after("there is no such puzzle: "))
}

/// The rows and the columns that have a cell.
fn lines(grid: &Layout) -> [usize; 2] {
    let used = |line: &dyn Fn(&usize) -> usize| {
        grid.stones.iter().map(line).collect::<hashbrown::HashSet<_>>().len()
    };
    [used(&|cell| cell / grid.cols), used(&|cell| cell % grid.cols)]
}

pub fn plainly(Target { recipe, grid, symmetry, .. }: &Target) -> Result<()> {
    let (stones, cells) = (recipe.stones, grid.stones.len());
    if stones < 2 {
        return refuse(bad_input!("a puzzle has two stones or more", "raise `--stones`"));
    } else if stones > cells {
        let cells = counted(cells, "cell");
        return refuse(bad_input!("{stones} stones do not fit on {cells}", "lower `--stones`"));
    }
    match symmetry {
        Some(own) if stones % 2 == 1 && !grid.stones.iter().any(|&cell| own.fixes(cell)) => {
            refuse(bad_input!(
                "this symmetry pairs every cell with another",
                "ask for an even number of stones"
            ))
        }
        None if lines(grid).contains(&1) => refuse(bad_input!(
            "stones in one line can be taken from either end",
            "ask for a board with more rows and columns"
        )),
        None if recipe.grade == Some(Rung::Line) => refuse(bad_input!(
            "a puzzle's answer flies over some square, and from that square or beyond it there \
             was a choice, so none has the grade line",
            "ask for reach"
        )),
        _ => Ok(()),
    }
}

/// Empty rows and columns change no answer. Without them, k connected stones have at most k + 1
/// rows and columns together, so small censuses decide small puzzles on a board of any size.
pub fn by_census(request: &Target, context: &Context) -> Result<()> {
    let (Target { recipe, grid, allows_reversal, .. }, stones) = (request, request.recipe.stones);
    if request.symmetry.is_some() {
        return Ok(());
    }
    let census = |grid: &Layout| {
        let has_the_grade = |layout: Bits<1>| {
            let cells = || layout.members().map(|stone| grid.stones[stone]).collect();
            let grade = || request.puzzle(Layout { stones: cells(), ..*grid }).grade();
            layout.len() == stones && recipe.grade.is_none_or(|wanted| grade() == wanted)
        };
        match tally(grid, *allows_reversal, &has_the_grade, context) {
            Err(error) if error.kind() == ErrorKind::OverBudget => Ok(None),
            tally => tally.map(Some),
        }
    };
    if grid.stones.len() <= MAX_CELLS {
        let Some(ByStones { puzzles, kept, .. }) = census(grid)? else { return Ok(()) };
        let mut sizes = (0..puzzles.len()).filter(|&size| puzzles[size] > 0);
        let grade = recipe.grade.map(|grade| format!(" and the grade {grade}")).unwrap_or_default();
        let with = format!("with {stones} stones{grade}");
        return match (kept.len() as u64, sizes.next(), sizes.next_back()) {
            (_, None, _) => refuse(bad_input!(
                "a census of this board finds no puzzle at all",
                "ask for a larger one"
            )),
            (0, Some(fewest), most) => {
                let most = most.unwrap_or(fewest);
                let advice = format!("its puzzles have from {fewest} to {most} stones");
                refuse(bad_input!("a census of this board finds none {with}").advise(advice))
            }
            (all, ..) if all < recipe.count => Err(bad_input!(
                "a census of this board finds only {all} puzzles {with}",
                "ask for fewer"
            )
            .at(Place::flag("count", recipe.count))),
            _ => Ok(()),
        };
    }
    let [rows, cols] = lines(grid);
    let sizes = (1..=rows.min(stones)).map(|rows| (rows, cols.min(stones + 1 - rows)));
    if sizes.clone().any(|(rows, cols)| rows * cols > MAX_CELLS) {
        return Ok(());
    }
    for (rows, cols) in sizes {
        let found = census(&Layout { rows, cols, stones: (0..rows * cols).collect() })?;
        if found.is_none_or(|found| !found.kept.is_empty()) {
            return Ok(());
        }
    }
    refuse(bad_input!(
        "without its empty rows and columns, a layout of {stones} stones fits a small grid, and a \
         census of those finds none",
        "ask for more stones, or more rows and columns"
    ))
}
