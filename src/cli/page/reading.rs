//! A command line taken apart, and its board as an editor shows it.

use std::cell::RefCell;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory};
use dashu_int::IBig;
use serde_json::{Map, Value, json};

use super::{host, parsed};
use crate::base::Result;
use crate::cli::args::{Ask, Cli, Verb};
use crate::cli::input;
use crate::family::{Layout, Rung};
use crate::model::{Axes, Flag, Measure, Side};
use crate::problem::Problem;
use crate::question::flags::MARKS;
use crate::{Board, Cell, Family, Question};

/// Of a longer side the editor shows only the two ends.
const LONGEST_WHOLE_SIDE: usize = 40;

thread_local! {
    static GRAMMAR: RefCell<Command> = RefCell::new({ let mut all = Cli::command(); all.build(); all });
}

pub fn with_grammar<T>(work: impl FnOnce(&mut Command) -> T) -> T {
    GRAMMAR.with_borrow_mut(work)
}

fn flags_of(verb: &str) -> Vec<Arg> {
    with_grammar(|grammar| {
        let all = grammar.find_subcommand(verb).into_iter().flat_map(Command::get_arguments);
        all.filter(|arg| arg.get_long().is_some_and(|name| name != "help")).cloned().collect()
    })
}

/// The families with the flags that each refuses, and what each flag of a count takes.
pub fn grammar() -> Value {
    let family = |family: &Family| {
        let profile = family.profile();
        let flags = Flag::ALL.iter().filter(|&&flag| !profile.takes(flag)).map(Flag::to_string);
        let facts = json!({
            "refuses": flags.collect::<Value>(),
            "measures": profile.measures.iter().chain([&Measure::Weight]).map(Measure::to_string).collect::<Value>(),
            "hasClues": profile.has_clues(),
            "about": family.about(),
        });
        (profile.name.to_owned(), facts)
    };
    let flag = |arg: Arg| {
        let is_switch = !arg.get_action().takes_values();
        let choices = arg.get_possible_values().into_iter().filter(|_| !is_switch);
        let described = json!({
            "help": arg.get_help().map(ToString::to_string),
            "isSwitch": is_switch,
            "isConstraint": arg.get_help_heading() == Some("Constraints"),
            "choices": choices.map(|choice| choice.get_name().to_owned()).collect::<Value>(),
        });
        (arg.get_long().unwrap_or_default().to_owned(), described)
    };
    json!({
        "families": Family::ALL.iter().map(family).collect::<Map<_, _>>(),
        "flags": flags_of("count").into_iter().map(flag).collect::<Map<_, _>>(),
        "measures": Measure::NAMES,
        "rungs": Rung::NAMES,
    })
}

pub fn read(line: &str) -> Result<Value> {
    let (Cli { verb }, matches) = parsed(line)?;
    let (name, given) = matches.subcommand().expect("the grammar requires a verb");
    let boards = verb.ask().and_then(|ask| input::boards(ask, &host::Terminal::new(true)).ok());
    let found = boards.as_ref().map_or(0, Vec::len);
    let board = boards.filter(|boards| boards.len() == 1).and_then(|mut boards| boards.pop());
    let lattice = verb.ask().zip(board.as_ref()).map(|(ask, board)| lattice_of(ask, board, given));
    let varying = |own: &Question| {
        let sides = own.sides().into_iter().flatten().filter(|side| side.fixed().is_none()).count();
        // A flag that moves leaves no strip, as two sides that grow do not.
        if own.moving.is_empty() { sides.max(own.has_in_flag(1).into()) } else { 2 }
    };
    let flags = flags_of(name).into_iter().flat_map(|arg| uses(&arg, given, lattice.as_ref()));
    let mut reading = json!({
        "verb": name,
        "family": verb.ask().map_or(String::new(), |ask| ask.family.to_string()),
        "board": verb.ask().map_or("".into(), |ask| ask.board.to_string_lossy()),
        "flags": flags.collect::<Value>(),
        "input": host::input(),
        "boards": found,
        "isGraph": board.as_ref().is_some_and(|board| board.network.is_some()),
        "attributes": board.iter().flat_map(Board::attributes).collect::<Value>(),
        "sketch": lattice.as_ref().and_then(sketch),
        "sides": board.as_ref().filter(|own| own.is_bare()).map(|own| own.size().split('x').collect::<Value>()),
        "varying": lattice.as_ref().map_or(0, varying),
    });
    let question = || verb.ask()?.question(board.as_ref()?).ok();
    reading["stones"] = question().and_then(|question| stones(&question)).into();
    match &verb {
        Verb::List(listing) => {
            reading["skip"] = listing.skip.to_string().into();
            reading["limit"] = listing.limit.as_ref().map(ToString::to_string).into();
        }
        Verb::Best(optimising) => {
            reading["limit"] = optimising.limit.as_ref().map(ToString::to_string).into()
        }
        Verb::Hint(hinting) => {
            let placed = |picks: Vec<Cell>| {
                picks
                    .into_iter()
                    .map(|pick| place(pick, board.as_ref()?))
                    .collect::<Option<Vec<_>>>()
            };
            reading["picks"] = json!(hinting.picks().ok().and_then(placed));
        }
        _ => {}
    }
    Ok(reading)
}

