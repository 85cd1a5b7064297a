//! A command line as a shell would read it, with a here-document for its standard input.

use crate::base::{Result, bad_input};

/// Its words, of which the first is the program's name whether or not it was given.
pub fn split(line: &str) -> Result<(Vec<String>, Option<String>)> {
    let line = line.trim_start().replace("\r\n", "\n");
    let (command, input) = match here_document(&line).transpose()? {
        Some((command, input)) => (command, Some(input)),
        None => (line.as_str(), None),
    };
    let mut words = shlex::split(command).ok_or_else(|| {
        bad_input!("the command line ends inside a quotation, or with a backslash", "finish it")
    })?;
    if words.first().is_some_and(|word| word == "$") {
        words.remove(0);
    }
    if words.first().is_none_or(|word| word != "gridcount") {
        words.insert(0, "gridcount".into());
    }
    Ok((words, input))
}

/// What stands before `<<WORD`, and the lines from there to that word.
fn here_document(line: &str) -> Option<Result<(&str, String)>> {
    // Inside a quotation it is only text, and what stands before it is then unfinished.
    let (at, _) =
        line.match_indices("<<").take(64).find(|(at, _)| shlex::split(&line[..*at]).is_some())?;
    let mut lines = line[at + 2..].lines();
    let [last] = &shlex::split(lines.next()?)?[..] else { return None };
    let lines: Vec<&str> = lines.collect();
    let word = crate::base::quoted(last);
    Some(match lines.iter().position(|own| own.trim_end() == last) {
        None => Err(bad_input!(
            "this link or command looks damaged: no line {word} closes its text, which may have \
             been cut short",
            "if it is whole, add that line"
        )),
        Some(end) if lines[end + 1..].iter().any(|own| !own.trim().is_empty()) => Err(bad_input!(
            "more follows the line {word} that closes the text",
            "move it above that line, or delete it"
        )),
        Some(end) => Ok((&line[..at], lines[..end].iter().flat_map(|own| [own, "\n"]).collect())),
    })
}
