//! The chance that each edge or cell is present.

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use hashbrown::HashMap;

use super::Part;
use crate::base::Decimal;

/// Absent to present, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds(pub [UBig; 2]);

impl Odds {
    /// That at least one of some independent things is present. Their chances are within 0..1.
    pub fn of_any(chances: impl Iterator<Item = Decimal>) -> Self {
        let (mut absent, mut all) = (UBig::ONE, UBig::ONE);
        for chance in chances {
            let unit = UBig::from(10_u8).pow(chance.places() as usize);
            absent *= &unit - chance.scaled(chance.places()).expect("it is whole").unsigned_abs();
            all *= unit;
        }
        let common = (&absent).gcd(&all);
        Self([&absent / &common, (all - absent) / common])
    }

    pub fn total(&self) -> UBig {
        &self.0[0] + &self.0[1]
    }
}

/// It has every edge of a board, or every cell.
pub type OddsByPart = HashMap<Part, Odds>;
