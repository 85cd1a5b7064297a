//! One line of the catalogue. `docs/oeis.md` describes the file.

use serde::{Deserialize, Serialize};

use crate::base::{Result, bad_input};
use crate::model::{Board, Flag};
use crate::question::Question;

/// An entry of the OEIS, as a question. It prints as a short report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Its A-number.
    pub id: String,
    /// What it counts.
    pub about: String,
    /// What follows `gridcount table`.
    pub(super) question: String,
    /// For the board `-`: its edges, parted by commas.
    graph: Option<String>,
    /// The index of the entry's first term.
    pub offset: i64,
    from: Option<u64>,
    pub(super) terms: String,
    /// About how long those take.
    pub(super) seconds: f64,
    /// The last n that we found published.
    pub published_to: Option<u64>,
    /// What it gave as empirical or conjectured.
    #[serde(default)]
    pub claims: Vec<Conjecture>,
    /// Its terms that are not ours.
    #[serde(default)]
    pub differs: Vec<Difference>,
    /// Terms past the last that we found published.
    pub further: Option<Extension>,
}

/// A claim of an entry, and the verdict on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conjecture {
    /// In an array: the size of the column that it is about.
    pub board: Option<String>,
    recurrence: Option<String>,
    after: Option<u64>,
    text: Option<String>,
    /// If it is proved: the least n from which it holds.
    pub holds_from: Option<u64>,
    /// If it is refuted: the first n at which it fails.
    pub fails_at: Option<u64>,
    /// The count there.
    pub value: Option<String>,
    /// What the claim gives there.
    pub claimed: Option<String>,
    /// How that count was confirmed.
    pub second: Option<String>,
    /// Whether the project `oeis-hardin-proofs` left it open, as too large.
    #[serde(default)]
    pub too_large: bool,
    pub(super) seconds: f64,
}

/// A published term that is not ours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Difference {
    /// Its index.
    pub n: u64,
    /// What the entry has.
    pub published: String,
    /// How ours was confirmed.
    pub second: String,
}

/// The terms that follow the last published one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extension {
    terms: String,
    pub(super) seconds: f64,
    /// How they were confirmed.
    pub second: String,
}

fn numbered(first: u64, terms: &str) -> Vec<(u64, &str)> {
    (first..).zip(terms.split(',')).collect()
}

impl Entry {
    /// Whether it is an array of M and N, read by antidiagonals.
    pub fn is_array(&self) -> bool {
        self.question.split(' ').nth(1).is_some_and(|board| board.contains('M'))
    }

    /// The n of the first term that is ours, or in an array the least M and N. Earlier terms are conventions.
    pub fn first(&self) -> u64 {
        self.from.unwrap_or(self.offset.max(0) as u64)
    }

    /// Our terms, as far as they were checked against the entry's. They are numbered as [`table`](crate::table) does.
    pub fn terms(&self) -> Vec<(u64, &str)> {
        numbered(if self.is_array() { 1 } else { self.first() }, &self.terms)
    }

    /// Those that follow the last published one.
    pub fn further_terms(&self) -> Vec<(u64, &str)> {
        let further = self.further.as_ref().zip(self.published_to);
        further.map_or(Vec::new(), |(own, last)| numbered(last + 1, &own.terms))
    }

    /// The last n of a table that has all its [`terms`](Self::terms).
    pub(super) fn last(&self) -> u64 {
        let len = self.terms().len() as u64;
        let diagonals = (1..).find(|own| own * (own + 1) / 2 >= len).unwrap_or(1);
        self.first() + if self.is_array() { diagonals } else { len } - 1
    }

    /// Its question, for [`table`](crate::table).
    ///
    /// # Errors
    /// None that a test would not have found.
    pub fn question(&self) -> Result<Question> {
        self.question_on(None)
    }

    pub(super) fn question_on(&self, size: Option<&str>) -> Result<Question> {
        let words = shlex::split(&self.question).unwrap_or_default();
        let [family, board, flags @ ..] = &words[..] else {
            return Err(bad_input!("it has no board"));
        };
        let board = match &self.graph {
            Some(edges) => Board::from_edges(
                [],
                edges.split(',').filter_map(|own| own.trim().split_once(' ')),
            )?,
            None => Board::from_size(size.unwrap_or(board))?,
        };
        let (mut question, mut words) = (Question::new(family.parse()?, board), flags.iter());
        while let Some(word) = words.next() {
            let flag: Flag = word.trim_start_matches('-').parse()?;
            let text = flag.syntax().and_then(|_| words.next());
            question.set(flag, text.map_or("", String::as_str))?;
        }
        Ok(question)
    }

    /// A verb on its question, perhaps on another size, as a shell takes it.
    fn line(&self, verb: &str, size: Option<&str>, more: &str) -> String {
        let mut words = Vec::from_iter(self.question.splitn(3, ' '));
        words[1] = size.unwrap_or(words[1]);
        let edges = self.graph.iter().flat_map(|edges| edges.split(','));
        let edges = String::from_iter(edges.flat_map(|edge| [edge.trim(), "\n"]));
        let input =
            if edges.is_empty() { edges } else { format!(" --format edges <<EOF\n{edges}EOF") };
        format!("gridcount {verb} {} {more}{input}", words.join(" "))
    }

    /// The command that prints its [`terms`](Self::terms).
    pub fn command(&self) -> String {
        self.line("table", None, &format!("--n {}..{}", self.first(), self.last()))
    }

    /// The same for its [`further_terms`](Self::further_terms).
    pub fn further_command(&self) -> Option<String> {
        let terms = self.further_terms();
        Some(self.line("table", None, &format!("--n {}..{}", terms.first()?.0, terms.last()?.0)))
    }

    /// The command that settles one of its claims.
    pub fn claim_command(&self, claim: &Conjecture) -> String {
        let more = format!("--n {}.. --claim '{}'", self.first(), claim.text().replace('\'', ""));
        self.line("formula", claim.board.as_deref(), &more)
    }

    /// What we add to it, among `proved`, `refuted`, `differs` and `extended`.
    pub fn additions(&self) -> Vec<&'static str> {
        let kinds = [
            ("proved", self.claims.iter().any(|own| own.holds_from.is_some())),
            ("refuted", self.claims.iter().any(|own| own.fails_at.is_some())),
            ("differs", !self.differs.is_empty()),
            ("extended", self.further.is_some()),
        ];
        kinds.into_iter().filter_map(|(word, is_so)| is_so.then_some(word)).collect()
    }

    pub(super) fn keywords(&self) -> String {
        format!("{} {} {}", self.about, self.question, self.additions().join(" "))
    }
}

impl Conjecture {
    /// As [`Claim`](crate::Claim) reads it.
    pub fn text(&self) -> String {
        let Some(coefficients) = &self.recurrence else {
            return self.text.clone().unwrap_or_default();
        };
        let mut sum = String::new();
        for (back, times) in
            (1..).zip(coefficients.split(',').map(str::trim)).filter(|own| own.1 != "0")
        {
            let (sign, times) = times.strip_prefix('-').map_or(("+", times), |rest| ("-", rest));
            let times = if times == "1" { String::new() } else { format!("{times}*") };
            sum += &format!(" {sign} {times}a(n-{back})");
        }
        let range = self.after.map_or(String::new(), |after| format!(" for n > {after}"));
        format!("a(n) ={}{range}", sum.strip_prefix(" +").unwrap_or(&sum))
    }
}
