//! TODO

mod bits;
mod decimal;
mod error;
mod natural;
pub mod number;
mod random;
#[cfg_attr(target_family = "wasm", path = "replace/browser.rs")]
pub mod replace;
mod sorting;
pub mod units;

pub use bits::Bits;
pub use decimal::Decimal;
pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, quoted};
pub use natural::{Integer, Natural};
pub use number::parse;
pub use random::{draw_index, seeded};
pub use replace::Replacement;
pub use sorting::Arrange;
pub use units::counted;
