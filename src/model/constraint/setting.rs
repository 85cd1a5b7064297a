//! How often a flag is given: a switch, one value at most, or any number of them.

use serde_json::Value as Json;

use super::values::Value;
use crate::base::{Arrange, Result};
use crate::model::{Board, Cell, Symmetry};

/// What help calls a flag's value, the words that it can be, and whether it can be repeated.
pub type Syntax = (&'static str, &'static [&'static str], bool);

/// What a question has for one flag.
pub trait Setting {
    /// `None` for a switch.
    fn syntax(&self) -> Option<Syntax>;

    fn is_given(&self) -> bool;

    /// Gives the flag once more. A switch takes no text.
    fn add(&mut self, text: &str, board: &Board) -> Result<()>;

    /// What follows the flag at each use, sorted.
    fn texts(&self) -> Vec<String>;

    fn to_json(&self) -> Json;

    /// `None` if this is not what `to_json` writes.
    fn read_json(&mut self, json: &Json, board: &Board) -> Option<()>;

    fn cells_mut(&mut self) -> Vec<&mut Cell>;

    fn image(&self, symmetry: Symmetry) -> Self
    where
        Self: Sized;
}

impl Setting for bool {
    fn syntax(&self) -> Option<Syntax> {
        None
    }

    fn is_given(&self) -> bool {
        *self
    }

    fn add(&mut self, _: &str, _: &Board) -> Result<()> {
        *self = true;
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        vec![String::new(); usize::from(*self)]
    }

    fn to_json(&self) -> Json {
        (*self).into()
    }

    fn read_json(&mut self, json: &Json, _: &Board) -> Option<()> {
        json.as_bool().map(|is_set| *self = is_set)
    }

    fn cells_mut(&mut self) -> Vec<&mut Cell> {
        Vec::new()
    }

    fn image(&self, _: Symmetry) -> Self {
        *self
    }
}

impl<V: Value> Setting for Option<V> {
    fn syntax(&self) -> Option<Syntax> {
        Some((V::NAME, V::WORDS, false))
    }

    fn is_given(&self) -> bool {
        self.is_some()
    }

    fn add(&mut self, text: &str, board: &Board) -> Result<()> {
        V::read(text, board).map(|value| *self = Some(value))
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(|value| format!(" {}", value.argument())).collect()
    }

    fn to_json(&self) -> Json {
        self.as_ref().map_or(Json::Null, V::to_json)
    }

    fn read_json(&mut self, json: &Json, board: &Board) -> Option<()> {
        *self = if json.is_null() { None } else { Some(V::from_json(json, board)?) };
        Some(())
    }

    fn cells_mut(&mut self) -> Vec<&mut Cell> {
        self.iter_mut().flat_map(V::cells_mut).collect()
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        self.as_ref().map(|value| value.image(symmetry))
    }
}

impl<V: Value + Ord> Setting for Vec<V> {
    fn syntax(&self) -> Option<Syntax> {
        Some((V::NAME, V::WORDS, true))
    }

    fn is_given(&self) -> bool {
        !self.is_empty()
    }

    fn add(&mut self, text: &str, board: &Board) -> Result<()> {
        V::read(text, board).map(|value| self.push(value))
    }

    fn texts(&self) -> Vec<String> {
        let mut texts: Vec<String> =
            self.iter().map(|value| format!(" {}", value.argument())).collect();
        texts.arrange_by(Ord::cmp);
        texts
    }

    fn to_json(&self) -> Json {
        self.iter().map(V::to_json).collect()
    }

    fn read_json(&mut self, json: &Json, board: &Board) -> Option<()> {
        let mut values = json.as_array()?.iter();
        values.try_for_each(|own| V::from_json(own, board).map(|own| self.push(own)))
    }

    fn cells_mut(&mut self) -> Vec<&mut Cell> {
        self.iter_mut().flat_map(V::cells_mut).collect()
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let mut images: Self = self.iter().map(|value| value.image(symmetry)).collect();
        images.arrange_by(Ord::cmp);
        images.dedup();
        images
    }
}
