//! Files of parcels, in a checkpoint's folder that every worker can reach.
//!
//! A file has the parcels of one sender. It begins with where each of them starts and where the last
//! ends, as little-endian numbers of 8 bytes.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::cluster::Buffer;
use crate::engine::pages;
use crate::error::{Error, Result};
use crate::replace::Replacement;

/// A task can be run twice at once, so each run has a draft of its own.
pub fn write(path: &Path, parcels: &[Buffer]) -> Result<()> {
    let write = || {
        let mut starts = vec![8 * (parcels.len() as u64 + 1)];
        parcels
            .iter()
            .for_each(|parcel| starts.push(starts[starts.len() - 1] + parcel.bytes.len() as u64));
        let mut draft = Replacement::of(path)?;
        let file = draft.file();
        file.write_all(&Vec::from_iter(starts.into_iter().flat_map(u64::to_le_bytes)))?;
        parcels.iter().try_for_each(|parcel| file.write_all(&parcel.bytes))?;
        draft.commit()
    };
    write().map_err(|error: io::Error| {
        Error::bad_input(format!(
            "a worker cannot write {}: {error}. What was saved before is still there; mend that, \
             and the same command goes on from it",
            path.display()
        ))
    })
}

pub fn read(path: &Path, number: usize) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| {
        Error::bad_input(format!(
            "a worker cannot read {}: {error}; mend that, or remove the checkpoint to start again",
            path.display()
        ))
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
    let mut parcel = Vec::new();
    pages::reserve(&mut parcel, part.limit() as usize)?;
    part.read_to_end(&mut parcel).map_err(unreadable).map(|_| parcel)
}

/// Removes what a folder holds beside these files. What stays only takes room.
pub fn keep_only(folder: &Path, kept: &[String]) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !kept.iter().any(|name| entry.file_name() == **name) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
