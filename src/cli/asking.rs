//! From the arguments to a question for each board that they name.

use super::args::Ask;
use super::host::Terminal;
use super::input::{self, Weighing};
use super::print;
use crate::base::{ErrorKind, Place, Result, bad_input, error};
use crate::{Board, Options, Question, Weights};

pub struct Asking<'a> {
    ask: &'a Ask,
    /// There is at least one.
    pub boards: Vec<Board>,
    weights: Option<Weighing>,
    pub options: Options,
    pub terminal: Terminal,
}

impl<'a> Asking<'a> {
    pub fn new(ask: &'a Ask) -> Result<Self> {
        let terminal = Terminal::new(ask.output.quiet);
        let boards = input::boards(ask, &terminal)?;
        let weights = input::weights(ask, &boards, &terminal)?;
        let options = terminal.watched(ask.resources.options()?);
        Ok(Self { ask, boards, weights, options, terminal })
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
        let question = self.ask.question(board)?;
        Ok(match &self.weights {
            None => question,
            Some(Weighing::Named(weights)) => question.weights(weights.clone()),
            Some(Weighing::File(source, text)) => question
                .weights(Weights::read(text, board).map_err(|error| error.at(source.clone()))?),
        })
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
