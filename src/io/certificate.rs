//! The certificate's file format. `docs/proofs.md` describes it, and `tests/fixtures` pins it.

use serde::{Deserialize, Serialize};

use super::read;
use crate::base::{Error, Result};
use crate::model::{Board, Cell};
use crate::question::{Question, Span};
use crate::verbs::Formula;

/// The largest certificate.
pub const MAX_CERTIFICATE_BYTES: usize = 1_000_000_000;

const FORMAT: &str = "gridcount-certificate";
const VERSION: u64 = 1;

/// An unknown key is refused, because it might be a constraint that the proof does not cover.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    format: String,
    version: u64,
    pub question: Asked,
    pub states: u64,
    pub first_n: u64,
    pub valid_from: u64,
    pub recurrence: Vec<String>,
    pub initial: Vec<String>,
}

/// A question, with its cells as the command line writes them.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    family: String,
    board: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    block: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    via: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    optional: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    wall: Vec<[String; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", rename = "use")]
    used: Vec<[String; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cells: Option<[Option<u64>; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    steps: Option<[Option<u64>; 2]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    directed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wrap: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    parts: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    size: Option<[Option<u64>; 2]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    perfect: bool,
}

impl Certificate {
    pub fn of(question: &Question, formula: &Formula) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            question: Asked::of(question),
            states: formula.state_bound() as u64,
            first_n: formula.first_n(),
            valid_from: formula.valid_from(),
            recurrence: formula.recurrence().iter().map(ToString::to_string).collect(),
            initial: formula.initial().iter().map(ToString::to_string).collect(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are strings") + "\n"
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        /// Read first and alone, so that a later version is not reported as damage.
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }

        if bytes.len() > MAX_CERTIFICATE_BYTES {
            return Err(Error::over_limit(
                "the file is past the limit of 1 GB for a certificate; check that it is the right one",
            ));
        }
        let text = read::Encoding::default().decode_any_length(bytes);
        let text = read::tidied(&text.map_err(|_| damaged("it is not text"))?);
        let header: Header = serde_json::from_str(&text).map_err(damaged)?;
        if header.format != FORMAT {
            return Err(damaged(format!("its format is not {FORMAT}")));
        }
        if header.version != VERSION {
            return Err(Error::bad_input(format!(
                "the certificate has version {}, and this gridcount reads version {VERSION}; use \
                 a later gridcount",
                header.version
            )));
        }
        serde_json::from_str(&text).map_err(damaged)
    }
}

pub fn damaged(why: impl std::fmt::Display) -> Error {
    let why: String = why.to_string().chars().filter(|c| !c.is_control()).take(300).collect();
    Error::bad_input(format!(
        "this is no certificate, or a damaged one: {why}; write it again with formula --certificate"
    ))
}

impl Asked {
    pub fn of(question: &Question) -> Self {
        let cells = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect();
        let edges = |edges: &[(Cell, Cell)]| {
            edges.iter().map(|&(a, b)| [a, b].map(|cell| cell.to_string())).collect()
        };
        let ends = |span: Span| {
            [span.min, span.max].map(|end| end.map(|end| end.try_into().unwrap_or(u64::MAX)))
        };
        Self {
            family: question.family.to_string(),
            board: question.board.size(),
            from: question.start.map(|cell| cell.to_string()),
            to: question.end.map(|cell| cell.to_string()),
            block: cells(&question.blocked),
            via: cells(&question.via),
            optional: cells(&question.optional),
            wall: edges(&question.walls),
            used: edges(&question.used),
            cells: question.cells.map(ends),
            steps: question.steps.map(ends),
            directed: question.directed,
            moves: question.moves.map(|moves| moves.to_string()),
            wrap: question.wrap.map(|wrap| wrap.to_string()),
            parts: question.parts,
            size: question.size.map(ends),
            perfect: question.perfect,
        }
    }

    pub fn parse(&self) -> Result<Question> {
        let cells =
            |cells: &[String]| cells.iter().map(|cell| cell.parse()).collect::<Result<Vec<Cell>>>();
        let edges = |edges: &[[String; 2]]| {
            edges.iter().map(|[a, b]| Ok((a.parse()?, b.parse()?))).collect::<Result<Vec<_>>>()
        };
        let span = |[min, max]: [Option<u64>; 2]| Span {
            min: min.map(i128::from),
            max: max.map(i128::from),
        };
        Ok(Question {
            start: self.from.as_deref().map(str::parse).transpose()?,
            end: self.to.as_deref().map(str::parse).transpose()?,
            blocked: cells(&self.block)?,
            via: cells(&self.via)?,
            optional: cells(&self.optional)?,
            walls: edges(&self.wall)?,
            used: edges(&self.used)?,
            cells: self.cells.map(span),
            steps: self.steps.map(span),
            directed: self.directed,
            moves: self.moves.as_deref().map(str::parse).transpose()?,
            wrap: self.wrap.as_deref().map(str::parse).transpose()?,
            parts: self.parts,
            size: self.size.map(span),
            perfect: self.perfect,
            ..Question::new(self.family.parse()?, Board::from_size(&self.board)?)
        })
    }
}

/// The arguments that ask it.
pub fn arguments(question: &Question) -> String {
    let asked = Asked::of(question);
    let range = |ends: [Option<u64>; 2]| {
        ends.map(|end| end.map(|end| end.to_string()).unwrap_or_default()).join("..")
    };
    let flags = [
        ("from", Vec::from_iter(asked.from)),
        ("to", Vec::from_iter(asked.to)),
        ("block", asked.block),
        ("wall", asked.wall.iter().map(|edge| edge.join(":")).collect()),
        ("via", asked.via),
        ("use", asked.used.iter().map(|edge| edge.join(":")).collect()),
        ("optional", asked.optional),
        ("cells", Vec::from_iter(asked.cells.map(range))),
        ("steps", Vec::from_iter(asked.steps.map(range))),
        ("moves", Vec::from_iter(asked.moves)),
        ("wrap", Vec::from_iter(asked.wrap)),
        ("parts", Vec::from_iter(asked.parts.map(|parts| parts.to_string()))),
        ("size", Vec::from_iter(asked.size.map(range))),
    ];
    let flags = flags
        .iter()
        .flat_map(|(flag, values)| values.iter().map(move |value| format!(" --{flag} {value}")));
    let switches = [(" --directed", asked.directed), (" --perfect", asked.perfect)];
    let switches: String =
        switches.iter().filter(|switch| switch.1).map(|switch| switch.0).collect();
    format!("{} {}{}{switches}", asked.family, asked.board, flags.collect::<String>())
}
