//! The board that a question's flags make: its axes, its moves, its shape and its layers.

use std::borrow::Cow;
use std::sync::Arc;

use dashu_int::UBig;

use super::Question;
use crate::base::{Result, bad_input, over_limit, refuse_if};
use crate::model::{
    AXES, Axes, Board, COLS, Geometry, LAYERS, Layers, MAX_CELLS, Mark, Moves, ROWS, Side, Stack,
};
use crate::rule::kept_cells;

impl Question {
    /// By axis.
    pub(crate) fn sides(&self) -> [Option<&Side>; AXES] {
        let Board { depth, rows, cols, .. } = &self.board;
        [Some(rows), Some(cols), depth.as_ref(), self.given.layers.as_ref().map(|own| &own.0)]
    }

    pub(crate) fn has_axes(&self) -> [bool; AXES] {
        self.sides().map(|side| side.is_some())
    }

    /// Whether it is a box or has layers.
    pub(crate) fn is_stacked(&self) -> bool {
        self.board.depth.is_some() || self.given.layers.is_some()
    }

    pub(crate) fn set_side(&mut self, axis: usize, side: Side) {
        match axis {
            ROWS => self.board.rows = side,
            COLS => self.board.cols = side,
            LAYERS => self.given.layers = Some(Layers(side)),
            _ => self.board.depth = Some(side),
        }
    }

    /// Unless one varies. That of an axis which the board lacks is 1.
    pub(crate) fn fixed_sides(&self) -> Option<[UBig; AXES]> {
        let is_fixed = self.sides().into_iter().flatten().all(|side| side.fixed().is_some());
        is_fixed.then(|| self.sides().map(|side| side.map_or(UBig::ONE, |side| side.at([0; 2]))))
    }

    /// If the board has one size, and is small enough to be laid out.
    pub(crate) fn axes(&self) -> Option<Axes> {
        let sides = self.fixed_sides()?.map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        let cells = sides.into_iter().fold(1, usize::saturating_mul);
        (cells <= MAX_CELLS).then(|| Axes { sides, has: self.has_axes() })
    }

    pub(crate) fn moves_given(&self) -> &[Moves] {
        let usual = std::slice::from_ref(&self.family.profile().moves);
        if self.given.moves.0.is_empty() { usual } else { &self.given.moves.0 }
    }

    pub(crate) fn geometry(&self, axes: Axes) -> Geometry {
        Geometry::new(axes, self.moves_given(), &self.given.wrap.0)
    }

    /// That of a board like this one, on which a side that varies or is huge has so many cells.
    pub(crate) fn geometry_with(&self, long: usize) -> Geometry {
        let cells =
            |side: &Side| usize::try_from(side.fixed()?).ok().filter(|&own| own <= MAX_CELLS);
        let sides = self.sides().map(|side| side.map_or(1, |side| cells(side).unwrap_or(long)));
        self.geometry(Axes { sides, has: self.has_axes() })
    }

    /// Whether M, for 0, or N, for 1, stands in a flag.
    pub(crate) fn has_in_flag(&self, letter: usize) -> bool {
        self.given.shape.iter().any(|shape| shape.index(letter).is_some())
            || self.moving.iter().any(|own| own.names(letter))
    }

    /// Its axes, or why it cannot be laid out.
    pub(super) fn checked_axes(&self) -> Result<Axes> {
        const WAY_OUT: &str = "put a number for N, or ask for a table or a formula";
        refuse_if!(
            self.fixed_sides().is_none(),
            "the board {} has no one size",
            "{WAY_OUT}",
            self.board_size()
        );
        let no_value = || bad_input!("N and M have values only in a table", "put a number there");
        if let Some(own) = self.moving.first() {
            return Err(no_value().at_flag(own.flag.name()));
        }
        for shape in self.given.shape.iter().filter(|_| self.index.is_none()) {
            if let Some(part) = shape.index(0).or(shape.index(1)) {
                return Err(shape.0.blame((part.at, no_value())).at_flag("where"));
            }
        }
        self.axes().ok_or_else(|| {
            over_limit!(
                "the board is past the limit of {MAX_CELLS} cells",
                "only a narrow strip may be longer, and only in a count that is not for locks, \
                 goishi, puzzles, `--up-to-symmetry`, `--engine` lattice, or `--by` without a largest \
                 size"
            )
        })
    }

    /// Its board's size as a message gives it.
    pub(crate) fn board_size(&self) -> String {
        match (&self.given.layers, &self.board.network) {
            (None, _) => self.board.size(),
            (Some(layers), None) => format!("{} in {layers} layers", self.board.size()),
            (Some(layers), Some(_)) => format!("of {layers} layers"),
        }
    }

    /// The same question on a board that speaks of the cells of every layer, and has those blocked that
    /// `--where` leaves out.
    pub(crate) fn expanded(&self) -> Result<Cow<'_, Self>> {
        let axes = self.checked_axes()?;
        if self.board.is_expanded || !axes.has[LAYERS] && self.given.shape.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        let mut board = Board { is_expanded: true, ..self.board.clone() };
        if let Some(base) = board.network.take() {
            let (layers, wraps) = (axes.sides[LAYERS], self.geometry(axes).wraps[LAYERS]);
            board.network = Some(Arc::new(Stack { base, layers, wraps }.network()?));
        } else {
            copy_to_layers(&mut board, axes);
            self.cut_out(&mut board, axes).map_err(|error| error.at_flag("where"))?;
        }
        Ok(Cow::Owned(Self { board, ..self.clone() }))
    }

    fn cut_out(&self, board: &mut Board, axes: Axes) -> Result<()> {
        for shape in &self.given.shape {
            let sides = [axes.sides[ROWS], axes.sides[COLS]];
            let kept = kept_cells(shape, sides, self.index.unwrap_or_default())?;
            board.marks.resize(axes.cells(), Mark::Open);
            for (cell, mark) in board.marks.iter_mut().enumerate() {
                if !kept[cell % kept.len()] {
                    refuse_if!(
                        matches!(mark, Mark::Start | Mark::End | Mark::Via),
                        "it leaves out {}, which the map marks as needed",
                        "change one of the two",
                        axes.cell(cell)
                    );
                    *mark = Mark::Blocked;
                }
            }
            refuse_if!(
                board.marks.iter().all(|mark| *mark == Mark::Blocked),
                "it leaves no cell of the {axes} board",
                "it must hold at the cells to keep, whose r and c count from 0"
            );
        }
        Ok(())
    }
}

/// A map's start stays in the first layer, and its end goes to the last.
fn copy_to_layers(board: &mut Board, axes: Axes) {
    let (len, layers) = (axes.cells_per_plane(), axes.sides[LAYERS]);
    let Board { marks, walls, clues, .. } = board.clone();
    (board.marks, board.walls, board.clues) = Default::default();
    for layer in 0..layers {
        board.marks.extend(marks.iter().map(|&mark| match mark {
            Mark::Start if layer > 0 => Mark::Open,
            Mark::End if layer + 1 < layers => Mark::Open,
            other => other,
        }));
        board.walls.extend(walls.iter().map(|wall| wall.map(|cell| cell + layer * len)));
        board.clues.extend(clues.iter().map(|(cell, text)| (cell + layer * len, text.clone())));
    }
}
