//! Finds a question's weights, and checks them against its board.

use super::Question;
use crate::base::{Decimal, Place, Result, bad_input, counted, numerals, quoted};
use crate::family::Stones;
use crate::model::{Cell, Grid, Need, Network, WeightSource, Weights};
use crate::problem::{GivenWeights, Part, Problem, Shape, Weighed, kind_of};

/// The attribute that `best` takes by itself.
const WEIGHT: &str = "weight";

impl Weighed {
    /// `None` if steps are what counts. Refuses weights that would be ignored, and adds notes.
    pub fn new(question: &Question, problem: &mut Problem, weighs: bool) -> Result<Option<Self>> {
        let (given, is_cut) = (&question.given, problem.shape.is_cut());
        let has_sizes =
            is_cut && (given.equal || given.size.is_some() || given.tolerance.is_some());
        let mut weighed =
            Self { default: given.default_weight.unwrap_or_default(), ..Self::default() };
        let network = problem.grid.network().cloned();
        match (question.weights.as_ref().map(|own| (own, &own.source)), network.as_deref()) {
            (Some((_, WeightSource::Steps)), _) if weighs => {}
            (Some(_), _) if !weighs && given.objective.is_some() => return Ok(None),
            (Some((_, source)), _) if !weighs && (!has_sizes || *source == WeightSource::Steps) => {
                return Err(bad_input!(
                    "`--weights` means nothing here (it is for best, `--cost` and `--by` weight, and \
                     for cuts with `--size`, `--equal` or `--tolerance`)",
                    "leave it out"
                ));
            }
            (Some((_, WeightSource::Attribute(name))), network) => {
                let (network, name) = attribute(network, name)?;
                let wants = [has_sizes || !is_cut, weighs && problem.shape.has_edges()];
                weighed.take_attribute(network, name, wants, problem)?;
            }
            (Some((weights, _)), _) => {
                problem.notes.extend_from_slice(&weights.notes);
                weighed.take_matrix(weights, &problem.grid, given.default_weight)?;
                weighed.take_named(weights, problem)?;
            }
            (None, Some(network)) if weighs && problem.shape.has_edges() => {
                weighed.take_own(network, problem)?
            }
            (None, _) => {}
        }
        let [has_cells, has_edges] = weighed.kinds.each_ref().map(|kind| kind.is_weighed);
        let idle = match () {
            _ if !has_cells && !has_edges && given.default_weight.is_some() => {
                bad_input!(
                    "`--default-weight` means nothing without weights",
                    "add `--weights`, or leave it out"
                )
            }
            _ if !weighs && has_edges => bad_input!(
                "the size of a piece is the weight of its cells, so the weights of edges mean \
                 nothing here (they are for best)",
                "leave them out"
            )
            .at_flag("weights"),
            _ if is_cut && has_cells && !has_sizes => bad_input!(
                "every cut holds every cell, so the weights of cells tell none apart without \
                 `--size` or `--equal`",
                "weigh the edges that it severs, in lines such as '0,0:0,1 5'"
            )
            .at_flag("weights"),
            _ => {
                if given.default_weight.is_none() {
                    weighed.check_missing(problem)?;
                }
                weighed.copy_to_opposite_arcs(&problem.grid);
                let is_given =
                    question.weights.as_ref().is_some_and(|own| own.source == WeightSource::Given);
                return Ok((has_cells || has_edges || is_given).then_some(weighed));
            }
        };
        Err(idle)
    }

    /// Gives the weight that the part had.
    fn give(&mut self, part: Part, weight: Decimal, grid: &Grid) -> Option<Decimal> {
        let kind = &mut self.kinds[kind_of(part)];
        kind.is_weighed = true;
        is_present(grid, part).then(|| kind.given.insert(part, weight)).flatten()
    }

    /// A two-way edge of a directed board weighs the same either way.
    pub(super) fn copy_to_opposite_arcs(&mut self, grid: &Grid) {
        let given = &mut self.kinds[1].given;
        for [a, b] in grid.edges().filter(|&edge| grid.is_directed() && !is_arc(grid, edge)) {
            given.extend(given.get(&Part::Edge([a, b])).map(|&own| (Part::Edge([b, a]), own)));
        }
    }

    fn take_own(&mut self, network: &Network, problem: &mut Problem) -> Result<()> {
        let (attributes, is_cut) = (&network.attributes, problem.shape.is_cut());
        let counts = |name: &&str| {
            attributes.values(name).any(|value| !is_cut || value.of[0] != value.of[1])
        };
        let is_length = |name: &&str| {
            let first = attributes.values(name).find(|value| value.of[0] != value.of[1]);
            first.is_some_and(|value| numerals::is_number(value.text))
        };
        if let Some(name) = attributes.find(WEIGHT).or(attributes.third.as_deref()).filter(counts) {
            problem.notes.push(format!(
                "the weights are the file's {}; to count steps, add `--weights steps`",
                quoted(name)
            ));
            return self.take_attribute(network, name, [!is_cut, true], problem);
        }
        problem.notes.extend(attributes.names().find(is_length).map(quoted).map(|name| {
            format!(
                "each edge weighs 1; to weigh it by the file's {name}, name that in `--weights`"
            )
        }));
        Ok(())
    }

