//! The `gridcount` command: builds a question, and shows its answer.

mod args;
mod failure;
mod input;
mod show;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use gridcount::Question;

use args::{Ask, Cli, Verb};
use failure::Failure;
use terminal::Terminal;

fn main() -> ExitCode {
    match answer(Cli::parse().verb).and_then(|answer| print(&answer)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure { status, message }) => {
            terminal::say(&format!("error: {message}"));
            status.into()
        }
    }
}

fn answer(verb: Verb) -> Result<String, Failure> {
    match verb {
        Verb::Count(ask) => {
            let (question, terminal) = prepare(&ask)?;
            let count =
                terminal.watching(ask.options(), |options| gridcount::count(&question, options))?;
            count.notes().iter().for_each(|note| terminal.note(note));
            Ok(show::count(&count, ask.output.json))
        }
        Verb::Estimate(ask) => {
            let (question, _) = prepare(&ask)?;
            Ok(show::estimate(&gridcount::estimate(&question, &ask.options())?, ask.output.json))
        }
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridcount", &mut script);
            Ok(String::from_utf8_lossy(&script).into_owned())
        }
    }
}

fn prepare(ask: &Ask) -> Result<(Question, Terminal), Failure> {
    let terminal = Terminal::new(ask.output.quiet);
    let board = input::board(&ask.board, ask.legend.as_ref(), &terminal)?;
    board.notes().iter().for_each(|note| terminal.note(note));
    Ok((ask.question(board), terminal))
}

fn print(answer: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(answer.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::bad_input(format!(
                "cannot write to standard output: {error}; the answer was\n{}",
                answer.trim_end()
            )))
        }
        _ => Ok(()),
    }
}
