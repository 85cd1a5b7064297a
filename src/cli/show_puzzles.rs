//! What the verbs on puzzles answer, as text and as JSON.

use serde_json::{Map, Value, json};

use crate::family::Rung;
use crate::goishi::{Census, Fixes, Grade, Hint, Layouts};

/// The fixes that are named in text.
const NAMED_FIXES: usize = 12;

/// Columns, the first flush left and the others flush right.
fn table<const N: usize>(heads: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = [heads.map(String::from)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &[String; N]| {
        let rest = (1..N).map(|column| format!("  {:>1$}", row[column], width(column)));
        format!("{:1$}{2}\n", row[0], width(0), rest.collect::<String>())
    };
    rows.iter().map(line).collect()
}

fn figures(Layouts { layouts, clearable, puzzles, .. }: Layouts) -> [String; 3] {
    [layouts, clearable, puzzles].map(|count| count.to_string())
}

pub fn census(census: &Census, as_json: bool) -> String {
    let [layouts, clearable, puzzles] = figures(census.total());
    let rows = (1_usize..).zip(census.by_stones.iter().copied().map(figures));
    if as_json {
        let row = |(stones, [layouts, clearable, puzzles]): (usize, [String; 3])| json!({ "stones": stones, "layouts": layouts, "clearable": clearable, "puzzles": puzzles });
        let object = json!({
            "layouts": layouts,
            "clearable": clearable,
            "puzzles": puzzles,
            "full_board": census.full_board.to_string(),
            "clean_puzzles": census.clean_puzzles.to_string(),
            "fewest_stones": census.fewest_stones(),
            "peak_stones": census.peak_stones(),
            "by_stones": rows.map(row).collect::<Value>(),
        });
        return format!("{object}\n");
    }
    let mut text = format!(
        "layouts        {layouts}\nclearable      {clearable}\npuzzles        {puzzles}\n\
         clean puzzles  {}\nfull board     {}\n",
        census.clean_puzzles, census.full_board
    );
    if let Some((fewest, peak)) = census.fewest_stones().zip(census.peak_stones()) {
        text += &format!("fewest stones  {fewest}\npeak stones    {peak}\n");
    }
    let rows = rows.map(|(stones, [a, b, c])| [stones.to_string(), a, b, c]);
    text + "\n" + &table(["stones", "layouts", "clearable", "puzzles"], rows)
}

pub fn hint(hint: &Hint, as_json: bool) -> String {
    if !as_json {
        return hint.to_string();
    }
    let rejected = hint.rejected().iter().map(
        |pick| json!({ "cell": pick.cell, "rung": pick.rung.to_string(), "reason": pick.reason }),
    );
    let (rung, rejected) = (hint.rung().to_string(), rejected.collect::<Value>());
    json!({ "rung": rung, "moves": hint.moves(), "rejected": rejected, "wrong_at": hint.wrong_at() }).to_string()
}

pub fn grade(grade: &Grade, as_json: bool) -> String {
    let nodes = |rung| grade.nodes(rung).map(ToString::to_string);
    if as_json {
        let by_rung = |figure: &dyn Fn(Rung) -> Value| {
            Map::from_iter(Rung::ALL.map(|rung| (rung.to_string(), figure(rung))))
        };
        let object = json!({
            "grade": grade.rung().to_string(),
            "moves": grade.moves().to_string(),
            "turns": grade.turns().to_string(),
            "fly_overs": grade.fly_overs().to_string(),
            "forced": by_rung(&|rung| grade.forced(rung).to_string().into()),
            "nodes": by_rung(&|rung| nodes(rung).into()),
        });
        return format!("{object}\n");
    }
    let row = |rung: Rung| {
        [rung.to_string(), grade.forced(rung).to_string(), nodes(rung).unwrap_or("?".into())]
    };
    let (rung, moves, turns) = (grade.rung(), grade.moves(), grade.turns());
    let figures = format!("grade      {rung}\nmoves      {moves}\nturns      {turns}");
    let table = table(["rung", "forced", "nodes"], Rung::ALL.into_iter().map(row));
    format!("{figures}\nfly-overs  {}\n\n{table}", grade.fly_overs())
}

pub fn fixes_json(fixes: &Fixes) -> Value {
    fixes.found.iter().map(|fix| json!({ "remove": fix.remove, "add": fix.add })).collect()
}

/// What they add to the JSON of `solve`.
pub fn fixes_keys(fixes: &Fixes) -> Value {
    json!({ "fixes": fixes_json(fixes), "fixes_complete": fixes.is_complete })
}

pub fn fixes(Fixes { found, is_complete, .. }: &Fixes) -> String {
    let mut text = match (found.len(), is_complete) {
        (0, true) => "no one stone added, moved or removed makes it a puzzle".into(),
        (0, false) => {
            "no change of one stone was found to make it a puzzle, though not all could be decided"
                .into()
        }
        (1, true) => "one change of one stone makes it a puzzle:".into(),
        (all, true) => format!("any of {all} changes of one stone makes it a puzzle:"),
        (all, false) => format!(
            "changes of one stone that make it a puzzle ({all} found, and not all could be \
             decided):"
        ),
    };
    found.iter().take(NAMED_FIXES).for_each(|fix| text += &format!("\n  {fix}"));
    if found.len() > NAMED_FIXES {
        text += &format!("\n  and {} more, which --json lists", found.len() - NAMED_FIXES);
    }
    text
}
