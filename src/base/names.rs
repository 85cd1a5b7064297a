//! Names as users type them.

/// Gives an enum the names that the command line uses, for printing and parsing.
macro_rules! named {
    ($type:ident, $what:literal, { $($variant:ident => $name:expr),+ $(,)? }) => {
        impl $type {
            #[doc(hidden)]
            pub const NAMES: &[&str] = &[$($name),+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::base::Error;

            fn from_str(text: &str) -> $crate::base::Result<Self> {
                $crate::base::place_among(Self::NAMES, text, $what).map(|at| [$(Self::$variant),+][at])
            }
        }
    };
}

pub(crate) use named;

use crate::base::{bad_input, quoted};

pub fn place_among(names: &[&str], text: &str, what: &str) -> super::Result<usize> {
    let british = text.replace("color", "colour");
    names.iter().position(|name| *name == british).ok_or_else(|| {
        bad_input!("{} is not {what}", quoted(text))
            .advise(format!("choose from {}", names.join(", ")))
    })
}

/// The character that a person means by this one, or `None` if it is invisible.
pub fn plain(c: char) -> Option<char> {
    match c {
        '\r' | '\u{2028}' => Some('\n'),
        '\u{A0}' | '\u{2007}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '\u{2212}' => Some('-'),
        // The full-width forms that East Asian keyboards type.
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
        // Byte-order marks, zero-width spaces, emoji style selectors and DOS's end of file.
        '\u{FEFF}' | '\u{200B}' | '\u{FE0F}' | '\u{1A}' => None,
        c => Some(c),
    }
}
