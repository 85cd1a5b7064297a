//! A column of numbers, written with a decimal point or with a decimal comma.

use std::borrow::Cow;

use crate::base::{Decimal, Error, ErrorKind, Result, bad_input, quoted};

#[derive(Clone, Copy)]
struct Convention {
    decimal: char,
    thousands: char,
}

const POINT: Convention = Convention { decimal: '.', thousands: ',' };
const COMMA: Convention = Convention { decimal: ',', thousands: '.' };

impl Convention {
    fn read(self, text: &str) -> Result<Decimal> {
        let is_mark = |mark: char| mark == self.thousands || " '’".contains(mark);
        let (whole, fraction) = text.split_at(text.find(self.decimal).unwrap_or(text.len()));
        let mut groups = whole.trim_start_matches(['-', '+']).split(is_mark);
        let is_grouped = groups.next().is_some_and(|first| {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && whole.contains(is_mark)
        }) && groups.all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
        let whole: Cow<str> =
            if is_grouped { whole.replace(is_mark, "").into() } else { whole.into() };
        if whole.contains(is_mark) || fraction.contains(is_mark) {
            return Err(not_a_number(text));
        }
        let plain = format!("{whole}{}", fraction.replacen(self.decimal, ".", 1)).parse();
        plain.map_err(|error: Error| match error.kind() {
            ErrorKind::BadInput => not_a_number(text),
            _ => error,
        })
    }
}

pub(super) fn not_a_number(text: &str) -> Error {
    bad_input!("{} is not a number", "write it like 5, -2.25 or 1.5e3", quoted(text))
}

/// Whether a field is meant as a number, however long.
pub fn is_number(text: &str) -> bool {
    text.starts_with(|mark: char| mark.is_ascii_digit() || "+-.".contains(mark))
        && [POINT, COMMA].iter().any(|convention| {
            convention.read(text).err().is_none_or(|error| error.kind() != ErrorKind::BadInput)
        })
}

/// `delimiter` parts the fields, if they are a table's. A fault comes with the number's place.
pub fn column(texts: &[&str], delimiter: Option<u8>) -> Result<Vec<Decimal>, (usize, Error)> {
    let read = |convention: Convention| {
        let each = texts.iter().enumerate();
        each.map(|(at, text)| convention.read(text).map_err(|error| (at, error))).collect()
    };
    let unclear = |at: usize, what: &str| {
        let message = bad_input!(
            "{} could {what}",
            "write numbers without marks between thousands, and with a decimal point and other \
             than three digits after it, as in 1000, 2.5 or 1.1250",
            quoted(texts[at])
        );
        Err((at, message))
    };
    let with_comma = texts.iter().position(|text| text.contains(',') && is_number(text));
    if let (Some(at), Some(b' ') | None) = (with_comma, delimiter) {
        return unclear(at, "be one number or two");
    }
    let with_point: Result<Vec<Decimal>, _> = read(POINT);
    if with_comma.is_none() && (with_point.is_err() || !may_group_by_points(texts, delimiter)) {
        return with_point;
    }
    match (with_point, read(COMMA)) {
        (Ok(ours), Ok(theirs)) => match ours.iter().zip(&theirs).position(|(a, b)| a != b) {
            Some(at) => unclear(at, &format!("mean {} or {}", ours[at], theirs[at])),
            None => Ok(ours),
        },
        (Ok(numbers), _) | (_, Ok(numbers)) => Ok(numbers),
        (Err(ours), Err(theirs)) => {
            let (at, error) = if ours.0 < theirs.0 { theirs } else { ours };
            match is_number(texts[at]) && error.kind() == ErrorKind::BadInput {
                true => unclear(at, "have another decimal mark than the numbers before it"),
                false => Err((at, error)),
            }
        }
    }
}

/// Whether `1.000` may be a thousand. Spreadsheets that write it so part fields by semicolons. A
/// program that writes three decimals does so for every number.
fn may_group_by_points(texts: &[&str], delimiter: Option<u8>) -> bool {
    let has_whole = || texts.iter().any(|text| !text.contains('.'));
    texts.iter().any(|text| text.matches('.').count() > 1)
        || match delimiter {
            Some(b';') => true,
            Some(b'\t') => has_whole(),
            Some(b',') | None => false,
            Some(_) => {
                has_whole() && texts.iter().any(|text| text.contains('.') && text.ends_with('0'))
            }
        }
}
