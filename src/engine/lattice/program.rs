//! Compiles a pass, for one shape of tile, into a straight list of block operations.
//!
//! Every decision is made here, once: terms that are zero or that lead nowhere are dropped, a
//! block that only changes its name is not touched, and a sum overwrites an operand that is
//! needed no more. The kernel then has no rule of the board left to test.

use std::sync::Arc;

use hashbrown::HashMap;

use super::pass::Pass;
use super::step::{Key, Step, Surroundings, Term};
use super::tile::{Port, Ports};
use super::words::{Move, Table, Tables, Words};

/// Buffers are named by where they start in the scratch space, in words.
#[derive(Debug)]
pub enum Op {
    Load { port: usize, to: usize, len: usize },
    Store { port: usize, from: usize, len: usize },
    Clear { to: usize, len: usize },
    Add { to: usize, from: usize, len: usize, weighted: bool },
    AddBoth { to: usize, from: [usize; 2], len: usize },
    Gather { to: usize, from: usize, table: Arc<Table>, weighted: bool, overwrite: bool },
}

#[derive(Debug, Default)]
pub struct Program {
    /// Every load comes before every store, because an output may take an input's slot.
    pub ops: Vec<Op>,
    /// The blocks that are loaded or stored, which those operations name by their place here.
    pub ports: Vec<Port>,
    pub scratch_len: usize,
}

/// A block's value at some moment: an input, or a sum of earlier values.
struct Value {
    words: Words,
    origin: Origin,
    /// Values are worked out in this order.
    turn: (u32, usize, u32, bool, std::cmp::Reverse<u32>),
    /// It is at most this many times the largest input.
    bound: u64,
    uses: u32,
    buffer: Option<usize>,
}

enum Origin {
    Input(Port),
    Sum(Vec<Operand>),
}

#[derive(Clone)]
struct Operand {
    value: usize,
    table: Option<Arc<Table>>,
    weighted: bool,
}

impl Operand {
    fn is_plain(&self) -> bool {
        self.table.is_none() && !self.weighted
    }
}

impl Program {
    /// # Panics
    /// If the tables let a count grow by more than `gain`, which would be a flaw in its proof.
    pub fn new(
        pass: &Pass,
        ports: &Ports,
        around: Surroundings,
        tables: &Tables,
        gain: u64,
    ) -> Self {
        let mut flow = Flow { around, tables, known: HashMap::new(), values: Vec::new() };
        let mut current: Vec<(Key, usize)> =
            ports.inputs.iter().map(|&port| (port.key, flow.input(port))).collect();
        for (number, step) in Step::all(pass.rules).enumerate() {
            current = flow.step(number + 1, step, &current);
        }
        let value_of = |port: &Port| {
            let found = current.binary_search_by_key(&port.key, |&(key, _)| key);
            (*port, found.ok().map(|at| current[at].1))
        };
        let outputs: Vec<_> = ports.outputs.iter().map(value_of).collect();
        let mut values = flow.values;
        count_uses(&mut values, outputs.iter().filter_map(|output| output.1));
        assert!(values.iter().all(|value| value.bound <= gain), "a limb could overflow");
        Emitter { values, ..Default::default() }.finish(&outputs)
    }
}

/// Follows the non-zero blocks forwards through the steps.
struct Flow<'a> {
    around: Surroundings,
    tables: &'a Tables,
    /// Spares the shared tables' lock.
    known: HashMap<(Move, Words, Words), Arc<Table>>,
    values: Vec<Value>,
}

impl Flow<'_> {
    fn words(&self, key: Key) -> Words {
        Words { plugs: self.around.plugs(key), class: key.class }
    }

    fn input(&mut self, port: Port) -> usize {
        let origin = Origin::Input(port);
        let (words, turn) = (self.words(port.key), Default::default());
        self.values.push(Value { words, origin, turn, bound: 1, uses: 0, buffer: None });
        self.values.len() - 1
    }

    fn step(&mut self, number: usize, step: Step, before: &[(Key, usize)]) -> Vec<(Key, usize)> {
        let mut terms = Vec::with_capacity(2 * before.len());
        for &(key, value) in before {
            step.terms(key, self.around, &mut |term| terms.push((term, value)));
        }
        terms.retain(|(term, _)| self.words(term.to).len() > 0);
        terms.sort_by_key(|(term, _)| term.to);
        let sums = terms.chunk_by(|a, b| a.0.to == b.0.to);
        sums.map(|terms| (terms[0].0.to, self.sum(number, step, terms))).collect()
    }

    fn sum(&mut self, number: usize, step: Step, terms: &[(Term, usize)]) -> usize {
        if let [(Term { change: None, weighted: false, .. }, value)] = terms {
            return *value;
        }
        let key = terms[0].0.to;
        let words = self.words(key);
        let mut bound = 0;
        let mut operands = Vec::with_capacity(terms.len());
        for &(Term { change, weighted, .. }, value) in terms {
            let from = self.values[value].words;
            let table = change.map(|change| {
                let fetch = || self.tables.get(change, from, words);
                self.known.entry((change, from, words)).or_insert_with(fetch).clone()
            });
            bound += self.values[value].bound * table.as_ref().map_or(1, |table| table.fan_in());
            operands.push(Operand { value, table, weighted });
        }
        // A step needs only blocks that agree with its own on the later columns. Finishing each
        // such group before the next keeps the early steps within the nearest cache. Among the
        // blocks that a step mixes, this order lets the most sums overwrite an operand.
        let reached = u32::MAX >> step.touched().leading_zeros();
        let own = std::cmp::Reverse(key.window & step.touched());
        let turn = (key.window | reached, number, key.window & !step.touched(), !key.deferred, own);
        let origin = Origin::Sum(operands);
        self.values.push(Value { words, origin, turn, bound, uses: 0, buffer: None });
        self.values.len() - 1
    }
}

