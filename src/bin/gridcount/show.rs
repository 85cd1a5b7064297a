//! Answers as text and as JSON.

use gridcount::internal::{bytes, duration, roughly};
use gridcount::{Count, Estimate};
use serde_json::{Map, Value, json};

pub fn count(count: &Count, as_json: bool) -> String {
    if as_json {
        let mut object = json!({ "count": count.total().to_string() });
        if let Some(by) = count.by() {
            let sizes = by.iter().map(|(size, count)| (size.to_string(), count.to_string().into()));
            object["by"] = sizes.collect::<Map<_, _>>().into();
        }
        return format!("{object}\n");
    }
    match count.by() {
        Some(by) => by.iter().map(|(size, count)| format!("{size} {count}\n")).collect(),
        None => format!("{}\n", count.total()),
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
            "states": format!("{:.0}", estimate.states),
            "memory_bytes": memory_bytes,
            "seconds": estimate.seconds,
            "budget_bytes": estimate.budget_bytes,
            "fits": estimate.fits(),
        });
        return format!("{object}\n");
    }
    format!(
        "engine  {engine}\nstates  {}\nmemory  {} ({} the budget of {})\ntime    {}\n",
        roughly(estimate.states),
        bytes(estimate.memory_bytes),
        if estimate.fits() { "within" } else { "past" },
        bytes(estimate.budget_bytes as f64),
        duration(estimate.seconds)
    )
}
