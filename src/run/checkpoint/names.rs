//! What a checkpoint calls a question and a job. Stored files hold these, so a name must never
//! change; what is new adds to a name only where it is used.

use std::fmt::Write;

use serde::Serialize;
use serde_json::Value;

use super::file::digest;
use crate::base::{Arrange, Decimal};
use crate::model::{Board, Cell, Mark, Need, WeightSource};
use crate::problem::{Districts, Job, Measures, Shape};
use crate::question::{Question, Span};

/// The question as a command line would ask it. A map stands as its digest.
pub fn of_question(verb: &str, question: &Question) -> String {
    let mut name = format!("{verb} {} {}", question.family, question.board.size());
    if !question.board.marks.is_empty() {
        let marks: Vec<u8> = question.board.marks.iter().map(|&mark| symbol(mark)).collect();
        name += &format!(" (map {})", &digest(&marks)[..12]);
    }
    let Board { walls, clues, network, .. } = &question.board;
    if !walls.is_empty() || !clues.is_empty() || network.is_some() {
        let graph =
            network.as_ref().map(|file| (&file.names, &file.edges, file.ends, file.max_steps));
        name += &format!(" (file {})", digest_of(&(walls, clues, graph)));
    }
    if let Some(weights) = &question.weights {
        // A whole weight is a number in the digest, as stored checkpoints have it.
        let value =
            |weight: Decimal| weight.to_i64().map_or(weight.to_string().into(), Value::from);
        let matrix = weights.matrix.iter().flatten().map(|entry| entry.value.map(value));
        let named = weights.named.iter().map(|own| (own.value.0.to_string(), value(own.value.2)));
        let digest = match &weights.source {
            WeightSource::Attribute(name) => digest_of(&name),
            _ => digest_of(&(Vec::from_iter(matrix), Vec::from_iter(named))),
        };
        name += &format!(" (weights {digest})");
    }
    let cells = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect();
    let edges = |edges: &[(Cell, Cell)]| edges.iter().map(|(a, b)| format!("{a}:{b}")).collect();
    let range = |span: Option<Span>, places: u32| {
        let end = |end: Option<i128>| {
            end.map_or(String::new(), |end| Decimal::new(end, places).to_string())
        };
        span.iter().map(|span| format!("{}..{}", end(span.min), end(span.max))).collect()
    };
    let default = question.default_weight.filter(|&weight| weight != Decimal::default());
    let flags: [(_, Vec<String>); _] = [
        ("from", cells(question.start.as_slice())),
        ("to", cells(question.end.as_slice())),
        ("block", cells(&question.blocked)),
        ("via", cells(&question.via)),
        ("optional", cells(&question.optional)),
        ("wall", edges(&question.walls)),
        ("use", edges(&question.used)),
        ("cells", range(question.cells, 0)),
        ("steps", range(question.steps, 0)),
        ("passing", question.passing.iter().map(ToString::to_string).collect()),
        ("moves", question.moves.iter().map(ToString::to_string).collect()),
        ("wrap", question.wrap.iter().map(ToString::to_string).collect()),
        ("parts", question.parts.iter().map(ToString::to_string).collect()),
        ("size", range(question.size, question.size_places)),
        ("default-weight", default.iter().map(ToString::to_string).collect()),
        ("by", question.by.iter().map(ToString::to_string).collect()),
        ("mod", question.modulus.iter().map(ToString::to_string).collect()),
    ];
    for (flag, mut values) in flags {
        values.arrange_by(Ord::cmp);
        name.extend(values.iter().map(|value| format!(" --{flag} {value}")));
    }
    let switches = [
        (" --directed", question.directed),
        (" --up-to-symmetry", question.up_to_symmetry),
        (" --allow-reversal", question.allows_reversal),
        (" --equal", question.equal),
        (" --perfect", question.perfect),
        (" --fill", question.fill),
    ];
    name.extend(switches.iter().filter(|switch| switch.1).map(|switch| switch.0));
    name
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has no map")
}

pub fn digest_of(value: &impl Serialize) -> String {
    digest(json(value).as_bytes())[..12].into()
}

fn symbol(mark: Mark) -> u8 {
    match mark {
        Mark::Open => b'.',
        Mark::Blocked => b'#',
        Mark::Start => b'S',
        Mark::End => b'E',
        Mark::Via => b'!',
        Mark::Optional => b'?',
    }
}

/// A digest of all that a job's counts depend on.
pub fn of_job(job: &Job) -> String {
    let Job { grid, shape, cells, modulus, symmetry, measures, is_strip: _, shows_cells: _ } = job;
    let numbers = |numbers: &[usize]| numbers.iter().map(|n| format!(" {n}")).collect::<String>();
    let mut text = match shape {
        Shape::Path { ends } => format!("path{}", numbers(ends)),
        Shape::Cycle => "cycle".into(),
        Shape::Cut => "cut".into(),
        Shape::Districts(districts) => {
            let Districts { parts, sizes, weights, are_equal: _, places: _ } = &**districts;
            format!("districts {}", json(&(parts, sizes.start(), sizes.end(), weights)))
        }
        Shape::LoopCover => "loop cover".into(),
        Shape::Region => "region".into(),
        Shape::Tree => "tree".into(),
        Shape::Forest => "forest".into(),
        Shape::Matching => "matching".into(),
        Shape::Linked(clues) => {
            format!(
                "linked {}",
                json(&(&clues.cells, clues.legs().collect::<Vec<_>>(), clues.loose_steps()))
            )
        }
        Shape::Lock { first, last, passing } => {
            format!(
                "lock {passing} from{} to{}",
                numbers(first.as_slice()),
                numbers(last.as_slice())
            )
        }
        Shape::Stones { allows_reversal } => format!("stones {allows_reversal}"),
    };
    let mut line = |text_of: std::fmt::Arguments| write!(text, "\n{text_of}").expect("text grows");
    line(format_args!("{}x{}", grid.rows, grid.cols));
    if let Some(cells) = cells {
        line(format_args!("cells {}..{}", cells.start(), grid.sites.len().min(*cells.end())));
    }
    if let Some(modulus) = modulus {
        line(format_args!("mod {modulus}"));
    }
    if let Some(symmetry) = symmetry {
        line(format_args!("symmetry{}", numbers(&[0, grid.cols - 1].map(|at| symmetry.apply(at)))));
    }
    if let Some(Measures { cells, steps, by }) = measures {
        let ends = [cells, steps]
            .map(|range| [*range.start(), *range.end()].map(|end| end.min(u32::MAX as usize)));
        line(format_args!("measures {}", json(&(ends, by.map(|by| by.to_string())))));
    }
    if !grid.is_plain() {
        let edges = grid.edges().map(|[a, b]| (a, b, grid.edge(a, b) == Need::Must));
        line(format_args!("edges {}", json(&edges.collect::<Vec<_>>())));
    }
    let needs = grid.sites.iter().flat_map(|site| [site.cell, site.right, site.down]);
    text.push('\n');
    text.extend(needs.map(|need| match need {
        Need::Never => '#',
        Need::May => '.',
        Need::Must => '!',
    }));
    digest(text.as_bytes())
}
