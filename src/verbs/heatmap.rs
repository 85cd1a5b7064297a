//! The verb `heatmap`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::base::{Natural, Result};
use crate::family::obstacle::obstacle;
use crate::io::draw;
use crate::plan::{DiagramPlan, uses};
use crate::problem::{Part, Problem};
use crate::question::Question;
use crate::run::{Context, Options};

/// The answer to [`heatmap`]. It prints as matrices.
#[derive(Clone)]
pub struct Heatmap {
    pub(crate) problem: Arc<Problem>,
    pub(crate) uses: BTreeMap<Part, Natural>,
    count: Natural,
}

/// Counts, for each cell and edge, the solutions that hold it.
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
pub fn heatmap(question: &Question, options: &Options) -> Result<Heatmap> {
    let problem = Arc::new(Problem::for_solutions(question, "heatmap")?);
    let mut context = Context::new(options);
    let mut plan = DiagramPlan::cheapest(&problem, &context)?;
    let (mut count, mut used) = Default::default();
    if obstacle(&problem).is_none() {
        plan.try_search(&context)?;
        let counted = context.part(0.0..0.6, |context| plan.counted(context))?;
        used = context.part(0.6..1.0, |context| uses(&counted, context))?;
        count = counted.total();
    }
    let grid = &problem.grid;
    let edges = grid.edges().filter(|_| !problem.family.is_sequence());
    for part in grid.open_cells().map(Part::Cell).chain(edges.map(Part::Edge)) {
        used.entry(part).or_default();
    }
    let uses = used.into_iter().map(|(part, count)| (part, Natural(count))).collect();
    Ok(Heatmap { problem, uses, count: Natural(count) })
}

impl Heatmap {
    /// The number of solutions.
    pub fn count(&self) -> &Natural {
        &self.count
    }

    /// Each open cell's row and column, in reading order, with the solutions that hold it.
    pub fn cells(&self) -> impl Iterator<Item = ((usize, usize), &Natural)> {
        self.uses.iter().filter_map(|(part, count)| match *part {
            Part::Cell(cell) => Some((self.problem.grid.row_col(cell), count)),
            Part::Edge(_) => None,
        })
    }

    /// Each edge with the solutions that hold it, or the cuts that sever it. For locks: each stroke that
    /// occurs, with the patterns that have it in either direction.
    pub fn edges(&self) -> impl Iterator<Item = ([(usize, usize); 2], &Natural)> {
        self.uses.iter().filter_map(|(part, count)| match *part {
            Part::Edge(edge) => Some((edge.map(|cell| self.problem.grid.row_col(cell)), count)),
            Part::Cell(_) => None,
        })
    }

    /// One line of JSON, without a line end, as `heatmap --json` prints it.
    pub fn to_json(&self) -> String {
        let names = self.problem.cell_names();
        let (mut cells, mut edges) = (Vec::new(), Vec::new());
        for (part, count) in &self.uses {
            match *part {
                Part::Cell(cell) => {
                    cells.push(format!(r#"{{"cell":{},"count":"{count}"}}"#, names.of(cell)))
                }
                Part::Edge([a, b]) => {
                    edges.push(format!(
                        r#"{{"edge":[{},{}],"count":"{count}"}}"#,
                        names.of(a),
                        names.of(b)
                    ));
                }
            }
        }
        let (count, cells, edges) = (&self.count, cells.join(","), edges.join(","));
        format!(r#"{{"count":"{count}","cells":[{cells}],"edges":[{edges}]}}"#)
    }

    /// A picture with a legend, as an SVG document.
    pub fn to_svg(&self) -> String {
        draw::heat_svg(self)
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.problem.notes
    }
}

impl fmt::Display for Heatmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(draw::heat_text(self).trim_end())
    }
}

impl fmt::Debug for Heatmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Heatmap").field("count", &self.count).finish_non_exhaustive()
    }
}
