//! Digests for names that files hold, which must never change.

use serde::Serialize;
use twox_hash::XxHash3_128;

pub fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", XxHash3_128::oneshot(bytes))
}

/// A short one, of a value's JSON.
pub fn digest_of(value: &impl Serialize) -> String {
    digest(json(value).as_bytes())[..12].into()
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its keys are strings, and its paths were checked")
}
