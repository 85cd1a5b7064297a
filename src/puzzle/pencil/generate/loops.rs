//! Makes Slitherlink and Masyu: a random loop with every clue that it satisfies, from which clues are taken away.

use super::Workshop;
use crate::engine::Searching;
use crate::model::{Grid, Need};
use crate::problem::{BLACK, Form, Genre, Givens, Instance, Strands, borders, is_square, step};
use crate::puzzle::pencil::Grade;

/// For each cell: how often a square is turned over at first, and how often the loop is then mended.
const STIRS: usize = 120;
const MENDS: usize = 3;
const STIRS_PER_MEND: usize = 24;
const RING: [[isize; 2]; 8] =
    [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];

/// A loop, as the squares inside it. Each goes by its top left corner.
struct Region<'a> {
    grid: &'a Grid,
    genre: Genre,
    is_inside: Vec<bool>,
}

pub fn attempt(
    grid: &Grid,
    genre: Genre,
    workshop: &mut Workshop,
) -> Searching<Option<(Instance, Form)>> {
    let squares = Vec::from_iter(grid.open_cells().filter(|&cell| is_square(grid, cell)));
    let mut region = Region { grid, genre, is_inside: vec![false; grid.sites.len()] };
    region.is_inside[workshop.pick(&squares)] = true;
    for _ in 0..STIRS * squares.len() {
        region.stir(workshop.pick(&squares), workshop)?;
    }
    for _ in 0..MENDS * squares.len() {
        let answer = region.form();
        let cells =
            Vec::from_iter(grid.open_cells().filter(|&cell| region.clue(cell, workshop).is_some()));
        let trouble = workshop.trouble(&region.instance(&cells), &answer)?;
        if trouble.is_empty() {
            let is_puzzle = &mut |own: &mut Workshop, cells: &[usize]| {
                Ok(own.trouble(&region.instance(cells), &answer)?.is_empty())
            };
            let kept = workshop.thin(cells.clone(), cells, is_puzzle)?;
            return Ok(Some((region.instance(&kept), answer)));
        }
        let near = workshop.pick(&trouble);
        for _ in 0..STIRS_PER_MEND {
            let square = step(grid, near, [(); 2].map(|()| workshop.below(4) as isize - 2));
            square
                .filter(|own| squares.binary_search(own).is_ok())
                .map_or(Ok(()), |own| region.stir(own, workshop))?;
        }
    }
    Ok(None)
}

impl Region<'_> {
    fn has(&self, [a, b]: [usize; 2]) -> bool {
        let other = step(self.grid, a, if b == a + self.grid.cols { [0, -1] } else { [-1, 0] });
        self.is_inside[a] != other.is_some_and(|own| self.is_inside[own])
    }

    /// The clue of a cell, if its image has one too.
    fn clue(&self, cell: usize, workshop: &Workshop) -> Option<u8> {
        let own = |cell| self.genre.clue_of(self.grid, cell, &|edge| self.has(edge));
        own(cell).filter(|_| workshop.images[cell] == cell || own(workshop.images[cell]).is_some())
    }

    /// What the clues round a square are worth. Pearls are scarce, and an easy Slitherlink starts from its 0s.
    fn worth(&self, square: usize, workshop: &Workshop) -> isize {
        let is_easy = workshop.grade == Some(Grade::Easy);
        let near = (-1..3).flat_map(|down| {
            (-1..3).filter_map(move |right| step(self.grid, square, [down, right]))
        });
        let copies = 1 + isize::from(workshop.symmetry.is_some());
        let worth = |clue| match (self.genre, clue) {
            (Genre::Masyu, BLACK) => 3 * copies,
            (Genre::Masyu, _) => copies,
            (_, 0) => isize::from(is_easy),
            _ => 0,
        };
        near.filter_map(|cell| self.clue(cell, workshop)).map(worth).sum()
    }

    /// Moves the loop to the other side of a square, if it stays one loop and the change is accepted.
    fn stir(&mut self, square: usize, workshop: &mut Workshop) -> Searching<()> {
        workshop.effort.spend(1)?;
        let ring =
            RING.map(|by| step(self.grid, square, by).is_some_and(|own| self.is_inside[own]));
        let changes = (0..8).filter(|&at| ring[at] != ring[(at + 1) % 8]).count();
        if changes == 2 && (1..4).contains(&ring.iter().step_by(2).filter(|&&own| own).count()) {
            let before = self.worth(square, workshop);
            self.is_inside[square] ^= true;
            self.is_inside[square] ^= !workshop.accepts(before - self.worth(square, workshop));
        }
        Ok(())
    }

    fn form(&self) -> Form {
        let edges =
            Vec::from_iter(borders(self.grid).map(|own| own.0).filter(|&edge| self.has(edge)));
        Form::of_loop(Strands::new(self.is_inside.len(), &edges).take(edges[0][0]))
    }

    fn instance(&self, cells: &[usize]) -> Instance {
        let (mut grid, clue) = (self.grid.clone(), |&cell: &usize| {
            Some((cell, self.genre.clue_of(self.grid, cell, &|edge| self.has(edge))?))
        });
        cells
            .iter()
            .filter(|_| self.genre == Genre::Masyu)
            .for_each(|&cell| grid.sites[cell].cell = Need::Must);
        Instance { grid, givens: Givens::Loop(self.genre, cells.iter().filter_map(clue).collect()) }
    }
}
