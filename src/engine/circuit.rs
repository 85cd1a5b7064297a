//! A matrix times a column vector, as a list of additions.
//!
//! Most states inside a column have one successor, and so need no work. The others often make the
//! same sum, which is then made once.

use dashu_int::UBig;
use hashbrown::HashMap;

use super::MatrixChain;
use crate::base::Result;
use crate::run::Context;

/// Its values are numbered: the inputs, then a zero, then the result of each addition.
pub struct Circuit {
    inputs: usize,
    additions: Vec<[u32; 2]>,
    /// For each row of the matrix, the value that it gives.
    pub outputs: Vec<u32>,
}

impl Circuit {
    /// With an input for each target of the chain.
    pub fn new(chain: &MatrixChain, context: &Context) -> Result<Self> {
        Self::sharing((0..chain.targets() as u32).collect(), chain.targets(), chain, context)
    }

    /// Each target of the chain reads the one of so many inputs that `input_of` gives it.
    pub fn sharing(
        input_of: Vec<u32>,
        inputs: usize,
        chain: &MatrixChain,
        context: &Context,
    ) -> Result<Self> {
        let (mut additions, mut outputs, mut summands) = (Vec::new(), input_of, Vec::new());
        for stage in chain.0.iter().rev() {
            context.go_on()?;
            let (mut sums, mut made) = (vec![inputs as u32; stage.sources], HashMap::new());
            let mut add = |a: u32, b: u32| {
                *made.entry([a, b]).or_insert_with(|| {
                    additions.push([a, b]);
                    (inputs + additions.len()) as u32
                })
            };
            for row in stage.edges.chunk_by(|a, b| a.0 == b.0) {
                summands.clear();
                summands.extend(row.iter().map(|&(_, to)| outputs[to as usize]));
                summands.sort_unstable();
                sums[row[0].0 as usize] = summands[1..].iter().fold(summands[0], |a, &b| add(a, b));
            }
            outputs = sums;
        }
        Ok(Self { inputs, additions, outputs })
    }

    /// How many values a run holds.
    pub fn values(&self) -> usize {
        self.inputs + 1 + self.additions.len()
    }

    /// Works out all of `values`, which begin with the inputs. The rest may be left from an earlier run.
    #[inline(always)]
    pub fn run<V: Clone + Default>(&self, values: &mut Vec<V>, add: impl Fn(&V, &V) -> V) {
        values.resize(self.values(), V::default());
        let values = values.as_mut_slice();
        for (at, &[a, b]) in (self.inputs + 1..).zip(&self.additions) {
            values[at] = add(&values[a as usize], &values[b as usize]);
        }
    }

    /// The greatest sum of a row of the matrix.
    pub fn heaviest_row(&self) -> UBig {
        let mut values = vec![UBig::ONE; self.inputs];
        self.run(&mut values, |a, b| a + b);
        self.outputs.iter().map(|&at| &values[at as usize]).max().cloned().unwrap_or_default()
    }
}
