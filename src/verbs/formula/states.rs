//! The column states behind a formula, and the transitions between them.

use std::collections::BTreeMap;

use dashu_int::UBig;
use serde_json::{Value, json};

use super::Formula;
use crate::engine::Transfer;
use crate::plan::strip::{Lengths, Matrices};

/// One state, with its row of each matrix and its entry of each vector that concerns it.
struct ColumnState<'a> {
    number: usize,
    label: &'a str,
    stands_for: u32,
    start: UBig,
    finish: UBig,
    next: BTreeMap<usize, UBig>,
    across_center: BTreeMap<usize, UBig>,
}

/// The states past the centre, if there is one, are numbered on from those before it.
fn states(transfer: &Transfer, first: usize) -> Vec<ColumnState<'_>> {
    let numbered = |row: BTreeMap<u32, UBig>, first: usize| {
        row.into_iter().map(|(to, ways)| (first + to as usize, ways)).collect()
    };
    let second = transfer.start.len() + first;
    let right = transfer.right.as_ref().map(|(_, right)| (right, second));
    let mut states = Vec::new();
    for (half, (phase, first)) in [(&transfer.left, first)].into_iter().chain(right).enumerate() {
        let middle = transfer.right.as_ref().filter(|_| half == 0).map(|(middle, _)| middle);
        states.extend(phase.labels.iter().enumerate().map(|(at, label)| ColumnState {
            number: first + at,
            label,
            stands_for: phase.states[at].stands_for,
            start: if half == 0 { transfer.start[at].clone() } else { UBig::ZERO },
            finish: if middle.is_none() { transfer.finish[at].clone() } else { UBig::ZERO },
            next: numbered(phase.column.row(at), first),
            across_center:
                middle.map(|middle| numbered(middle.row(at), second)).unwrap_or_default(),
        }));
    }
    states
}

/// Those of each matrix, numbered on from one to the next. With several, what each one counts.
fn blocks(formula: &Formula) -> Vec<(Option<String>, Vec<ColumnState<'_>>)> {
    let mut first = 1;
    let mut blocks = Vec::new();
    for (lengths, transfer) in &formula.matrices.summands {
        let states = states(transfer, first);
        first += states.len();
        let Lengths { first, step, origin, .. } = lengths;
        let which = origin.map_or("all solutions".into(), |own| format!("those that {own} keeps"));
        let title = format!("{which}, for n = {first}, {}, ...", first + step);
        blocks.push((formula.matrices.only().is_none().then_some(title), states));
    }
    blocks
}

/// The column states as a table, with a key to it.
pub fn column_states_text(formula: &Formula) -> String {
    let Matrices { summands, divisor } = &*formula.matrices;
    let mut text = format!(
        "{}\nStart and finish count the ways to fill the columns at the two ends of the strip. Each\n\
         plain column between them leads from a state to one of its next states. States with the\n\
         same future are merged, and one stands for them all.\n",
        summands[0].1.key
    );
    if summands.len() > 1 {
        text += "A column here is one period of the rules, and two mirrored ones where a symmetry\n\
                 exchanges the ends. A count is the sum of the blocks for its n";
        text += &if *divisor > 1 { format!(", divided by {divisor}.\n") } else { ".\n".into() };
    }
    let tables = blocks(formula).into_iter().map(|(title, states)| {
        title.map_or(String::new(), |title| format!("\nBlock: {title}")) + &table(states)
    });
    text + &tables.collect::<Vec<_>>().join("\n")
}

fn table(states: Vec<ColumnState>) -> String {
    let targets = |row: &BTreeMap<usize, UBig>| {
        let target = |(to, ways): (&usize, &UBig)| {
            if ways.is_one() { to.to_string() } else { format!("{to} (x{ways})") }
        };
        row.iter().map(target).collect::<Vec<_>>().join(", ")
    };
    let across = if states.iter().any(|own| !own.across_center.is_empty()) {
        "across the centre"
    } else {
        ""
    };
    let mut rows =
        vec![["#", "state", "stands for", "start", "finish", "next", across].map(String::from)];
    for ColumnState { number, label, stands_for, start, finish, next, across_center } in states {
        let (start, finish) = (start.to_string(), finish.to_string());
        let (next, across) = (targets(&next), targets(&across_center));
        rows.push([
            number.to_string(),
            label.into(),
            stands_for.to_string(),
            start,
            finish,
            next,
            across,
        ]);
    }
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|col| rows.iter().map(|row| row[col].len()).max().unwrap_or(0))
        .collect();
    let mut text = String::new();
    let padded =
        |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width + 2 - cell.len());
    for row in rows {
        text = text + "\n" + row.iter().zip(&widths).map(padded).collect::<String>().trim_end();
    }
    text
}

/// The column states as a JSON array.
pub fn column_states_json(formula: &Formula) -> Value {
    let target =
        |(to, ways): (usize, UBig)| json!({ "to": to.to_string(), "ways": ways.to_string() });
    let targets = |row: BTreeMap<usize, UBig>| row.into_iter().map(target).collect::<Value>();
    let state = |state: ColumnState| {
        json!({
            "number": state.number.to_string(),
            "state": state.label,
            "stands_for": state.stands_for.to_string(),
            "start": state.start.to_string(),
            "finish": state.finish.to_string(),
            "next": targets(state.next),
            "across_center": targets(state.across_center),
        })
    };
    let mut all = Vec::new();
    for (title, states) in blocks(formula) {
        for mut own in states.into_iter().map(state) {
            title.iter().for_each(|title| own["block"] = title.as_str().into());
            all.push(own);
        }
    }
    all.into()
}