    fn take_attribute(
        &mut self,
        network: &Network,
        name: &str,
        wants: [bool; 2],
        problem: &Problem,
    ) -> Result<()> {
        for (of, weight, place) in values_of(network, name, wants)? {
            // A vertex may override its default. Two edges between two vertices count as one.
            let own = part_of(&problem.grid, of);
            let before = self.give(own, weight, &problem.grid);
            if let (Some(before), Part::Edge(_)) = (before.filter(|&own| own != weight), own) {
                return Err(bad_input!(
                    "{}: {} is given twice, with the weights {before} and {weight}",
                    "keep one, or put a vertex in the middle of one",
                    place(),
                    named(&problem.grid, own)
                ));
            }
        }
        Ok(())
    }

    pub(super) fn take_named(&mut self, weights: &Weights, problem: &Problem) -> Result<()> {
        for entry in &weights.named {
            let (a, b, weight) = entry.value;
            let part = part(problem, a, b).map_err(|error| entry.blame(error))?;
            if self.give(part, weight, &problem.grid).is_some() {
                let cells = [a].into_iter().chain(b).map(|at| problem.grid.written(at));
                let name = cells.collect::<Vec<_>>().join(":");
                let error = bad_input!("{name} has a weight already", "keep one of them");
                return Err(entry.blame(error));
            }
        }
        Ok(())
    }

    pub(super) fn take_matrix(
        &mut self,
        weights: &Weights,
        grid: &Grid,
        default: Option<Decimal>,
    ) -> Result<()> {
        let mut matrix = &weights.matrix[..];
        let Some(first) = matrix.first() else { return Ok(()) };
        let values: Vec<_> = first.iter().map(|entry| entry.value?.to_i64()).collect();
        let [rows, cols] = [grid.rows, grid.cols].map(|side| Some(side as i64));
        if matrix.len() == grid.rows + 1 && (values == [rows, cols] || values == [cols, rows]) {
            matrix = &matrix[1..];
        }
        // A spreadsheet's empty margins are dropped, unless they are the board's blocked cells.
        let is_empty = |col: &usize| matrix.iter().all(|row| row[*col].value.is_none());
        let mut cols = 0..first.len();
        while cols.len() > grid.cols && is_empty(&(cols.end - 1)) {
            cols.end -= 1;
        }
        while cols.len() > grid.cols && is_empty(&cols.start) {
            cols.start += 1;
        }
        if (matrix.len(), cols.len()) != (grid.rows, grid.cols) {
            return Err(bad_input!(
                "the matrix is {}x{}, but the board is {}x{}",
                "give a number for each cell, or lines such as '0,1 5' with a space before the \
                 weight",
                matrix.len(),
                cols.len(),
                grid.rows,
                grid.cols
            )
            .at_flag("weights"));
        }
        let entries = matrix.iter().flat_map(|row| &row[cols.clone()]).enumerate();
        for (cell, entry) in entries.filter(|&(cell, _)| grid.is_open(cell)) {
            let weight = entry.value.or(default).ok_or_else(|| {
                let error = bad_input!("the cell {} is open", grid.name(cell));
                entry.blame(error.advise("give it a number, or add `--default-weight`"))
            })?;
            self.give(Part::Cell(cell), weight, grid);
        }
        Ok(())
    }

    /// On a graph that is an error. On a grid, people name only the cells that hold a prize.
    fn check_missing(&self, problem: &mut Problem) -> Result<()> {
        let grid = &problem.grid;
        let open = grid.open_cells().count();
        let edges = match problem.shape {
            _ if !self.kinds[1].is_weighed => 0,
            Shape::Lock { .. } => open * open.saturating_sub(1) / 2,
            Shape::Stones { .. } => {
                let stones = Stones::of_any(problem)?;
                (0..open).map(|at| stones.mates(at).len()).sum::<usize>() / 2
            }
            _ => weighed_edges(grid).count(),
        };
        for (at, (all, noun)) in [(open, "cell"), (edges, "edge")].into_iter().enumerate() {
            let GivenWeights { given, is_weighed } = &self.kinds[at];
            let missing = if *is_weighed { all.saturating_sub(given.len()) } else { 0 };
            if missing == 0 || grid.network().is_none() {
                let note =
                    || format!("no weight is given for {}, so 0 is taken", counted(missing, noun));
                problem.notes.extend((missing > 0).then(note));
                continue;
            }
            let mut parts = grid.open_cells().map(Part::Cell).chain(weighed_edges(grid));
            let first = parts.find(|&part| {
                kind_of(part) == at && is_present(grid, part) && !given.contains_key(&part)
            });
            let more =
                if missing > 1 { format!(", nor for {} more", missing - 1) } else { String::new() };
            return Err(bad_input!(
                "no weight is given for {}{more}",
                "give each one, or add `--default-weight`, as in `--default-weight` 0",
                named(grid, first.expect("one is missing"))
            )
            .at_flag("weights"));
        }
        Ok(())
    }
}

