//! From a file's bytes to its text.

use std::borrow::Cow;
use std::str::FromStr;

use crate::base::{Error, Result, over_limit, plain};

/// The largest file of a board, of weights or of solutions.
pub const MAX_FILE_BYTES: usize = 16_000_000;

/// How a file spells its characters. It parses from the names that browsers know, such as
/// `windows-1252`, `latin1` or `shift_jis`.
///
/// The default is UTF-8, which the readers take by themselves. A byte-order mark overrides any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    #[cfg(not(target_family = "wasm"))]
    named: Option<&'static encoding_rs::Encoding>,
}

impl Encoding {
    /// The text of a file, for any of the readers.
    ///
    /// # Errors
    /// If the bytes are not in this encoding, or are too many.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(over_limit!(
                "the file is past the limit of {} MB",
                "check that it is the right one",
                MAX_FILE_BYTES / 1_000_000
            ));
        }
        self.decode_any_length(bytes)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn decode_any_length(self, bytes: &[u8]) -> Result<Cow<'_, str>> {
        let (text, used, is_malformed) = self.named.unwrap_or(encoding_rs::UTF_8).decode(bytes);
        let Some(at) = text.find(if is_malformed { '\u{FFFD}' } else { '\0' }) else {
            return Ok(text);
        };
        Err(crate::base::bad_input!(
            "this is not text in {}",
            "save the file as plain text or CSV in UTF-8, or name its encoding, as in \
             `--encoding` windows-1252, shift_jis or utf-16le",
            used.name()
        )
        .at_line(text[..at].matches('\n').count() + 1))
    }

    /// A page is given text, and no files.
    #[cfg(target_family = "wasm")]
    pub(crate) fn decode_any_length(self, bytes: &[u8]) -> Result<Cow<'_, str>> {
        Ok(String::from_utf8_lossy(bytes))
    }
}

impl FromStr for Encoding {
    type Err = Error;

    #[cfg(not(target_family = "wasm"))]
    fn from_str(name: &str) -> Result<Self> {
        let named = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        named.map(|named| Self { named: Some(named) }).ok_or_else(|| {
            crate::base::bad_input!(
                "{} is not an encoding",
                "write one such as utf-8, utf-16le, windows-1252, latin1, macintosh, shift_jis, \
                 gbk or euc-kr",
                crate::base::quoted(name)
            )
        })
    }

    #[cfg(target_family = "wasm")]
    fn from_str(_: &str) -> Result<Self> {
        Ok(Self::default())
    }
}

/// The text, with `\n` for every line end, plain spaces, and nothing invisible.
pub fn tidied(text: &str) -> String {
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// The text without the fences that chats put round a paste. Its lines keep their numbers.
pub fn unfenced(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    if !text.contains("```") {
        return text.into();
    }
    let unfenced = |line| if str::trim_start(line).starts_with("```") { "" } else { line };
    text.lines().map(unfenced).collect::<Vec<_>>().join("\n").into()
}
