//! The checkpoint's file format. `docs/large-counts.md` describes it, and `tests/fixtures` pins it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use twox_hash::XxHash3_128;

use crate::base::{Error, Replacement, Result, bad_input};
use crate::run::Tally;

const FORMAT: &str = "gridcount-checkpoint";
const VERSION: u64 = 1;
const CHECKSUM_BYTES: u64 = 16;
const BUFFER_BYTES: usize = 1 << 18;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub question: String,
    pub results: Vec<JobResult>,
    /// What the numbers after the header are.
    pub state: Option<JobState>,
}

impl Header {
    pub fn holds_work(&self) -> bool {
        self.state.is_some() || !self.results.is_empty()
    }
}

/// The counts of a job, or with a modulus their residues.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobResult {
    pub job: String,
    pub modulus: Option<Digits>,
    pub counts: TallyText,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobState {
    pub job: String,
    pub place: SavedState,
}

/// How far an engine has come: its name, with JSON that only it can read.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedState(BTreeMap<String, Box<RawValue>>);

/// An engine's own record of that.
pub trait Resumable: Serialize + DeserializeOwned {
    const ENGINE: &str;
}

impl SavedState {
    pub fn of<T: Resumable>(record: &T) -> Self {
        Self([(T::ENGINE.into(), to_raw_value(record).expect("its keys are strings"))].into())
    }

    pub fn read<T: Resumable>(&self) -> Option<T> {
        serde_json::from_str(self.0.get(T::ENGINE)?.get()).ok()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digits(pub dashu_int::UBig);

impl From<Digits> for String {
    fn from(number: Digits) -> Self {
        number.0.to_string()
    }
}

impl TryFrom<String> for Digits {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self).map_err(|_| "a count is not a number")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TallyText(Vec<(usize, Digits)>);

impl TallyText {
    pub fn of(tally: &Tally) -> Self {
        Self(tally.iter().map(|(&size, count)| (size, Digits(count.clone()))).collect())
    }

    pub fn tally(&self) -> Tally {
        self.0.iter().map(|(size, count)| (*size, count.0.clone())).collect()
    }

    pub fn write<S: Serializer>(tally: &Tally, to: S) -> Result<S::Ok, S::Error> {
        Self::of(tally).serialize(to)
    }

    pub fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Tally, D::Error> {
        Self::deserialize(from).map(|counts| counts.tally())
    }
}

/// Why a file cannot be used.
pub enum FileFault {
    Io(io::Error),
    Damaged(&'static str),
    Version(u64),
}

impl FileFault {
    pub const MISFIT: Self = Self::Damaged("its state does not fit its question");

    pub fn error(self, path: &Path) -> Error {
        let path = path.display();
        match self {
            Self::Io(error) => {
                bad_input!("{path} cannot be read: {error}", "mend that, or name another folder")
            }
            Self::Damaged(why) => bad_input!(
                "{path} is damaged: {why}. It was left as it is",
                "remove it to start again, or name another folder"
            ),
            Self::Version(version) => bad_input!(
                "{path} has version {version}, and this gridcount reads version {VERSION}",
                "use a later gridcount, or name another folder"
            ),
        }
    }
}

impl From<io::Error> for FileFault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::MISFIT,
            _ => Self::Io(error),
        }
    }
}

/// Checks the whole file, and returns its header.
pub fn check(path: &Path) -> Result<Header, FileFault> {
    let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    let mut first = Vec::new();
    file.by_ref().take(64).read_until(b'\n', &mut first)?;
    let named = str::from_utf8(&first).ok().and_then(|line| line.strip_prefix(FORMAT));
    let version = named.and_then(|rest| rest.trim().parse().ok());
    let version = version.ok_or(FileFault::Damaged("it does not begin as a checkpoint does"))?;
    if version != VERSION {
        return Err(FileFault::Version(version));
    }
    let covered = file.get_ref().metadata()?.len().saturating_sub(CHECKSUM_BYTES);
    let (mut summed, mut stored) = (Summed::new(io::sink()), [0; CHECKSUM_BYTES as usize]);
    file.rewind()?;
    io::copy(&mut file.by_ref().take(covered), &mut summed)?;
    file.read_exact(&mut stored)?;
    if summed.sum.finish_128() != u128::from_le_bytes(stored) {
        return Err(FileFault::Damaged("its checksum does not match"));
    }
    file.seek(SeekFrom::Start(first.len() as u64))?;
    let mut header = String::new();
    file.read_line(&mut header)?;
    serde_json::from_str(&header).map_err(|_| FileFault::Damaged("its header is malformed"))
}

