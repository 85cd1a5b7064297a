//! Which constraints a family takes. One that means nothing is refused, so none is ever ignored.

use super::Question;
use crate::base::{Result, bad_input, refuse_if};
use crate::family::Family;
use crate::model::{Axes, Constraints, Edge, Flag, Mark, Measure, Moves, Wrap};
use crate::problem::Profile;

/// What a map's marks stand for.
pub const MARKS: [(Mark, Flag, &str); 5] = [
    (Mark::Blocked, Flag::Block, "the map's blocked cell (#)"),
    (Mark::Start, Flag::From, "the map's start (S)"),
    (Mark::End, Flag::To, "the map's end (E)"),
    (Mark::Via, Flag::Via, "the map's via cell (!)"),
    (Mark::Optional, Flag::Optional, "the map's optional cell (?)"),
];

/// A question's constraints, with those that its map or drawing makes, but for the ends.
pub fn with_board(Question { board, given, .. }: &Question, axes: Axes) -> Constraints {
    let (mut all, named) = (given.clone(), |cell: usize| axes.cell(cell));
    for (cell, mark) in board.marks.iter().enumerate() {
        match mark {
            Mark::Open | Mark::Start | Mark::End => {}
            Mark::Blocked => all.blocked.push(named(cell)),
            Mark::Via => all.via.push(named(cell)),
            Mark::Optional => all.optional.push(named(cell)),
        }
    }
    all.walls.extend(board.walls.iter().map(|wall| Edge(wall.map(named))));
    all
}

pub fn refuse_idle_constraints(question: &Question) -> Result<()> {
    let Question { family, board, given, .. } = question;
    let refuse = |name: &str, takes: &dyn Fn(&Profile) -> bool, way_out: &str| {
        if takes(family.profile()) {
            return Ok(());
        }
        let takers = Family::ALL.iter().map(|own| own.profile()).filter(|own| takes(own));
        let takers = takers.map(|own| own.name).collect::<Vec<_>>().join(", ");
        Err(bad_input!("{name} means nothing for {family} (it is for {takers})", "{way_out}"))
    };
    let leave_out =
        |name: &str, takes: &dyn Fn(&Profile) -> bool| refuse(name, takes, "leave it out");
    refuse_if!(
        given.wrap.0.contains(&Wrap::Layers) && given.layers.is_none() && board.depth.is_none(),
        "`--wrap` layers means nothing on a board without layers",
        "add `--layers`, or leave it out"
    );
    if let Some(depth) = &board.depth {
        refuse("a box", &|own| own.takes(Flag::Layers), "give a size with two sides")?;
        let plane = format!("{}x{}", board.rows, board.cols);
        refuse_if!(
            given.moves.0.iter().any(|own| own.simplest() != Moves::Orthogonal),
            "`--moves` means nothing in a box, whose steps are along its axes",
            "for other moves within each layer, write {plane} `--layers` {depth}"
        );
    }
    if let Some(network) = &board.network {
        refuse_on_graphs(question)?;
        if network.listing.is_directed
            && !(*family == Family::Subgraphs && question.is_within_arcs())
        {
            let way_out = "add `--undirected` to take each arc as an edge";
            refuse("the graph is directed, and that", &|own| own.takes(Flag::OneWay), way_out)?;
        }
        if network.ends.is_some() {
            leave_out("the file's line t", &|own| own.takes(Flag::To) && own.takes_graphs())?;
        }
        if network.max_steps.is_some() {
            leave_out("the file's line l", &|own| own.takes(Flag::Steps))?;
        }
    }
    if let Some(by) = given.measure() {
        leave_out(&format!("`--by` {by}"), &|own| {
            by == Measure::Weight || own.measures.contains(&by)
        })?;
    } else if given.by.is_some() {
        leave_out("`--by` with an expression", &|own| own.takes(Flag::Rule))?;
    }
    given.flags().try_for_each(|flag| leave_out(&format!("`--{flag}`"), &|own| own.takes(flag)))?;
    refuse_if!(
        given.start.0.len() > 1 && *family != Family::Trees,
        "`--from` is given {} times, but only trees can have several",
        "keep one",
        given.start.0.len()
    );
    for (_, flag, name) in MARKS.into_iter().filter(|own| board.marks.contains(&own.0)) {
        let way_out = "take it off the map, or give its symbol another meaning with `--legend`";
        refuse(name, &|own| own.takes(flag), way_out)?;
    }
    if !board.walls.is_empty() {
        leave_out("a wall of the drawing", &|own| own.takes(Flag::Wall))?;
    }
    if !given.expressions().any(|(_, rule)| rule.names_clue()) {
        refuse_if!(
            !given.clues.is_empty(),
            "`--clue` means nothing, as no rule names clue",
            "add a `--rule` that does"
        );
        if !board.clues.is_empty() {
            refuse(
                "a clue",
                &Profile::has_clues,
                "leave it out, or add a `--rule` that names clue",
            )?;
        }
    }
    given.check()
}

fn refuse_on_graphs(Question { family, given, .. }: &Question) -> Result<()> {
    let needs_grid = |flag: &Flag| match flag {
        Flag::Wrap => given.wrap.0.iter().any(|&wrap| wrap != Wrap::Layers),
        _ => matches!(flag, Flag::Moves | Flag::UpToSymmetry | Flag::Where),
    };
    let (name, way_out) = match given.flags().find(needs_grid) {
        _ if !family.profile().takes_graphs() => (family.to_string(), "ask about another family"),
        Some(flag) => (format!("`--{flag}`"), "leave it out"),
        None => return Ok(()),
    };
    Err(bad_input!("{name} means nothing on a graph, which has no rows and columns", "{way_out}"))
}
