//! A worker's side of some work.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::terms::Asked;
use super::{Buffer, json, parsed};
use crate::checkpoint::Decimals;
use crate::engine::lattice::spread;
use crate::engine::{Context, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::options::{Cancel, Options};
use crate::sequence::Sequence;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub type Parcels = Vec<Buffer>;

/// What all tasks of some work share.
#[derive(Serialize, Deserialize)]
pub struct Brief {
    pub version: String,
    pub memory: u64,
    pub threads: usize,
    pub engine: Option<String>,
    /// Where to save, and how often if that is given.
    pub folder: Option<PathBuf>,
    pub interval: Option<Duration>,
    pub work: Work,
}

#[derive(Serialize, Deserialize)]
pub enum Work {
    Lattice(spread::Brief),
    /// An order is an n.
    Terms(Box<Asked>),
}

/// One task, as it reaches a worker.
pub struct Errand<'a> {
    order: &'a str,
    pub parcels: [&'a [&'a [u8]]; 2],
    pub options: Options,
    pub folder: Option<&'a Path>,
}

impl Errand<'_> {
    pub fn order<T: DeserializeOwned>(&self) -> Result<T> {
        parsed(self.order)
    }
}

/// What a task found. All but its parcels is its report.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    #[serde(serialize_with = "Decimals::write", deserialize_with = "Decimals::read")]
    pub counts: Tally,
    pub seconds_saving: f64,
    #[serde(skip)]
    pub parcels: [Parcels; 2],
}

impl Outcome {
    pub fn of(counts: Tally) -> Self {
        Self { counts, ..Self::default() }
    }

    pub fn add(&mut self, counts: Tally) {
        counts.into_iter().for_each(|(size, count)| *self.counts.entry(size).or_default() += count);
    }
}

enum Shop {
    Lattice(Box<spread::Shop>),
    Terms(Box<Sequence>),
}

/// Carries out the tasks of one brief, on any number of threads. Keeping it from one task to the
/// next only saves time.
pub struct Workshop {
    shop: Shop,
    options: Options,
    folder: Option<PathBuf>,
}

impl Workshop {
    /// # Errors
    /// If the brief is from another version, or names a folder that cannot be seen from here.
    pub fn new(brief: &str) -> Result<Self> {
        let Brief { version, memory, threads, engine, folder, interval, work } = parsed(brief)?;
        if version != VERSION {
            return Err(other_version());
        }
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Error::bad_input(format!(
                "--checkpoint: a worker cannot see {}; name a folder that every machine has at \
                 the same path, on a shared file system",
                folder.display()
            )));
        }
        let mut options = Options::default().memory(memory).threads(threads);
        options.engine = engine.as_deref().map(str::parse).transpose()?;
        options.checkpoint_interval = interval;
        let shop = match work {
            Work::Lattice(brief) => Shop::Lattice(spread::Shop::new(brief).into()),
            Work::Terms(asked) => Shop::Terms(Sequence::new(&asked.parse()?, "table")?.into()),
        };
        Ok(Self { shop, options, folder })
    }

    /// Gives a task's report, and its parcels of each kind.
    ///
    /// # Errors
    /// If it outgrows its memory, cannot use its files, or is cancelled.
    pub fn run(
        &self,
        order: &str,
        parcels: [&[&[u8]]; 2],
        cancel: Cancel,
    ) -> Result<(String, [Parcels; 2])> {
        let (options, folder) = (self.options.clone().cancel(cancel), self.folder.as_deref());
        let errand = Errand { order, parcels, options, folder };
        let outcome = match &self.shop {
            Shop::Lattice(shop) => shop.carry_out(errand)?,
            Shop::Terms(sequence) => {
                let term =
                    sequence.count_at(errand.order()?, &mut Context::new(&errand.options))?;
                Outcome::of([(0, term)].into())
            }
        };
        Ok((json(&outcome), outcome.parcels))
    }
}

pub fn other_version() -> Error {
    Error::new(
        ErrorKind::Cluster,
        format!(
            "the client and a worker have different versions of gridcount, one of them {VERSION}; \
             install the same on every machine"
        ),
    )
}
