//! Splits a rule into numbers, words and symbols.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::Fault;
use crate::base::{bad_input, number, over_limit, quoted};

/// Of any number in a rule, as written or as worked out.
pub const MAX_BITS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Number(IBig),
    Word(String),
    Symbol(&'static str),
    End,
}

/// What is typed, and what it stands for. Longer ones come first.
const SYMBOLS: [(&str, &str); 26] = [
    ("**", "**"),
    ("//", "//"),
    ("==", "=="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("×", "*"),
    ("–", "-"),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("%", "%"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    ("{", "{"),
    ("}", "}"),
    (",", ","),
    (".", "."),
    ("\\\n", ""),
];

/// What other languages write, and the way out.
const FOREIGN: [(&str, &str); 11] = [
    ("=<", "write <="),
    ("=>", "write >=, or for 'A implies B', not A or B"),
    ("=", "write == to compare"),
    ("/", "write // to divide and round down"),
    ("^", "write ** for a power, or != for an exclusive or"),
    ("&", "write and"),
    ("|", "write or, or abs(…)"),
    ("!", "write not"),
    ("~", "write not"),
    ("?", "write A if C else B"),
    (";", "give each rule a `--rule` of its own"),
];

/// Each token after its first character. The last is the end.
pub fn split(text: &str) -> Result<Vec<(usize, Token)>, Fault> {
    let (mut tokens, mut rest, mut at) = (Vec::new(), text, 0);
    while let Some(first) = rest.chars().next() {
        let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
        let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(symbol.0));
        let (len, token) = match symbol {
            _ if first.is_whitespace() => (first.len_utf8(), None),
            Some(&(typed, meant)) => {
                (typed.len(), (!meant.is_empty()).then_some(Token::Symbol(meant)))
            }
            _ if first.is_ascii_digit() => (word.len(), Some(whole_number(word, rest, at)?)),
            _ if !word.is_empty() => (word.len(), Some(Token::Word(word.into()))),
            _ => {
                let foreign = FOREIGN.iter().find(|symbol| rest.starts_with(symbol.0));
                let (typed, way_out) =
                    foreign.copied().unwrap_or((&rest[..first.len_utf8()], "take it out"));
                return Err((
                    at,
                    bad_input!("{} means nothing in a rule", "{way_out}", quoted(typed)),
                ));
            }
        };
        tokens.extend(token.map(|token| (at, token)));
        (at, rest) = (at + rest[..len].chars().count(), &rest[len..]);
    }
    tokens.push((at, Token::End));
    Ok(tokens)
}

fn whole_number(word: &str, rest: &str, at: usize) -> Result<Token, Fault> {
    if rest[word.len()..].starts_with('.') {
        let way_out = "multiply both sides to make it whole, and write a range as 1 <= x <= 3";
        return Err((at, bad_input!("a rule has only whole numbers", "{way_out}")));
    }
    let exponent = word.split_once(['e', 'E']).map_or("", |parts| parts.1);
    let is_huge = exponent.len() > 4 && exponent.bytes().all(|digit| digit.is_ascii_digit());
    match (!is_huge).then(|| number::parse(word)) {
        Some(Ok(number)) if number.bit_len() <= MAX_BITS => Ok(Token::Number(number.into())),
        Some(Err(_)) => Err((
            at,
            bad_input!("{} is not a number", "write a product with *, as in 2 * x", quoted(word)),
        )),
        _ => Err((at, over_limit!("this number is past the limit of {MAX_BITS} bits"))),
    }
}
