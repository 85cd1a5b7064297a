//! A solution in words, where characters cannot draw it.

use super::{has_way, rule_clues};
use crate::base::Arrange;
use crate::io::Solution;
use crate::problem::{Form, Shape};

/// A list goes on in a new line past this.
const WIDTH: usize = 72;

pub fn words(solution: &Solution) -> Vec<String> {
    let (problem, mut lines) = (&solution.problem, listed(solution));
    let entry = |(cell, clue)| format!("{}={clue}", problem.grid.name(cell));
    let clues: Vec<_> = rule_clues(problem).map(entry).collect();
    if !clues.is_empty() {
        lines.extend(wrapped("clues: ", clues, " "));
    }
    lines
}

fn listed(solution: &Solution) -> Vec<String> {
    let Solution { problem, form, .. } = solution;
    let names =
        |cells: &[usize]| cells.iter().map(|&cell| problem.grid.name(cell)).collect::<Vec<_>>();
    if let Some(paths) = solution.labelled_paths() {
        let lines =
            |(label, cells): &(_, Vec<_>)| wrapped(&format!("{label}: "), names(cells), " -");
        return paths.iter().flat_map(lines).collect();
    }
    match form {
        Form::Cells(cells) => {
            let closing = &cells[..usize::from(problem.shape == Shape::Cycle)];
            wrapped(
                "",
                names(&[cells, closing].concat()),
                if has_way(problem) { " >" } else { " -" },
            )
        }
        Form::Values(_) | Form::Region(_) if form.held(problem).is_empty() => {
            vec!["no vertices".into()]
        }
        Form::Values(_) => {
            let entry = |cell| format!("{}={}", problem.grid.name(cell), form.value(cell));
            wrapped("", problem.grid.open_cells().map(entry).collect(), " ")
        }
        Form::Region(cells) => wrapped("", names(cells), ","),
        Form::Edges(edges) if edges.is_empty() => vec!["no edges".into()],
        Form::Edges(edges) => {
            let link = if problem.grid.is_directed() { ">" } else { ":" };
            wrapped("", edges.iter().map(|edge| names(edge).join(link)).collect(), " ")
        }
        Form::Parts(parts) => {
            let mut cells: Vec<usize> = problem.grid.open_cells().collect();
            cells.arrange_by_key(|&cell| parts[cell]);
            let piece = |(number, cells)| wrapped(&format!("{number}: "), names(cells), ",");
            cells.chunk_by(|&a, &b| parts[a] == parts[b]).enumerate().flat_map(piece).collect()
        }
    }
}

fn wrapped(heading: &str, items: Vec<String>, mark: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), heading.to_owned());
    for (at, item) in items.iter().enumerate() {
        if at > 0 {
            line += mark;
            if line.chars().count() + item.chars().count() < WIDTH {
                line.push(' ');
            } else {
                lines.push(std::mem::replace(&mut line, " ".repeat(heading.chars().count())));
            }
        }
        line += item;
    }
    lines.push(line);
    lines
}
