//! Sizes: `ROWSxCOLS` or `AxBxC`, and the sides that they are made of.

use std::fmt;
use std::str::FromStr;

use dashu_int::{IBig, UBig};

use crate::base::{Error, Place, Result, bad_input, number, plain, quoted};

/// The values of M and N at one term of a table.
pub type Index = [u64; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Side {
    Fixed(UBig),
    /// `times` · N + `plus`, or the same of M.
    Varying {
        times: usize,
        plus: isize,
        is_m: bool,
    },
}

impl Side {
    pub fn fixed(&self) -> Option<&UBig> {
        match self {
            Side::Fixed(cells) => Some(cells),
            Side::Varying { .. } => None,
        }
    }

    /// 0 where it would be less.
    pub fn at(&self, [m, n]: Index) -> UBig {
        match *self {
            Side::Fixed(ref cells) => cells.clone(),
            Side::Varying { times, plus, is_m } => {
                (IBig::from(if is_m { m } else { n }) * times + plus).try_into().unwrap_or_default()
            }
        }
    }

    pub fn plus(&self, more: isize) -> Self {
        match *self {
            Side::Fixed(ref cells) => {
                Side::Fixed((IBig::from(more) + cells).try_into().unwrap_or_default())
            }
            Side::Varying { times, plus, is_m } => Side::Varying { times, plus: plus + more, is_m },
        }
    }

    /// The least M or N at which it has so many cells, if it varies.
    pub fn reaches(&self, cells: u64) -> u64 {
        let Side::Varying { times, plus, .. } = *self else { return 0 };
        cells.saturating_add_signed(-plus as i64).div_ceil(times as u64)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Side::Fixed(ref cells) => write!(f, "{cells}"),
            Side::Varying { times, plus, is_m } => {
                let times = if times == 1 { String::new() } else { times.to_string() };
                write!(f, "{times}{}", if is_m { 'M' } else { 'N' })?;
                if plus == 0 { Ok(()) } else { write!(f, "{plus:+}") }
            }
        }
    }
}

const LETTERS: [char; 4] = ['N', 'n', 'M', 'm'];

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((times, plus)) = text.split_once(LETTERS) else {
            return number::parse(text).map(Side::Fixed);
        };
        let (times, plus) = (times.trim_end_matches('*'), plus.replace(' ', ""));
        let times = if times.is_empty() { Some(1) } else { times.parse::<u8>().ok() };
        let added = || plus.parse::<i16>().ok().filter(|own| own.unsigned_abs() < 256);
        let plus = if plus.is_empty() { Some(0) } else { added().filter(|_| is_signed(&plus)) };
        match (times, plus) {
            (Some(times @ 1..), Some(plus)) => {
                let is_m = text.contains(['M', 'm']);
                Ok(Side::Varying { times: times.into(), plus: plus.into(), is_m })
            }
            _ => Err(bad_input!("{} is not a side", "write it like N, 2N or 2N+1", quoted(text))),
        }
    }
}

fn is_signed(text: &str) -> bool {
    text.starts_with(['+', '-'])
}

/// How many copies of a board are stacked. It parses as a side does: `5`, `1e12`, `N` or `2N+1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers(pub(crate) Side);

impl From<u64> for Layers {
    fn from(layers: u64) -> Self {
        Self(Side::Fixed(layers.into()))
    }
}

impl FromStr for Layers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        String::from_iter(text.chars().filter_map(plain)).trim().parse().map(Self)
    }
}

impl fmt::Display for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn sides(text: &str) -> Vec<&str> {
    text.split(['x', 'X', '×']).map(str::trim).collect()
}

/// Whether `text` is meant as a size, even a faulty one, and not as a file's name.
pub fn looks_like_size(text: &str) -> bool {
    let is_side = |side: &str| {
        side.split_once(LETTERS).is_some_and(|(times, plus)| {
            times.chars().all(|c| c.is_ascii_digit())
                && (plus.is_empty() || is_signed(plus) && !plus.contains(char::is_alphabetic))
        }) || side.starts_with(|c: char| c.is_ascii_digit()) && number_characters_only(side)
    };
    let sides = sides(text);
    sides.len() > 1 && sides.into_iter().all(is_side)
}

fn number_characters_only(side: &str) -> bool {
    side.chars().all(|c| c.is_ascii_digit() || "_eE^+-.".contains(c))
        && side.ends_with(|c: char| c.is_ascii_digit())
}

/// The first side of a box, the rows and the columns.
pub fn parse(text: &str) -> Result<(Option<Side>, Side, Side)> {
    let side = |side: &str| {
        side.parse()
            .map_err(|error: Error| error.at(Place::Other(format!("size {}", quoted(text)))))
    };
    match sides(text)[..] {
        [rows, cols] => Ok((None, side(rows)?, side(cols)?)),
        [depth, rows, cols] => Ok((Some(side(depth)?), side(rows)?, side(cols)?)),
        [_] => Err(bad_input!("{} is not a size", "write ROWSxCOLS, such as 9x9", quoted(text))),
        _ => Err(bad_input!(
            "{} has more than three sides",
            "write AxBxC, and give a fourth with `--layers`",
            quoted(text)
        )),
    }
}
