//! One run of one engine, as the planner hands it over.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::UBig;

use super::{Filter, Measures, Problem, Rules, Shape};
use crate::base::{digest, json};
use crate::model::{Grid, Measure, Need, Symmetry};
use crate::problem::{Definition, Swept};
use crate::rule::Along;

#[derive(Clone, Debug)]
pub struct Job {
    pub grid: Grid,
    pub shape: Shape,
    pub definition: Arc<dyn Definition>,
    /// If set, counts are wanted apart for each of these sizes. Other sizes may be left out.
    pub cells: Option<RangeInclusive<usize>>,
    /// If set, any number with the right residue will do for a count.
    pub modulus: Option<UBig>,
    /// If set, only the solutions that it maps onto themselves count. It keeps the grid.
    pub symmetry: Option<Symmetry>,
    /// For solutions that are no routes: the sizes that count, and the one that tallies are by.
    pub measures: Option<Measures>,
    /// Whether the board is a model of a strip of any length, so that no state may look ahead.
    pub is_strip: bool,
    /// Whether a diagram of it is asked which cells its solutions hold.
    pub shows_cells: bool,
    pub rules: Option<Arc<Rules>>,
    /// For the model of a strip with rules.
    pub along: Option<Along>,
    /// If set, the symmetry keeps a solution once it also gives each value this new one. Both count
    /// from the least.
    pub renaming: Option<Vec<usize>>,
    pub filters: Vec<Filter>,
}

impl Job {
    /// The exact count of all solutions.
    pub fn new(grid: Grid, shape: Shape, definition: Arc<dyn Definition>) -> Self {
        Self {
            grid,
            shape,
            definition,
            cells: None,
            modulus: None,
            symmetry: None,
            measures: None,
            is_strip: false,
            shows_cells: false,
            rules: None,
            along: None,
            renaming: None,
            filters: Vec::new(),
        }
    }

    /// The same for a problem, on what is left of its board. A route's size is not yet bounded.
    pub fn of(problem: &Problem, grid: Grid) -> Self {
        let Problem { shape, definition, measures, rules, filters, .. } = problem;
        Self {
            measures: measures.clone(),
            rules: rules.clone(),
            filters: filters.clone(),
            ..Self::new(grid, shape.clone(), definition.clone())
        }
    }

    pub fn swept(&self) -> &dyn Swept {
        self.definition.swept().expect("only a family with a frontier is swept")
    }

    /// Whether the board and a route's size say all, as every engine but the frontier needs.
    pub fn is_bare(&self) -> bool {
        self.rules.is_none()
            && self.measures.is_none()
            && self.filters.is_empty()
            && !self.grid.is_directed()
    }

    pub fn is_by(&self, measure: Measure) -> bool {
        self.measures.as_ref().is_some_and(|measures| measures.by == Some(measure))
    }

    /// Whether it matters which cells a set of edges holds.
    pub fn tells_cells(&self) -> bool {
        !self.shape.spans()
            && (self.shows_cells
                || self.measures.as_ref().is_some_and(Measures::tells_cells)
                || self.grid.cells_that(Need::Must).next().is_some())
    }

    /// Whether its tallies are by the value of an expression.
    pub fn has_key(&self) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.key.is_some())
    }

    /// The most steps of a wanted route, unless that is as many as the board allows.
    pub fn max_steps(&self) -> Option<usize> {
        let max_cells = *self.cells.as_ref()?.end();
        (max_cells < self.grid.open_cells().count())
            .then(|| max_cells.saturating_sub(self.shape.cells_over_steps()))
    }

    /// How many times over a solution repeats one part of itself.
    pub fn copies(&self) -> usize {
        self.symmetry.as_ref().map_or(1, Symmetry::period)
    }

    /// About how many bits the answer has. It serves forecasts only.
    pub fn bits(&self) -> f64 {
        self.swept().growth(self, 0).bits / self.copies() as f64
    }

    /// What a checkpoint calls it: a digest of all that its counts depend on. It must never change, so
    /// what is new adds to it only where it is used.
    pub fn stored_name(&self) -> String {
        let Job {
            grid,
            shape,
            definition,
            cells,
            modulus,
            symmetry,
            measures,
            is_strip: _,
            shows_cells: _,
            rules,
            along: _,
            renaming,
            filters,
        } = self;
        let mut text = definition.stored_name(shape);
        let mut line =
            |text_of: std::fmt::Arguments| write!(text, "\n{text_of}").expect("text grows");
        line(format_args!("{}x{}", grid.rows, grid.cols));
        if let Some(cells) = cells {
            line(format_args!("cells {}..{}", cells.start(), grid.sites.len().min(*cells.end())));
        }
        if let Some(modulus) = modulus {
            line(format_args!("mod {modulus}"));
        }
        if let Some(symmetry) = symmetry {
            let images = Vec::from_iter(symmetry.landmarks().iter().map(|&at| symmetry.apply(at)));
            line(format_args!("symmetry{}", spaced(&images)));
        }
        if let Some(Measures { cells, steps, by }) = measures {
            let ends = [cells, steps]
                .map(|range| [*range.start(), *range.end()].map(|end| end.min(u32::MAX as usize)));
            line(format_args!("measures {}", json(&(ends, by.map(|by| by.to_string())))));
        }
        if let Some(rules) = rules {
            line(format_args!("rules {} {}", rules.stored_name(), json(renaming)));
        }
        for Filter { members, is_within } in filters {
            line(format_args!("set {is_within} {}", members.digest()));
        }
        if grid.is_directed() {
            let arcs = grid
                .steps()
                .map(|[a, b]| (a, b, grid.arc(a, b) == Need::Must, grid.has_arcs_at([a, b])));
            line(format_args!("arcs {}", json(&arcs.collect::<Vec<_>>())));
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
}

/// Each number after a space.
pub fn spaced(numbers: &[usize]) -> String {
    numbers.iter().map(|number| format!(" {number}")).collect()
}
