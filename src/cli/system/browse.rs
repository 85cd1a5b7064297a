//! `list --browse`: one solution at a time, redrawn in place.

use std::io;

use console::{Key, Term};
use dashu_int::UBig;

use super::Terminal;
use crate::base::{Result, bad_input, error, refuse_if};
use crate::cli::gallery::caption;
use crate::io::{Alphabet, draw};
use crate::{Natural, Samples, Solution, Solutions};

const KEYS: &str = "space next · b back · g go to a number · r random · q quit";

pub fn check_terminal() -> Result<()> {
    let is_terminal = Term::stdout().is_term();
    refuse_if!(!is_terminal, "`--browse` needs a terminal", "leave it out to print the whole list");
    Ok(())
}

struct Browser<'a> {
    solutions: &'a Solutions,
    samples: Samples,
    shown: Solution,
    /// The number that is being typed.
    typed: Option<String>,
    remark: String,
}

pub fn browse(
    solutions: &Solutions,
    first: Solution,
    seed: u64,
    alphabet: Alphabet,
    terminal: &Terminal,
) -> Result<()> {
    let (screen, samples) = (Term::buffered_stdout(), solutions.sample(seed));
    let mut browser =
        Browser { solutions, samples, shown: first, typed: None, remark: String::new() };
    let broken = |error: io::Error| bad_input!("cannot use the terminal: {error}");
    let mut height = 0;
    loop {
        height = redraw(&screen, height, &browser.page(alphabet)).map_err(broken)?;
        browser.remark.clear();
        match (screen.read_key_raw().map_err(broken)?, &mut browser.typed) {
            (Key::CtrlC, _) => return Err(error!(Cancelled, "")),
            (Key::Escape, typed @ Some(_)) => *typed = None,
            (Key::Backspace, Some(typed)) => drop(typed.pop()),
            (Key::Char('q' | '\u{4}') | Key::Escape, _) => return Ok(()),
            (Key::Char(typing), Some(typed)) if typing.is_ascii_graphic() => typed.push(typing),
            (key, _) => {
                if let Err(remark) = terminal.watching(|| browser.obey(key)) {
                    browser.remark = remark;
                }
            }
        }
    }
}

/// Replaces the last `height` lines of the screen, and gives the new height.
fn redraw(screen: &Term, height: usize, lines: &[String]) -> io::Result<usize> {
    let (rows, cols) = screen.size();
    match height {
        0 => {}
        _ if height < rows.into() => screen.clear_last_lines(height)?,
        _ => screen.clear_screen()?,
    }
    lines.iter().try_for_each(|line| screen.write_line(line))?;
    screen.flush()?;
    let height = |line: &String| line.chars().count().div_ceil(usize::from(cols).max(1)).max(1);
    Ok(lines.iter().map(height).sum())
}

impl Browser<'_> {
    fn last(&self) -> UBig {
        &self.solutions.count().0 - 1_u8
    }

    fn page(&self, alphabet: Alphabet) -> Vec<String> {
        let mut lines =
            vec![format!("{}   ({} in all)", caption(&self.shown), self.solutions.count())];
        lines.extend(draw::text(&self.shown, alphabet));
        lines.push(self.remark.clone());
        lines.push(match &self.typed {
            Some(typed) => format!("go to (0 to {}, then Enter): {typed}", self.last()),
            None if alphabet == Alphabet::Ascii => KEYS.replace(" ·", ","),
            None => KEYS.into(),
        });
        lines
    }

    /// Fails with a remark for the user.
    fn obey(&mut self, key: Key) -> Result<(), String> {
        let here = self.shown.index().map(|index| index.0.clone());
        let here = || here.ok_or("this one has no number; press g, r or Home");
        let index = match (key, self.typed.take()) {
            (Key::Enter, Some(typed)) => {
                typed.parse::<Natural>().map_err(|_| format!("{typed:?} is no number"))?.0
            }
            (Key::Char(' ' | 'n' | 'j') | Key::Enter | Key::ArrowRight | Key::ArrowDown, _) => {
                here()? + 1_u8
            }
            (Key::Char('b' | 'p' | 'k') | Key::Backspace | Key::ArrowLeft | Key::ArrowUp, _) => {
                match here()? {
                    here if here.is_zero() => return Err("this is the first".into()),
                    here => here - 1_u8,
                }
            }
            (Key::Home, _) => UBig::ZERO,
            (Key::End, _) => self.last(),
            (Key::Char('r'), _) => {
                self.shown = self.samples.next().expect("there is a solution to draw");
                self.solutions.rank(&self.shown).map_err(|_| "it is too far on to be numbered")?.0
            }
            (Key::Char(typing @ ('g' | '0'..='9')), _) => {
                self.typed = Some(typing.to_string().replace('g', ""));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let found = self.solutions.get(Natural(index)).map_err(|error| error.to_string())?;
        self.shown = found.ok_or_else(|| format!("the last is #{}", self.last()))?;
        Ok(())
    }
}
