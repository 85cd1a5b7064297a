//! What knows nothing of boards: errors, numbers, sets of bits, and writing a file safely.

mod bits;
mod builder;
mod crt;
mod decimal;
mod digests;
mod error;
mod names;
mod natural;
pub mod number;
pub mod numerals;
mod random;
mod real;
#[cfg_attr(target_family = "wasm", path = "replace/browser.rs")]
pub mod replace;
mod sorting;
mod union_find;
pub mod units;
pub mod wording;

pub use bits::Bits;
pub(crate) use builder::setters;
pub use crt::Crt;
pub use decimal::Decimal;
pub use digests::{digest, digest_of, json};
pub use error::{Error, ErrorKind, Place, Result};
pub(crate) use error::{bad_input, error, over_limit, refuse_if};
pub(crate) use names::named;
pub use names::{place_among, plain};
pub use natural::{Integer, Natural};
pub use number::parse;
pub use random::{draw_index, seeded};
pub use real::{Real, significant};
pub use replace::Replacement;
pub use sorting::Arrange;
pub use union_find::UnionFind;
pub use units::counted;
pub use wording::{pieces, quoted};
