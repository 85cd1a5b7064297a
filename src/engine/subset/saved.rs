//! A count of locks in a checkpoint: the last whole layer, and then as much as there is of the next.

use serde::{Deserialize, Serialize};

use super::Ranking;
use super::layer::{Layer, LayerRows, with_entries};
use crate::base::Result;
use crate::run::{Checkpoint, Resumable, SavedState, Tally, TallyText};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedTable {
    length: usize,
    accepted: TallyText,
    /// The sets of the next layer that are done, if it is begun.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sets: Option<usize>,
}

impl Resumable for SavedTable {
    const ENGINE: &str = "subset";
}

/// How far a count has come.
pub struct SubsetProgress {
    /// The dots in each pattern of `layer`.
    pub length: usize,
    pub layer: Layer,
    /// The next layer if it is begun, and how many of its sets are done.
    pub next: Option<(Layer, usize)>,
    pub accepted: Tally,
}

impl SubsetProgress {
    /// Of the next layer, those that are filled.
    fn entries_begun(&self) -> usize {
        self.next.as_ref().map_or(0, |(next, sets)| next.index.before(*sets) * (self.length + 1))
    }

    pub fn offer(&self, checkpoint: &Checkpoint) -> Result<()> {
        let (length, begun) = (self.length, self.entries_begun());
        let whole = self.layer.index.len * length * Layer::entry_bytes(length);
        let sets = self.next.as_ref().map(|next| next.1);
        let place = || SavedTable { length, accepted: TallyText::of(&self.accepted), sets };
        checkpoint.offer(
            &|| (whole + begun * Layer::entry_bytes(length + 1)) as f64,
            &|| SavedState::of(&place()),
            &|writer| {
                with_entries!(&self.layer.rows, rows => writer.numbers(rows))?;
                let Some((next, _)) = &self.next else { return Ok(()) };
                with_entries!(&next.rows, rows => writer.numbers(&rows[..begun]))
            },
        )
    }

    /// `empty` makes the layer of a length.
    pub fn restore(
        &SavedTable { length, ref accepted, sets }: &SavedTable,
        (ranking, longest): (&Ranking, usize),
        empty: &dyn Fn(usize) -> Result<Layer>,
        checkpoint: &Checkpoint,
    ) -> Result<Self> {
        if length >= longest || sets.is_some_and(|sets| sets >= ranking.sets(length + 1)) {
            return Err(checkpoint.misfit());
        }
        let next = sets.map(|sets| empty(length + 1).map(|next| (next, sets))).transpose()?;
        let mut table = Self { length, layer: empty(length)?, next, accepted: accepted.tally() };
        let begun = table.entries_begun();
        checkpoint.restore(|reader| {
            with_entries!(&mut table.layer.rows, rows => reader.numbers(rows))?;
            let Some((next, _)) = &mut table.next else { return Ok(()) };
            with_entries!(&mut next.rows, rows => reader.numbers(&mut rows[..begun]))
        })?;
        Ok(table)
    }
}
