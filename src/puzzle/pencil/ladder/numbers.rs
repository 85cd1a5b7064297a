//! A position of a Numbrix or a Hidato, and where its numbers can go.

use std::rc::Rc;

use super::{Position, Step, Why};
use crate::problem::{Fact, Instance};

/// A person tries no more ways than this for one number or one cell.
const MOST_CHOICES: usize = 3;

#[derive(Clone)]
pub struct Numbers {
    neighbours: Rc<[Vec<usize>]>,
    /// By place of the tour.
    cells: Vec<Option<usize>>,
    is_free: Vec<bool>,
}

impl Numbers {
    pub fn new(instance: &Instance) -> Self {
        let (grid, all) = (&instance.grid, 0..instance.grid.sites.len());
        let neighbours =
            all.clone().map(|cell| grid.neighbours(cell).map(|link| link.0).collect()).collect();
        let is_free = all.map(|cell| grid.is_open(cell)).collect();
        let mut own = Self { neighbours, cells: vec![None; grid.open_cells().count()], is_free };
        instance
            .numbers()
            .into_iter()
            .for_each(|(number, cell)| own.enter(Fact::Place(cell, number - 1)));
        own
    }

    fn open_places(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&place| self.cells[place].is_none())
    }

    fn beside(&self, place: usize) -> impl Iterator<Item = usize> {
        [place.wrapping_sub(1), place + 1].into_iter().filter(|&own| own < self.cells.len())
    }

    /// By place and then by cell: whether a walk over free cells can be there, between the numbers before and after.
    fn options(&self) -> Vec<Vec<bool>> {
        let only = |cell: usize| (0..self.is_free.len()).map(|own| own == cell).collect();
        let mut options = Vec::from_iter(
            self.cells.iter().map(|own| own.map_or_else(|| self.is_free.clone(), only)),
        );
        let open = Vec::from_iter(self.open_places());
        for &place in open.iter().chain(open.iter().rev()) {
            for cell in 0..self.is_free.len() {
                let hosts = |other: usize| {
                    self.neighbours[cell].iter().filter({
                        let own = &options[other];
                        |&&at| own[at]
                    })
                };
                // The number before and the number after need a neighbour each.
                options[place][cell] = options[place][cell]
                    && match (
                        place.checked_sub(1),
                        Some(place + 1).filter(|&own| own < self.cells.len()),
                    ) {
                        (Some(before), Some(after)) => {
                            hosts(before).any(|a| hosts(after).any(|b| a != b))
                        }
                        (before, after) => {
                            before.or(after).is_none_or(|own| hosts(own).next().is_some())
                        }
                    };
            }
        }
        options
    }

    /// The ways to write each missing number, and then those to fill each free cell.
    fn ways(&self) -> Vec<(Why, Vec<Fact>)> {
        let (options, free) = (
            self.options(),
            Vec::from_iter((0..self.is_free.len()).filter(|&cell| self.is_free[cell])),
        );
        let fact =
            |cell: usize, place: usize| options[place][cell].then_some(Fact::Place(cell, place));
        let few = MOST_CHOICES + 1;
        let of_place = |place| {
            (
                Why::Reach(place),
                free.iter().filter_map(|&cell| fact(cell, place)).take(few).collect(),
            )
        };
        let of_cell = |&cell: &usize| {
            (
                Why::Reached(cell),
                self.open_places().filter_map(|place| fact(cell, place)).take(few).collect(),
            )
        };
        self.open_places().map(of_place).chain(free.iter().map(of_cell)).collect()
    }
}

/// The first that has no way, or else the first that has one.
fn forced(ways: impl Iterator<Item = (Why, Vec<Fact>)>) -> Option<Step> {
    ways.filter(|own| own.1.len() < 2)
        .min_by_key(|own| own.1.len())
        .map(|(why, facts)| Step { facts, why })
}

impl Position for Numbers {
    fn boxed(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn enter(&mut self, fact: Fact) {
        if let Fact::Place(cell, place) = fact {
            (self.cells[place], self.is_free[cell]) = (Some(cell), false);
        }
    }

    fn knows(&self, fact: Fact) -> bool {
        matches!(fact, Fact::Place(cell, place) if self.cells[place] == Some(cell))
    }

    fn easy_step(&mut self) -> Option<Step> {
        let ways = |place: usize| {
            let written = || self.beside(place).filter_map(|own| self.cells[own]);
            let fits = |cell: &&usize| {
                self.is_free[**cell] && written().all(|own| self.neighbours[own].contains(cell))
            };
            let cells = self.neighbours[written().next()?].iter().filter(fits);
            cells.clone().nth(1).is_none().then(|| {
                (Why::Beside(place), cells.map(|&cell| Fact::Place(cell, place)).collect())
            })
        };
        forced(self.open_places().filter_map(ways))
    }

    fn wide_step(&self) -> Option<Step> {
        forced(self.ways().into_iter())
    }

    fn choices(&self) -> Vec<Vec<Fact>> {
        self.ways().into_iter().map(|own| own.1).filter(|own| own.len() <= MOST_CHOICES).collect()
    }

    fn rests_on(&self, why: Why, fact: Fact) -> bool {
        let (Why::Beside(place), Fact::Place(cell, _)) = (why, fact) else { return true };
        let mut written = self.beside(place).filter_map(|own| self.cells[own]);
        written.any(|own| own == cell || self.neighbours[own].contains(&cell))
    }

    fn unsettled(&self) -> Vec<usize> {
        (0..self.is_free.len()).filter(|&cell| self.is_free[cell]).collect()
    }
}
