//! The terms of a sequence: a b-file, or a list.

use dashu_int::UBig;

use super::tidy_text;
use crate::base::{Result, bad_input, over_limit, quoted, refuse_if};

const MAX_TERMS: usize = 20_000;
const FORMS: &str = "give a b-file, with a line 'n a(n)' for each term, or terms parted by commas";

/// The n of the first term, if the text says it, and the terms.
pub fn terms(bytes: &[u8]) -> Result<(Option<u64>, Vec<UBig>)> {
    let text = tidy_text(bytes)?;
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default();
        // The OEIS's internal format begins each line of terms with its kind and its number.
        let is_internal = ["%S A", "%T A", "%U A"].iter().any(|start| line.starts_with(start));
        let line = if is_internal { line.splitn(3, ' ').nth(2).unwrap_or("") } else { line };
        let is_gap = |mark: char| mark.is_whitespace() || ",;\"[](){}…".contains(mark);
        let words = line.split(is_gap).map(|word| word.trim_end_matches('.'));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        lines.extend((!words.is_empty()).then_some((number, line.contains(','), words)));
    }
    let is_heading =
        |words: &[&str]| words.iter().all(|word| word.starts_with(char::is_alphabetic));
    let lines = &lines[usize::from(lines.len() > 1 && is_heading(&lines[0].2))..];
    refuse_if!(lines.is_empty(), "it has no terms", "{FORMS}");
    // A b-file that went through a spreadsheet has a comma between its two columns.
    let is_list = |(_, has_comma, words): &(usize, bool, Vec<&str>)| *has_comma && words.len() != 2;
    let is_b_file = lines.len() > 1 && lines[0].2.len() == 2 && !lines.iter().any(is_list);
    let (mut first, mut terms) = (None, Vec::new());
    for (line, _, words) in lines {
        let mut read = || {
            let numbers = words.iter().map(|word| number(word)).collect::<Result<Vec<_>>>()?;
            if !is_b_file {
                terms.extend(numbers);
                return Ok(());
            }
            let Ok([n, term]) = <[UBig; 2]>::try_from(numbers) else {
                return Err(bad_input!("a b-file has two numbers in a line", "{FORMS}"));
            };
            let n =
                u32::try_from(n).map_err(|_| over_limit!("that n is past the limit of 2^32"))?;
            let due = *first.get_or_insert(n.into()) + terms.len() as u64;
            refuse_if!(
                u64::from(n) != due,
                "n is {n} where {due} is due",
                "give every n once, in order"
            );
            terms.push(term);
            Ok(())
        };
        read().map_err(|error| error.at_line(*line))?;
        if terms.len() > MAX_TERMS {
            return Err(over_limit!(
                "it is past the limit of {MAX_TERMS} terms",
                "give the first of them"
            ));
        }
    }
    Ok((first, terms))
}

/// Only digits: a spreadsheet's `1.2E+15` has lost some.
fn number(word: &str) -> Result<UBig> {
    let digits = word.strip_suffix(".0").unwrap_or(word);
    refuse_if!(
        digits.starts_with('-'),
        "{} is below 0, and a formula is fitted to counts from n = 0 on",
        "leave out the signs, or the terms before n = 0",
        quoted(word)
    );
    let number = digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok());
    number.flatten().ok_or_else(|| {
        bad_input!("{} is not a whole number with all its digits", "{FORMS}", quoted(word))
    })
}
