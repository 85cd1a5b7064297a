//! A board as a description: its sides, and what a map marked on it. Nothing here is per cell
//! unless a map was, so a side may be 10^18.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dashu_int::UBig;

use super::Network;
use crate::base::{Error, Natural, Result, quoted};
use crate::io::{Format, Legend, Reading, read};
use crate::question::Family;

/// A rectangle of cells, some of which may be blocked or marked. A side may vary with `N`.
///
/// A graph is a board of one row, with a cell for each vertex: see [`cell`](Self::cell).
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) rows: Side,
    pub(crate) cols: Side,
    /// Row by row, for a board read from a map.
    pub(crate) marks: Vec<Mark>,
    /// The edges that a drawing removes, each with its lesser cell first.
    pub(crate) walls: Vec<[usize; 2]>,
    /// Each clue of a puzzle, after its cell.
    pub(crate) clues: Vec<(usize, String)>,
    pub(crate) network: Option<Arc<Network>>,
    /// Whether the puzzle says that its paths use every cell.
    pub(crate) must_fill: bool,
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Fixed(UBig),
    /// `times` · N + `plus`.
    Varying {
        times: usize,
        plus: usize,
    },
}

impl Side {
    pub fn fixed(&self) -> Option<&UBig> {
        match self {
            Side::Fixed(cells) => Some(cells),
            Side::Varying { .. } => None,
        }
    }

    pub fn at(&self, n: u64) -> UBig {
        match self {
            Side::Fixed(cells) => cells.clone(),
            Side::Varying { times, plus } => UBig::from(n) * *times + *plus,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Side::Fixed(ref cells) => write!(f, "{cells}"),
            Side::Varying { times, plus } => {
                let times = if times == 1 { String::new() } else { times.to_string() };
                if plus == 0 { write!(f, "{times}N") } else { write!(f, "{times}N+{plus}") }
            }
        }
    }
}

/// What a map says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Open,
    Blocked,
    Start,
    End,
    Via,
    Optional,
}

impl Board {
    /// A board of `rows` by `cols` open cells.
    ///
    /// # Errors
    /// If a side is 0.
    pub fn new(rows: impl Into<Natural>, cols: impl Into<Natural>) -> Result<Self> {
        Self::with_sides(Side::Fixed(rows.into().0), Side::Fixed(cols.into().0))
    }

    pub(crate) fn with_sides(rows: Side, cols: Side) -> Result<Self> {
        if [&rows, &cols].contains(&&Side::Fixed(UBig::ZERO)) {
            return Err(Error::bad_input(format!(
                "the board {rows}x{cols} has no cells; sizes count cells, so each side is 1 or more"
            )));
        }
        Ok(Self { rows, cols, ..Self::marked([0, 0], Vec::new()) })
    }

    pub(crate) fn marked(sides: [usize; 2], marks: Vec<Mark>) -> Self {
        let [rows, cols] = sides.map(|side| Side::Fixed(side.into()));
        let (walls, clues, notes) = Default::default();
        Self { rows, cols, marks, walls, clues, network: None, must_fill: false, notes }
    }

    pub(crate) fn of_network(network: Network, mut notes: Vec<String>) -> Result<Self> {
        if network.names.is_empty() {
            return Err(Error::bad_input("the graph has no vertex; give one with 1 or more"));
        }
        let plain = Self::marked([1, network.names.len()], Vec::new());
        let network = Some(network.tidied(&mut notes).into());
        Ok(Self { network, notes, ..plain })
    }

    /// A graph, from the names of its vertices and from its edges, which may name more.
    ///
    /// ```
    /// use gridcount::{Board, Family, Options, Question};
    ///
    /// let board = Board::from_edges([], [("a", "b"), ("b", "c"), ("c", "a")])?;
    /// let question = Question::new(Family::Paths, board.clone()).start(board.cell("a")?);
    /// assert_eq!(gridcount::count(&question, &Options::default())?.total().to_u64(), Some(4));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has no vertex, or is too large.
    pub fn from_edges<Name: AsRef<str>>(
        vertices: impl IntoIterator<Item = Name>,
        edges: impl IntoIterator<Item = (Name, Name)>,
    ) -> Result<Self> {
        let mut network = Network::default();
        vertices.into_iter().try_for_each(|name| network.vertex(name.as_ref()).map(drop))?;
        for (a, b) in edges {
            let (a, b) = (network.vertex(a.as_ref())?, network.vertex(b.as_ref())?);
            network.join(a, b)?;
        }
        Self::of_network(network, Vec::new())
    }

