//! Finds the rows and columns of a graph that is part of a square grid.
//!
//! Invariant: each vertex gets a cell of its own, beside those of all its neighbours. A wrong guess
//! can only make it give up.

use hashbrown::HashSet;

use super::{Graph, Grid, Moves, Need};

type Spot = [i32; 2];

/// A board that is mostly empty gains nothing from its rows and columns.
const MOST_CELLS_PER_VERTEX: usize = 3;

struct Placer<'a> {
    graph: &'a Graph,
    spots: Vec<Option<Spot>>,
    taken: HashSet<Spot>,
}

/// The same graph as a plain board with holes and walls. The numbers in `cells` follow their cells.
pub fn flattened(grid: &Grid, cells: &mut [usize]) -> Option<Grid> {
    if grid.geometry().is_some_and(|own| own.is_flat() && own.lattice() == Some(Moves::Honeycomb)) {
        let mut flat = Grid::new(grid.rows, grid.cols, Need::Never).walled(|_, _| true);
        flat.sites.iter_mut().zip(&grid.sites).for_each(|(own, site)| own.cell = site.cell);
        grid.edges().try_for_each(|[a, b]| flat.set_edge(a, b, grid.edge(a, b)).map(drop))?;
        return Some(flat);
    }
    let graph = Graph::from_grid(grid);
    let degree = |&vertex: &usize| graph.neighbours(vertex).len();
    (grid.has_two_colours() && graph.vertices().all(|vertex| degree(&vertex) <= 4)).then_some(())?;
    // Round a square, any first guess is as good as another.
    let beside = |vertex: usize| graph.neighbours(vertex).map(|link| link.0);
    let square = graph.vertices().find_map(|a| {
        let mut ways =
            beside(a).flat_map(|b| beside(b).filter(move |&c| c != a).map(move |c| [b, c]));
        ways.find_map(|[b, c]| {
            Some([a, b, c, beside(c).find(|&d| d != b && beside(a).any(|own| own == d))?])
        })
    })?;
    let mut placer =
        Placer { graph: &graph, spots: vec![None; grid.sites.len()], taken: HashSet::new() };
    // A guess is made only when nothing is forced, and from the earliest vertex that needs one.
    let (mut to_try, mut to_guess) = (Vec::new(), std::collections::VecDeque::new());
    for (vertex, spot) in square.into_iter().zip([[0, 0], [0, 1], [1, 1], [1, 0]]) {
        placer.place(vertex, spot, &mut to_try);
    }
    while let Some((vertex, may_guess)) =
        to_try.pop().map(|own| (own, false)).or_else(|| Some((to_guess.pop_front()?, true)))
    {
        if placer.spots[vertex].is_some() {
            continue;
        }
        let Some(mut options) = placer.options(vertex, None) else { continue };
        let open = || graph.neighbours(vertex).filter(|link| placer.spots[link.0].is_none());
        options.retain(|&spot| {
            open().all(|link| placer.options(link.0, Some(spot)).is_none_or(|own| !own.is_empty()))
        });
        match options[..] {
            [] => return None,
            [_, _, ..] if !may_guess => to_guess.push_back(vertex),
            [spot, ..] => placer.place(vertex, spot, &mut to_try),
        }
    }
    let spots =
        graph.vertices().map(|vertex| placer.spots[vertex]).collect::<Option<Vec<Spot>>>()?;
    let [[top, bottom], [left, right]] = [0, 1].map(|axis| {
        spots
            .iter()
            .fold([0, 0], |[least, most], spot| [spot[axis].min(least), spot[axis].max(most)])
    });
    let (rows, cols) = (top.abs_diff(bottom) as usize + 1, left.abs_diff(right) as usize + 1);
    (rows.checked_mul(cols)? <= MOST_CELLS_PER_VERTEX * spots.len()).then_some(())?;
    let cell = |vertex: usize| {
        placer.spots[vertex]
            .map_or(0, |[row, col]| (row - top) as usize * cols + (col - left) as usize)
    };
    let mut flat = Grid::new(rows, cols, Need::Never).walled(|_, _| true);
    graph.vertices().for_each(|vertex| flat.sites[cell(vertex)].cell = graph.needs[vertex]);
    for [a, b] in grid.edges() {
        flat.set_edge(cell(a), cell(b), grid.edge(a, b))?;
    }
    cells.iter_mut().for_each(|own| *own = cell(*own));
    Some(flat)
}

impl Placer<'_> {
    /// The free cells beside all its neighbours that are placed, and beside `also`. `None` if none is placed.
    fn options(&self, vertex: usize, also: Option<Spot>) -> Option<Vec<Spot>> {
        let placed = || self.graph.neighbours(vertex).filter_map(|link| self.spots[link.0]);
        let [row, col] = placed().next()?;
        let fits = |spot: &Spot| {
            let is_beside =
                |other: Spot| spot[0].abs_diff(other[0]) + spot[1].abs_diff(other[1]) == 1;
            !self.taken.contains(spot) && placed().chain(also).all(is_beside)
        };
        Some(
            [[row, col + 1], [row + 1, col], [row, col - 1], [row - 1, col]]
                .into_iter()
                .filter(fits)
                .collect(),
        )
    }

    /// Also says which vertices may now be forced.
    fn place(&mut self, vertex: usize, spot: Spot, to_try: &mut Vec<usize>) {
        self.spots[vertex] = Some(spot);
        self.taken.insert(spot);
        for (near, _) in self.graph.neighbours(vertex) {
            to_try.extend(self.graph.neighbours(near).map(|link| link.0).chain([near]));
        }
    }
}
