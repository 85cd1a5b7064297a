//! Cuts. The states here are for two pieces of any sizes; `halves` and `partition` have the others.
//! A choice is whether an edge is severed, or a seed's side.
//!
//! Invariant: a slot holds its vertex's side and the lowest slot that is connected to it so far.
//! The header has a bit for each side whose piece has left the frontier, and so is complete.

mod halves;
mod partition;

use std::marker::PhantomData;
use std::sync::Arc;

use dashu_int::UBig;
use halves::Halves;
use partition::Partition;

use crate::base::{
    Arrange, Decimal, Result, UnionFind, bad_input, counted, json, over_limit, refuse_if,
};
use crate::model::{Flag, Graph, Grid, Measure, Parts, Sizes, Tolerance};
use crate::problem::{
    BOARD_EDGES, BatchStates, Bits64, Bits128, Definition, Districts, Form, Growth, Job, Level,
    Linkings, Longest, MAX_SLOTS, MAX_SLOTS_OF_FIELDS, Packed, Part, Premises, Problem, Profile,
    RULES, Scale, Shape, Slots, States, SweepSpec, Swept, Touch, Verdict, View, Widest, bit_each,
    check, obstacle, smallest,
};

pub const CUTS: Profile = Profile {
    flags: &[BOARD_EDGES, RULES, &[Flag::Parts, Flag::Size, Flag::Equal, Flag::Tolerance]],
    measures: &[Measure::Severed, Measure::Parts],
    ..Profile::new("cuts", |premises| Ok((shape(premises)?, Arc::new(Cuts))))
};

fn shape(Premises { given, grid, populations, .. }: &Premises) -> Result<Shape> {
    let wanted @ Parts { least: parts, most } =
        given.parts.unwrap_or(Parts { least: 2, most: Some(2) });
    let tolerance = if given.equal { Some(Tolerance(Decimal::default())) } else { given.tolerance };
    refuse_if!(
        tolerance.is_some() && wanted.exactly().is_none(),
        "`--equal` and `--tolerance` speak of the mean piece, and so need one number of `--parts`",
        "ask about each in turn, or bound the pieces with `--size`"
    );
    let clamped = |parts: u64| parts.min(u64::from(u32::MAX) - 1) as usize;
    let (Sizes([min, max]), places) =
        (given.size.unwrap_or_default(), populations.as_ref().map_or(0, |scale| scale.places));
    let units =
        |size: Decimal| size.rounded(places).map(|size| size.clamp(0, MAX_TOTAL.into()) as u64);
    let mut districts = Districts {
        parts: clamped(parts),
        most_parts: most.map_or(usize::MAX, clamped),
        sizes: min.map_or(0, |min| units(min)[1])..=max.map_or(u64::MAX, |max| units(max)[0]),
        places,
        are_equal: given.equal,
        weights: populations.as_ref().map(|scale| weights(grid, scale)).transpose()?,
    };
    let (min, max) = districts.sizes.clone().into_inner();
    if let Some(tolerance) = tolerance {
        let near = near_the_mean(districts.total(grid), parts, tolerance);
        districts.sizes = min.max(near[0])..=max.min(near[1]);
    }
    let is_free =
        tolerance.is_none() && max == u64::MAX && min <= districts.weights.is_none().into();
    Ok(if wanted.exactly() == Some(2) && is_free {
        Shape::Cut
    } else {
        Shape::Districts(districts.into())
    })
}

/// The least and the greatest whole size that is within the tolerance.
fn near_the_mean(total: u64, parts: u64, Tolerance(percent): Tolerance) -> [u64; 2] {
    let whole = UBig::from(10_u8).pow(percent.places() as usize + 2);
    let share = UBig::from(percent.scaled(percent.places()).expect("it is whole").unsigned_abs());
    let divisor = &whole * parts;
    let least = ((&whole - (&share).min(&whole)) * total + &divisor - 1_u8) / &divisor;
    [least, (whole + share) * total / divisor]
        .map(|size| size.try_into().map_or(MAX_TOTAL, |own: u64| own.min(MAX_TOTAL)))
}

/// A total weight below this can be added to itself, or to any bound, without overflow.
const MAX_TOTAL: u64 = 1 << 62;