pub type WriteState<'a> = &'a dyn Fn(&mut Writer) -> Result<()>;

/// Replaces the file in one step, once all of the new one is on the disk.
pub fn write(path: &Path, header: &Header, state: WriteState) -> Result<()> {
    let mut draft = Replacement::of(path).map_err(unwritable(path))?;
    let summed = Summed::new(draft.file() as &mut dyn Write);
    let mut writer = Writer { to: BufWriter::with_capacity(BUFFER_BYTES, summed), path };
    let begin = |to: &mut dyn Write| {
        writeln!(to, "{FORMAT} {VERSION}")?;
        serde_json::to_writer(&mut *to, header)?;
        writeln!(to)
    };
    let end = |writer: Writer| {
        let Summed { to, sum } = writer.to.into_inner().map_err(|error| error.into_error())?;
        to.write_all(&sum.finish_128().to_le_bytes())
    };
    begin(&mut writer.to).map_err(unwritable(path))?;
    state(&mut writer)?;
    end(writer).and_then(|()| draft.commit()).map_err(unwritable(path))
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    |error| {
        bad_input!(
            "{} cannot be written: {error}. What was saved before is still there",
            "mend that, and the same command goes on from it",
            path.display()
        )
    }
}

struct Summed<W> {
    to: W,
    sum: XxHash3_128,
}

impl<W> Summed<W> {
    fn new(to: W) -> Self {
        Self { to, sum: XxHash3_128::new() }
    }
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.to.write(bytes).inspect(|&written| self.sum.write(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

/// Writes an engine's state, as little-endian integers.
pub struct Writer<'a> {
    to: BufWriter<Summed<&'a mut dyn Write>>,
    path: &'a Path,
}

impl Writer<'_> {
    pub fn numbers<T: Pod>(&mut self, numbers: &[T]) -> Result<()> {
        let mut numbers = Cow::from(numbers);
        if cfg!(target_endian = "big") {
            swap_bytes(numbers.to_mut());
        }
        self.to.write_all(bytemuck::cast_slice(&numbers)).map_err(unwritable(self.path))
    }
}

pub struct Reader<'a> {
    from: BufReader<File>,
    path: &'a Path,
}

impl Reader<'_> {
    pub fn numbers<T: Pod>(&mut self, numbers: &mut [T]) -> Result<()> {
        self.from.read_exact(bytemuck::cast_slice_mut(numbers)).map_err(unreadable(self.path))?;
        if cfg!(target_endian = "big") {
            swap_bytes(numbers);
        }
        Ok(())
    }
}

/// Has `state` read exactly the numbers of a checked file.
pub fn read<T>(path: &Path, state: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let begin = || {
        let mut from = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
        (0..2).try_for_each(|_| from.skip_until(b'\n').map(drop)).map(|()| Reader { from, path })
    };
    let mut reader = begin().map_err(unreadable(path))?;
    let state = state(&mut reader)?;
    let left = io::copy(&mut reader.from, &mut io::sink()).map_err(unreadable(path))?;
    if left == CHECKSUM_BYTES { Ok(state) } else { Err(FileFault::MISFIT.error(path)) }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    |error| FileFault::from(error).error(path)
}

fn swap_bytes<T: Pod>(numbers: &mut [T]) {
    numbers.iter_mut().for_each(|number| bytemuck::bytes_of_mut(number).reverse());
}
