//! From the arguments to a question for each board that they name.

use super::args::Ask;
use super::failure::{Failure, NO_SOLUTION};
use super::host::Terminal;
use super::input;
use super::input::Weighing;
use super::output::print;
use crate::cli::host;
use crate::{Board, Options, Question, Weights};

pub struct Asking<'a> {
    ask: &'a Ask,
    boards: Vec<Board>,
    weights: Option<Weighing>,
    pub options: Options,
    pub terminal: Terminal,
}

impl<'a> Asking<'a> {
    pub fn new(ask: &'a Ask) -> Result<Self, Failure> {
        let terminal = Terminal::new(ask.output.quiet);
        let boards = input::boards(ask, &terminal)?;
        let weights = input::weights(ask, &boards, &terminal)?;
        Ok(Self {
            ask,
            boards,
            weights,
            options: terminal.watched(ask.resources.options()),
            terminal,
        })
    }

    /// Refuses several boards, if there is something that takes only one.
    pub fn alone_for(self, taker: Option<&str>) -> Result<Self, Failure> {
        match taker.filter(|_| self.boards.len() > 1) {
            None => Ok(self),
            Some(taker) => Err(Failure::bad_input(format!(
                "the file holds {} boards, but {taker} takes one; give each a file of its own",
                self.boards.len()
            ))),
        }
    }

    pub fn first_board(&self) -> &Board {
        &self.boards[0]
    }

    pub fn question(&self, board: &Board) -> Result<Question, Failure> {
        self.terminal.notes(board.notes());
        let question = self.ask.question(board).map_err(Failure::bad_input)?;
        Ok(match &self.weights {
            None => question,
            Some(Weighing::Named(weights)) => question.weights(weights.clone()),
            Some(Weighing::File(source, text)) => question.weights(
                Weights::read(text, board).map_err(|error| Failure::from(error).within(source))?,
            ),
        })
    }

    /// For a verb that takes one board.
    pub fn one(ask: &'a Ask, verb: &str) -> Result<(Question, Options, Terminal), Failure> {
        let asking = Self::new(ask)?.alone_for(Some(verb))?;
        Ok((asking.question(asking.first_board())?, asking.options, asking.terminal))
    }

    /// Answers for each board in turn. Answers that are long have a heading each, unless they are
    /// JSON. Only the lack of a solution lets the rest go on.
    pub fn each(
        &self,
        are_long: bool,
        mut answer: impl FnMut(Question, &Options, &Terminal) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut of = |board| answer(self.question(board)?, &self.options, &self.terminal);
        if let [board] = &self.boards[..] {
            return of(board);
        }
        let mut outcome = Ok(());
        for (number, board) in (1..).zip(&self.boards) {
            let name = format!("board {number}");
            if are_long && !self.ask.output.json {
                print(&format!("{}{name}\n", if number > 1 { "\n" } else { "" }))?;
            }
            match of(board) {
                Err(Failure { status: NO_SOLUTION, message }) => {
                    if !message.is_empty() {
                        host::say(&format!("error: {name}: {message}"));
                    }
                    outcome = Err(Failure::silent(NO_SOLUTION));
                }
                other => other.map_err(|failure| failure.within(&name))?,
            }
        }
        outcome
    }
}