fn weights(grid: &Grid, scale: &Scale) -> Result<Vec<u64>> {
    let weight = |cell| if grid.is_open(cell) { scale.of(Part::Cell(cell)) } else { 0 };
    let weights: Vec<i128> = (0..grid.sites.len()).map(weight).collect();
    if let Some(cell) = weights.iter().position(|&weight| weight < 0) {
        return Err(bad_input!(
            "the cell {} weighs {}, but the size of a piece takes weights of 0 or more",
            grid.name(cell),
            Decimal::new(weights[cell], scale.places)
        )
        .at_flag("weights"));
    }
    if weights.iter().sum::<i128>() >= MAX_TOTAL.into() {
        return Err(over_limit!(
            "the cells together are past the limit of 2^62 in their last decimal",
            "round the weights, or scale them down"
        )
        .at_flag("weights"));
    }
    Ok(weights.iter().map(|&weight| weight as u64).collect())
}

#[derive(Debug)]
pub struct Cuts;

impl Definition for Cuts {
    fn stored_name(&self, shape: &Shape) -> String {
        let Shape::Districts(districts) = shape else { return "cut".into() };
        let Districts { parts, most_parts, sizes, weights, are_equal: _, places: _ } = &**districts;
        let most =
            (most_parts > parts).then(|| format!(" to {}", (*most_parts).min(u32::MAX as usize)));
        format!(
            "districts {}{}",
            json(&(parts, sizes.start(), sizes.end(), weights)),
            most.unwrap_or_default()
        )
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let Form::Parts(parts) = form else { return Err("it has no parts".into()) };
        let (grid, wanted) = (&problem.grid, wanted_parts(&problem.shape));
        if let Some(cell) =
            (0..parts.len()).find(|&cell| parts[cell].is_some() != grid.is_open(cell))
        {
            let fault = if grid.is_open(cell) { "open, and in no piece" } else { "blocked" };
            return Err(format!("the cell {} is {fault}", grid.name(cell)));
        }
        let mut pieces = UnionFind::new(parts.len());
        for edge in grid.edges().filter(|&[a, b]| parts[a] == parts[b]) {
            pieces.join(edge);
        }
        let mut firsts: Vec<usize> =
            grid.open_cells().filter(|&at| pieces.first_of(at) == at).collect();
        if (firsts.len() as u64) < wanted.least
            || wanted.most.is_some_and(|most| firsts.len() as u64 > most)
        {
            return Err(match firsts.len() {
                0 | 1 => format!("it leaves the board in one piece, and a cut makes {wanted}"),
                made => format!(
                    "it makes {made} pieces, and a cut makes {wanted}: they begin at {}",
                    grid.names(firsts.into_iter())
                ),
            });
        }
        firsts.arrange_by_key(|&first| parts[first]);
        check::refuse(firsts.array_windows().find(|&&[a, b]| parts[a] == parts[b]), |&apart| {
            format!("{} have one number, but are not connected", grid.names(apart.into_iter()))
        })?;
        let Shape::Districts(districts) = &problem.shape else { return Ok(()) };
        let mut sizes = vec![0; parts.len()];
        grid.open_cells().for_each(|cell| sizes[pieces.first_of(cell)] += districts.weight(cell));
        check::refuse(
            firsts.into_iter().find(|&first| !districts.sizes.contains(&sizes[first])),
            |first| {
                format!(
                    "the piece of {} has the size {}, which is not asked for",
                    grid.name(first),
                    sizes[first]
                )
            },
        )
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let (grid, parts) = (&problem.grid, wanted_parts(&problem.shape));
        let fault = obstacle::none_open(grid, "open cell").or_else(|| of_parts(grid, parts));
        let Shape::Districts(districts) = &problem.shape else { return fault };
        fault.or_else(|| of_sizes(grid, districts))
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Cuts {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        let Shape::Districts(districts) = &sweep.job.shape else {
            return smallest!(S in [Bits64, Bits128, [u8; 32], [u8; 64], Widest] => Cut::<S>::new(sweep));
        };
        if is_partition(sweep.job) {
            return smallest!(S in [[u64; 2], [u64; 4], [u64; 16], Longest] => Partition::<{ S::WORDS }>::new(districts, sweep));
        }
        smallest!(S in [Bits64, Bits128, Widest] => Halves::<S>::new(districts, sweep))
    }

    fn growth(&self, job: &Job, width: usize) -> Growth {
        // Fitted to boards 8 to 12 wide.
        let mut growth = Growth {
            linkings: Linkings::Areas,
            factor: 1.5,
            per_slot: 1.2,
            pace: 3.0,
            ..Growth::of_strand(job)
        };
        let Shape::Districts(districts) = &job.shape else { return growth };
        let (min, max) = districts.binding_sizes(&job.grid).into_inner();
        let (weights, parts) = (
            if max == u64::MAX { min } else { max }.max(1) as f64,
            districts.most_parts.min(width.max(districts.parts)) as f64,
        );
        if job.shape.parts() == Some(2) {
            growth.factor *= weights.max(2.0);
        } else {
            growth.linkings = Linkings::Groups;
            growth.factor = if districts.are_equal { 1.0 } else { parts * weights.sqrt() };
            growth.per_slot = parts.clamp(1.0, 4.0).sqrt() * weights.powf(0.25);
        }
        // Large weights have few sums, and close bounds on them leave fewer still.
        let sums =
            districts.weights.as_ref().map(|_| growth.factor * growth.per_slot.powi(width as i32));
        Growth { follows_strands: false, doubt: 64.0 * sums.unwrap_or(1.0).max(1.0), ..growth }
    }

    fn max_width(&self, job: &Job) -> usize {
        if is_partition(job) { MAX_SLOTS_OF_FIELDS } else { MAX_SLOTS }
    }
}

/// Two pieces need less of a state, unless the whole weight is unknown.
fn is_partition(job: &Job) -> bool {
    matches!(job.shape, Shape::Districts(_)) && (job.shape.parts() != Some(2) || job.is_strip)
}

fn wanted_parts(shape: &Shape) -> Parts {
    let Shape::Districts(own) = shape else { return Parts { least: 2, most: Some(2) } };
    Parts {
        least: own.parts as u64,
        most: (own.most_parts < usize::MAX).then_some(own.most_parts as u64),
    }
}

fn of_parts(grid: &Grid, Parts { least: parts, most }: Parts) -> Option<String> {
    let (pieces, cells) = (Graph::from_grid(grid).pieces(), grid.open_cells().count());
    if most.is_some_and(|most| pieces.len() as u64 > most) {
        let firsts = grid.names(pieces.iter().map(|piece| piece[0]));
        return Some(format!(
            "the board is in {} pieces already: no way joins {firsts}",
            pieces.len()
        ));
    }
    ((cells as u64) < parts)
        .then(|| format!("{} cannot be cut into {parts} pieces", counted(cells, "cell")))
}

fn of_sizes(grid: &Grid, districts: &Districts) -> Option<String> {
    let (total, parts) = (districts.total(grid), districts.parts as u64);
    let whole = match districts.weights {
        Some(_) => format!("a weight of {}", Decimal::new(total.into(), districts.places)),
        None => counted(total, "cell"),
    };
    let sizes = districts.possible_sizes(grid);
    if districts.are_equal && total % parts != 0 {
        Some(format!("{whole} cannot be shared equally among {parts} pieces"))
    } else if sizes.is_empty() {
        Some(format!(
            "{} of those sizes cannot add up to {whole}",
            if districts.most_parts > districts.parts {
                "pieces".into()
            } else {
                counted(parts, "piece")
            }
        ))
    } else {
        let heavy = grid.open_cells().find(|&cell| districts.weight(cell) > *sizes.end())?;
        Some(format!("the cell {} alone weighs more than a piece can", grid.name(heavy)))
    }
}

const EMPTY: u8 = 0;
const BOTH_SIDES: u8 = 0b11;

fn label(lowest_slot: u8, side: u8) -> u8 {
    1 + 2 * lowest_slot + side
}

fn side(label: u8) -> u8 {
    (label - 1) % 2
}

struct Cut<S> {
    /// The pieces are unlabelled, so this vertex's is called side 0.
    anchor: u32,
    width: u8,
    packing: PhantomData<S>,
}

impl<S: Slots> Cut<S> {
    fn new(SweepSpec { levels, width, .. }: SweepSpec) -> Option<Self> {
        let anchor = levels.iter().find_map(|level| level.entering()).unwrap_or(0) as u32;
        S::holds(width, 2 * width).then_some(Self {
            anchor,
            width: width as u8,
            packing: PhantomData,
        })
    }

