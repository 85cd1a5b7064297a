//! TODO

pub mod certificate;
pub mod draw;
pub mod read;
mod solution;

pub use certificate::{Certificate, MAX_CERTIFICATE_BYTES, damaged};
pub use draw::Plane;
pub use read::{
    Encoding, Format, Legend, MAX_FILE_BYTES, Reading, looks_like_size, looks_like_url, plain,
};
pub use solution::{JsonNames, Solution};
