//! The guess where most cells are needed and there is no cover to go by: Warnsdorff's rule, which
//! steps to the neighbour that has the fewest ways on.

use hashbrown::HashMap;

use super::state::SearchState;
use crate::engine::search::backtrack::{Guidance, Random};

/// A look at the whole board pays for a step for so many of its vertices.
const VERTICES_PER_STEP: usize = 64;

pub fn guess(state: &SearchState, random: &mut Random) -> Guidance {
    let net = &state.net;
    let loose = (0..net.vertices()).filter(|&at| state.lack(at) > 0);
    let start =
        loose.min_by_key(|&at| (net.is_hub(at), state.lack(at), state.free_links(at).count()));
    let (mut tip, mut choices, mut lost) = (start, Vec::new(), HashMap::new());
    while let Some(at) = tip.filter(|_| choices.len() <= net.vertices() / VERTICES_PER_STEP) {
        // By vertex: the ways that this run of steps has taken from it.
        lost.insert(at, usize::MAX);
        let ways = |to: usize| {
            state.free_links(to).count().checked_sub(lost.get(&to).copied().unwrap_or(0))
        };
        let options = state.free_links(at).filter_map(|link| {
            let is_last = net.is_hub(link.to) || state.lack(link.to) == 1;
            Some(((is_last, ways(link.to)?, random.below(8)), link))
        });
        let Some(((is_last, ..), link)) = options.min_by_key(|option| option.0) else { break };
        for other in state.free_links(at) {
            let lost = lost.entry(other.to).or_insert(0_usize);
            *lost = lost.saturating_add(1);
        }
        choices.push((link.edge, true));
        tip = (!is_last).then_some(link.to);
    }
    if choices.is_empty() { Guidance::Dead } else { Guidance::Try(choices) }
}
