//! A board as a description: its sides, and what a map marked on it. Nothing here is per cell
//! unless a map was, so a side may be 10^18.

use std::sync::Arc;

use dashu_int::UBig;

use super::{Network, Side};
use crate::base::{Natural, Result, bad_input, quoted, refuse_if};
use crate::model::Cell;

/// A rectangle of cells, some of which may be blocked or marked, or a box. A side may vary with `N`.
///
/// A graph is a board of one row, with a cell for each vertex: see [`cell`](Self::cell).
#[derive(Clone, Debug)]
pub struct Board {
    /// The first side of a box.
    pub(crate) depth: Option<Side>,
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
    /// Whether all that speaks of its cells has been copied to a question's layers, and cut to its shape.
    pub(crate) is_expanded: bool,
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
        Self::with_sides(None, Side::Fixed(rows.into().0), Side::Fixed(cols.into().0))
    }

    pub(crate) fn with_sides(depth: Option<Side>, rows: Side, cols: Side) -> Result<Self> {
        let is_empty =
            depth.iter().chain([&rows, &cols]).any(|side| *side == Side::Fixed(UBig::ZERO));
        let board = Self { depth, rows, cols, ..Self::marked([0, 0], Vec::new()) };
        refuse_if!(
            is_empty,
            "the board {} has no cells",
            "sizes count cells, so each side is 1 or more",
            board.size()
        );
        Ok(board)
    }

    pub(crate) fn marked(sides: [usize; 2], marks: Vec<Mark>) -> Self {
        let [rows, cols] = sides.map(|side| Side::Fixed(side.into()));
        let (walls, clues, notes) = Default::default();
        Self {
            depth: None,
            rows,
            cols,
            marks,
            walls,
            clues,
            network: None,
            must_fill: false,
            notes,
            is_expanded: false,
        }
    }

    /// The board of its cells' corners. What a map says of a cell goes to its top left one.
    pub(crate) fn corners(mut self) -> Self {
        if self.network.is_some() || self.depth.is_some() {
            return self;
        }
        if let Some(cols) =
            self.cols.fixed().and_then(|own| usize::try_from(own).ok()).filter(|_| !self.is_bare())
        {
            let rows =
                self.marks.chunks(cols).flat_map(|row| row.iter().copied().chain([Mark::Open]));
            self.marks = rows.chain(vec![Mark::Open; cols + 1]).collect();
            let cells = self
                .clues
                .iter_mut()
                .map(|clue| &mut clue.0)
                .chain(self.walls.iter_mut().flatten());
            cells.for_each(|cell| *cell += *cell / cols);
        }
        Self { rows: self.rows.plus(1), cols: self.cols.plus(1), ..self }
    }

    /// It is fit for a question once it is `tidied`.
    pub(crate) fn of_network(network: Network, notes: Vec<String>) -> Result<Self> {
        refuse_if!(network.names.is_empty(), "the graph has no vertex", "give one with 1 or more");
        let plain = Self::marked([1, network.names.len()], Vec::new());
        Ok(Self { network: Some(network.into()), notes, ..plain })
    }

    /// See [`Network::tidy`].
    pub(crate) fn tidied(mut self, arcs: Option<bool>) -> Self {
        self.network.iter_mut().for_each(|own| Arc::make_mut(own).tidy(arcs, &mut self.notes));
        self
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
        Self::from_pairs(vertices, edges, false, None)
    }

    /// A directed graph. Each arc leads from its first vertex to its second.
    ///
    /// # Errors
    /// As [`from_edges`](Self::from_edges).
    pub fn from_arcs<Name: AsRef<str>>(
        vertices: impl IntoIterator<Item = Name>,
        arcs: impl IntoIterator<Item = (Name, Name)>,
    ) -> Result<Self> {
        Self::from_pairs(vertices, arcs, true, None)
    }

    /// `arcs` overrides `is_directed`, as it does for a file.
    #[doc(hidden)]
    pub fn from_pairs<Name: AsRef<str>>(
        vertices: impl IntoIterator<Item = Name>,
        edges: impl IntoIterator<Item = (Name, Name)>,
        is_directed: bool,
        arcs: Option<bool>,
    ) -> Result<Self> {
        let mut network = Network::default();
        network.listing.is_directed = is_directed;
        vertices.into_iter().try_for_each(|name| network.vertex(name.as_ref()).map(drop))?;
        for (a, b) in edges {
            let (a, b) = (network.vertex(a.as_ref())?, network.vertex(b.as_ref())?);
            network.join(a, b)?;
        }
        Self::of_network(network, Vec::new()).map(|board| board.tidied(arcs))
    }

    /// Gives a graph an attribute, as its file could. Each value is of two vertices, or of one twice.
    #[doc(hidden)]
    pub fn with_attribute(mut self, name: &str, values: &[([u32; 2], String)]) -> Result<Self> {
        let network = Arc::make_mut(self.network.as_mut().expect("it is a graph"));
        values.iter().try_for_each(|&([a, b], ref text)| match a == b {
            true => network.attributes.of_vertex(a, name, text, 0),
            false => network.attributes.of_edge([a, b], name, text, 0),
        })?;
        Ok(self)
    }

    /// Whether it is a graph with one-way edges.
    pub fn is_directed(&self) -> bool {
        self.network.as_ref().is_some_and(|network| network.listing.is_directed)
    }

    /// The cell that the command line means by this text. On a graph, it is a vertex's name, with
    /// `@LAYER` after it if the question has layers.
    ///
    /// # Errors
    /// If it is malformed, or the graph has no such vertex.
    pub fn cell(&self, text: &str) -> Result<Cell> {
        match &self.network {
            Some(network) => {
                let vertex = |name| network.find(name).map(|vertex| Cell::new(0, vertex as i64));
                let in_layer = text
                    .rsplit_once('@')
                    .and_then(|(name, layer)| Some((name, super::cell::coordinate(layer)?)));
                vertex(text).or_else(|error| {
                    in_layer.map_or(Err(error), |(name, layer)| Ok(vertex(name)?.in_layer(layer)))
                })
            }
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
            ([], None) => Err(bad_input!("write an edge as CELL:CELL, such as 0,0:0,1")),
            _ => Err(bad_input!(
                "{} can be parted at more than one colon",
                "name its ends the other way round",
                quoted(text)
            )),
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

    /// Reads a size such as `9x9` or `4x1e12`: rows, then columns. `3x4x5` is a box of three layers. For
    /// [`table`](crate::table) and [`formula`](crate::formula), a side may be `N`, `2N` or `2N-1`, and for
    /// a table of two indices another may be `M`.
    ///
    /// # Errors
    /// If the text is not a size, or a side is 0.
    pub fn from_size(text: &str) -> Result<Self> {
        let (depth, rows, cols) = super::size::parse(text)?;
        Self::with_sides(depth, rows, cols)
    }

    /// This map as a mask of `board`: only the cells that are open in both stay open.
    #[doc(hidden)]
    pub fn within(mut self, board: &Self) -> Result<Self> {
        refuse_if!(
            self.size() != board.size(),
            "the mask is {}, but the board is {}",
            "give both one size",
            self.size(),
            board.size()
        );
        let marks = self.marks.iter_mut().zip(&board.marks);
        marks.filter(|(_, mark)| **mark != Mark::Open).for_each(|(own, mark)| *own = *mark);
        Ok(self)
    }

    pub(crate) fn size(&self) -> String {
        let depth = self.depth.as_ref().map_or(String::new(), |depth| format!("{depth}x"));
        format!("{depth}{}x{}", self.rows, self.cols)
    }

    /// What the reader of a map passed over or assumed, such as a title, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
