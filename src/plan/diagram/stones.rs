//! The diagram of Goishi Hiroi: a node is a position, and a branch is a pick.

use super::{Branch, Diagram, END, Label, Last};
use crate::base::Result;
use crate::engine::Layers;
use crate::family::Stones;
use crate::problem::{Form, Part};
use crate::run::Context;

#[derive(Default)]
struct PickLayer {
    /// Node n has the links `links[starts[n]..starts[n + 1]]`: each a next node and a stone.
    starts: Vec<usize>,
    links: Vec<(u32, u16)>,
    /// By node: the stone that was picked last.
    places: Vec<u16>,
}

pub struct Games {
    /// By stone.
    cells: Vec<usize>,
    layers: Vec<PickLayer>,
    bytes: usize,
}

impl Games {
    /// Its user will add so many bytes for each node. `nodes` is a forecast.
    pub fn new<const N: usize>(
        stones: &Stones<N>,
        nodes: f64,
        bytes_per_node: f64,
        context: &Context,
    ) -> Result<Self> {
        let mut games = Self { cells: stones.cells.clone(), layers: Vec::new(), bytes: 0 };
        let (mut layers, mut done) = (Layers::new(stones), 0);
        for _ in 0..stones.cells.len().max(1) {
            let own = layers.positions.len();
            let places = layers.positions.iter().map(|at| at.at().unwrap_or(0) as u16).collect();
            let mut layer = PickLayer { starts: vec![0; own + 1], links: Vec::new(), places };
            let held = games.bytes + ((done + own) as f64 * bytes_per_node) as usize + 32 * own;
            layers.advance(
                |position, stone| stones.alive_after(position, stone),
                |from, stone, to| {
                    layer.starts[from + 1] += 1;
                    layer.links.push((to as u32, stone as u16));
                },
                |from, bytes| {
                    context.budget.admit(held + bytes)?;
                    context.advance((done + from) as f64 / nodes)
                },
            )?;
            (0..own).for_each(|node| layer.starts[node + 1] += layer.starts[node]);
            layer.links.shrink_to_fit();
            games.bytes += size_of_val(&layer.starts[..]) + size_of_val(&layer.links[..]) + 2 * own;
            games.layers.push(layer);
            done += own;
        }
        Ok(games)
    }
}

impl Diagram for Games {
    fn layers(&self) -> usize {
        self.layers.len()
    }

    fn nodes(&self, layer: usize) -> usize {
        self.layers[layer].places.len()
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn branches(&self, layer: usize, node: usize, branches: &mut Vec<Branch>) {
        let (PickLayer { starts, links, places }, is_last) =
            (&self.layers[layer], layer + 1 == self.layers());
        branches.clear();
        branches.extend(links[starts[node]..starts[node + 1]].iter().map(|&(to, stone)| {
            Branch::new(stone.into(), places[node].into(), if is_last { END } else { to as usize })
        }));
    }

    fn parts(&self, layer: usize, Label { choice, detail }: Label, visit: &mut dyn FnMut(Part)) {
        visit(Part::Cell(self.cells[choice as usize]));
        if layer > 0 {
            visit(Part::edge(self.cells[detail as usize], self.cells[choice as usize]));
        }
    }

    fn form(&self, choices: &[u32], _: &mut Last) -> Form {
        Form::Cells(choices.iter().map(|&stone| self.cells[stone as usize]).collect())
    }

    fn choices(&self, form: &Form) -> Vec<u32> {
        let Form::Cells(cells) = form else { return Vec::new() };
        let stones = cells.iter().filter_map(|cell| self.cells.binary_search(cell).ok());
        stones.map(|stone| stone as u32).collect()
    }
}
