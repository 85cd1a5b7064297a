//! What the symbols of a map mean.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::base::{Error, Result, bad_input, quoted};
use crate::model::Mark;
use crate::problem::{Dialect, Genre};

const MEANINGS: [(&str, Mark); 8] = [
    ("open", Mark::Open),
    ("blocked", Mark::Blocked),
    ("start", Mark::Start),
    ("end", Mark::End),
    ("via", Mark::Via),
    ("optional", Mark::Optional),
    ("stone", Mark::Open),
    ("empty", Mark::Blocked),
];

/// Programs that count labels on from A come to these after Z, and to `_`.
const PAST_Z: [&str; 5] = ["[", "\\", "]", "^", "`"];

/// The meanings of a map's symbols.
///
/// By default `.` is open, `#`, `X` and `*` are blocked, `S` is the start, `E` the end, `!` must
/// be visited and `?` may be skipped. Parsing `0=open,-1=blocked` adds to those, or overrides them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    given: BTreeMap<String, Mark>,
    pub(super) dialect: Dialect,
    /// Whether the symbols stand in a drawing or a table, where an empty cell is a plain one.
    is_table: bool,
    pub(super) digits: Digits,
}

/// What the numbers of a plain map are, unless the user gives them a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Digits {
    #[default]
    Unknown,
    /// Unknown too, but a rule could have made them clues.
    Unasked,
    Clues,
}

impl Legend {
    pub(super) fn speaking(&self, dialect: Dialect) -> Self {
        Self { dialect, ..self.clone() }
    }

    pub(super) fn with_digits(self, digits: Digits) -> Self {
        Self { digits, ..self }
    }

    pub(super) fn with_empty_cells(self) -> Self {
        Self { is_table: true, ..self }
    }

    pub(super) fn is_table(&self) -> bool {
        self.is_table
    }

    pub(crate) fn is_for_stones(&self) -> bool {
        self.dialect == Dialect::Stones
    }

    pub(crate) fn has_clues(&self) -> bool {
        matches!(self.dialect, Dialect::Numbers | Dialect::Labels | Dialect::Loop(_))
            || self.is_for_rules()
    }

    /// Whether its clues are those of rules: any whole numbers, beside the usual symbols of a map.
    pub(super) fn is_for_rules(&self) -> bool {
        self.digits == Digits::Clues
    }

    pub(crate) fn is_default(&self) -> bool {
        self.given.is_empty()
    }

    /// Whether the user gave this very symbol a meaning.
    pub(crate) fn names(&self, symbol: &str) -> bool {
        self.given.contains_key(symbol)
    }

    /// Whether a space is a cell that a solution can hold, so that none may be trimmed or added.
    pub(crate) fn spaces_are_usable(&self) -> bool {
        self.given.get(" ").is_some_and(|&mark| mark != Mark::Blocked)
    }

    /// What the user says that it means. An empty field means what a space does. But for labels,
    /// case matters only if both cases were given.
    pub(super) fn given(&self, symbol: &str) -> Option<Mark> {
        (!self.is_default()).then_some(())?;
        let symbol = if symbol.is_empty() { " " } else { symbol };
        let other_case = || {
            let cases = [symbol.to_lowercase(), symbol.to_uppercase()];
            let found = cases.iter().find_map(|case| self.given.get(case));
            found.filter(|_| self.dialect != Dialect::Labels)
        };
        let as_integer = || self.given.get(&whole_number(symbol)?.to_string());
        self.given.get(symbol).or_else(other_case).or_else(as_integer).copied()
    }

    /// A clue's number, which may be padded with zeros.
    pub(super) fn number(symbol: &str) -> Option<u64> {
        let padded =
            symbol.parse().ok().filter(|_| symbol.starts_with(|c: char| c.is_ascii_digit()));
        padded.or_else(|| whole_number(symbol)?.try_into().ok())
    }

    /// The clue that a symbol is, counting 0 as one.
    pub(super) fn clue(&self, symbol: &str) -> Option<String> {
        (self.has_clues() && self.given(symbol).is_none() && symbol != "null").then_some(())?;
        match (self.dialect.genre(), symbol) {
            (Some(Genre::Masyu), "w" | "W" | "o" | "O" | "○" | "◯" | "⚪" | "1") => {
                return Some("1".into());
            }
            (Some(Genre::Masyu), "b" | "B" | "●" | "⬤" | "⚫" | "2") => {
                return Some("2".into());
            }
            (Some(Genre::Masyu | Genre::SimpleLoop), _) => return None,
            _ if self.is_for_rules() => return signed(symbol),
            _ => {}
        }
        let is_label = self.dialect == Dialect::Labels
            && !symbol.is_empty()
            && (symbol.chars().all(char::is_alphanumeric) || PAST_Z.contains(&symbol));
        Self::number(symbol).map(|number| number.to_string()).or(is_label.then(|| symbol.into()))
    }

