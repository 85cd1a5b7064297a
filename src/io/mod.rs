//! Text and pictures: the readers of files, solutions as users see them, and certificates.

pub mod book;
mod certificate;
pub mod draw;
mod heatmap;
mod probability;
mod puzz_link;
mod read;
mod saved_set;
mod scene;
mod solution;

pub use book::{Book, Paper};
pub use certificate::{Certificate, MAX_CERTIFICATE_BYTES, ProvedClaim, damaged};
pub use draw::{Alphabet, Pencilled, Plane, check_sheet, sheet, sheet_in_sections};
pub use heatmap::Heatmap;
pub use probability::Probability;
pub use puzz_link::PuzzLink;
pub use read::{
    Encoding, Format, Legend, MAX_FILE_BYTES, Reading, looks_like_url, may_name_clue, terms,
};
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub use saved_set::SET_SIGNATURE;
pub use scene::Scene;
pub use solution::{JsonNames, Rows, Solution};
