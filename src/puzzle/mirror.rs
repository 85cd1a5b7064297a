//! The symmetries that a setter can ask for.

use crate::base::{Result, named, refuse_if};
use crate::model::Symmetry;

/// A symmetry that a generated board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mirror {
    /// It looks the same after half a turn.
    Turn,
    /// Its left mirrors its right.
    LeftRight,
    /// Its top mirrors its bottom.
    TopBottom,
    /// Its rows are its columns.
    Diagonal,
}

named!(Mirror, "a symmetry", {
    Turn => "turn", LeftRight => "left-right", TopBottom => "top-bottom", Diagonal => "diagonal",
});

impl Mirror {
    /// On a board of so many rows and columns.
    pub(crate) fn of(self, (rows, cols): (usize, usize)) -> Result<Symmetry> {
        refuse_if!(
            self == Self::Diagonal && rows != cols,
            "`--symmetric` diagonal: the board is not square",
            "choose another symmetry"
        );
        let flips = [Self::TopBottom, Self::LeftRight].map(|own| self == own || self == Self::Turn);
        Ok(Symmetry::new((rows, cols), flips, self == Self::Diagonal))
    }
}