    #[inline(always)]
    fn is_complete(state: S, side: u8) -> bool {
        state.get(S::HEADER) >> side & 1 == 1
    }

    #[inline(always)]
    fn enter(&self, mut state: S, slot: u8, side: u8) -> Option<S> {
        state.set(slot, label(slot, side));
        (!Self::is_complete(state, side)).then_some(state)
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Touch { slot, leaves, .. }: Touch) -> Option<S> {
        if !leaves {
            return Some(state);
        }
        let own = state.get(slot);
        state.set(slot, EMPTY);
        if own != label(slot, side(own)) {
            return Some(state);
        }
        if let (heir, 1..) = state.find(own, self.width) {
            state.replace(own, label(heir, side(own)), self.width);
            return Some(state);
        }
        state.set(S::HEADER, state.get(S::HEADER) | 1 << side(own));
        let mut labels = (0..self.width).map(|other| state.get(other));
        labels.all(|other| other == EMPTY || side(other) != side(own)).then_some(state)
    }
}

impl<S: Slots> States for Cut<S> {
    type State = S;
    type Rule = Level;

    const LEGEND: &'static str = "A state has an entry for each cell across the strip: its piece, A or B, and the first of\n\
         those cells that it is connected to so far.";

    fn rule(&self, level: Level, _: View) -> Level {
        level
    }

