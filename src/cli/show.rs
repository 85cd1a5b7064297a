//! Answers as text and as JSON.

use serde_json::{Map, Value, json};

use crate::base::units;
use crate::verbs::{column_states_json, column_states_text};
use crate::{
    Best, Count, Estimate, Formula, Guess, Heatmap, Natural, Set, Solution, Solved, Style, Verified,
};

/// What `--by` shows, with its keys as text.
pub fn by_key(count: &Count) -> Option<Vec<(String, &Natural)>> {
    let by = count
        .by_weight()
        .map(|by| Vec::from_iter(by.iter().map(|(key, count)| (key.to_string(), count))));
    by.or_else(|| {
        Some(count.by_value()?.iter().map(|(key, count)| (key.to_string(), count)).collect())
    })
}

pub fn count(count: &Count, as_json: bool) -> String {
    let by = by_key(count);
    if as_json {
        let mut object = json!({ "count": count.total().to_string() });
        if let Some(by) = by {
            object["by"] =
                Map::from_iter(by.into_iter().map(|(key, count)| (key, count.to_string().into())))
                    .into();
        }
        return format!("{object}\n");
    }
    match by {
        Some(by) => by.iter().map(|(key, count)| format!("{key} {count}\n")).collect(),
        None => format!("{}\n", count.total()),
    }
}

pub fn saved(set: &Set, as_json: bool) -> String {
    let (count, nodes) = (set.count().to_string(), set.nodes());
    match as_json {
        true => format!("{}\n", json!({ "count": count, "nodes": nodes })),
        false => format!("solutions: {count}\nnodes: {nodes}\n"),
    }
}

pub fn estimate(estimate: &Estimate, as_json: bool) -> String {
    let engine = estimate.engine.map_or("none".into(), |engine| engine.to_string());
    if as_json {
        let memory_bytes: Value = match estimate.memory_bytes {
            whole if whole < u64::MAX as f64 => (whole as u64).into(),
            huge => huge.into(),
        };
        let object = json!({
            "engine": engine,
            "powering": estimate.powering,
            "width": estimate.width,
            "moduli": estimate.moduli,
            "states": format!("{:.0}", estimate.states),
            "memory_bytes": memory_bytes,
            "seconds": estimate.seconds,
            "is_bound": estimate.is_bound,
            "budget_bytes": estimate.budget_bytes,
            "fits": estimate.fits(),
        });
        return format!("{object}\n");
    }
    format!(
        "engine  {engine}{}\nstates  {}\nmemory  {} ({} the budget of \
                         {})\ntime    {}\n{}",
        match estimate.moduli {
            0 if estimate.powering => ", powering a proved recurrence".into(),
            0 => estimate.width.map_or(String::new(), |width| format!(", at a width of {width}")),
            moduli => format!(", once for each of about {moduli} moduli"),
        },
        units::roughly(estimate.states),
        units::bytes(estimate.memory_bytes),
        if estimate.fits() { "within" } else { "past" },
        units::bytes(estimate.budget_bytes as f64),
        units::duration(estimate.seconds),
        if estimate.is_bound {
            "These are only bounds. The count may need far less.\n"
        } else {
            ""
        }
    )
}

/// One term of a table. The first also opens the JSON, which `TABLE_END` closes.
pub fn term(
    n: u64,
    index: Option<(u64, u64)>,
    count: &Natural,
    is_first: bool,
    as_json: bool,
) -> String {
    if !as_json {
        return format!("{n} {count}\n");
    }
    let before = if is_first { "{\"terms\":[" } else { "," };
    let mut term = json!({ "n": n, "count": count.to_string() });
    index.into_iter().for_each(|index| term["at"] = json!(index));
    format!("{before}{term}")
}

pub fn square(rows: &[Vec<Natural>], as_json: bool) -> String {
    let rows =
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(Natural::to_string))));
    if as_json {
        return format!("{}\n", json!({ "rows": rows }));
    }
    let width = |col: usize| {
        rows.iter().filter_map(|row| row.get(col)).map(String::len).fold(0, usize::max)
    };
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(width));
    let line = |row: &Vec<String>| {
        let padded =
            row.iter().zip(&widths).map(|(term, width)| " ".repeat(width - term.len()) + term);
        Vec::from_iter(padded).join(" ") + "\n"
    };
    rows.iter().map(line).collect()
}

