//! The worker folder: a folder in a checkpoint's, where the workers of a cluster save the job under way.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::file::JobState;
use super::{Checkpoint, FILE, LOCK, SavedState};
use crate::base::{Place, Result, bad_input};
use crate::run::Tally;

const PREFIX: &str = "cluster-";

impl Checkpoint {
    /// Where that of a job is, if it has one.
    pub fn worker_folder_of(&self, job: &str) -> PathBuf {
        self.path.with_file_name(format!("{PREFIX}{}", &job[..12]))
    }

    /// Its whole path. It is made if it is new.
    pub fn worker_folder(&self) -> Result<PathBuf> {
        let folder = self.worker_folder_of(&self.book().job);
        let made = fs::create_dir_all(&folder).and_then(|()| std::path::absolute(&folder));
        let why = match made {
            Ok(whole) if whole.to_str().is_some() => return Ok(whole),
            Ok(_) => "its path is not Unicode".into(),
            Err(error) => error.to_string(),
        };
        Err(bad_input!("{why}", "name another folder")
            .at(Place::flag("checkpoint", folder.display())))
    }

    /// Whether the workers have put anything in one.
    pub(super) fn has_worker_folder(&self) -> bool {
        let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
        entries(self.path.with_file_name("."))
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
            .any(|worker_folder| entries(worker_folder.path()).next().is_some())
    }

    /// Removes it, once the job's result is on the disk. Failing that, it only takes room.
    pub fn clear_worker_folder(&self, result: &Tally) {
        let job = self.book().job.clone();
        self.record_whole(&job, result);
        if let Ok(folder) = self.save_results().and_then(|()| self.worker_folder()) {
            let _ = fs::remove_dir_all(folder);
        }
    }

    pub fn interval(&self) -> Option<Duration> {
        self.options.checkpoint_interval
    }

    /// Whether a state of about so many bytes is to be saved now.
    pub fn is_due(&self, bytes: f64) -> bool {
        self.options.cancel.is_cancelled() || self.book().pace.is_due(|| bytes)
    }

    /// Saves a place whose state the workers have written, in so many seconds.
    pub fn save_place(&self, place: SavedState, bytes: f64, seconds: f64) -> Result<()> {
        let book = &mut *self.book();
        book.header.state = Some(JobState { job: book.job.clone(), place });
        book.pace.record(bytes, seconds);
        self.write(book, 0.0, &|_| Ok(()))
    }

    /// When the checkpoint in this folder was last written, if there is one.
    pub fn saved_at(folder: &Path) -> Option<SystemTime> {
        fs::metadata(folder.join(FILE)).and_then(|file| file.modified()).ok()
    }

    /// Whether some count holds the checkpoint in this folder.
    pub fn is_in_use(folder: &Path) -> bool {
        let lock = File::options().write(true).open(folder.join(LOCK));
        lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
    }
}
