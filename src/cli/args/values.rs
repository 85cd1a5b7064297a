//! The values that flags take.

use std::fmt::Debug;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Lists the names in help and completions, and suggests one for a typo.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = crate::Error> + Clone + Debug + Send + Sync + 'static,
{
    let with_alias = |name: &&'static str| {
        PossibleValue::new(name).aliases((*name == "colourings").then_some("colorings"))
    };
    PossibleValuesParser::new(names.iter().map(with_alias)).try_map(|name| name.parse::<T>())
}

pub fn no_length(_: &str) -> Result<String, &'static str> {
    Err("a length could mean cells or edges; write --cells or --steps")
}
