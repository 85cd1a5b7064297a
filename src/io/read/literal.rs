//! Tuples, lists, sets and dicts as Python prints them.

use std::borrow::Cow;

use super::check_depth;
use crate::base::{Error, Result, bad_input, quoted};

#[derive(Debug)]
pub enum Literal<'a> {
    /// A string, a number or a word.
    Text(Cow<'a, str>),
    /// With the line that it begins on.
    List(usize, Vec<Literal<'a>>),
    Dict(Vec<(Literal<'a>, Literal<'a>)>),
}

impl<'a> Literal<'a> {
    /// As the name of a vertex, or the value of an attribute.
    pub fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text,
            Self::List(_, items) => {
                let items: Vec<_> = items.into_iter().map(Self::into_text).collect();
                format!("({})", items.join(", ")).into()
            }
            Self::Dict(_) => "{...}".into(),
        }
    }
}

pub struct LiteralParser<'a> {
    pub rest: &'a str,
    line: usize,
}

impl<'a> LiteralParser<'a> {
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { rest: text, line }
    }

    pub fn fault(&self, expected: &str) -> Error {
        let found = match self.rest.lines().next() {
            Some(rest) => quoted(rest),
            None => "the end".into(),
        };
        bad_input!("{expected} should stand before {found}", "correct it").at_line(self.line)
    }

    /// Passes over spaces and comments.
    pub fn is_at_end(&mut self) -> bool {
        loop {
            let rest = self.rest.trim_start();
            self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
            self.rest = rest;
            if !rest.starts_with('#') {
                return rest.is_empty();
            }
            self.rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        }
    }

    pub fn takes(&mut self, mark: char) -> bool {
        !self.is_at_end() && self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    pub fn value(&mut self) -> Result<Literal<'a>> {
        self.nested(0)
    }

    fn nested(&mut self, depth: usize) -> Result<Literal<'a>> {
        check_depth(depth, || self.line)?;
        for (open, close) in [('(', ')'), ('[', ']'), ('{', '}')] {
            if self.takes(open) {
                return self.items(close, depth + 1);
            }
        }
        if let Some(quote) = ['\'', '"'].into_iter().find(|&quote| self.takes(quote)) {
            return self.string(quote).map(Literal::Text);
        }
        let is_end = |mark: char| "()[]{},;:'\"#\n".contains(mark) || depth == 0 && mark <= ' ';
        let (word, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(self.fault("a name"));
        }
        self.rest = rest;
        // Such as `np.float64(2.5)` and `EdgeView([...])`.
        let is_call = word.chars().all(|mark| mark.is_alphanumeric() || "._".contains(mark));
        let Some(inside) = rest.strip_prefix('(').filter(|_| is_call) else {
            return Ok(Literal::Text(word.trim_end().into()));
        };
        self.rest = inside;
        Ok(match self.items(')', depth + 1)? {
            Literal::List(_, mut items) if items.len() == 1 => items.remove(0),
            others => others,
        })
    }

    fn items(&mut self, close: char, depth: usize) -> Result<Literal<'a>> {
        let (line, mut items, mut pairs) = (self.line, Vec::new(), Vec::new());
        while !self.takes(close) {
            let item = self.nested(depth)?;
            if close == '}' && items.is_empty() && self.takes(':') {
                pairs.push((item, self.nested(depth)?));
            } else if pairs.is_empty() {
                items.push(item);
            } else {
                return Err(self.fault("a colon"));
            }
            if !self.takes(',') && !self.rest.starts_with(close) {
                return Err(self.fault(&format!("a comma or {close}")));
            }
        }
        items.shrink_to_fit();
        Ok(match close == '}' && items.is_empty() {
            true => Literal::Dict(pairs),
            false => Literal::List(line, items),
        })
    }

    fn string(&mut self, quote: char) -> Result<Cow<'a, str>> {
        let mut is_escaped = false;
        let end = self.rest.find(|mark: char| {
            let is_end = mark == '\n' || mark == quote && !is_escaped;
            is_escaped = mark == '\\' && !is_escaped;
            is_end
        });
        let Some(end) = end.filter(|&end| self.rest[end..].starts_with(quote)) else {
            return Err(self.fault("a name in a pair of quotes, and not one quote,"));
        };
        let raw = &self.rest[..end];
        self.rest = &self.rest[end + 1..];
        if !raw.contains('\\') {
            return Ok(raw.into());
        }
        // Python's escapes are JSON's, but for these.
        let parts = raw.split("\\\\").map(|part| {
            let part = part.replace("\\'", "'").replace("\\x", "\\u00");
            if quote == '"' { part } else { part.replace('"', "\\\"") }
        });
        let json = format!("\"{}\"", parts.collect::<Vec<_>>().join("\\\\"));
        Ok(serde_json::from_str::<String>(&json).map_or(raw.into(), Cow::from))
    }
}