/// The question with the flags that name no cell, as far as they can be read.
fn lattice_of(ask: &Ask, board: &Board, given: &ArgMatches) -> Question {
    let mut question = Question::new(ask.family, board.clone());
    for &flag in
        Flag::ALL.iter().filter(|flag| flag.syntax().is_some_and(|own| !own.0.starts_with("CELL")))
    {
        for text in given.try_get_many::<String>(flag.name()).ok().flatten().into_iter().flatten() {
            // A fault is for the answer to tell.
            let _ = question.set(flag, text);
        }
    }
    question
}

/// Fails if no board could take this value. A flag that is no constraint takes a range.
pub fn check(flag: &str, value: &str) -> Result<()> {
    let flag = flag.parse().unwrap_or(Flag::Cells);
    let mut question = Question::new(Family::Paths, Board::marked([1, 1], Vec::new()));
    question.set(flag, value)?;
    question.given.check()
}

/// Each time that a flag is given. One that names cells has their places, or `null` if the board has
/// no such cell or edge. A clue's value is its cell, and its number is its `text`.
fn uses(arg: &Arg, given: &ArgMatches, lattice: Option<&Question>) -> Vec<Value> {
    let id = arg.get_id().as_str();
    if given.value_source(id) != Some(ValueSource::CommandLine) {
        return Vec::new();
    }
    let flag = json!({ "name": arg.get_long() });
    if !arg.get_action().takes_values() {
        return vec![flag];
    }
    let with_value = |value: &std::ffi::OsStr| {
        let (mut flag, whole) = (flag.clone(), value.to_string_lossy());
        let mut text = &*whole;
        if let Some((cell, number)) = text.rsplit_once('=').filter(|_| id == Flag::Clue.name()) {
            (text, flag["text"]) = (cell, number.into());
        }
        match (lattice, arg.get_value_names().map(|names| names[0].as_str())) {
            (Some(own), Some("CELL" | "CELL=N")) if own.is_stacked() => {
                flag["at"] = in_layers(own, own.board.cell(text).ok().map(|cell| vec![cell])).into()
            }
            (Some(own), Some("CELL:CELL")) if own.is_stacked() => {
                flag["at"] =
                    in_layers(own, own.board.edge(text).ok().map(|(a, b)| vec![a, b])).into()
            }
            (Some(Question { board, .. }), Some("CELL" | "CELL=N")) => {
                flag["at"] = board
                    .cell(text)
                    .ok()
                    .and_then(|cell| place(cell, board))
                    .map(|at| json!([at]))
                    .into();
            }
            (Some(own), Some("CELL:CELL")) => {
                flag["at"] = edge(text, own).map(|at| json!(at)).into()
            }
            _ => {}
        }
        flag["value"] = text.into();
        flag
    };
    given.get_raw(id).into_iter().flatten().map(with_value).collect()
}

/// The places of an edge's cells, if they are a step apart.
fn edge(text: &str, lattice: &Question) -> Option<[[i64; 2]; 2]> {
    let board = &lattice.board;
    let (a, b) = board.edge(text).ok()?;
    let places = [place(a, board)?, place(b, board)?];
    let [a, b] = [a, b].map(|cell| cell.coordinates().map(|[_, col]| col as u32));
    let are_joined = match &board.network {
        Some(network) => network.edges.binary_search(&[a.min(b)?, a.max(b)?]).is_ok(),
        None => {
            // Along a long side, only the distance between the two matters.
            const LONG: usize = 1 << 12;
            let sides = [&board.rows, &board.cols].map(|side| whole(side).unwrap_or(LONG));
            let [from, to] = places.map(|place| {
                let [row, col] = [0, 1].map(|at| place[at].rem_euclid(sides[at] as i64) as usize);
                row * sides[1] + col
            });
            lattice.geometry(Axes::flat(sides[0], sides[1])).joins(from, to)
        }
    };
    are_joined.then_some(places)
}

