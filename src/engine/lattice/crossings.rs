//! How many routes take each edge between two rows: the ways to come there, times the ways to finish.

use dashu_int::UBig;
use gridcount_kernel::front::Front;
use gridcount_kernel::pass::Block;
use gridcount_kernel::products::Products;

use super::SweepRun;
use super::completions::Completions;
use crate::base::Result;
use crate::run::{Context, Progress};

const BLOCKS_PER_TASK: usize = 1 << 10;

impl Completions {
    /// For each cell, the routes that take its edge down.
    pub fn crossings(&self, progress: &mut Progress, context: &Context) -> Result<Vec<UBig>> {
        let (plan, mut counts) = (&self.plan, Vec::new());
        let width = plan.half.schedule.sweep.width;
        let mut run = SweepRun::new(plan.half.clone(), plan.arithmetic, self.tables.clone())?;
        run.beside = self.bytes();
        self.each(context, &mut |at, after| {
            run.sweep_row(progress, context)?;
            let (blocks, before) = (Vec::from_iter(plan.boundary(at).blocks()), &run.front);
            let empty = Products::new(1, before.store.limbs() + after.store.limbs());
            let threads = if blocks.len() > BLOCKS_PER_TASK { context.threads() } else { 1 };
            let mut workers = vec![(empty.clone(), vec![empty; width]); threads];
            context.share_out(
                &mut workers,
                blocks.chunks(BLOCKS_PER_TASK),
                |(sum, by_column), blocks| {
                    for &block in blocks {
                        add_products(sum, [before, after], block);
                        sum.hand_to(
                            (0..)
                                .zip(by_column.iter_mut())
                                .filter(|own| block.mask >> own.0 & 1 == 1)
                                .map(|own| own.1),
                        );
                    }
                    context.go_on()
                },
            )?;
            let of_column = |col: usize| {
                workers.iter().flat_map(|own| own.1[col].values(plan.arithmetic)).sum::<UBig>()
            };
            counts.extend((0..width).map(of_column));
            Ok(())
        })?;
        Ok(counts)
    }
}

fn add_products(sum: &mut Products, fronts: [&Front; 2], block: Block) {
    let [before, after] = fronts.map(|front| {
        let place = front.store.place(block, 0..1);
        let limbs = (0..front.store.limbs())
            .map(move |limb| (limb, &front.store.plane::<u64>(limb)[place.clone()]));
        limbs.filter(|own| own.1.iter().any(|&lane| lane != 0))
    });
    for (limb, ways) in before {
        after.clone().for_each(|(other, onwards)| sum.add(0, limb + other, ways, onwards));
    }
}
