//! A question as the command line has it, so that what a failure prints is what was asked.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gridcount::internal::Flag;
use gridcount::{Board, Count, Error, Family, Options, Question};

use super::twins::Edge;

#[derive(Clone)]
pub struct Typed {
    pub family: Family,
    pub size: String,
    /// The vertices and edges of a graph, in place of the size.
    pub graph: Option<(usize, Vec<Edge>)>,
    /// A switch has no text.
    pub flags: Vec<(String, String)>,
}

impl Typed {
    /// From a line such as `arrays 2x3 --rule x < 2`. No value holds ` --`.
    pub fn new(line: &str) -> Self {
        let mut parts = line.split(" --").map(|part| part.split_once(' ').unwrap_or((part, "")));
        let (family, size) = parts.next().unwrap();
        let flags = parts.map(|(flag, text)| (flag.into(), text.into())).collect();
        Self { family: family.parse().unwrap(), size: size.into(), graph: None, flags }
    }

    pub fn with(&self, flag: &str, text: impl ToString) -> Self {
        let mut more = self.clone();
        more.flags.push((flag.into(), text.to_string()));
        more
    }

    pub fn on(&self, size: impl ToString) -> Self {
        Self { size: size.to_string(), ..self.clone() }
    }

    pub fn try_question(&self) -> Result<Question, Error> {
        let name = |vertex: usize| format!("v{vertex}");
        let board = match &self.graph {
            None => Board::from_size(&self.size)?,
            Some((vertices, edges)) => Board::from_edges(
                (0..*vertices).map(name),
                edges.iter().map(|&(a, b)| (name(a), name(b))),
            )?,
        };
        let mut question = Question::new(self.family, board);
        for (name, text) in &self.flags {
            let flag = Flag::ALL.iter().find(|flag| flag.name() == name).unwrap();
            question.set(*flag, text)?;
        }
        Ok(question)
    }

    #[track_caller]
    pub fn question(&self) -> Question {
        self.answer(self.try_question())
    }

    pub fn count(&self) -> Result<Count, Error> {
        gridcount::count(&self.try_question()?, &Options::default())
    }

    #[track_caller]
    pub fn total(&self) -> String {
        self.answer(self.count()).total().to_string()
    }

    #[track_caller]
    pub fn answer<T>(&self, outcome: Result<T, Error>) -> T {
        match outcome {
            Ok(answer) => answer,
            Err(error) => panic!("{self}: {error}"),
        }
    }
}

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.graph {
            None => write!(f, "gridcount count {} {}", self.family, self.size)?,
            Some((vertices, edges)) => {
                f.write_str("printf '")?;
                (0..*vertices).try_for_each(|vertex| write!(f, "v{vertex}\\n"))?;
                edges.iter().try_for_each(|(a, b)| write!(f, "v{a} v{b}\\n"))?;
                write!(f, "' | gridcount count {} - --format edges", self.family)?;
            }
        }
        self.flags.iter().try_for_each(|(flag, text)| match &text[..] {
            "" => write!(f, " --{flag}"),
            _ if text.chars().all(|own| own.is_alphanumeric() || ",.:".contains(own)) => {
                write!(f, " --{flag} {text}")
            }
            _ => write!(f, " --{flag}='{text}'"),
        })
    }
}

/// Goes on past a failure, as the shortest of many is the easiest to look into. It also has the
/// command when it is the library that panics.
#[derive(Default)]
pub struct Failures(Vec<String>);

impl Failures {
    pub fn check(&mut self, typed: &Typed, check: impl FnOnce()) {
        let Err(panic) = catch_unwind(AssertUnwindSafe(check)) else { return };
        let message = panic.downcast_ref::<String>().cloned().unwrap_or_default();
        let command = typed.to_string();
        let named =
            if message.contains(&command) { message } else { format!("{command}: {message}") };
        self.0.push(named);
    }

    #[track_caller]
    pub fn assert_none(mut self) {
        self.0.sort_by_key(String::len);
        let shortest = self.0[..self.0.len().min(8)].join("\n\n");
        assert!(self.0.is_empty(), "{} failed. The shortest:\n\n{shortest}", self.0.len());
    }
}
