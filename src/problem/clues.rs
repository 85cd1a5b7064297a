//! The clues of a numbered puzzle, and the legs from one to another that they ask for.

use crate::base::{Arrange, Result, bad_input, counted, quoted, refuse_if};
use crate::model::Grid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clues {
    /// In the order in which a tour meets them, or pair by pair.
    pub cells: Vec<usize>,
    pub texts: Vec<String>,
    pub linking: Linking,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Linking {
    /// A path for each pair.
    Pairs,
    /// A tour from the first to the last.
    InOrder,
    /// A tour of so many cells, in which each clue has its place, counted from 0.
    Numbered { places: Vec<usize>, cells: usize },
}

impl Clues {
    /// `start` and `end` are further clues for the first and the last number.
    pub fn of_numbers(
        given: &[(usize, String)],
        grid: &Grid,
        ends: [Option<usize>; 2],
        is_zip: bool,
    ) -> Result<Self> {
        let cells = grid.open_cells().count();
        let number = |(cell, text): &(usize, String)| {
            let most = if is_zip { usize::MAX } else { cells };
            let number = text.parse().ok().filter(|number| (1..=most).contains(number));
            number.map(|number| (number, *cell)).ok_or_else(|| {
                bad_input!(
                    "the clue {} at {} is not a number from 1 to {cells}, the number of open cells",
                    "correct it, or open the cells that are blocked",
                    quoted(text),
                    grid.name(*cell)
                )
            })
        };
        let mut numbers: Vec<(usize, usize)> = given.iter().map(number).collect::<Result<_>>()?;
        for ((flag, number), end) in [("`--from`", 1), ("`--to`", cells)].into_iter().zip(ends) {
            let Some(end) = end else { continue };
            if let Some((other, _)) = numbers.iter().find(|clue| clue.1 == end && clue.0 != number)
            {
                let name = grid.name(end);
                return Err(bad_input!(
                    "{flag} {name}: that cell has the number {other} already",
                    "keep one of the two"
                ));
            }
            numbers.push((number, end));
        }
        numbers.arrange_by(Ord::cmp);
        numbers.dedup();
        if let Some([a, b]) = numbers.array_windows().find(|[a, b]| a.0 == b.0) {
            let (number, a, b) = (a.0, grid.name(a.1), grid.name(b.1));
            return Err(bad_input!(
                "the clue {number} stands at {a} and at {b}",
                "a number may be given once"
            ));
        }
        refuse_if!(
            is_zip && numbers.first().is_none_or(|first| first.0 != 1),
            "the board has no clue 1, where a zip starts",
            "give a map with its numbers"
        );
        Ok(Self::numbers(&numbers, (!is_zip).then_some(cells)))
    }

    /// From ascending numbers, each with its cell. `cells` is set if a number is a place in the tour.
    pub fn numbers(numbers: &[(usize, usize)], cells: Option<usize>) -> Self {
        let places = || numbers.iter().map(|clue| clue.0 - 1).collect();
        Self {
            cells: numbers.iter().map(|clue| clue.1).collect(),
            texts: numbers.iter().map(|clue| clue.0.to_string()).collect(),
            linking: cells
                .map_or(Linking::InOrder, |cells| Linking::Numbered { places: places(), cells }),
        }
    }

    pub fn of_labels(given: &[(usize, String)], grid: &Grid) -> Result<Self> {
        let mut sorted: Vec<_> =
            given.iter().map(|(cell, text)| (text.len(), text, *cell)).collect();
        sorted.arrange_by(Ord::cmp);
        if let Some(odd) = sorted.chunk_by(|a, b| a.1 == b.1).find(|equal| equal.len() != 2) {
            return Err(bad_input!(
                "the label {} stands {}, at {}",
                "each label stands twice, and its case matters. If it is no label, give it a \
                 meaning with `--legend`",
                quoted(odd[0].1),
                if odd.len() == 1 { "once".into() } else { counted(odd.len(), "time") },
                grid.names(odd.iter().map(|clue| clue.2))
            ));
        }
        refuse_if!(
            sorted.is_empty(),
            "the board has no labels",
            "give a map in which each letter or number stands twice"
        );
        let (texts, cells) = sorted.into_iter().map(|(_, text, cell)| (text.clone(), cell)).unzip();
        Ok(Self { cells, texts, linking: Linking::Pairs })
    }

    /// The first cell and the last of a tour, if the clues say no more than that.
    pub fn as_ends(&self) -> Option<[Option<usize>; 2]> {
        match &self.linking {
            Linking::Pairs => None,
            Linking::InOrder => (self.cells.len() <= 2)
                .then(|| [self.cells.first().copied(), self.cells.last().copied()]),
            Linking::Numbered { places, cells } => {
                let ends = [0, cells.saturating_sub(1)];
                let at = |end: usize| places.binary_search(&end).ok().map(|clue| self.cells[clue]);
                places.iter().all(|place| ends.contains(place)).then(|| ends.map(at))
            }
        }
    }

    /// Each leg between two clues as the first of them, with its steps if they are fixed.
    pub fn legs(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let stride = if self.linking == Linking::Pairs { 2 } else { 1 };
        (0..self.cells.len().saturating_sub(1)).step_by(stride).map(|at| match &self.linking {
            Linking::Numbered { places, .. } => (at, Some(places[at + 1] - places[at])),
            _ => (at, None),
        })
    }

    /// The steps before the first clue, and after the last.
    pub fn loose_steps(&self) -> [usize; 2] {
        match &self.linking {
            Linking::Numbered { places, cells } => {
                [places[0], cells - 1 - places[places.len() - 1]]
            }
            _ => [0; 2],
        }
    }

    /// Whether a solution has only one edge at this clue.
    pub fn is_end(&self, clue: usize) -> bool {
        let [before, after] = self.loose_steps();
        self.linking == Linking::Pairs
            || clue == 0 && before == 0
            || clue + 1 == self.cells.len() && after == 0
    }

    /// Whether the reverse of a solution is one too: a lone clue is the middle number.
    pub fn is_reversible(&self) -> bool {
        self.cells.len() == 1 && self.loose_steps()[0] == self.loose_steps()[1]
    }

    /// By cell: its clue.
    pub fn by_cell(&self, cells: usize) -> Vec<Option<u32>> {
        let mut clues = vec![None; cells];
        (0..).zip(&self.cells).for_each(|(clue, &cell)| clues[cell] = Some(clue));
        clues
    }

    /// The first clue that a tour does not meet where it should.
    pub fn first_missed(&self, tour: &[usize]) -> Option<usize> {
        let mut rest = tour.iter();
        (0..self.cells.len()).find(|&clue| {
            let cell = &self.cells[clue];
            match &self.linking {
                Linking::Numbered { places, .. } => tour.get(places[clue]) != Some(cell),
                _ if clue == 0 => rest.next() != Some(cell),
                _ if clue + 1 == self.cells.len() => tour.last() != Some(cell),
                _ => !rest.any(|met| met == cell),
            }
        })
    }
}
