//! What a checkpoint calls a question and a job. Stored files hold these, so a name must never
//! change; what is new adds to a name only where it is used.

use std::fmt::Write;

use super::file::digest;
use crate::board::{Cell, Mark};
use crate::grid::Need;
use crate::plan::Job;
use crate::problem::Shape;
use crate::question::{Question, Span};

/// The question as a command line would ask it. A map stands as its digest.
pub fn of_question(verb: &str, question: &Question) -> String {
    let mut name = format!("{verb} {} {}", question.family, question.board.size());
    if !question.board.marks.is_empty() {
        let marks: Vec<u8> = question.board.marks.iter().map(|&mark| symbol(mark)).collect();
        name += &format!(" (map {})", &digest(&marks)[..12]);
    }
    let cells = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect();
    let edges = |edges: &[(Cell, Cell)]| edges.iter().map(|(a, b)| format!("{a}:{b}")).collect();
    let range = |span: Option<Span>| {
        let end = |end: Option<i128>| end.map_or(String::new(), |end| end.to_string());
        span.iter().map(|span| format!("{}..{}", end(span.min), end(span.max))).collect()
    };
    let flags: [(_, Vec<String>); _] = [
        ("from", cells(question.start.as_slice())),
        ("to", cells(question.end.as_slice())),
        ("block", cells(&question.blocked)),
        ("via", cells(&question.via)),
        ("optional", cells(&question.optional)),
        ("wall", edges(&question.walls)),
        ("use", edges(&question.used)),
        ("cells", range(question.cells)),
        ("steps", range(question.steps)),
        ("passing", question.passing.iter().map(ToString::to_string).collect()),
        ("by", question.by.iter().map(ToString::to_string).collect()),
        ("mod", question.modulus.iter().map(ToString::to_string).collect()),
    ];
    for (flag, mut values) in flags {
        values.sort();
        name.extend(values.iter().map(|value| format!(" --{flag} {value}")));
    }
    let switches = [
        (" --directed", question.directed),
        (" --up-to-symmetry", question.up_to_symmetry),
        (" --allow-reversal", question.allows_reversal),
    ];
    name.extend(switches.iter().filter(|switch| switch.1).map(|switch| switch.0));
    name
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
    let Job { grid, shape, cells, modulus, symmetry } = job;
    let numbers = |numbers: &[usize]| numbers.iter().map(|n| format!(" {n}")).collect::<String>();
    let mut text = match shape {
        Shape::Path { ends } => format!("path{}", numbers(ends)),
        Shape::Cycle => "cycle".into(),
        Shape::Cut => "cut".into(),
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
    let needs = grid.sites.iter().flat_map(|site| [site.cell, site.right, site.down]);
    text.push('\n');
    text.extend(needs.map(|need| match need {
        Need::Never => '#',
        Need::May => '.',
        Need::Must => '!',
    }));
    digest(text.as_bytes())
}
