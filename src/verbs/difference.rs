//! Where two solutions differ, in plain words.

use std::collections::BTreeSet;

use crate::base::counted;
use crate::model::ascending;
use crate::problem::{Form, Problem, Shape};

pub fn difference(problem: &Problem, first: &Form, second: &Form) -> String {
    const NAMED: usize = 4;
    let name = |cell: usize| problem.grid.name(cell);
    if let (Form::Cells(a), Form::Cells(b), true) = (first, second, problem.shape.is_sequence()) {
        let noun = if matches!(problem.shape, Shape::Lock { .. }) { "dot" } else { "pick" };
        let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let next = |dots: &[usize]| match dots.get(same) {
            Some(&dot) => format!("has {}", name(dot)),
            None => "has ended".into(),
        };
        return format!("at {noun} {} the first {}, and the second {}", same + 1, next(a), next(b));
    }
    if let (Form::Region(a), Form::Region(b)) = (first, second) {
        let only = |(which, own, other): (&str, &Vec<usize>, &Vec<usize>)| {
            let is_own = |at: &usize| other.binary_search(at).is_err();
            let cells = own.iter().copied().filter(is_own).collect::<Vec<_>>();
            let names = (!cells.is_empty()).then(|| problem.grid.names(cells.into_iter()))?;
            Some(format!("only the {which} holds {names}"))
        };
        let clauses = [("first", a, b), ("second", b, a)].into_iter().filter_map(only);
        return clauses.collect::<Vec<_>>().join("; ");
    }
    if let Form::Values(_) = first {
        let differ =
            problem.grid.open_cells().filter(|&cell| first.value(cell) != second.value(cell));
        return format!(
            "they differ at {}",
            problem.grid.names(differ.collect::<Vec<_>>().into_iter())
        );
    } else if problem.shape.tiling().is_some() {
        let [a, b] = [first, second].map(|form| form.pieces().into_iter().collect::<BTreeSet<_>>());
        let cells: BTreeSet<usize> =
            a.symmetric_difference(&b).flatten().map(|&cell| cell as usize).collect();
        return format!("their tiles differ at {}", problem.grid.names(cells.into_iter()));
    }
    let edges = |form: &Form| form.edges(problem).map(ascending).collect::<BTreeSet<_>>();
    let (a, b) = (edges(first), edges(second));
    let verb = if problem.shape.is_cut() { "severs" } else { "uses" };
    let only = |(which, own, other): (&str, &BTreeSet<[usize; 2]>, _)| {
        let mut edges = own.difference(other).map(|&[a, b]| format!("{}:{}", name(a), name(b)));
        let named = edges.by_ref().take(NAMED).collect::<Vec<_>>().join(" ");
        let more = match edges.count() {
            0 => String::new(),
            more => format!(" and {}", counted(more, "more edge")),
        };
        (!named.is_empty()).then(|| format!("only the {which} {verb} {named}{more}"))
    };
    let clauses: Vec<_> =
        [("first", &a, &b), ("second", &b, &a)].into_iter().filter_map(only).collect();
    match (first, second) {
        _ if !clauses.is_empty() => clauses.join("; "),
        (Form::Cells(a), Form::Cells(b)) if a.len() == 1 => {
            format!("the first is the cell {}, and the second {}", name(a[0]), name(b[0]))
        }
        _ => "the second is the first the other way round".into(),
    }
}
