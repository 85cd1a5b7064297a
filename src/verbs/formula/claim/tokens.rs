//! A claim's text as numbers, words and signs, each with its place.

use crate::base::{Error, Place, Result, bad_input, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Digits(&'a str),
    Word(&'a str),
    /// In its plainest spelling; but `>=` is `≥`.
    Sign(char),
    End,
}

pub struct Tokens<'a> {
    text: &'a str,
    /// In bytes, where the next token begins and where the last one ended.
    at: usize,
    passed: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: text.len() - without_blanks(text).len(), passed: 0 }
    }

    pub fn place(&self) -> usize {
        self.at
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn follows(&self, sign: char) -> bool {
        self.text[..self.passed].ends_with(sign)
    }

    /// All that are left, and then `End` for ever.
    pub fn ahead(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut own = Self { ..*self };
        std::iter::repeat_with(move || own.take())
    }

    pub fn peek(&self) -> Token<'a> {
        first_token(self.rest()).0
    }

    pub fn take(&mut self) -> Token<'a> {
        let (token, len) = first_token(self.rest());
        self.skip(len);
        token
    }

    pub fn skip(&mut self, bytes: usize) {
        self.passed = self.at + bytes;
        self.at = self.text.len() - without_blanks(&self.text[self.passed..]).len();
    }

    pub fn take_if(&mut self, token: Token) -> bool {
        (self.peek() == token).then(|| self.take()).is_some()
    }

    /// Takes one of some phrases in any case, unless it is only the beginning of a word.
    pub fn take_any(&mut self, phrases: &[&str]) -> bool {
        let is_next = |phrase: &&&str| {
            self.rest().split_at_checked(phrase.len()).is_some_and(|(own, after)| {
                let runs_on =
                    own.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
                own.eq_ignore_ascii_case(phrase) && !runs_on
            })
        };
        phrases.iter().find(is_next).map(|phrase| self.skip(phrase.len())).is_some()
    }

    pub fn expect(&mut self, sign: char) -> Result<()> {
        if self.take_if(Token::Sign(sign)) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("'{sign}'")))
        }
    }

    pub fn unexpected(&self, wanted: &str) -> Error {
        let found = match first_token(self.rest()) {
            (Token::End, _) => "the end".into(),
            (_, len) => quoted(&self.rest()[..len]),
        };
        let fault = bad_input!(
            "expected {wanted}, and found {found}",
            "write it like a(n) = 2*a(n-1) + n for n > 3, or like x/(1 - x - x^2)"
        );
        self.placed(fault, self.at)
    }

    pub fn placed(&self, error: Error, place: usize) -> Error {
        error.at(Place::Caret(self.text.into(), self.text[..place].chars().count()))
    }
}

fn without_blanks(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'))
}

/// With its length in bytes.
fn first_token(text: &str) -> (Token<'_>, usize) {
    let run = |is_own: fn(&u8) -> bool| &text[..text.bytes().take_while(is_own).count()];
    let (digits, word) = (run(u8::is_ascii_digit), run(u8::is_ascii_alphabetic));
    match text.chars().next() {
        None => (Token::End, 0),
        _ if !digits.is_empty() => (Token::Digits(digits), digits.len()),
        _ if !word.is_empty() => (Token::Word(word), word.len()),
        _ if text.starts_with("**") => (Token::Sign('^'), 2),
        _ if text.starts_with(">=") => (Token::Sign('≥'), 2),
        _ if text.starts_with("==") => (Token::Sign('='), 2),
        Some(own @ ('−' | '–' | '—' | '‐' | '‑')) => (Token::Sign('-'), own.len_utf8()),
        Some(own @ ('×' | '·' | '⋅' | '∗')) => (Token::Sign('*'), own.len_utf8()),
        Some(own) => (Token::Sign(own), own.len_utf8()),
    }
}