pub const TABLE_END: &str = "]}\n";

pub fn formula(formula: &Formula, with_states: bool, as_json: bool) -> String {
    if !as_json {
        let states = with_states.then(|| format!("\n{}\n", column_states_text(formula)));
        return format!("{formula}\n{}", states.unwrap_or_default());
    }
    let mut object = formula.rule().to_json();
    object["proved"] = true.into();
    object["states"] = formula.state_bound().to_string().into();
    object["proof"] = formula.proof().replace('\n', " ").into();
    if let Some(verdict) = formula.verdict() {
        object["claim"] = verdict.to_json();
    }
    if with_states {
        object["column_states"] = column_states_json(formula);
    }
    format!("{object}\n")
}

pub fn guess(guess: &Guess, style: Option<Style>, as_json: bool) -> String {
    if !as_json {
        return style.map_or(guess.to_string(), |style| guess.styled(style)) + "\n";
    }
    let mut object = guess.rule().to_json();
    object["proved"] = false.into();
    object["conjecture"] = true.into();
    object["checked_to"] = guess.checked_to().into();
    format!("{object}\n")
}

pub fn verified(verified: &Verified, as_json: bool) -> String {
    let Verified { question, order, valid_from, first_n, claim, .. } = verified;
    if as_json {
        let mut object = json!({
            "verified": true,
            "question": question,
            "order": order,
            "valid_from": valid_from,
            "first_n": first_n,
        });
        if let Some((text, from)) = claim {
            object["claim"] = json!({ "text": text, "holds": true, "from": from });
        }
        return format!("{object}\n");
    }
    let claim = claim.as_ref().map(|(text, from)| {
        let words: Vec<_> = text.split(|c: char| c.is_whitespace() || c.is_control()).collect();
        let text = words.join(" ");
        format!(
            "verified: with counts from n = {first_n}, this holds for every n >= {from}: {text}\n"
        )
    });
    format!(
        "verified: the counts of {question} obey the recurrence of order {order} for every n >= \
         {valid_from}\n{}",
        claim.unwrap_or_default()
    )
}

pub fn rejection(error: &crate::Error) -> String {
    format!("{}\n", json!({ "verified": false, "reason": error.to_string() }))
}

pub fn rank(index: &Natural, as_json: bool) -> String {
    let index = index.to_string();
    (if as_json { json!({ "index": index }).to_string() } else { index }) + "\n"
}

fn solution(solution: &Solution) -> Value {
    serde_json::from_str(&solution.to_json()).expect("a solution writes whole JSON")
}

/// JSON also gets the keys of `more`.
pub fn solved(solved: &Solved, more: &[Value], as_json: bool) -> String {
    if as_json {
        let mut object = json!({
            "solution": solved.solution().map(solution),
            "unique": solved.is_settled().then(|| solved.is_unique()),
            "reason": solved.reason(),
            "other": solved.other().map(solution),
            "difference": solved.difference(),
        });
        solved.proved().into_iter().for_each(|proved| object["proved"] = proved.into());
        for (key, value) in more.iter().filter_map(Value::as_object).flatten() {
            object[key] = value.clone();
        }
        return object.to_string();
    }
    match (solved.reason(), solved.difference()) {
        (Some(reason), _) => format!("no solution: {reason}"),
        (_, Some(difference)) => format!("not unique: {difference}"),
        _ => solved.proved().map_or("unique: this is the only solution".into(), |proved| {
            format!("not proved unique, as the time ran out: {proved}")
        }),
    }
}

pub const NO_BEST: &str = "{\"weight\":null,\"count\":\"0\",\"solution\":null}\n";

pub fn best(best: &Best, as_json: bool) -> String {
    let (weight, count) = (best.weight().to_string(), best.count().to_string());
    if as_json {
        return json!({ "weight": weight, "count": count, "solution": solution(best.solution()) })
            .to_string();
    }
    format!("weight: {weight}\nsolutions of that weight: {count}")
}

pub fn heatmap(map: &Heatmap, as_json: bool) -> String {
    (if as_json { map.to_json() } else { map.to_string() }) + "\n"
}
