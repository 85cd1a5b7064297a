//! A question as checkpoints, certificates and a cluster's tasks hold it.

use serde_json::{Map, Value};

use super::{Question, stored_board};
use crate::base::{Decimal, Result, bad_input, digest, digest_of, quoted};
use crate::family::Family;
use crate::model::{Board, Constraints, Listing, WeightSource};

impl Question {
    /// What a checkpoint calls it: a command line, in which a file stands as its digest. It must never
    /// change, so what is new adds to it only where it is used.
    pub(crate) fn stored_name(&self, verb: &str) -> String {
        let Self {
            family,
            board,
            weights,
            given,
            sets,
            moving: _,
            index: _,
            chances: _,
            is_directed: _,
        } = self;
        let mut name = format!("{verb} {} {}", family, board.size());
        if !board.marks.is_empty() {
            let marks: Vec<u8> =
                board.marks.iter().map(|&mark| stored_board::symbol(mark)).collect();
            name += &format!(" (map {})", &digest(&marks)[..12]);
        }
        let Board { walls, clues, network, .. } = board;
        if !walls.is_empty() || !clues.is_empty() || network.is_some() {
            let graph =
                network.as_ref().map(|file| (&file.names, &file.edges, file.ends, file.max_steps));
            name += &format!(" (file {})", digest_of(&(walls, clues, graph)));
        }
        if let Some(Listing { given, two_way, .. }) =
            network.as_ref().map(|file| &file.listing).filter(|own| own.is_directed)
        {
            name += &format!(" (arcs {})", digest_of(&(given, two_way)));
        }
        for (set, is_within) in sets {
            name += &format!(
                " ({} {})",
                if *is_within { "within" } else { "except" },
                set.members.digest()
            );
        }
        if let Some(weights) = weights {
            // A whole weight is a number in the digest, as stored checkpoints have it.
            let value =
                |weight: Decimal| weight.to_i64().map_or(weight.to_string().into(), Value::from);
            let matrix = weights.matrix.iter().flatten().map(|entry| entry.value.map(value));
            let named =
                weights.named.iter().map(|own| (own.value.0.to_string(), value(own.value.2)));
            let digest = match &weights.source {
                WeightSource::Attribute(name) => digest_of(&name),
                _ => digest_of(&(Vec::from_iter(matrix), Vec::from_iter(named))),
            };
            name += &format!(" (weights {digest})");
        }
        // To name the weight that is taken anyway asks nothing new.
        let default_weight = given.default_weight.filter(|&weight| weight != Decimal::default());
        name + &Self { given: Constraints { default_weight, ..given.clone() }, ..self.clone() }
            .arguments()
    }

    /// An object with a key for each flag. `None` if it has weights, sets or a flag that moves.
    pub(crate) fn to_json(&self) -> Option<Value> {
        let Self { family, board, weights, given, sets, moving, index: _, chances: _, is_directed } =
            self;
        let named = [("family", family.to_string()), ("board", self.given_size())];
        let flags = given.flags().map(|flag| (flag.name(), given.get(flag).to_json()));
        let all = named.into_iter().map(|(key, name)| (key, name.into())).chain(flags);
        let is_weighed = weights.is_some() || self.is_weighed() && board.network.is_some();
        (!is_weighed && sets.is_empty() && moving.is_empty() && !is_directed)
            .then(|| all.chain(stored_board::written(board)).collect())
    }

    /// That of the board which [`new`](Self::new) was given.
    pub(crate) fn given_size(&self) -> String {
        match self.family {
            Family::Slitherlink => {
                format!("{}x{}", self.board.rows.plus(-1), self.board.cols.plus(-1))
            }
            _ => self.board.size(),
        }
    }

    /// An unknown key is refused, because it might be a constraint that would be ignored.
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        let malformed = |key: &str| bad_input!("its {} is malformed", quoted(key));
        let text = |key| json[key].as_str().ok_or_else(|| malformed(key));
        let mut question = Self::new(text("family")?.parse()?, Board::from_size(text("board")?)?);
        for (key, value) in json.as_object().into_iter().flat_map(Map::iter) {
            if !["family", "board", "map", "graph"].contains(&key.as_str()) {
                let setting = question.given.get_mut(key.parse()?);
                setting.read_json(value, &question.board).ok_or_else(|| malformed(key))?;
            }
        }
        // The vertex k of a graph was read as the cell 0,k.
        question.board =
            stored_board::read(question.board, json).ok_or_else(|| malformed("board"))?;
        Ok(question)
    }
}
