//! Tiles: the blocks that agree on every column outside a pass.
//!
//! A pass never mixes two tiles, so they are the unit of work. Tiles of one shape do the very
//! same sums, so one program serves them all, several at a time in the lanes of a vector.

use std::collections::BTreeMap;

use super::pass::{Boundary, Pass};
use super::step::{BlockKey, Surroundings};
use super::words::{Class, Words};

/// All that a pass can tell of the columns outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileShape {
    left_plugs: u8,
    right_plugs: u8,
    balance: i64,
}

impl TileShape {
    pub fn surroundings(self, closes_loops: bool) -> Surroundings {
        Surroundings { left_plugs: self.left_plugs, right_plugs: self.right_plugs, closes_loops }
    }
}

/// A tile, as the parts that its outside columns give to a block's address.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tile([u32; 2]);

/// A block of a tile, as the store knows it.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    pub key: BlockKey,
    /// The part that the window gives to the block's address.
    part: u32,
    pub len: u64,
}

impl Port {
    /// Where the block stands among those of its class. A deferred block's address leaves out the
    /// current column, so the address, and with it the slot, stays as that column moves on.
    pub fn address(&self, tile: Tile) -> usize {
        (tile.0[usize::from(self.key.deferred)] | self.part) as usize
    }

    fn identity(&self) -> (Class, u32) {
        (self.key.class, self.part)
    }
}

/// The address of a block that is not deferred.
pub fn address(mask: u32) -> usize {
    (mask << 1) as usize
}

/// The address of a block that is deferred at a column, where its mask has no plug.
pub fn deferred_address(mask: u32, col: u32) -> usize {
    let left = mask & ((1 << col) - 1);
    address(left | (mask ^ left) >> 1) | 1
}

/// The live blocks of a tile before and after a pass, and how they trade slots.
#[derive(Debug, Default)]
pub struct Ports {
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    /// An input that ends, and a new output of its length that takes its slot.
    pub inherited: Vec<(Port, Port)>,
    /// The other new outputs, and the other inputs that end.
    pub born: Vec<Port>,
    pub freed: Vec<Port>,
}

impl Ports {
    pub fn new(pass: &Pass, shape: TileShape) -> Self {
        Self::between(live(pass, &pass.before, shape), live(pass, &pass.after, shape))
    }

    pub fn backwards(pass: &Pass, shape: TileShape) -> Self {
        Self::between(live(pass, &pass.after, shape), live(pass, &pass.before, shape))
    }

    fn between(inputs: Vec<Port>, outputs: Vec<Port>) -> Self {
        let (mut freed, mut born) = (missing_from(&inputs, &outputs), Vec::new());
        let mut inherited = Vec::new();
        for port in missing_from(&outputs, &inputs) {
            match freed.iter().rposition(|old| old.len == port.len) {
                Some(at) => inherited.push((freed.swap_remove(at), port)),
                None => born.push(port),
            }
        }
        Self { inputs, outputs, inherited, born, freed }
    }
}

fn live(pass: &Pass, boundary: &Boundary, shape: TileShape) -> Vec<Port> {
    let first = pass.before.col;
    let port = |key: BlockKey| {
        let len = Words { plugs: shape.surroundings(false).plugs(key), class: key.class }.len();
        let dropped = u32::from(key.deferred && boundary.col == first);
        let part = address(key.window >> dropped << first) as u32 | u32::from(key.deferred);
        (len > 0).then_some(Port { key, part, len })
    };
    boundary.keys(first, pass.bits, shape.balance).into_iter().filter_map(port).collect()
}

fn missing_from(ports: &[Port], others: &[Port]) -> Vec<Port> {
    let mut others: Vec<_> = others.iter().map(Port::identity).collect();
    others.sort_unstable();
    ports.iter().filter(|port| others.binary_search(&port.identity()).is_err()).copied().collect()
}

/// Builds up something for each shape, a column at a time: `with_plug` gives it a plug in one.
fn by_shape<T: Default>(
    pass: &Pass,
    empty: T,
    with_plug: impl Fn(&T, u32) -> T,
    merge: impl Fn(&mut T, T),
) -> BTreeMap<TileShape, T> {
    let Boundary { col: first, allowed, required, .. } = pass.before;
    let outside = allowed & !(((1 << pass.bits) - 1) << first);
    let mut shapes = BTreeMap::from([(TileShape::default(), empty)]);
    for col in (0..32).filter(|col| outside >> col & 1 == 1) {
        let grown = |(shape, so_far): (&TileShape, &T)| {
            let shape = TileShape {
                left_plugs: shape.left_plugs + u8::from(col < first),
                right_plugs: shape.right_plugs + u8::from(col > first),
                balance: shape.balance + pass.before.balance(1 << col),
            };
            (shape, with_plug(so_far, col))
        };
        let plugged: Vec<_> = shapes.iter().map(grown).collect();
        if required >> col & 1 == 1 {
            shapes.clear();
        }
        for (shape, more) in plugged {
            merge(shapes.entry(shape).or_default(), more);
        }
    }
    shapes
}

/// How many tiles have each shape, found without listing them.
pub fn census(pass: &Pass) -> BTreeMap<TileShape, u64> {
    by_shape(pass, 1, |count, _| *count, |count, more| *count += more)
}

pub fn list(pass: &Pass) -> BTreeMap<TileShape, Vec<Tile>> {
    let with_plug = |tiles: &Vec<Tile>, col: u32| {
        let deferred_col = col - u32::from(col > pass.before.col);
        let plugged =
            |&Tile([plain, deferred])| Tile([plain | 2 << col, deferred | 2 << deferred_col]);
        tiles.iter().map(plugged).collect()
    };
    by_shape(pass, vec![Tile::default()], with_plug, |tiles, more| tiles.extend(more))
}
