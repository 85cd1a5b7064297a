//! Files of messages, in a checkpoint's folder that every worker can reach.
//!
//! A file has the messages of one sender. It begins with where each of them starts and where the last
//! ends, as little-endian numbers of 8 bytes.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use gridcount_kernel::pages;

use crate::base::{Replacement, Result, bad_input};
use crate::run::Buffer;

/// A task can be run twice at once, so each run has a draft of its own.
pub fn write(path: &Path, messages: &[Buffer]) -> Result<()> {
    let write = || {
        let mut starts = vec![8 * (messages.len() as u64 + 1)];
        let lens = messages.iter().map(|message| message.bytes.len() as u64);
        lens.for_each(|len| starts.push(starts[starts.len() - 1] + len));
        let mut draft = Replacement::of(path)?;
        let file = draft.file();
        file.write_all(&Vec::from_iter(starts.into_iter().flat_map(u64::to_le_bytes)))?;
        messages.iter().try_for_each(|message| file.write_all(&message.bytes))?;
        draft.commit()
    };
    write().map_err(|error: io::Error| {
        bad_input!(
            "a worker cannot write {}: {error}. What was saved before is still there",
            "mend that, and the same command goes on from it",
            path.display()
        )
    })
}

pub fn read(path: &Path, number: usize) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| {
        bad_input!(
            "a worker cannot read {}: {error}",
            "mend that, or remove the checkpoint to start again",
            path.display()
        )
    };
    let find = || {
        let (mut file, mut ends) = (File::open(path)?, [[0; 8]; 2]);
        file.seek(SeekFrom::Start(8 * number as u64))?;
        file.read_exact(ends.as_flattened_mut())?;
        let [start, end] = ends.map(u64::from_le_bytes);
        if start > end || end > file.metadata()?.len() {
            return Err(io::Error::other("it is damaged"));
        }
        file.seek(SeekFrom::Start(start)).map(|_| file.take(end - start))
    };
    let mut part = find().map_err(unreadable)?;
    let mut message = Vec::new();
    pages::reserve(&mut message, part.limit() as usize)?;
    part.read_to_end(&mut message).map_err(unreadable).map(|_| message)
}

/// Removes what a folder holds beside these files. What stays only takes room.
pub fn keep_only(folder: &Path, kept: &[String]) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !kept.iter().any(|name| entry.file_name() == **name) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
