//! One count on a cluster.
//!
//! The `plan` gives each task a whole lap, or has a `relay` take each lap through `stage`s. In a
//! stage, a task holds one piece of the state, sweeps it through some passes, and packs it into a
//! `parcel` for each piece of the next. Tasks are `order`s, which a worker's `shop` carries out.
//!
//! Checked by: `tests`, against a local sweep.

mod begun;
mod order;
mod parcel;
mod plan;
mod relay;
mod shelf;
mod shop;
mod stage;
#[cfg(test)]
mod tests;

pub use order::Brief;
pub use plan::Plan;
pub use relay::Place;
pub use shop::Shop;
