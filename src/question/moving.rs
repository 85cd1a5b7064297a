//! Flags that move with a table's index, such as `--parts N`.

use super::Question;
use crate::base::Result;
use crate::model::{Constraints, Flag, Index, Side};

/// A flag that keeps its text until M and N have values.
#[derive(Clone, Debug)]
pub struct Moving {
    pub flag: Flag,
    pub text: String,
}

impl Moving {
    /// `None` unless the text has an index in it.
    fn new(flag: Flag, text: &str) -> Option<Self> {
        let own = Self { flag, text: text.into() };
        (flag != Flag::Layers && flag != Flag::Where && (own.names(0) || own.names(1)))
            .then_some(own)
    }

    /// Whether it has M, for 0, or N, for 1.
    pub fn names(&self, letter: usize) -> bool {
        let mut other = [500; 2];
        other[letter] += 1;
        self.at([500; 2]) != self.at(other)
    }

    /// In an expression, M and N are names. Elsewhere they stand in what is written as a side is.
    fn at(&self, index: Index) -> String {
        let is_expression = matches!(self.flag, Flag::Rule | Flag::By | Flag::Of);
        let is_in_word = |mark: char| match is_expression {
            true => mark.is_alphanumeric() || mark == '_',
            false => !".,:@=x% ".contains(mark),
        };
        let valued = |word: &str| {
            let (sign, side) = word.strip_prefix('-').map_or(("", word), |rest| ("-", rest));
            match side.parse::<Side>() {
                Ok(side @ Side::Varying { .. }) if !is_expression || matches!(word, "M" | "N") => {
                    format!("{sign}{}", side.at(index))
                }
                _ => word.into(),
            }
        };
        let piece = |piece: &str| {
            let word = piece.trim_end_matches(|mark| !is_in_word(mark));
            valued(word) + &piece[word.len()..]
        };
        self.text.split_inclusive(|mark| !is_in_word(mark)).map(piece).collect()
    }
}

impl Question {
    /// Gives a flag as the command line writes it, without its dashes. In a [`table`](crate::table), its text may
    /// have N in the place of a number, and the flag then moves with n. A switch takes no text.
    ///
    /// ```
    /// use gridcount::{Board, Family, Options, Question};
    ///
    /// let question = Question::new(Family::Cuts, Board::from_size("NxN")?).equal().flag("parts", "N")?;
    /// let (_, last) = gridcount::table(&question, 2..=4, &Options::default())?.last().unwrap()?;
    /// assert_eq!(last.to_u64(), Some(117));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such flag, or it cannot take the text.
    pub fn flag(mut self, name: &str, text: &str) -> Result<Self> {
        self.set(name.parse()?, text).map(|()| self)
    }

    #[doc(hidden)]
    pub fn set(&mut self, flag: Flag, text: &str) -> Result<()> {
        self.add(flag, text).map_err(|error| error.at_flag(flag.name()))
    }

    pub(crate) fn add(&mut self, flag: Flag, text: &str) -> Result<()> {
        let Err(error) = self.given.get_mut(flag).add(text, &self.board) else { return Ok(()) };
        let Some(moving) = Moving::new(flag, text) else { return Err(error) };
        // One digit keeps a caret in its place, and some ranges are empty while N is small.
        let read =
            |n: u64| Constraints::default().get_mut(flag).add(&moving.at([n; 2]), &self.board);
        match (read(9), read(99)) {
            (Err(other), Err(_)) if matches!(flag, Flag::Rule | Flag::By | Flag::Of) => {
                return Err(other.with_typed(text.trim()));
            }
            (Err(_), Err(_)) => return Err(error),
            _ => self.moving.push(moving),
        }
        Ok(())
    }

    /// Gives M and N their values in the flags.
    pub(super) fn settle(&mut self, index: Index) -> Result<()> {
        self.index = Some(index);
        for own in std::mem::take(&mut self.moving) {
            let added = self.given.get_mut(own.flag).add(&own.at(index), &self.board);
            added.map_err(|error| error.at_flag(own.flag.name()))?;
        }
        Ok(())
    }

    /// All its flags as the command line takes them, each after a space.
    pub(crate) fn arguments(&self) -> String {
        let moving = self.moving.iter().map(|own| format!(" --{} '{}'", own.flag, own.text));
        self.given.arguments() + &String::from_iter(moving)
    }
}