    /// Reads a file's bytes or a link as the command line does for this family: a map, a drawing,
    /// clues or a graph. It gives each board that the file holds, and at least one.
    ///
    /// Without a `format`, that is found from the content where it is certain.
    ///
    /// # Errors
    /// As [`from_map`](Self::from_map).
    pub fn read(
        text: impl AsRef<[u8]>,
        family: Family,
        legend: &Legend,
        format: Option<Format>,
    ) -> Result<Vec<Self>> {
        let reading = Reading::default().legend(legend.clone());
        Self::read_with(text, family, &format.into_iter().fold(reading, Reading::format))
    }

    /// The same, with all that the command line can say of a file. For one that is not in UTF-8,
    /// see [`Encoding`](crate::Encoding).
    ///
    /// ```
    /// use gridcount::{Board, Family, Goal, Options, Question, Reading, Weights};
    ///
    /// let roads = "one,other,km\na,c,9.5\na,b,1\nb,c,1.25\n";
    /// let board = Board::read_with(roads, Family::Paths, &Reading::default().header(true))?.remove(0);
    /// let (start, end) = (board.cell("a")?, board.cell("c")?);
    /// let question = Question::new(Family::Paths, board).start(start).end(end);
    /// let question = question.weights(Weights::attribute("km"));
    /// let best = gridcount::best(&question, Goal::Min, &Options::default())?;
    /// assert_eq!(best.unwrap().weight().to_string(), "2.25");
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`from_map`](Self::from_map).
    pub fn read_with(
        text: impl AsRef<[u8]>,
        family: Family,
        reading: &Reading,
    ) -> Result<Vec<Self>> {
        read::boards(text.as_ref(), family, reading)
    }

    /// The cell that the command line means by this text. On a graph, it is a vertex's name.
    ///
    /// # Errors
    /// If it is malformed, or the graph has no such vertex.
    pub fn cell(&self, text: &str) -> Result<Cell> {
        match &self.network {
            Some(network) => Ok(Cell::new(0, network.find(text)? as i64)),
            None => text.parse(),
        }
    }

    /// The two cells of `CELL:CELL`.
    #[doc(hidden)]
    pub fn edge(&self, text: &str) -> Result<(Cell, Cell)> {
        // A name may itself hold a colon.
        let read = |(at, _)| Ok((self.cell(&text[..at])?, self.cell(&text[at + 1..])?));
        let readings: Vec<Result<_>> = text.match_indices(':').take(64).map(read).collect();
        match (&readings.iter().flatten().collect::<Vec<_>>()[..], readings.first()) {
            (&[&edge], _) => Ok(edge),
            ([], Some(fault)) => fault.clone(),
            ([], None) => Err(Error::bad_input("write an edge as CELL:CELL, such as 0,0:0,1")),
            _ => Err(Error::bad_input(format!(
                "{} can be parted at more than one colon; name its ends the other way round",
                quoted(text)
            ))),
        }
    }

    /// The names of a graph's vertices. That of the cell in row 0 and column k stands at k.
    pub fn names(&self) -> Option<&[String]> {
        Some(&self.network.as_ref()?.names)
    }

    /// The columns and attributes of a graph's file, which [`Weights::attribute`] can name.
    ///
    /// [`Weights::attribute`]: crate::Weights::attribute
    pub fn attributes(&self) -> impl Iterator<Item = &str> {
        self.network.iter().flat_map(|network| network.attributes.names())
    }

    /// Whether it was given as a size, and so says nothing of any one cell.
    pub(crate) fn is_bare(&self) -> bool {
        self.marks.is_empty() && self.network.is_none()
    }

    /// Reads a size such as `9x9` or `4x1e12`: rows, then columns. For [`table`](crate::verbs::table) and
    /// [`formula`](crate::verbs::formula), a side may be `N`, `2N` or `2N+1`.
    ///
    /// # Errors
    /// If the text is not a size, or a side is 0.
    pub fn from_size(text: &str) -> Result<Self> {
        let (rows, cols) = read::size::parse(text)?;
        Self::with_sides(rows, cols)
    }

    /// Reads a map or a drawing from a string or from a file's bytes, in UTF-8 or with a byte-order mark.
    ///
    /// ```
    /// use gridcount::{Board, Family, Legend, Options, Question};
    ///
    /// let legend: Legend = "0=open,1=blocked".parse()?;
    /// let board = Board::from_map("S 0 0\n0 1 0\n0 0 E", &legend)?;
    /// let answer = gridcount::count(&Question::new(Family::Paths, board), &Options::default())?;
    /// assert_eq!(answer.total().to_u64(), Some(2));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the map is malformed or ambiguous (the message gives the line and column), or too large.
    pub fn from_map(map: impl AsRef<[u8]>, legend: &Legend) -> Result<Self> {
        read::one_map(map.as_ref(), legend)
    }

    /// Reads a board of Goishi Hiroi: a puzz.link URL, a pzprv3 file, or a map in which `o`, `*`, `#`
    /// and `●` are stones and `.`, `-` and `_` are empty. Its stones become the open cells.
    ///
    /// # Errors
    /// As [`from_map`](Self::from_map).
    pub fn from_stones(text: impl AsRef<[u8]>, legend: &Legend) -> Result<Self> {
        read::one_board_of_stones(text.as_ref(), legend)
    }

    /// This map as a mask of `board`: only the cells that are open in both stay open.
    #[doc(hidden)]
    pub fn within(mut self, board: &Self) -> Result<Self> {
        if (&self.rows, &self.cols) != (&board.rows, &board.cols) {
            return Err(Error::bad_input(format!(
                "the mask is {}, but the board is {}; give both one size",
                self.size(),
                board.size()
            )));
        }
        let marks = self.marks.iter_mut().zip(&board.marks);
        marks.filter(|(_, mark)| **mark != Mark::Open).for_each(|(own, mark)| *own = *mark);
        Ok(self)
    }

    pub(crate) fn size(&self) -> String {
        format!("{}x{}", self.rows, self.cols)
    }

    /// What the reader of a map passed over or assumed, such as a title, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// A cell, named without knowing the board's size.
