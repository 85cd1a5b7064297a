//! The words and signs of DOT.

use std::borrow::Cow;

use crate::base::{Error, Result, bad_input, quoted};
use crate::io::read::graph::ends_too_soon;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SIGNS: [&str; 10] = ["--", "->", "{", "}", "[", "]", "=", ";", ",", ":"];

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Id(Cow<'a, str>),
    /// A keyword, in lower case, or punctuation.
    Sign(&'static str),
    End,
}

pub struct Tokens<'a> {
    pub next: Token<'a>,
    /// That of `next`.
    pub line: usize,
    rest: &'a str,
    line_of_rest: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut tokens = Self { next: Token::End, line: 1, rest: text, line_of_rest: 1 };
        tokens.advance().map(|_| tokens)
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match &self.next {
            Token::Id(text) => quoted(text),
            Token::Sign(sign) => quoted(sign),
            Token::End => return ends_too_soon(self.line),
        };
        bad_input!("{what} should stand before {found}", "correct it").at_line(self.line)
    }

    pub fn is_at(&self, sign: &'static str) -> bool {
        self.next == Token::Sign(sign)
    }

    pub fn takes(&mut self, sign: &'static str) -> Result<bool> {
        if self.is_at(sign) { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub fn needs(&mut self, sign: &'static str) -> Result<()> {
        if self.takes(sign)? { Ok(()) } else { Err(self.expected(&quoted(sign))) }
    }

    pub fn id_if_any(&mut self) -> Result<Option<Cow<'a, str>>> {
        if !matches!(self.next, Token::Id(_)) {
            return Ok(None);
        }
        Ok(if let Token::Id(text) = self.advance()? { Some(text) } else { None })
    }

    pub fn id(&mut self) -> Result<Cow<'a, str>> {
        self.id_if_any()?.ok_or_else(|| self.expected("a name"))
    }

    fn advance(&mut self) -> Result<Token<'a>> {
        self.skip_comments()?;
        self.line = self.line_of_rest;
        let token = self.token()?;
        Ok(std::mem::replace(&mut self.next, token))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line_of_rest += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn not_closed(&self) -> Error {
        let start = quoted(self.rest.lines().next().unwrap_or_default());
        bad_input!("{start} is never closed", "close it").at_line(self.line_of_rest)
    }

    fn skip_comments(&mut self) -> Result<()> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
            } else if let Some(inside) = self.rest.strip_prefix("/*") {
                self.take(inside.find("*/").ok_or_else(|| self.not_closed())? + 4);
            } else {
                return Ok(());
            }
        }
    }

    fn token(&mut self) -> Result<Token<'a>> {
        if let Some(sign) = SIGNS.into_iter().find(|sign| self.rest.starts_with(sign)) {
            self.take(sign.len());
            return Ok(Token::Sign(sign));
        }
        match self.rest.chars().next() {
            None => Ok(Token::End),
            Some('"') => self.strings().map(Token::Id),
            Some('<') => {
                let mut open = 0;
                let end = self.rest.find(|mark| {
                    open += isize::from(mark == '<') - isize::from(mark == '>');
                    open == 0
                });
                let end = end.ok_or_else(|| self.not_closed())?;
                Ok(Token::Id(self.take(end + 1)[1..end].into()))
            }
            Some(_) => self.word(),
        }
    }

    fn word(&mut self) -> Result<Token<'a>> {
        let is_letter = |mark: char| mark.is_alphanumeric() || mark == '_' || !mark.is_ascii();
        let is_inside = |mark: char| is_letter(mark) && !mark.is_whitespace() || mark == '.';
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let mut length = self.rest.len() - unsigned.trim_start_matches(is_inside).len();
        // Graphviz has no exponents, but programs that print floats write them.
        let is_numeral =
            |text: &str| text.parse::<f64>().is_ok() && !text.ends_with(char::is_alphabetic);
        if self.rest[..length].ends_with(['e', 'E']) && self.rest[length..].starts_with(['-', '+'])
        {
            let longer =
                self.rest.len() - self.rest[length + 1..].trim_start_matches(is_inside).len();
            length = if is_numeral(&self.rest[..longer]) { longer } else { length };
        }
        let word = &self.rest[..length];
        let is_name = word.starts_with(|mark: char| is_letter(mark) && !mark.is_ascii_digit())
            && !word.contains('.');
        if !is_name && !is_numeral(word) {
            let text = quoted(self.rest.split_whitespace().next().unwrap_or_default());
            return Err(bad_input!("{text} is no name of DOT", "put it in double quotes")
                .at_line(self.line));
        }
        self.take(length);
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
        Ok(keyword.map_or(Token::Id(word.into()), Token::Sign))
    }

    /// One string, or several that `+` joins.
    fn strings(&mut self) -> Result<Cow<'a, str>> {
        let mut text = self.string()?;
        loop {
            self.skip_comments()?;
            if !self.rest.starts_with('+') {
                return Ok(text);
            }
            self.take(1);
            self.skip_comments()?;
            if !self.rest.starts_with('"') {
                return Err(
                    bad_input!("a string should follow +", "correct it").at_line(self.line_of_rest)
                );
            }
            text.to_mut().push_str(&self.string()?);
        }
    }

    fn string(&mut self) -> Result<Cow<'a, str>> {
        let mut is_escaped = false;
        let length = self.rest[1..].find(|mark: char| {
            let is_end = mark == '"' && !is_escaped;
            is_escaped = mark == '\\' && !is_escaped;
            is_end
        });
        let length = length.ok_or_else(|| self.not_closed())?;
        let raw = &self.take(length + 2)[1..=length];
        Ok(match raw.contains('\\') {
            true => raw.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into(),
            false => raw.into(),
        })
    }
}
