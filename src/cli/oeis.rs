//! The verb `oeis`: shows, searches and checks the catalogue.

use serde_json::json;

use super::args::OeisArgs;
use super::host::Terminal;
use super::print;
use crate::base::{Result, counted, error, quoted};
use crate::catalogue::{self, Depth, Entry};

pub fn oeis(asked: &OeisArgs) -> Result<()> {
    let (words, terminal) = (asked.words.join(" "), Terminal::new(asked.output.quiet));
    let entries = catalogue::search(&words);
    let are_named =
        !asked.words.is_empty() && asked.words.iter().all(|own| catalogue::number(own).is_some());
    if entries.is_empty() {
        let way_out = match catalogue::number(&format!("A{words}")) {
            Some(number) => format!("for the entry of that number, write {number}"),
            None if are_named => "it has only some of the OEIS; search it by words".into(),
            None => "try fewer words, or none to list them all".into(),
        };
        return Err(error!(
            NoSolution,
            "the catalogue has no entry for {}",
            "{way_out}",
            quoted(&words)
        ));
    } else if asked.check {
        return check(asked, entries, &terminal);
    }
    let shown = |entry: &Entry| match () {
        _ if asked.output.json => entry.to_json() + "\n",
        _ if are_named => format!("{entry}\n"),
        _ => entry.summary() + "\n",
    };
    print(&String::from_iter(entries.iter().map(shown)))
}

fn check(asked: &OeisArgs, entries: Vec<Entry>, terminal: &Terminal) -> Result<()> {
    let (all, depth) = (entries.len(), if asked.quick { Depth::Quick } else { Depth::Whole });
    let options = asked.saving.options(terminal.watched(asked.resources.options()?));
    if depth == Depth::Whole && all > 100 && asked.saving.checkpoint.is_none() {
        terminal.note("this takes minutes; with `--checkpoint` DIR it can be stopped and resumed");
    }
    let mut faults = 0;
    terminal.watching(|| {
        catalogue::check(entries, depth, &options)?.try_for_each(|checked| {
            let catalogue::Checked { id, fault, .. } = checked?;
            faults += usize::from(fault.is_some());
            let line = match (fault, asked.output.json) {
                (fault, true) => json!({ "id": id, "fault": fault }).to_string(),
                (Some(fault), false) => format!("{id}: {fault}"),
                (None, false) => return Ok(()),
            };
            terminal.make_way();
            print(&(line + "\n"))
        })
    })?;
    match faults {
        0 if asked.output.json => Ok(()),
        0 => print(&format!(
            "{} checked, and all is as the catalogue says\n",
            counted(all, "sequence")
        )),
        _ => Err(error!(Rejected, "{faults} of {all} came out otherwise than the catalogue says")),
    }
}
