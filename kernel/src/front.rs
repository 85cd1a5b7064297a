//! The counts of all ways to come to the end of some row.

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use super::arithmetic::{Arithmetic, Limb, with_stored};
use super::pages::{OutOfMemory, Result};
use super::pass::{Block, Boundary};
use super::store::{Room, Store};

/// The limbs and the coefficients of a front's counts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extent {
    pub limbs: usize,
    pub degrees: usize,
}

impl Extent {
    pub fn numbers(self) -> f64 {
        self.limbs as f64 * self.degrees as f64
    }
}

pub struct Front {
    pub store: Store,
    /// The coefficients in use.
    pub degrees: usize,
    /// The union of the bits of all top limbs.
    pub top_bits: u64,
}

impl Front {
    /// Before the first row, the one live block is the polynomial 1.
    pub fn first(room: Room, boundary: &Boundary) -> Result<Self> {
        let mut store = Store::new(room, 1, boundary.blocks())?;
        with_stored!(room.width, T => store.plane_mut(0)[0] = T::truncated(1));
        Ok(Self { store, degrees: 1, top_bits: 1 })
    }

    /// Without a block, and with no room yet for any.
    pub fn empty(room: Room) -> Result<Self> {
        let store = Store::new(Room { words: 0, ..room }, 0, std::iter::empty())?;
        Ok(Self { store, degrees: 1, top_bits: 0 })
    }

    /// Becomes the part of the first front that a boundary holds.
    pub fn begin<E: From<OutOfMemory>>(
        &mut self,
        boundary: &Boundary,
        admit: &dyn Fn(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let (blocks, store) = (boundary.addressed_blocks(), &mut self.store);
        store.restart(1, &blocks, admit)?;
        if !blocks.is_empty() {
            with_stored!(store.room.width, T => store.plane_mut(0)[0] = T::truncated(1));
        }
        (self.degrees, self.top_bits) = (1, 1);
        Ok(())
    }

    /// After the last row, the ways to finish: one from the answer's block, and none from any other.
    pub fn last(
        room: Room,
        boundary: &Boundary,
        answer: Block,
        arithmetic: Arithmetic,
    ) -> Result<Self> {
        let mut store = Store::new(room, 1, boundary.blocks())?;
        if boundary.holds(answer) {
            let at = store.place(answer, 0..1).start;
            store.plane_mut::<u64>(0)[at] = arithmetic.one();
        }
        Ok(Self { store, degrees: 1, top_bits: 1 })
    }

    /// Unless it is to be swept on, a copy needs room for the live blocks alone.
    pub fn copy(&self, room: Room, boundary: &Boundary) -> Result<Self> {
        let blocks = boundary.addressed_blocks();
        let mut store = Store::at_addresses(room, self.store.limbs(), &mut blocks.iter().copied())?;
        for block in blocks {
            let [from, to] =
                [&self.store, &store].map(|store| store.place_at(block, 0..self.degrees));
            for limb in 0..store.limbs() {
                with_stored!(room.width, T => store.plane_mut::<T>(limb)[to.clone()]
                    .copy_from_slice(&self.store.plane(limb)[from.clone()]));
            }
        }
        Ok(Self { store, ..*self })
    }

    pub fn extent(&self) -> Extent {
        Extent { limbs: self.store.limbs(), degrees: self.degrees }
    }

    pub fn live_bytes(&self, boundary: &Boundary) -> f64 {
        boundary.all_words() as f64 * self.extent().numbers() * self.store.room.width.bytes() as f64
    }

    /// One coefficient of a live block of one word.
    pub fn count(&self, block: Block, degree: usize, arithmetic: Arithmetic) -> UBig {
        let at = self.store.place(block, degree..degree + 1).start;
        let limb =
            |limb| with_stored!(arithmetic.width(), T => self.store.plane::<T>(limb)[at].into());
        arithmetic.value((0..self.store.limbs()).map(limb))
    }
}
