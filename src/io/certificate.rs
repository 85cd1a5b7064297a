//! The certificate's file format. `docs/proofs.md` describes it, and `tests/fixtures` pins it.

use serde::{Deserialize, Serialize};

use super::read;
use crate::base::{Error, Integer, Natural, Result, bad_input, over_limit, refuse_if};
use crate::question::Question;

/// The largest certificate.
pub const MAX_CERTIFICATE_BYTES: usize = 1_000_000_000;

const FORMAT: &str = "gridcount-certificate";
const VERSION: u64 = 2;

/// An unknown key is refused, because it might be a constraint that the proof does not cover.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    format: String,
    pub version: u64,
    pub question: serde_json::Value,
    pub states: u64,
    pub first_n: u64,
    pub valid_from: u64,
    pub recurrence: Vec<String>,
    pub initial: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<ProvedClaim>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProvedClaim {
    pub text: String,
    /// The least n from which it holds.
    pub from: u64,
}

impl Certificate {
    pub fn new(
        question: &Question,
        states: usize,
        [first_n, valid_from]: [u64; 2],
        recurrence: &[Integer],
        initial: &[Natural],
    ) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            question: question.to_json().expect("a strip has no weights, sets or moving flags"),
            states: states as u64,
            first_n,
            valid_from,
            recurrence: recurrence.iter().map(ToString::to_string).collect(),
            initial: initial.iter().map(ToString::to_string).collect(),
            claim: None,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are strings") + "\n"
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        /// Read first and alone, so that a later version is not reported as damage.
        #[derive(Deserialize)]
        struct Versioned {
            format: String,
            version: u64,
        }

        if bytes.len() > MAX_CERTIFICATE_BYTES {
            return Err(over_limit!(
                "the file is past the limit of 1 GB for a certificate",
                "check that it is the right one"
            ));
        }
        let text = read::Encoding::default().decode_any_length(bytes);
        let text = read::tidied(&text.map_err(|_| damaged("it is not text"))?);
        let header: Versioned = serde_json::from_str(&text).map_err(damaged)?;
        if header.format != FORMAT {
            return Err(damaged(format!("its format is not {FORMAT}")));
        }
        refuse_if!(
            !(1..=VERSION).contains(&header.version),
            "the certificate has version {}, and this gridcount reads versions 1 to {VERSION}",
            "use a later gridcount",
            header.version
        );
        let certificate: Self = serde_json::from_str(&text).map_err(damaged)?;
        if certificate.version == 1 && certificate.claim.is_some() {
            return Err(damaged("version 1 has no claim"));
        }
        Ok(certificate)
    }
}

pub fn damaged(why: impl std::fmt::Display) -> Error {
    let why: String = why.to_string().chars().filter(|c| !c.is_control()).take(300).collect();
    bad_input!(
        "this is no certificate, or a damaged one: {why}",
        "write it again with formula --certificate"
    )
}
