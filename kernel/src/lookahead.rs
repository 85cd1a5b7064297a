//! Asks for the blocks that a program will soon load, a little at each of its operations.
//!
//! Blocks are short and scattered, so the processor cannot guess them, and waiting for them would
//! be nearly half of the kernel's time.

use super::pages::prefetch;
use super::program::{Op, Program};
use super::store::SharedStore;
use super::vector::LANES;

/// The most numbers of each job that are fetched and not yet loaded.
const LEAD: isize = 2000;
const CACHE_LINE: usize = 64;

pub struct Lookahead<'a> {
    pub program: &'a Program,
    pub store: &'a SharedStore<'a>,
    /// For each lane, its limb, and for each port, where its block starts.
    pub limbs: [Option<usize>; LANES],
    pub starts: &'a [[usize; LANES]],
    pub degrees: usize,
    pub cursor: Fetched,
}

#[derive(Default)]
pub struct Fetched {
    port: usize,
    offset: usize,
    lead: isize,
}

impl Lookahead<'_> {
    #[inline(always)]
    pub fn before(&mut self, op: &Op) {
        let Self { program, store, degrees, cursor, .. } = self;
        // WebAssembly cannot prefetch.
        if cfg!(target_family = "wasm") || cursor.port == program.loads {
            return;
        }
        let len = (op.len() * *degrees) as isize;
        if let Op::Load { .. } = op {
            cursor.lead -= len;
        }
        // While blocks are being loaded, about one operation in four is a load.
        let mut quota = (len / 2 + 8).min(LEAD - cursor.lead);
        while quota > 0 && cursor.port < program.loads {
            let whole = program.ports[cursor.port].len as usize * *degrees;
            let step = (whole - cursor.offset).min((quota as usize).next_multiple_of(8));
            for (limb, start) in self.limbs.iter().zip(self.starts[cursor.port]) {
                if let Some(limb) = limb.filter(|_| cursor.lead >= 0) {
                    let bytes = store.bytes(limb, start + cursor.offset, step);
                    for line in (0..bytes.len() + CACHE_LINE / 2).step_by(CACHE_LINE) {
                        prefetch(bytes.cast::<u8>().wrapping_add(line));
                    }
                }
            }
            (cursor.lead, quota) = (cursor.lead + step as isize, quota - step as isize);
            cursor.offset += step;
            if cursor.offset == whole {
                (cursor.port, cursor.offset) = (cursor.port + 1, 0);
            }
        }
    }
}