    pub(crate) fn meaning(&self, symbol: &str) -> Option<Mark> {
        if symbol.is_empty() && self.is_table {
            return Some(if self.is_for_stones() { Mark::Blocked } else { Mark::Open });
        }
        if let Some(mark) = self.given(symbol) {
            return Some(mark);
        }
        let genre = self.dialect.genre();
        let is_all = |mark: char| symbol.chars().all(|c| c == mark);
        match symbol {
            "." | "·" | "null" if self.has_clues() => Some(Mark::Open),
            _ if self.has_clues() && (is_all('_') || is_all('-')) => Some(Mark::Open),
            _ if self.clue(symbol).is_some() => Some(Mark::Open),
            "?" if genre == Some(Genre::Slitherlink) => Some(Mark::Open),
            "0" if genre == Some(Genre::Masyu) => Some(Mark::Open),
            "#" if genre == Some(Genre::Masyu) => Some(Mark::Blocked),
            "#" | "X" | "x" | "*" | "■" | "█" if genre == Some(Genre::SimpleLoop) => {
                Some(Mark::Blocked)
            }
            _ if genre.is_some() => None,
            "S" | "s" | "E" | "e" | "?" if self.has_clues() && !self.is_for_rules() => None,
            "o" | "O" | "*" | "#" | "●" if self.is_for_stones() => Some(Mark::Open),
            "." | "-" | "_" | "·" if self.is_for_stones() => Some(Mark::Blocked),
            "." => Some(Mark::Open),
            "#" | "X" | "x" | "*" => Some(Mark::Blocked),
            "S" | "s" => Some(Mark::Start),
            "E" | "e" => Some(Mark::End),
            "!" => Some(Mark::Via),
            "?" => Some(Mark::Optional),
            _ => None,
        }
    }

    pub(crate) fn knows(&self, symbol: char) -> bool {
        self.meaning(symbol.encode_utf8(&mut [0; 4])).is_some()
    }
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut given = BTreeMap::new();
        for entry in text.split(',') {
            let fault = |why: &str| bad_input!("legend entry {}: {why}", quoted(entry));
            let Some((symbol, meaning)) =
                entry.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty())
            else {
                return Err(fault("write SYMBOL=MEANING, as in '0=open,1=blocked'"));
            };
            let symbol = match symbol.trim() {
                "" | "space" => " ".into(),
                symbol => symbol.chars().filter_map(crate::base::plain).collect(),
            };
            let known = MEANINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(meaning.trim()));
            let Some(&(_, mark)) = known else {
                let names = MEANINGS.map(|(name, _)| name).join(", ");
                return Err(fault(&format!("the meaning must be one of {names}")));
            };
            if given.insert(symbol, mark).is_some_and(|earlier| earlier != mark) {
                return Err(fault("that symbol already has another meaning; keep one"));
            }
        }
        Ok(Self { given, ..Self::default() })
    }
}

/// A whole number in its usual spelling. One that is too large stays as it is, to be refused later.
fn signed(symbol: &str) -> Option<String> {
    let digits = symbol.strip_prefix(['-', '+']).unwrap_or(symbol);
    if !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Some(symbol.parse::<i64>().map_or(symbol.into(), |number| number.to_string()));
    }
    // Past this, a float has lost digits.
    whole_number(symbol).filter(|own| own.unsigned_abs() < 1 << 53).map(|own| own.to_string())
}

/// The value of `-1`, and of the `-1.0` or `-1.000e+00` that numerical programs write for it.
pub fn whole_number(symbol: &str) -> Option<i64> {
    let is_decimal = symbol.contains(['.', 'e', 'E'])
        && symbol.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let decimal = || symbol.parse::<f64>().ok().filter(|value| is_decimal && value.fract() == 0.0);
    let integer = symbol.parse::<i64>().ok().filter(|value| value.to_string() == symbol);
    integer.or_else(|| decimal().map(|value| value as i64))
}

/// The legends that puzzle and contest sites use with these digits, as flags.
pub fn likely_for_digits<'a>(symbols: impl Iterator<Item = &'a str>, legend: &Legend) -> String {
    let (mut negative, mut past_one) = (false, false);
    for number in symbols.filter_map(whole_number) {
        negative |= number < 0;
        past_one |= number > 1;
    }
    let signed = "0=open,-1=blocked,1=start,2=end";
    let legends = match (negative, past_one) {
        _ if legend.is_for_stones() => &["1=stone,0=empty", "0=stone,1=empty"][..],
        (true, _) => &[signed],
        (false, true) => &["0=open,1=blocked,2=start,3=end", signed],
        (false, false) => &["0=open,1=blocked", "1=open,0=blocked"],
    };
    legends.iter().map(|legend| format!("`--legend` '{legend}'")).collect::<Vec<_>>().join(" or ")
}
