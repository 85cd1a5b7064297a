//! For the families that keep nothing of their own, since rules say all.

use super::{Level, Packed, States, View};

/// Any choice will do that the need of an edge allows.
pub struct Stateless;

impl Packed for () {
    const WORDS: usize = 0;

    fn read(_: &[u64]) {}

    fn write(self, _: &mut [u64]) {}
}

impl States for Stateless {
    type State = ();
    type Rule = Level;

    const LEGEND: &'static str = "";

    fn rule(&self, level: Level, _: View) -> Level {
        level
    }

    #[inline(always)]
    fn step(&self, level: &Level, (): (), yes: bool) -> Option<()> {
        if let Level::Edge(.., need) = level { need.allows(yes) } else { !yes }.then_some(())
    }

    fn accepts(&self, (): ()) -> bool {
        true
    }

    fn gains(&self, _: &Level, (): ()) -> u8 {
        0
    }

    fn shard_key(&self, (): (), _: &[u8]) -> u64 {
        0
    }

    fn remap_slots(&self, (): (), _: &[(u8, u8)]) {}

    fn describe(&self, (): (), _: u8) -> String {
        String::new()
    }
}
