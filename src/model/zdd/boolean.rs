//! Union, intersection and the differences, a variable at a time, so that each table stays in the cache.

use hashbrown::HashMap;

use super::{Room, Zdd, ZddNode};
use crate::base::{Result, over_limit};

/// For a pair of nodes, in its table and its lists, and for the node that it makes, twice.
const BYTES_PER_PAIR: usize = 64;

/// A pair of nodes by its first variable and its number there, or else a terminal.
type Link = [u32; 2];

#[derive(Clone, Default)]
struct Level {
    numbers: HashMap<[u32; 2], u32>,
    pairs: Vec<[u32; 2]>,
    children: Vec<[Link; 2]>,
    made: Vec<u32>,
}

/// The sets of which `keeps` holds, given whether each of the two has them. It keeps none that neither has.
pub fn combined(sets: [&Zdd; 2], keeps: fn(bool, bool) -> bool, room: Room) -> Result<Zdd> {
    let variables = sets.iter().flat_map(|own| &own.nodes[2..]).map(|own| own.variable + 1).max();
    let mut levels = vec![Level::default(); variables.unwrap_or(0) as usize];
    let needs = [!keeps(false, true), !keeps(true, false)];
    let node = |pair: [u32; 2], side: usize| sets[side].nodes[pair[side] as usize];
    let link = |levels: &mut [Level], pair: [u32; 2]| -> Link {
        if (0..2).any(|side| needs[side] && pair[side] == Zdd::NONE) {
            return [u32::MAX, Zdd::NONE];
        }
        let variable = node(pair, 0).variable.min(node(pair, 1).variable);
        let Some(Level { numbers, pairs, .. }) = levels.get_mut(variable as usize) else {
            return [u32::MAX, keeps(pair[0] == Zdd::EMPTY_SET, pair[1] == Zdd::EMPTY_SET).into()];
        };
        let number = numbers.entry(pair).or_insert_with(|| {
            pairs.push(pair);
            pairs.len() as u32 - 1
        });
        [variable, *number]
    };
    let (root, mut all) = (link(&mut levels, sets.map(|own| own.root)), 0);
    for variable in 0..levels.len() {
        let pairs = std::mem::take(&mut levels[variable]).pairs;
        all += pairs.len();
        if all > i32::MAX as usize {
            return Err(over_limit!(
                "the set is past the limit of 2^31 nodes",
                "narrow the question"
            ));
        }
        (room.go_on)(BYTES_PER_PAIR * (all + 2 * pairs.len()))?;
        let children = pairs.into_iter().map(|pair| {
            let [first, second] = [0, 1].map(|side| match node(pair, side) {
                own if own.variable as usize == variable => own.children,
                _ => [pair[side], Zdd::NONE],
            });
            [0, 1].map(|yes| link(&mut levels, [first[yes], second[yes]]))
        });
        levels[variable].children = children.collect();
    }
    let made = |levels: &[Level], [variable, number]: Link| {
        levels.get(variable as usize).map_or(number, |own| own.made[number as usize])
    };
    let mut nodes = Zdd::TERMINALS.to_vec();
    for variable in (0..levels.len()).rev() {
        (room.go_on)(BYTES_PER_PAIR * all)?;
        let links = std::mem::take(&mut levels[variable].children);
        let mut unique = HashMap::with_capacity(links.len());
        let own = links.into_iter().map(|links| match links.map(|own| made(&levels, own)) {
            [no, Zdd::NONE] => no,
            children => *unique.entry(children).or_insert_with(|| {
                nodes.push(ZddNode { variable: variable as u32, children });
                nodes.len() as u32 - 1
            }),
        });
        levels[variable].made = own.collect();
    }
    Ok(Zdd::below(made(&levels, root), &nodes))
}
