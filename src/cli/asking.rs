//! From the arguments to a question for each board that they name.

use super::args::{Ask, ChanceArgs};
use super::host::Terminal;
use super::input::{self, Weighing};
use super::print;
use crate::base::{Error, ErrorKind, Place, Result, bad_input, error};
use crate::{Board, Chances, Decimal, Options, Question, Set};

pub struct Asking<'a> {
    ask: &'a Ask,
    /// There is at least one.
    pub boards: Vec<Board>,
    weights: Option<Weighing>,
    /// The chance of each, and that of all others.
    chances: (Option<Weighing>, Option<Decimal>),
    sets: Vec<(Set, bool)>,
    pub options: Options,
    pub terminal: Terminal,
}

impl<'a> Asking<'a> {
    pub fn new(ask: &'a Ask) -> Result<Self> {
        let terminal = Terminal::new(ask.output.quiet);
        let boards = input::boards(ask, &terminal)?;
        let weighing = |name| Weighing::new(ask, "`--weights`", name, &boards, &terminal);
        let weights = ask.weights.as_deref().map(weighing).transpose()?;
        let options = terminal.watched(ask.resources.options()?);
        let sets = input::sets(ask, &options, &terminal)?;
        Ok(Self { ask, boards, weights, chances: (None, None), sets, options, terminal })
    }

    pub fn with_chances(mut self, ChanceArgs { p, default_p }: &ChanceArgs) -> Result<Self> {
        let Some(name) = p else { return Ok(self) };
        let is_number =
            |text: &&str| text.bytes().all(|byte| b"0123456789.,%+-eE/".contains(&byte));
        let number = name
            .to_str()
            .filter(|text| is_number(text) && text.contains(|c: char| c.is_ascii_digit()));
        self.chances = match number {
            Some(text) => {
                let fault = |error: Error| {
                    error.instead("write a chance as a decimal, such as 0.99").at_flag("p")
                };
                (None, Some(text.parse().map_err(fault)?))
            }
            None => (
                Some(Weighing::new(self.ask, "`--p`", name, &self.boards, &self.terminal)?),
                *default_p,
            ),
        };
        Ok(self)
    }

    /// Refuses several boards, if there is something that takes only one.
    pub fn alone_for(self, taker: Option<&str>) -> Result<Self> {
        let boards = self.boards.len();
        let Some(taker) = taker.filter(|_| boards > 1) else { return Ok(self) };
        let way_out = "give each a file of its own";
        Err(bad_input!("the file holds {boards} boards, but {taker} takes one", "{way_out}"))
    }

    pub fn question(&self, board: &Board) -> Result<Question> {
        self.terminal.notes(board.notes());
        let mut question = self.ask.question(board)?;
        question.weights = self.weights.as_ref().map(|own| own.on(board)).transpose()?;
        question.sets.clone_from(&self.sets);
        if let (given, default) = &self.chances
            && (given.is_some() || default.is_some())
        {
            let given = given.as_ref().map(|own| own.on(board)).transpose();
            question.chances = Some(Chances {
                given: given.map_err(|error| error.of_flag("weights", "p"))?,
                default: *default,
            });
        }
        Ok(question)
    }

    /// For a verb that takes one board.
    pub fn one(ask: &'a Ask, verb: &str) -> Result<(Question, Options, Terminal)> {
        let asking = Self::new(ask)?.alone_for(Some(verb))?;
        Ok((asking.question(&asking.boards[0])?, asking.options, asking.terminal))
    }

    /// Answers for each board in turn. Answers that are long have a heading each, unless they are
    /// JSON. Only the lack of a solution lets the rest go on.
    pub fn each(
        &self,
        are_long: bool,
        mut answer: impl FnMut(Question, &Options, &Terminal) -> Result<()>,
    ) -> Result<()> {
        let mut of = |board| answer(self.question(board)?, &self.options, &self.terminal);
        if let [board] = &self.boards[..] {
            return of(board);
        }
        let mut outcome = Ok(());
        for (number, board) in (1..).zip(&self.boards) {
            let place = Place::Other(format!("board {number}"));
            if are_long && !self.ask.output.json {
                print(&format!("{}{place}\n", if number > 1 { "\n" } else { "" }))?;
            }
            match of(board) {
                Err(error) if error.kind() == ErrorKind::NoSolution => {
                    super::report(&error.at(place));
                    outcome = Err(error!(NoSolution, ""));
                }
                other => other.map_err(|error| error.at(place))?,
            }
        }
        outcome
    }
}
