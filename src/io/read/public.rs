//! The ways in to the readers, as the library offers them.

use super::boards::{Reading, boards, one_map};
use super::weights::{weights, weights_of_graph};
use super::{Format, Legend, stones, tidy_text};
use crate::base::Result;
use crate::family::Family;
use crate::model::{Board, Weights};
use crate::problem::Dialect;

impl Board {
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
        boards(text.as_ref(), family, reading)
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
        one_map(map.as_ref(), legend)
    }

    /// Reads a board of Goishi Hiroi: a puzz.link URL, a pzprv3 file, or a map in which `o`, `*`, `#`
    /// and `●` are stones and `.`, `-` and `_` are empty. Its stones become the open cells.
    ///
    /// # Errors
    /// As [`from_map`](Self::from_map).
    pub fn from_stones(text: impl AsRef<[u8]>, legend: &Legend) -> Result<Self> {
        let (bytes, legend) = (text.as_ref(), legend.speaking(Dialect::Stones));
        stones::special(&tidy_text(bytes)?, &legend)?.map_or_else(|| one_map(bytes, &legend), Ok)
    }
}

impl Weights {
    /// Reads a matrix of the board's shape, or lines `CELL W` and `CELL:CELL W`.
    ///
    /// # Errors
    /// If the text is neither, or a weight is no number or could be two.
    pub fn from_text(text: impl AsRef<[u8]>) -> Result<Self> {
        weights(text.as_ref())
    }

    /// The same for a board that may be a graph, whose cells are named as its vertices are.
    ///
    /// # Errors
    /// As [`from_text`](Self::from_text).
    pub fn read(text: impl AsRef<[u8]>, board: &Board) -> Result<Self> {
        match board.network {
            Some(_) => weights_of_graph(text.as_ref(), board),
            None => Self::from_text(text),
        }
    }
}
