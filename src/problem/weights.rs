//! Weights that are checked against a board, and scaled to whole numbers.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use crate::base::{Decimal, Result, counted, over_limit};
use crate::model::Costs;
use crate::problem::Part;

/// A solution has fewer than 2^25 parts, so sums of weights below this fit 127 bits.
const MAX_UNITS: u128 = 10_u128.pow(30);
/// The weights of the cells, or of the edges.
#[derive(Debug, Default)]
pub struct GivenWeights {
    pub given: HashMap<Part, Decimal>,
    /// Whether any is given, if only for a part that is removed.
    pub is_weighed: bool,
}

#[derive(Debug, Default)]
pub struct Weighed {
    /// Of cells, and of edges.
    pub kinds: [GivenWeights; 2],
    pub default: Decimal,
}

/// Whole weights, in units of 10^-`places`. Without any, each edge weighs 1.
#[derive(Debug)]
pub struct Scale {
    given: HashMap<Part, i128>,
    /// Of another cell, and of another edge.
    others: [i128; 2],
    pub places: u32,
}

pub fn kind_of(part: Part) -> usize {
    usize::from(matches!(part, Part::Edge(_)))
}

impl Scale {
    pub fn steps() -> Self {
        Self { given: HashMap::new(), others: [0, 1], places: 0 }
    }

    /// A cell of an array weighs its weight times its number.
    pub fn of(&self, part: Part) -> i128 {
        if let Part::Value(cell, value) = part {
            return self.of(Part::Cell(cell)) * i128::from(value);
        }
        self.given.get(&part).copied().unwrap_or(self.others[kind_of(part)])
    }

    /// The sums that are within a range of weights. No sum is 2^125 or more from 0.
    pub fn units(&self, Costs(range): Costs) -> RangeInclusive<i128> {
        const MOST: i128 = 1 << 125;
        let [min, max] =
            range.0.map(|end| Some(end?.rounded(self.places).map(|own| own.clamp(-MOST, MOST))));
        min.map_or(-MOST, |min| min[1])..=max.map_or(MOST, |max| max[0])
    }

    /// Refuses weights that are too large to be multiplied by the numbers of an array.
    pub fn admit_values(&self, values: &RangeInclusive<i32>) -> Result<()> {
        let most = values.start().unsigned_abs().max(values.end().unsigned_abs()).max(1);
        if self
            .given
            .values()
            .chain(&self.others)
            .all(|own| own.unsigned_abs() < MAX_UNITS / u128::from(most))
        {
            return Ok(());
        }
        Err(over_limit!(
            "times a value, a weight is past the limit of 30 digits",
            "scale the weights down"
        )
        .at_flag("weights"))
    }
}

impl Weighed {
    /// What the sizes of a cut's pieces speak of, if cells have weights.
    pub fn populations(&self) -> Result<Option<Scale>> {
        self.kinds[0].is_weighed.then(|| self.scaled([true, false])).transpose()
    }

    /// What `best` weighs by. The cells of a cut count only towards its sizes.
    pub fn scale(&self, is_cut: bool) -> Result<Option<Scale>> {
        let counts_steps = is_cut && self.kinds[0].is_weighed && !self.kinds[1].is_weighed;
        (!counts_steps).then(|| self.scaled([!is_cut, true])).transpose()
    }

    fn scaled(&self, takes: [bool; 2]) -> Result<Scale> {
        let takes = [0, 1].map(|kind| takes[kind] && self.kinds[kind].is_weighed);
        let given = || (0..2).filter(|&kind| takes[kind]).flat_map(|kind| &self.kinds[kind].given);
        let places =
            given().map(|(_, weight)| weight.places()).fold(self.default.places(), u32::max);
        let whole = |weight: &Decimal| {
            let units = weight.scaled(places).filter(|units| units.unsigned_abs() < MAX_UNITS);
            units.ok_or_else(|| {
                over_limit!(
                    "with the {} that some have, {weight} is past the limit of 30 digits",
                    "round the weights, or scale them down",
                    counted(places, "decimal")
                )
                .at_flag("weights")
            })
        };
        let default = whole(&self.default)?;
        let given =
            given().map(|(&part, weight)| Ok((part, whole(weight)?))).collect::<Result<_>>()?;
        Ok(Scale { given, others: takes.map(|takes| if takes { default } else { 0 }), places })
    }
}