/// In a box or with layers, where the editor places nothing, each cell is only told from the others.
fn in_layers(lattice: &Question, cells: Option<Vec<Cell>>) -> Option<Value> {
    let axes = lattice.geometry_with(1 << 6).axes;
    let number = |cell: &Cell| {
        let far = cell.along(axes.has).ok()?.map(|at| at.unwrap_or_default());
        // A side that varies or is huge has a cell however far from its ends.
        let is_long = |axis: usize| {
            lattice.sides()[axis].is_some_and(|side| side.fixed() != Some(&axes.sides[axis].into()))
        };
        let near = std::array::from_fn(|axis| {
            Some(if is_long(axis) { far[axis] % (1 << 5) } else { far[axis] })
        });
        let cell = if cell.coordinates().is_some() { Cell::at(near, axes.has) } else { *cell };
        Some(cell.locate(axes).ok().map_or(Value::Null, |number| json!([0, number])))
    };
    cells?.iter().map(|cell| number(cell).filter(|own| !own.is_null())).collect()
}

/// Fails if a box or a board with layers has no such cell.
pub fn check_cell(question: &Question, text: &str) -> Result<()> {
    let cell = question.board.cell(text)?;
    question
        .axes()
        .map_or(cell.along(question.has_axes()).map(drop), |axes| cell.locate(axes).map(drop))
}

fn whole(side: &Side) -> Option<usize> {
    usize::try_from(side.fixed()?).ok().filter(|&cells| cells <= LONGEST_WHOLE_SIDE)
}

/// A cell's row and column, or `None` off the board. A long side is counted from its nearer end.
fn place(cell: Cell, board: &Board) -> Option<[i64; 2]> {
    let given = cell.along([true, true, false, false]).ok()?;
    let along = |axis: usize, side: &Side| {
        let given = given[axis];
        let Some(cells) = side.fixed() else { return Some(given.unwrap_or(i64::MAX)) };
        let at = given.map_or(IBig::from(cells >> 1), IBig::from);
        let at = if at < IBig::ZERO { at + cells } else { at };
        let is_far = whole(side).is_none() && at > IBig::from(cells >> 1);
        let nearer = if is_far { &at - cells } else { at.clone() };
        (IBig::ZERO <= at && at < cells.clone().into())
            .then(|| nearer.try_into().unwrap_or(i64::MAX))
    };
    Some([along(0, &board.rows)?, along(1, &board.cols)?])
}

/// `None` for a graph, a box, layers or a loop puzzle, and for a map that is too large to edit.
fn sketch(lattice @ Question { family, board, .. }: &Question) -> Option<Value> {
    let shown = [&board.rows, &board.cols].map(whole);
    if board.network.is_some()
        || lattice.is_stacked()
        || family.profile().genre().is_some()
        || !board.is_bare() && shown.contains(&None)
    {
        return None;
    }
    let cols = shown[1].unwrap_or(1);
    let flag = |name: &str, cells: &[usize]| {
        let at: Vec<_> = cells.iter().map(|cell| [cell / cols, cell % cols]).collect();
        let value: Vec<_> = at.iter().map(|[row, col]| format!("{row},{col}")).collect();
        json!({ "name": name, "value": value.join(":"), "at": at })
    };
    let marks = board.marks.iter().enumerate().filter_map(|(cell, mark)| {
        let (_, name, _) = MARKS.into_iter().find(|own| own.0 == *mark)?;
        Some(flag(name.name(), &[cell]))
    });
    let walls = board.walls.iter().map(|wall| flag("wall", wall));
    let fill = board.must_fill.then(|| json!({ "name": "fill" }));
    let takes_clues = family.profile().has_clues() || family.profile().takes(Flag::Clue);
    let clue =
        |(cell, text): &(usize, String)| json!({ "at": [cell / cols, cell % cols], "text": text });
    Some(json!({
        "sides": [board.rows.to_string(), board.cols.to_string()],
        "shown": shown,
        "marks": marks.chain(walls).chain(fill).collect::<Value>(),
        "clues": board.clues.iter().filter(|_| takes_clues).map(clue).collect::<Value>(),
    }))
}

/// The stones of a board of Goishi Hiroi, and its link.
fn stones(question: &Question) -> Option<Value> {
    whole(&question.board.rows).and(whole(&question.board.cols))?;
    // Another family may have rules, which are too slow to compile on the page's own thread.
    let problem = (question.family == Family::Goishi).then(|| Problem::new(question))?.ok()?;
    let layout = Layout::of(&problem.grid);
    let cells: Vec<_> = layout.stones.iter().map(|&cell| problem.grid.row_col(cell)).collect();
    Some(json!({ "sides": [layout.rows, layout.cols], "cells": cells, "link": layout.url() }))
}
