//! The terms of a table, each as a task of its own.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::Strategy;
use crate::base::Result;
use crate::question::Sequence;
use crate::run::{Checkpoint, Context, Dispatcher, Round, TaskResult, Work};

/// So many terms for each task that can run are handed out at a time.
const TERMS_PER_SLOT: usize = 8;

type Outcome = Result<TaskResult>;

/// The terms that are handed out, and those that have come back before their turn.
#[derive(Default)]
pub struct TermTasks {
    dispatcher: Option<Dispatcher>,
    handed_out: Vec<u64>,
    /// A failure too waits for its turn, so that the terms before it are given.
    found: BTreeMap<u64, Result<UBig>>,
}

impl TermTasks {
    /// The term at n, from a task that runs beside those of the next terms up to `last`. `None` if
    /// it is better counted by itself.
    pub fn term(
        &mut self,
        sequence: &Sequence,
        [n, last]: [u64; 2],
        context: &Context,
    ) -> Result<Option<UBig>> {
        let saved = |n| context.checkpoint()?.result_of(&name(n))?.remove(&0);
        if let Some(term) = saved(n) {
            return Ok(Some(term));
        }
        if context.cluster().is_none() {
            return Ok(None);
        }
        if !self.handed_out.contains(&n) {
            let Some(asked) = sequence.question.to_json().filter(|_| !sequence.is_array) else {
                return Ok(None);
            };
            let capacity = context.capacity()?;
            let task = Context::new(&capacity.options());
            let ahead =
                (n..=last).filter(|&n| saved(n).is_none()).take(TERMS_PER_SLOT * capacity.slots);
            self.handed_out =
                ahead.take_while(|&n| is_one_task(sequence, n, &task, context)).collect();
            if self.handed_out.is_empty() {
                return Ok(None);
            }
            let dispatcher = Dispatcher::new(Work::Terms(asked.to_string()), &capacity, context)?;
            self.dispatcher.insert(dispatcher).start(Round::of(self.handed_out.iter()), context)?;
        }
        // The next term may take hours, so those that are known do not wait for it to be saved.
        let go_on = || {
            let saver = context.checkpoint().filter(|saver| saver.is_due(0.0));
            saver.map_or(Ok(()), Checkpoint::save_results).and_then(|()| context.go_on())
        };
        loop {
            if let Some(term) = self.found.remove(&n) {
                return term.map(Some);
            }
            let dispatcher = self.dispatcher.as_mut().expect("terms were handed out");
            let (task, outcome) = dispatcher.next(context, go_on)?;
            self.take_in(task, outcome, context)?;
        }
    }

    /// Saves the terms that are finished, though their turn has not come, and cancels the others.
    pub fn end(&mut self, context: &Context) {
        let saving = self.dispatcher.take().filter(|_| context.checkpoint().is_some());
        let Some(mut dispatcher) = saving else { return };
        while let Ok(Some((task, outcome))) = dispatcher.ready(context) {
            // An interrupt is known already, and a failure to save is told below.
            let _ = self.take_in(task, outcome, context);
        }
        context.save_results();
    }

    fn take_in(&mut self, task: usize, outcome: Outcome, context: &Context) -> Result<()> {
        let n = self.handed_out[task];
        if let (Ok(outcome), Some(saver)) = (&outcome, context.checkpoint()) {
            saver.add_result(&name(n), &outcome.counts)?;
        }
        let term = |mut own: TaskResult| own.counts.remove(&0).expect("a term has one count");
        self.found.insert(n, outcome.map(term));
        Ok(())
    }
}

/// What a checkpoint calls a term.
fn name(n: u64) -> String {
    format!("term {n}")
}

/// Whether a term surely fits one task, and would not be quicker as several.
fn is_one_task(sequence: &Sequence, n: u64, task: &Context, context: &Context) -> bool {
    let Ok(Some(question)) = sequence.at(n) else { return true };
    Strategy::choose(&question, task).is_ok_and(|strategy| task.budget.holds(strategy.cost().bytes))
        && Strategy::choose(&question, context).is_ok_and(|strategy| !strategy.is_several_tasks())
}