    #[inline(always)]
    fn step(&self, level: &Level, mut state: S, yes: bool) -> Option<S> {
        match *level {
            Level::Seed(seed) if yes && seed.vertex == self.anchor => None,
            Level::Seed(seed) => self.leave(self.enter(state, seed.slot, yes.into())?, seed),
            Level::Edge(a, b, _) => {
                let label_a = state.get(a.slot);
                let side_b = side(label_a) ^ u8::from(yes);
                if b.enters {
                    state = self.enter(state, b.slot, side_b)?;
                }
                let label_b = state.get(b.slot);
                if side(label_b) != side_b {
                    return None;
                }
                if !yes && label_a != label_b {
                    state.replace(label_a.max(label_b), label_a.min(label_b), self.width);
                }
                self.leave(self.leave(state, a)?, b)
            }
        }
    }

    /// Side 0 comes first, which takes a severed edge if the vertex before is on side 1.
    #[inline(always)]
    fn yes_first(&self, level: &Level, state: S) -> bool {
        matches!(level, Level::Edge(a, ..) if side(state.get(a.slot)) == 1)
    }

    #[inline(always)]
    fn gains(&self, _: &Self::Rule, _: Self::State) -> u8 {
        0
    }

    #[inline(always)]
    fn shard_key(&self, state: S, slots: &[u8]) -> u64 {
        bit_each(slots, |slot| state.get(slot) == EMPTY || side(state.get(slot)) == 1)
    }

    fn accepts(&self, state: S) -> bool {
        state.get(S::HEADER) == BOTH_SIDES
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        let mut moved = S::EMPTY;
        moved.set(S::HEADER, state.get(S::HEADER));
        for &(old, new) in moves {
            let own = state.get(old);
            let connected = moves.iter().filter(|(other, _)| state.get(*other) == own);
            moved
                .set(new, label(connected.fold(new, |lowest, pair| lowest.min(pair.1)), side(own)));
        }
        moved
    }

    fn describe(&self, state: S, slots: u8) -> String {
        let name = |side: u8| char::from(b'A' + side);
        let labels = (0..slots).map(|slot| state.get(slot));
        let cells = labels.map(|label| format!("{}{}", name(side(label)), (label - 1) / 2));
        let complete = (0..2).filter(|&side| Self::is_complete(state, side));
        cells
            .chain(complete.map(|side| format!("({} complete)", name(side))))
            .collect::<Vec<_>>()
            .join(" ")
    }
}
