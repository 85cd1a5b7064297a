//! A solution in words, where characters cannot draw it.

use crate::base::Arrange;
use crate::io::Solution;
use crate::problem::{Form, Shape};

/// A list goes on in a new line past this.
const WIDTH: usize = 72;

pub fn words(solution: &Solution) -> Vec<String> {
    let Solution { problem, form, .. } = solution;
    let names =
        |cells: &[usize]| cells.iter().map(|&cell| problem.grid.name(cell)).collect::<Vec<_>>();
    if let Some(paths) = solution.labelled_paths() {
        return paths
            .iter()
            .flat_map(|(label, cells)| wrapped(&format!("{label}: "), names(cells), " -"))
            .collect();
    }
    match form {
        Form::Cells(cells) => {
            let closing = &cells[..usize::from(problem.shape == Shape::Cycle)];
            let has_way = problem.ways == 2 || problem.start.or(problem.end).is_some();
            wrapped("", names(&[cells, closing].concat()), if has_way { " >" } else { " -" })
        }
        Form::Region(cells) => wrapped("", names(cells), ","),
        Form::Edges(edges) if edges.is_empty() => vec!["no edges".into()],
        Form::Edges(edges) => {
            wrapped("", edges.iter().map(|edge| names(edge).join(":")).collect(), " ")
        }
        Form::Parts(parts) => {
            let mut cells: Vec<usize> = problem.grid.open_cells().collect();
            cells.arrange_by_key(|&cell| parts[cell]);
            let pieces = cells.chunk_by(|&a, &b| parts[a] == parts[b]).enumerate();
            pieces
                .flat_map(|(number, cells)| wrapped(&format!("{number}: "), names(cells), ","))
                .collect()
        }
    }
}

fn wrapped(heading: &str, items: Vec<String>, mark: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), heading.to_owned());
    for (at, item) in items.iter().enumerate() {
        if at > 0 {
            line += mark;
            match line.chars().count() + item.chars().count() < WIDTH {
                true => line.push(' '),
                false => {
                    lines.push(std::mem::replace(&mut line, " ".repeat(heading.chars().count())))
                }
            }
        }
        line += item;
    }
    lines.push(line);
    lines
}
