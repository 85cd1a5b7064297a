//! Messages that each front end can put in its own words.
//!
//! A message marks each flag that it names, with any fixed value, in backticks: "choose `--format
//! edges`". The command line drops the backticks, Python names a keyword, and the page a control.
//! A user's text is `quoted`, so it can hold no such mark.

use serde_json::{Value, json};

/// The message, as each text with the flag that follows it.
fn parts(mut message: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    std::iter::from_fn(move || {
        let split =
            message.split_once("`--").and_then(|(text, rest)| Some((text, rest.split_once('`')?)));
        let (text, flag, rest) = match split {
            Some((text, (flag, rest))) if !flag.ends_with('\\') => (text, Some(flag), rest),
            Some((_, (_, rest))) => (&message[..message.len() - rest.len()], None, rest),
            None => (message, None, ""),
        };
        (!std::mem::replace(&mut message, rest).is_empty()).then_some((text, flag))
    })
}

/// As the command line says it.
pub fn worded(message: &str) -> String {
    parts(message)
        .flat_map(|(text, flag)| [text, flag.map_or("", |_| "--"), flag.unwrap_or("")])
        .collect()
}

/// A list of texts and of flags, each of which is its name and perhaps its value.
pub fn pieces(message: &str) -> Value {
    let flag = |flag: &str| json!(flag.splitn(2, ' ').collect::<Vec<_>>());
    parts(message).flat_map(|(text, own)| [Some(text.into()), own.map(flag)]).flatten().collect()
}

/// A user's text, fit for a message: quoted, shortened, and without control characters.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for c in text.chars().take(SHOWN) {
        match c {
            '\'' | '"' | '\\' => shown.push(c),
            '`' => shown.push_str("\\`"),
            _ => shown.extend(c.escape_debug()),
        }
    }
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("'{shown}{more}'")
}

/// Two lines: the part of a user's text round one of its characters, and a caret under that.
pub fn with_caret(text: &str, at: usize) -> String {
    const SHOWN: usize = 72;
    let len = text.chars().count();
    let first = at.saturating_sub(SHOWN / 2).min(len.saturating_sub(SHOWN));
    let harmless = |c: char| match c {
        '`' => '\'',
        _ if c.is_whitespace() => ' ',
        _ if c.escape_debug().len() > 2 => '?',
        _ => c,
    };
    let shown: String = text.chars().skip(first).take(SHOWN).map(harmless).collect();
    let [before, after] =
        [first > 0, first + SHOWN < len].map(|more| if more { "..." } else { "" });
    format!("  {before}{shown}{after}\n  {}^", " ".repeat(before.len() + at - first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_marked_flags_are_flags() {
        let message =
            format!("{} is odd; run `dask`, or choose `--format edges`", quoted("`--to` --to"));
        let text = r"'\`--to\` --to' is odd; run `dask`, or choose ";
        assert_eq!(worded(&message), format!("{text}--format edges"));
        let flags =
            pieces(&message).as_array().unwrap().iter().filter(|own| own.is_array()).count();
        assert_eq!(flags, 1);
    }
}
