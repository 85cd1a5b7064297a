//! Finds what runs a cluster's tasks on a worker.

use crate::base::Result;
use crate::engine::LatticeWorker;
use crate::question::{Question, Sequence};
use crate::run::{Context, Task, TaskResult, TaskRunner, Work, Worker, parsed};

/// The worker for a setup that a client has sent.
///
/// # Errors
/// If the setup is from another version, or names a folder that cannot be seen from here.
pub fn start_worker(setup: &str) -> Result<Worker> {
    Worker::new(setup, runner)
}

pub fn runner(work: &Work) -> Result<Box<dyn TaskRunner>> {
    Ok(match work {
        Work::Lattice(setup) => Box::new(LatticeWorker::new(parsed(setup)?)),
        Work::Terms(question) => {
            Box::new(Sequence::new(&Question::from_json(&parsed(question)?)?, "table")?)
        }
    })
}

impl TaskRunner for Sequence {
    fn run(&self, task: Task) -> Result<TaskResult> {
        let term = self.count_at(task.order()?, &mut Context::new(&task.options))?;
        Ok(TaskResult::of([(0, term)].into()))
    }
}
