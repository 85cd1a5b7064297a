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

    /// What [`add`](Self::add) takes to give it again.
    fn values(&self) -> Vec<String>;

    fn to_json(&self) -> Json;

    /// `None` if this is not what `to_json` writes.
    fn read_json(&mut self, json: &Json, board: &Board) -> Option<()>;

    fn cells_mut(&mut self) -> Vec<&mut Cell>;

    fn image(&self, symmetry: &Symmetry) -> Self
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

    fn values(&self) -> Vec<String> {
        self.texts()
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

    fn image(&self, _: &Symmetry) -> Self {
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

    fn values(&self) -> Vec<String> {
        self.iter().map(V::to_string).collect()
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

    fn image(&self, symmetry: &Symmetry) -> Self {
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

    fn values(&self) -> Vec<String> {
        self.iter().map(V::to_string).collect()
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

    fn image(&self, symmetry: &Symmetry) -> Self {
        let mut images: Self = self.iter().map(|value| value.image(symmetry)).collect();
        images.arrange_by(Ord::cmp);
        images.dedup();
        images
    }
}

/// Values of which there is mostly one.
#[derive(Clone, Debug, PartialEq)]
pub struct Several<V>(pub Vec<V>);

impl<V> Default for Several<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Copy> Several<V> {
    pub fn first(&self) -> Option<V> {
        self.0.first().copied()
    }
}

impl<V> From<Option<V>> for Several<V> {
    fn from(only: Option<V>) -> Self {
        Self(only.into_iter().collect())
    }
}

impl<V: Value + Ord + Copy> Setting for Several<V> {
    fn syntax(&self) -> Option<Syntax> {
        self.0.syntax()
    }

    fn is_given(&self) -> bool {
        self.0.is_given()
    }

    fn add(&mut self, text: &str, board: &Board) -> Result<()> {
        self.0.add(text, board)
    }

    fn texts(&self) -> Vec<String> {
        self.0.texts()
    }

    fn values(&self) -> Vec<String> {
        self.0.values()
    }

    /// One stands by itself.
    fn to_json(&self) -> Json {
        if self.0.len() > 1 { self.0.to_json() } else { self.first().to_json() }
    }

    fn read_json(&mut self, json: &Json, board: &Board) -> Option<()> {
        if json.is_array() {
            return self.0.read_json(json, board);
        }
        let mut only: Option<V> = None;
        only.read_json(json, board).map(|()| *self = only.into())
    }

    fn cells_mut(&mut self) -> Vec<&mut Cell> {
        self.0.cells_mut()
    }

    fn image(&self, symmetry: &Symmetry) -> Self {
        Self(self.0.image(symmetry))
    }
}
