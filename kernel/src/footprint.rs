//! The memory and work of a sweep, from a dry run that hands out slots and counts nothing.

use hashbrown::HashMap;

use super::pass::{Pass, PassSchedule, Totals};
use super::recent::Recent;
use super::tile::{self, Port, Ports};
use super::words::Class;

/// What it costs to begin on a block, and the lanes that a shape's last batch leaves idle, as
/// measured on long boards 8 to 12 wide.
const WORDS_PER_BLOCK: f32 = 10.0;
const IDLE_LANES: f32 = 2.0;
/// What a compiled pass holds for each block of a shape, for each step of that, and for each tile.
const BYTES_PER_BLOCK: u64 = 200;
const BYTES_PER_STEP: u64 = 50;
const BYTES_PER_TILE: u64 = 16;

#[derive(Debug, Default)]
pub struct Footprint {
    /// The words that a plane needs room for: exactly what `Store` will hand out.
    pub capacity: u64,
    /// The coefficients in use at the end.
    pub degrees: usize,
    /// By class, the length of its table of slots.
    pub addresses: [usize; Class::COUNT],
    pub largest_tile: u64,
    pub longest_block: u64,
    /// For each pass, the work for one limb of every tile, and the work that idle lanes add.
    pub work: Vec<[f32; 2]>,
    /// How many programs are compiled.
    pub programs: usize,
    /// The most that the programs which are kept take, with their lists of tiles.
    pub program_bytes: u64,
}

/// What one pass does to the store.
#[derive(Default)]
struct Traffic {
    /// By block length, how many slots it takes and how many it gives back.
    slots: HashMap<u64, (u64, u64)>,
    work: [f32; 2],
    program_bytes: u64,
}

impl Footprint {
    pub fn new(schedule: &PassSchedule) -> Self {
        let mut footprint = Self { capacity: 1, ..Self::default() };
        let mut free: HashMap<u64, u64> = HashMap::new();
        let mut recent = Recent::default();
        let mut position = Totals::start(&schedule.sweep);
        for _ in 0..schedule.len() {
            let pass = schedule.next(&mut position);
            let (cells, degrees) = (pass.rules.len(), position.degrees(&schedule.sweep));
            let traffic = recent.get(pass, |pass| footprint.survey(pass, schedule.sweep.width));
            for (&len, &(taken, given_back)) in &traffic.slots {
                let free = free.entry(len).or_default();
                footprint.capacity += taken.saturating_sub(*free) * len;
                *free = free.saturating_sub(taken) + given_back;
            }
            footprint.degrees = degrees;
            footprint.work.push(traffic.work.map(|work| work * (cells * degrees) as f32));
            let kept = recent.values().map(|traffic| traffic.program_bytes).sum();
            footprint.program_bytes = footprint.program_bytes.max(kept);
        }
        footprint
    }

    fn survey(&mut self, pass: &Pass, width: usize) -> Traffic {
        for (class, _) in pass.before.classes.iter().chain(&pass.after.classes) {
            let masks = if *class == Class::Done { 1 } else { 1_usize << width };
            self.addresses[class.index()] = masks.saturating_mul(2);
        }
        let mut traffic = Traffic::default();
        let words = |ports: &[Port]| ports.iter().map(|port| port.len).sum::<u64>();
        for (shape, tiles) in tile::census(pass) {
            let ports = Ports::new(pass, shape);
            ports.born.iter().for_each(|own| traffic.slots.entry(own.len).or_default().0 += tiles);
            ports.freed.iter().for_each(|own| traffic.slots.entry(own.len).or_default().1 += tiles);
            let tile_words = words(&ports.inputs).max(words(&ports.outputs));
            let longest = ports.outputs.iter().map(|port| port.len).max();
            let tile_work = tile_words as f32 + WORDS_PER_BLOCK * ports.outputs.len() as f32;
            traffic.work[0] += tiles as f32 * tile_work;
            traffic.work[1] += IDLE_LANES * tile_work;
            self.largest_tile = self.largest_tile.max(tile_words);
            self.longest_block = self.longest_block.max(longest.unwrap_or(0));
            let blocks = ports.outputs.len() as u64;
            traffic.program_bytes +=
                blocks * (BYTES_PER_BLOCK + BYTES_PER_STEP * pass.rules.len() as u64);
            traffic.program_bytes += tiles * BYTES_PER_TILE;
            self.programs += usize::from(tile_words > 0);
        }
        traffic
    }
}