/// Whether the file gave the two directions of an edge as arcs of their own.
fn is_arc(grid: &Grid, edge: [usize; 2]) -> bool {
    grid.network().is_some_and(|network| network.listing.has_arcs_at(edge.map(|end| end as u32)))
}

/// What a weight is given for: a vertex, an arc, or an edge in both directions.
pub(super) fn part_of(grid: &Grid, [a, b]: [usize; 2]) -> Part {
    match () {
        _ if a == b => Part::Cell(a),
        _ if is_arc(grid, [a, b]) => Part::Edge([a, b]),
        _ => Part::edge(a, b),
    }
}

/// Each of those edges and arcs once.
fn weighed_edges(grid: &Grid) -> impl Iterator<Item = Part> {
    let both = grid.edges().flat_map(|[a, b]| [[a, b], [b, a]]);
    both.filter(|&edge| {
        part_of(grid, edge) == Part::Edge(edge) && is_present(grid, Part::Edge(edge))
    })
    .map(Part::Edge)
}

/// Each value of an attribute, after the two vertices that it is of, and with its place in the file.
/// Where both vertices and edges have the attribute, `wants` says which of them count.
pub(super) fn values_of<'a>(
    network: &'a Network,
    name: &'a str,
    wants: [bool; 2],
) -> Result<impl Iterator<Item = ([usize; 2], Decimal, impl Fn() -> Place)>> {
    let is_wanted = |[a, b]: [u32; 2]| wants[usize::from(a != b)];
    let has_wanted = network.attributes.values(name).any(|value| is_wanted(value.of));
    let values = network.attributes.values(name).filter(|value| !has_wanted || is_wanted(value.of));
    let values: Vec<_> = values.collect();
    let place = move |line: usize| match line {
        0 => Place::flag("weights", quoted(name)),
        _ => Place::flag("weights", format!("{}, line {line} of the board", quoted(name))),
    };
    if values.is_empty() {
        let empty =
            bad_input!("{} is empty throughout", "fill it in, or name another", quoted(name));
        return Err(empty.at_flag("weights"));
    }
    let texts: Vec<&str> = values.iter().map(|value| value.text).collect();
    let weights = numerals::column(&texts, network.attributes.delimiter)
        .map_err(|(at, error)| error.at(place(values[at].line)))?;
    let each = values.into_iter().zip(weights);
    Ok(each.map(move |(own, weight)| {
        (own.of.map(|end| end as usize), weight, move || place(own.line))
    }))
}

pub(super) fn attribute<'a>(
    network: Option<&'a Network>,
    name: &str,
) -> Result<(&'a Network, &'a str)> {
    network.and_then(|own| Some((own, own.attributes.find(name)?))).ok_or_else(|| {
        let error = bad_input!("the board has no column or attribute {}", quoted(name));
        error.advise("name one of a graph's own file").at_flag("weights")
    })
}

/// A graph's weights are those of the whole of it, whatever a question removes.
fn is_present(grid: &Grid, part: Part) -> bool {
    match part {
        Part::Cell(cell) | Part::Value(cell, _) => grid.is_open(cell),
        Part::Edge([a, b]) if is_arc(grid, [a, b]) => grid.arc(a, b) != Need::Never,
        Part::Edge([a, b]) => grid.network().is_none() || grid.edge(a, b) != Need::Never,
    }
}

pub(super) fn named(grid: &Grid, part: Part) -> String {
    match part {
        Part::Cell(cell) | Part::Value(cell, _) => format!("the vertex {}", grid.name(cell)),
        Part::Edge([a, b]) => format!("the edge from {} to {}", grid.name(a), grid.name(b)),
    }
}

fn part(problem: &Problem, a: Cell, b: Option<Cell>) -> Result<Part> {
    let grid = &problem.grid;
    let find = if grid.network().is_some() { Grid::locate } else { Grid::locate_open };
    let locate = |cell: Cell| find(grid, cell, Place::Other(grid.written(cell)));
    let Some(b) = b else { return locate(a).map(Part::Cell) };
    let (from, to) = (locate(a)?, locate(b)?);
    let exists = match (&problem.shape, grid.network()) {
        (_, Some(network)) if is_arc(grid, [from, to]) => {
            network.listing.times([from as u32, to as u32]) > 0
        }
        (_, Some(network)) => {
            network.edges.binary_search(&[from.min(to) as u32, from.max(to) as u32]).is_ok()
        }
        (Shape::Lock { .. }, _) => from != to,
        (Shape::Stones { .. }, _) => {
            let [(row, col), other] = [from, to].map(|cell| grid.row_col(cell));
            (row == other.0) != (col == other.1)
        }
        _ => grid.edge(from, to) != Need::Never,
    };
    if exists {
        return Ok(part_of(grid, [from, to]));
    }
    let [a, b] = [from, to].map(|cell| grid.name(cell));
    let fault = if is_arc(grid, [from, to]) {
        format!("no arc leads from {a} to {b}")
    } else {
        format!("no edge joins {a} and {b}")
    };
    Err(bad_input!("{fault}", "leave this weight out"))
}
