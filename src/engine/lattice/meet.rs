//! Shares out the meeting of two half sweeps among threads.

use dashu_int::UBig;
use gridcount_kernel::arithmetic::Arithmetic;
use gridcount_kernel::closing::Closing;
use gridcount_kernel::front::{Extent, Front};
use gridcount_kernel::meeting::{BothFronts, ClosingGroup, Meeting};
use gridcount_kernel::products::Products;
use gridcount_kernel::table::Tables;
use gridcount_kernel::vector::{LANES, Lanes};

use crate::base::Result;
use crate::run::{Context, Progress};

/// About the words that a thread takes at a time.
const WORDS_PER_TASK: usize = 1 << 15;

/// The count for each degree. It moves the progress on by `effort`.
pub fn meet(
    meeting: &Meeting,
    [near, far]: [&Front; 2],
    arithmetic: Arithmetic,
    tables: &Tables,
    (progress, effort): (&mut Progress, f64),
    context: &Context,
) -> Result<Vec<UBig>> {
    // A full top limb carries into one that is not stored.
    let limbs = near.store.limbs() + usize::from(arithmetic.needs_another_limb(near.top_bits));
    let degrees = meeting.degrees.min(near.degrees + far.degrees - 1);
    let sides = BothFronts { meeting, near, far, limbs, arithmetic };
    let groups = [1, 2].map(|times| (times, meeting.groups(times)));
    let plain = Extent { limbs: 1, degrees: 1 };
    let weight = |group: &ClosingGroup| {
        group.masks.len() as f64 * meeting.block_effort([group.near, group.far], plain, plain)
    };
    let total: f64 = groups.iter().flat_map(|(_, groups)| groups).map(weight).sum();
    let mut counts = vec![UBig::ZERO; degrees];
    for (times, groups) in groups {
        for group in groups {
            let closing = Closing::new(group.near, group.far, meeting.mirrored, tables);
            let share = effort * weight(&group) / total;
            let per_task = (WORDS_PER_TASK / closing.scratch_len / near.degrees / limbs).max(LANES);
            let tasks = group.masks.chunks(per_task);
            let each = share / tasks.len() as f64;
            let threads = if tasks.len() > 1 { context.threads().min(tasks.len()) } else { 1 };
            let products = Products::new(degrees, limbs + far.store.limbs());
            let mut workers = vec![(products, vec![Lanes::ZERO; closing.scratch_len]); threads];
            let tasks = tasks.zip(0..);
            context.share_out(&mut workers, tasks, |(products, scratch), (masks, done)| {
                sides.pair(&group, masks, &closing, scratch, products);
                progress.show(each * f64::from(done), context)
            })?;
            for (products, _) in &workers {
                let found = products.values(arithmetic);
                counts.iter_mut().zip(found).for_each(|(count, found)| *count += found * times);
            }
            progress.add(share, context)?;
        }
    }
    Ok(counts)
}