///
/// It parses from `ROW,COL`, `top-left`, `top-right`, `bottom-left`, `bottom-right` or `center`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(Spot);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Spot {
    At(i64, i64),
    Center,
}

const NAMED_CELLS: [(&str, Cell); 5] = [
    ("top-left", Cell::TOP_LEFT),
    ("top-right", Cell::TOP_RIGHT),
    ("bottom-left", Cell::BOTTOM_LEFT),
    ("bottom-right", Cell::BOTTOM_RIGHT),
    ("center", Cell::CENTER),
];

impl Cell {
    /// The cell `0,0`.
    pub const TOP_LEFT: Self = Self::new(0, 0);
    /// The cell `0,-1`.
    pub const TOP_RIGHT: Self = Self::new(0, -1);
    /// The cell `-1,0`.
    pub const BOTTOM_LEFT: Self = Self::new(-1, 0);
    /// The cell `-1,-1`.
    pub const BOTTOM_RIGHT: Self = Self::new(-1, -1);
    /// The middle cell of a board whose sides are both odd.
    pub const CENTER: Self = Self(Spot::Center);

    /// The cell at `row` and `col`, from 0 at the top left. Negatives count from the far end.
    pub const fn new(row: i64, col: i64) -> Self {
        Self(Spot::At(row, col))
    }

    /// The row and column as given, or `None` for the centre.
    pub(crate) fn coordinates(self) -> Option<[i64; 2]> {
        match self.0 {
            Spot::At(row, col) => Some([row, col]),
            Spot::Center => None,
        }
    }

    /// The cell's row and column on a board of this size, or why it has none.
    pub(crate) fn locate(
        self,
        rows: usize,
        cols: usize,
    ) -> std::result::Result<(usize, usize), String> {
        let along = |at: i64, side: usize| {
            let from_start = if at < 0 { at + side as i64 } else { at };
            usize::try_from(from_start).ok().filter(|&at| at < side)
        };
        match self.0 {
            Spot::Center if rows % 2 == 1 && cols % 2 == 1 => Ok((rows / 2, cols / 2)),
            Spot::Center => Err(format!(
                "a {rows}x{cols} board has no middle cell; name one as ROW,COL, such as {},{}",
                rows / 2,
                cols / 2
            )),
            Spot::At(row, col) => along(row, rows).zip(along(col, cols)).ok_or_else(|| {
                format!(
                    "that cell is off the {rows}x{cols} board; cells are ROW,COL from 0,0 to {},{}",
                    rows - 1,
                    cols - 1
                )
            }),
        }
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase().replace("centre", "center");
        if let Some((_, cell)) = NAMED_CELLS.iter().find(|(known, _)| *known == name) {
            return Ok(*cell);
        }
        let coordinate = |text: &str| {
            let text = text.trim();
            let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
            Some(sign * i64::try_from(&crate::base::number::parse(digits).ok()?).ok()?)
        };
        name.split_once(',')
            .and_then(|(row, col)| Some(Self::new(coordinate(row)?, coordinate(col)?)))
            .ok_or_else(|| {
                Error::bad_input(format!(
                    "{} is not a cell; write ROW,COL from 0 (negatives count from the far end), \
                     top-left, top-right, bottom-left, bottom-right or center",
                    quoted(text)
                ))
            })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Spot::At(row, col) => write!(f, "{row},{col}"),
            Spot::Center => f.write_str("center"),
        }
    }
}
