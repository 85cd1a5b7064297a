//! Keeps a count's finished parts, and the state of the one under way, in a folder.
//!
//! Invariant: the folder's one file is whole at every moment, and all that it says is true of the
//! job that it names. So it is never wrong to use it, whatever the budget or the threads are now.

mod file;
mod pace;
mod worker_folder;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use dashu_int::UBig;
pub use file::{Digits, Reader, Resumable, SavedState, TallyText, Writer};
use file::{FileFault, Header, JobResult, JobState, WriteState};
use pace::Pace;

use super::{Options, Tally};
use crate::base::{Error, Place, Result, bad_input, replace};

const FILE: &str = "gridcount.checkpoint";
const LOCK: &str = "gridcount.lock";

pub struct Checkpoint {
    path: PathBuf,
    options: Options,
    book: Mutex<Book>,
    /// Whether the engine at work will notice a cancellation at its next state, and save that.
    holds_interrupts: AtomicBool,
    lock: File,
}

struct Book {
    header: Header,
    /// The name of the job under way.
    job: String,
    has_unsaved_results: bool,
    pace: Pace,
}

impl Checkpoint {
    /// Opens the options' checkpoint, if they name one, or starts it.
    pub fn open(options: &Options, question: impl FnOnce() -> String) -> Result<Option<Self>> {
        let Some(folder) = &options.checkpoint else { return Ok(None) };
        let (path, question, lock) = (folder.join(FILE), question(), lock(folder)?);
        let found = match file::check(&path) {
            Err(FileFault::Io(error)) if error.kind() == io::ErrorKind::NotFound => None,
            checked => Some(checked.map_err(|fault| fault.error(&path))?),
        };
        if let Some(other) = found.as_ref().filter(|header| header.question != question) {
            return Err(bad_input!(
                "{} is the checkpoint of another question, `{}`, and was left as it is",
                "ask that question to go on with it, or name another folder for this one",
                path.display(),
                other.question.escape_debug()
            ));
        }
        replace::remove_drafts_of(&path);
        let is_new = found.is_none();
        let header = found.unwrap_or(Header { question, ..Header::default() });
        if header.holds_work() {
            options.tell(&format!("going on from the checkpoint in {}", folder.display()));
        }
        let pace = Pace::new(options.checkpoint_interval);
        let book =
            Mutex::new(Book { header, job: String::new(), has_unsaved_results: is_new, pace });
        let (options, holds_interrupts) = (options.clone(), AtomicBool::new(false));
        let checkpoint = Self { path, options, book, holds_interrupts, lock };
        // A folder that cannot be written is found before any work is done.
        checkpoint.save_results()?;
        Ok(Some(checkpoint))
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().expect("no holder of this lock panics")
    }

    pub fn holds_interrupts(&self) -> bool {
        self.holds_interrupts.load(Relaxed)
    }

    /// Runs a step that a cancellation stops at once.
    pub fn without_holding<T>(&self, step: impl FnOnce() -> T) -> T {
        let held = self.holds_interrupts.swap(false, Relaxed);
        let outcome = step();
        self.holds_interrupts.store(held, Relaxed);
        outcome
    }

    /// Whether there is anything to go on from, once the results are saved.
    pub fn holds_work(&self) -> bool {
        self.book().header.holds_work() || self.has_worker_folder()
    }

    /// Where a job had come to, if its state is the one that is saved.
    pub fn place_of(&self, job: &str) -> Option<SavedState> {
        self.book().header.state.clone().filter(|state| state.job == job).map(|state| state.place)
    }

    pub fn result_of(&self, job: &str) -> Option<Tally> {
        let book = self.book();
        let mut whole = book.header.results.iter().filter(|outcome| outcome.modulus.is_none());
        whole.rfind(|outcome| outcome.job == job).map(|outcome| outcome.counts.tally())
    }