/// Counts, backwards, only the uses that lead to an output.
fn count_uses(values: &mut [Value], outputs: impl Iterator<Item = usize>) {
    outputs.for_each(|value| values[value].uses += 1);
    for at in (0..values.len()).rev() {
        let (earlier, later) = values.split_at_mut(at);
        if let Value { origin: Origin::Sum(operands), uses: 1.., .. } = &later[0] {
            operands.iter().for_each(|operand| earlier[operand.value].uses += 1);
        }
    }
}

/// Gives the values buffers, and writes the operations.
#[derive(Default)]
struct Emitter {
    values: Vec<Value>,
    program: Program,
    /// Free buffers by length, the latest last, as it is likeliest to be in cache.
    free: HashMap<usize, Vec<usize>>,
}

impl Emitter {
    fn finish(mut self, outputs: &[(Port, Option<usize>)]) -> Program {
        let mut order: Vec<usize> = (0..self.values.len())
            .filter(|&at| {
                matches!(self.values[at], Value { origin: Origin::Sum(_), uses: 1.., .. })
            })
            .collect();
        order.sort_unstable_by_key(|&at| self.values[at].turn);
        for value in order {
            self.buffer(value);
        }
        let mut stores = Vec::with_capacity(outputs.len());
        let mut zeros = HashMap::new();
        for &(port, value) in outputs {
            let len = port.len as usize;
            let from = match value {
                Some(value) => self.buffer(value),
                None => *zeros.entry(len).or_insert_with(|| self.cleared(len)),
            };
            stores.push(Op::Store { port: self.number(port), from, len });
        }
        self.program.ops.append(&mut stores);
        self.program
    }

    /// The value's buffer, loading it or working it out if this is its first use.
    fn buffer(&mut self, value: usize) -> usize {
        if let Some(buffer) = self.values[value].buffer {
            return buffer;
        }
        let len = self.len(value);
        let buffer = match &mut self.values[value].origin {
            &mut Origin::Input(port) => {
                let (port, to) = (self.number(port), self.allocate(len));
                self.program.ops.push(Op::Load { port, to, len });
                to
            }
            Origin::Sum(operands) => {
                let operands = std::mem::take(operands);
                self.sum(operands, len)
            }
        };
        *self.values[value].buffer.insert(buffer)
    }

    fn sum(&mut self, operands: Vec<Operand>, len: usize) -> usize {
        let mut operands: Vec<_> =
            operands.into_iter().map(|o| (self.buffer(o.value), o)).collect();
        let spent = |(_, o): &(usize, Operand)| o.is_plain() && self.values[o.value].uses == 1;
        let gathered = |(_, o): &(usize, Operand)| o.table.is_some() && !o.weighted;
        let mut overwrite = false;
        let to = if let Some(at) = operands.iter().position(spent) {
            operands.swap_remove(at).0
        } else if let Some(at) = operands.iter().position(gathered) {
            operands.swap(0, at);
            overwrite = true;
            self.allocate(len)
        } else {
            self.cleared(len)
        };
        let mut rest = &operands[..];
        while let [(from, operand), later @ ..] = rest {
            let (from, weighted) = (*from, operand.weighted);
            rest = later;
            let op = match (&operand.table, later) {
                (Some(table), _) => {
                    let overwrite = std::mem::take(&mut overwrite);
                    Op::Gather { to, from, table: table.clone(), weighted, overwrite }
                }
                (None, [(also, next), later @ ..])
                    if !weighted && next.is_plain() && *also != from =>
                {
                    rest = later;
                    Op::AddBoth { to, from: [from, *also], len }
                }
                (None, _) => Op::Add { to, from, len, weighted },
            };
            self.program.ops.push(op);
        }
        for (buffer, Operand { value, .. }) in operands {
            self.values[value].uses -= 1;
            if self.values[value].uses == 0 {
                self.free.entry(self.len(value)).or_default().push(buffer);
            }
        }
        to
    }

    fn number(&mut self, port: Port) -> usize {
        self.program.ports.push(port);
        self.program.ports.len() - 1
    }

    fn len(&self, value: usize) -> usize {
        self.values[value].words.len() as usize
    }

    fn allocate(&mut self, len: usize) -> usize {
        self.free.get_mut(&len).and_then(Vec::pop).unwrap_or_else(|| {
            self.program.scratch_len += len;
            self.program.scratch_len - len
        })
    }

    fn cleared(&mut self, len: usize) -> usize {
        let to = self.allocate(len);
        self.program.ops.push(Op::Clear { to, len });
        to
    }
}
