//! The one way to write a file: whatever fails, it is either as it was, or whole and on the disk.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

const SUFFIX: &str = ".partial";
const RANDOM_CHARACTERS: usize = 6;
/// A draft has only so much of its file's name, which may be as long as a name can be.
const NAME_CHARACTERS: usize = 40;
/// As on Linux.
const MAX_LINKS: usize = 40;

static UNDER_WAY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn under_way() -> MutexGuard<'static, Vec<PathBuf>> {
    UNDER_WAY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A draft beside a file. It takes the file's place at `commit`, and is removed otherwise.
pub struct Replacement {
    draft: NamedTempFile,
    target: PathBuf,
    _listed: PendingDraft,
}

struct PendingDraft(PathBuf);

impl Drop for PendingDraft {
    fn drop(&mut self) {
        under_way().retain(|draft| *draft != self.0);
    }
}

impl Replacement {
    /// A link stays, and the file that it leads to is replaced.
    pub fn of(path: &Path) -> io::Result<Self> {
        let target = resolved(path)?;
        let (older, mut drafts) = (fs::metadata(&target).ok(), under_way());
        // Made like any new file, it gets the umask's mode.
        let draft = tempfile::Builder::new()
            .prefix(&prefix(&target))
            .rand_bytes(RANDOM_CHARACTERS)
            .suffix(SUFFIX)
            .make_in(folder_of(&target), |draft| create(draft, older.as_ref()))?;
        drafts.push(draft.path().into());
        Ok(Self { _listed: PendingDraft(draft.path().into()), draft, target })
    }

    pub fn file(&mut self) -> &mut File {
        self.draft.as_file_mut()
    }

    pub fn commit(self) -> io::Result<()> {
        self.draft.as_file().sync_all()?;
        self.draft.persist(&self.target)?;
        // Not every system can sync a folder. A power cut may then leave the older file.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// A new file, with the mode and the owners of the older one.
fn create(path: &Path, older: Option<&fs::Metadata>) -> io::Result<File> {
    let Some(older) = older else { return File::create_new(path) };
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(path)?;
    // Only root may give a file away, and some file systems have no modes.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(&file, None, Some(older.gid()));
        let _ = fchown(&file, Some(older.uid()), None);
    }
    let _ = file.set_permissions(older.permissions());
    Ok(file)
}

/// One name for a file that may not exist yet, with every link followed.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
            return Ok(folder_of(&path).canonicalize()?.join(name));
        };
        path = folder_of(&path).join(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    name.chars().take(NAME_CHARACTERS).chain(['.']).collect()
}

/// Removes what killed writers have left. Nobody else may be writing this file.
pub fn remove_drafts_of(path: &Path) {
    let Ok(target) = resolved(path) else { return };
    for entry in fs::read_dir(folder_of(&target)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let rest = name.to_str().and_then(|name| name.strip_prefix(&prefix(&target)));
        if rest.and_then(|rest| rest.strip_suffix(SUFFIX)).map(str::len) == Some(RANDOM_CHARACTERS)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// For a process that is about to exit: removes its drafts, and lets it begin no other.
#[cfg(feature = "cli")]
pub fn abandon_drafts() {
    let drafts = under_way();
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    std::mem::forget(drafts);
}