    /// Runs a job, unless its result is known. `offers` says whether it calls [`Self::offer`].
    pub fn run(
        &self,
        job: &str,
        offers: bool,
        work: impl FnOnce() -> Result<Tally>,
    ) -> Result<Tally> {
        if let Some(tally) = self.result_of(job) {
            return Ok(tally);
        }
        self.offer_results()?;
        self.book().job = job.into();
        self.holds_interrupts.store(offers, Relaxed);
        let outcome = work();
        self.holds_interrupts.store(false, Relaxed);
        outcome.inspect(|tally| self.record_whole(job, tally))
    }

    /// Takes in the result of a job that was run elsewhere.
    pub fn add_result(&self, job: &str, tally: &Tally) -> Result<()> {
        self.record_whole(job, tally);
        self.offer_results()
    }

    fn record_whole(&self, job: &str, tally: &Tally) {
        if self.result_of(job).is_none() {
            self.book().job = job.into();
            self.record(None, tally);
        }
    }

    /// The residues that the job under way has so far.
    pub fn residues(&self) -> Vec<(UBig, Tally)> {
        let Book { header, job, .. } = &*self.book();
        let own = header.results.iter().filter(|outcome| outcome.job == *job);
        own.filter_map(|outcome| Some((outcome.modulus.clone()?.0, outcome.counts.tally())))
            .collect()
    }

    pub fn add_residues(&self, modulus: &UBig, residues: &Tally) -> Result<()> {
        self.record(Some(modulus), residues);
        self.offer_results()
    }

    fn offer_results(&self) -> Result<()> {
        if self.options.cancel.is_cancelled() || self.book().pace.is_due(|| 0.0) {
            self.save_results()?;
        }
        self.options.cancel.check()
    }

    fn record(&self, modulus: Option<&UBig>, tally: &Tally) {
        let Book { header, job, has_unsaved_results, .. } = &mut *self.book();
        header.state.take_if(|state| state.job == *job);
        let (modulus, counts) = (modulus.cloned().map(Digits), TallyText::of(tally));
        header.results.push(JobResult { job: job.clone(), modulus, counts });
        *has_unsaved_results = true;
    }

    /// Writes the results that are new, unless that would drop the state of a job that is to come.
    pub fn save_results(&self) -> Result<()> {
        let book = &mut *self.book();
        let is_due = book.has_unsaved_results && book.header.state.is_none();
        if is_due { self.write(book, 0.0, &|_| Ok(())) } else { Ok(()) }
    }

    /// An engine is at a state of about so many bytes, which is saved if it is time to.
    pub fn offer(
        &self,
        bytes: &dyn Fn() -> f64,
        place: &dyn Fn() -> SavedState,
        state: WriteState,
    ) -> Result<()> {
        let (book, is_cancelled) = (&mut *self.book(), self.options.cancel.is_cancelled());
        if is_cancelled || book.pace.is_due(bytes) {
            book.header.state = Some(JobState { job: book.job.clone(), place: place() });
            self.write(book, bytes(), state)?;
        }
        if is_cancelled { self.options.cancel.check() } else { Ok(()) }
    }

    fn write(&self, book: &mut Book, bytes: f64, state: WriteState) -> Result<()> {
        let written = book.pace.timed(bytes, || file::write(&self.path, &book.header, state));
        book.has_unsaved_results &= written.is_err();
        written
    }

    /// Reads the saved state, for the job whose place it has.
    pub fn restore<T>(&self, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
        let job = self.book().job.clone();
        self.place_of(&job).ok_or_else(|| self.misfit())?;
        file::read(&self.path, read)
    }

    /// The error for a place that its job cannot have.
    pub fn misfit(&self) -> Error {
        FileFault::MISFIT.error(&self.path)
    }
}

impl Drop for Checkpoint {
    /// Closing is not enough while a child process that is being started shares the file.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

fn lock(folder: &Path) -> Result<File> {
    let refusal = |error: Error| error.at(Place::flag("checkpoint", folder.display()));
    let open = |()| File::options().append(true).create(true).open(folder.join(LOCK));
    let file = fs::create_dir_all(folder).and_then(open);
    let file =
        file.map_err(|error| refusal(bad_input!("{error}", "name a folder that can be written")))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(refusal(bad_input!(
            "another count is using it",
            "wait for that one, or name another folder"
        ))),
        // Some network file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
