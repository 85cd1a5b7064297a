//! TODO

pub mod goishi;
pub mod numbered;
