//! Compiles a pass, for one shape of tile, into a straight list of block operations.
//!
//! Every decision is made here, once: terms that are zero or that lead nowhere are dropped, a
//! block that only changes its name is not touched, and a sum overwrites an operand that is
//! needed no more. The kernel then has no rule of the board left to test.

use std::cmp::Reverse;
use std::sync::Arc;

use hashbrown::HashMap;

use super::arithmetic::Arithmetic;
use super::pass::Pass;
use super::step::{BlockKey, CellStep, Share, Surroundings};
use super::table::{MoveTable, Tables};
use super::tile::{Port, Ports};
use super::words::{Move, Words};

/// Buffers are named by where they start in the scratch space, in words.
#[derive(Debug)]
pub enum Op {
    Load {
        port: usize,
        to: usize,
        len: usize,
    },
    Store {
        port: usize,
        from: usize,
        len: usize,
    },
    Clear {
        to: usize,
        len: usize,
    },
    Add {
        to: usize,
        from: usize,
        len: usize,
        weighted: bool,
    },
    AddBoth {
        to: usize,
        from: [usize; 2],
        len: usize,
    },
    Gather {
        to: usize,
        from: usize,
        table: Arc<MoveTable>,
        weighted: bool,
        overwrite: bool,
    },
    /// Where only the best score counts: takes in `from` with so much more, through a table or not.
    Best {
        to: usize,
        from: usize,
        len: usize,
        table: Option<Arc<MoveTable>>,
        score: u32,
        overwrite: bool,
    },
}

impl Op {
    /// The words that it writes.
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Op::Gather { table, .. } => table.target_len(),
            Op::Load { len, .. }
            | Op::Store { len, .. }
            | Op::Clear { len, .. }
            | Op::Add { len, .. }
            | Op::Best { len, .. }
            | Op::AddBoth { len, .. } => *len,
        }
    }
}

#[derive(Debug, Default)]
pub struct Program {
    /// Every load comes before every store, because an output may take an input's slot.
    pub ops: Vec<Op>,
    /// The blocks that are loaded or stored, which those operations name by their place here.
    pub ports: Vec<Port>,
    /// How many of them, from the first, are loaded.
    pub loads: usize,
    pub scratch_len: usize,
}

/// A block's value at some moment: an input, or a sum of earlier values.
struct Node {
    words: Words,
    origin: Origin,
    turn: Turn,
    /// It is at most this many times the largest input.
    bound: u64,
    uses: u32,
    buffer: Option<usize>,
}

/// When a value is worked out or stored.
///
/// The early steps of a pass mix only blocks that agree on its later columns, and the late steps
/// only those that agree on its earlier ones. Finishing each such group before the next keeps the
/// work in the nearest cache: the whole tile is gone through only twice, loads and stores included.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    late: bool,
    group: u32,
    step: usize,
    /// The columns that the step leaves alone.
    untouched: u32,
    /// Among the blocks that a step mixes, this order lets the most sums overwrite an operand.
    among_mixed: (bool, Reverse<u32>),
}

impl Turn {
    /// `early` is the columns whose cells are in the early half of the pass.
    fn new(key: BlockKey, step: usize, touched: u32, early: u32) -> Self {
        let late = touched & early == 0;
        let reached = u32::MAX >> touched.leading_zeros();
        Self {
            late,
            group: if late { key.window & early } else { key.window | reached },
            step,
            untouched: key.window & !touched,
            among_mixed: (!key.deferred, Reverse(key.window & touched)),
        }
    }
}

enum Origin {
    Input(Port),
    Sum(Vec<Operand>),
}

#[derive(Clone)]
struct Operand {
    value: usize,
    table: Option<Arc<MoveTable>>,
    weighted: bool,
    score: u32,
}

impl Operand {
    fn is_plain(&self) -> bool {
        self.table.is_none() && !self.weighted && self.score == 0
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
        let mut flow = Flow::new(pass, around, tables, None);
        let mut current = flow.inputs(ports);
        for (number, step) in CellStep::all(&pass.rules).enumerate() {
            current = flow.step(number + 1, step, &current);
        }
        flow.finish(&current, ports, gain, false)
    }

    /// The transpose: from the ways to finish after the pass, those before it. Each step at most
    /// doubles them. The ports are [`Ports::backwards`].
    pub fn backwards(
        pass: &Pass,
        ports: &Ports,
        around: Surroundings,
        tables: &Tables,
        arithmetic: Arithmetic,
    ) -> Self {
        let mut flow = Flow::new(pass, around, tables, Some(pass.bits));
        let (mut keys, mut steps) =
            (Vec::from_iter(ports.outputs.iter().map(|port| port.key)), Vec::new());
        for step in CellStep::all(&pass.rules) {
            let mut terms = Vec::new();
            keys.iter()
                .for_each(|&key| step.terms(key, around, &mut |term| terms.push((key, term))));
            terms.retain(|(_, term)| flow.words(term.to).len() > 0);
            keys = terms.iter().map(|(_, term)| term.to).collect();
            keys.sort_unstable();
            keys.dedup();
            steps.push((step, terms));
        }
        let mut current = flow.inputs(ports);
        for (number, (step, terms)) in steps.into_iter().rev().enumerate() {
            let turned = |(key, term): (BlockKey, Share)| {
                let found = current.binary_search_by_key(&term.to, |own| own.0).ok()?;
                Some((Share { to: key, ..term }, current[found].1))
            };
            let terms = Vec::from_iter(terms.into_iter().filter_map(turned));
            current = flow.sums(number + 1, step, &terms);
        }
        flow.finish(&current, ports, BACKWARD_GAIN, matches!(arithmetic, Arithmetic::Best { .. }))
    }
}

/// No pass that is run backwards multiplies the largest count by more.
pub const BACKWARD_GAIN: u64 = (1 << 11) - 1;

/// A block that is not zero, and its value.
type NonZero = (BlockKey, usize);

/// Follows the non-zero blocks through the steps.
struct Flow<'a> {
    early: u32,
    /// The columns of the pass, if it is followed backwards.
    mirror: Option<u32>,
    around: Surroundings,
    tables: &'a Tables,
    /// Spares the shared tables' lock.
    known: HashMap<(Move, Words, Words), Arc<MoveTable>>,
    values: Vec<Node>,
}

impl<'a> Flow<'a> {
    fn new(pass: &Pass, around: Surroundings, tables: &'a Tables, mirror: Option<u32>) -> Self {
        let early = (1 << (pass.rules.len() / 2)) - 1;
        Self { early, mirror, around, tables, known: HashMap::new(), values: Vec::new() }
    }

    fn inputs(&mut self, ports: &Ports) -> Vec<NonZero> {
        ports.inputs.iter().map(|&port| (port.key, self.input(port))).collect()
    }

    /// Columns in the order in which the steps come to them.
    fn in_turn(&self, columns: u32) -> u32 {
        self.mirror.map_or(columns, |bits| columns.reverse_bits() >> (32 - bits))
    }

    fn finish(self, current: &[NonZero], ports: &Ports, gain: u64, keeps_best: bool) -> Program {
        let value_of = |port: &Port| {
            let found = current.binary_search_by_key(&port.key, |&(key, _)| key);
            (*port, self.in_turn(port.key.window) & self.early, found.ok().map(|at| current[at].1))
        };
        let outputs: Vec<_> = ports.outputs.iter().map(value_of).collect();
        let mut values = self.values;
        count_uses(&mut values, outputs.iter().filter_map(|output| output.2));
        assert!(values.iter().all(|value| value.bound <= gain), "a limb could overflow");
        Emitter { values, keeps_best, ..Default::default() }.finish(&outputs)
    }

    fn words(&self, key: BlockKey) -> Words {
        Words { plugs: self.around.plugs(key), class: key.class }
    }

    fn input(&mut self, port: Port) -> usize {
        let origin = Origin::Input(port);
        // An input is loaded at its first use, and at the latest when the early half ends.
        let (words, turn) = (self.words(port.key), Turn { group: u32::MAX, ..Turn::default() });
        self.values.push(Node { words, origin, turn, bound: 1, uses: 0, buffer: None });
        self.values.len() - 1
    }

    fn step(&mut self, number: usize, step: CellStep, before: &[NonZero]) -> Vec<NonZero> {
        let mut terms = Vec::with_capacity(2 * before.len());
        for &(key, value) in before {
            step.terms(key, self.around, &mut |term| terms.push((term, value)));
        }
        terms.retain(|(term, _)| self.words(term.to).len() > 0);
        terms.sort_by_key(|(term, _)| term.to);
        self.sums(number, step, &terms)
    }

    fn sums(&mut self, number: usize, step: CellStep, terms: &[(Share, usize)]) -> Vec<NonZero> {
        let sums = terms.chunk_by(|a, b| a.0.to == b.0.to);
        sums.map(|terms| (terms[0].0.to, self.sum(number, step, terms))).collect()
    }

    fn sum(&mut self, number: usize, step: CellStep, terms: &[(Share, usize)]) -> usize {
        let key = terms[0].0.to;
        let words = self.words(key);
        // Backwards, a complete route opens again, and the next table must know its word.
        if let [(Share { change: None, weighted: false, score: 0, .. }, value)] = terms
            && (self.mirror.is_none() || self.values[*value].words == words)
        {
            return *value;
        }
        let mut bound = 0;
        let mut operands = Vec::with_capacity(terms.len());
        for &(Share { change, weighted, score, .. }, value) in terms {
            let from = self.values[value].words;
            let table = change.map(|change| {
                let fetch = || match self.mirror {
                    None => self.tables.get(change, from, words),
                    Some(_) => self.tables.back(change, words, from),
                };
                self.known.entry((change, from, words)).or_insert_with(fetch).clone()
            });
            bound += self.values[value].bound * table.as_ref().map_or(1, |table| table.fan_in());
            operands.push(Operand { value, table, weighted, score });
        }
        let turn = Turn::new(
            BlockKey { window: self.in_turn(key.window), ..key },
            number,
            self.in_turn(step.touched()),
            self.early,
        );
        let origin = Origin::Sum(operands);
        self.values.push(Node { words, origin, turn, bound, uses: 0, buffer: None });
        self.values.len() - 1
    }
}

/// Counts, backwards, only the uses that lead to an output.
fn count_uses(values: &mut [Node], outputs: impl Iterator<Item = usize>) {
    outputs.for_each(|value| values[value].uses += 1);
    for at in (0..values.len()).rev() {
        let (earlier, later) = values.split_at_mut(at);
        if let Node { origin: Origin::Sum(operands), uses: 1.., .. } = &later[0] {
            operands.iter().for_each(|operand| earlier[operand.value].uses += 1);
        }
    }
}

/// Gives the values buffers, and writes the operations.
#[derive(Default)]
struct Emitter {
    values: Vec<Node>,
    keeps_best: bool,
    program: Program,
    /// Free buffers by length, the latest last, as it is likeliest to be in cache.
    free: HashMap<usize, Vec<usize>>,
}

impl Emitter {
    /// Each output has the group of its turn.
    fn finish(mut self, outputs: &[(Port, u32, Option<usize>)]) -> Program {
        let used = self.values.iter().enumerate().filter(|(_, value)| value.uses > 0);
        let mut agenda: Vec<(Turn, Option<usize>, Option<Port>)> =
            used.map(|(at, value)| (value.turn, Some(at), None)).collect();
        for &(port, group, value) in outputs {
            let step = usize::MAX;
            agenda.push((Turn { late: true, group, step, ..Turn::default() }, value, Some(port)));
        }
        agenda.sort_unstable_by_key(|&(turn, ..)| turn);
        for (_, value, port) in agenda {
            let buffer = value.map(|value| self.buffer(value));
            let Some(port) = port else { continue };
            let len = port.len as usize;
            let (port, from) = (self.number(port), buffer.unwrap_or_else(|| self.cleared(len)));
            self.program.ops.push(Op::Store { port, from, len });
            match value {
                Some(value) => self.spend(value, from),
                None => self.free.entry(len).or_default().push(from),
            }
        }
        self.program
    }

    /// Counts off one use of a value, and frees its buffer after the last.
    fn spend(&mut self, value: usize, buffer: usize) {
        self.values[value].uses -= 1;
        if self.values[value].uses == 0 {
            self.free.entry(self.len(value)).or_default().push(buffer);
        }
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
                self.program.loads += 1;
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
        let gathered =
            |(_, o): &(usize, Operand)| self.keeps_best || o.table.is_some() && !o.weighted;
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
                (table, _) if self.keeps_best => {
                    let (score, overwrite) = (operand.score, std::mem::take(&mut overwrite));
                    Op::Best { to, from, len, table: table.clone(), score, overwrite }
                }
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
        operands.iter().for_each(|(buffer, operand)| self.spend(operand.value, *buffer));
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
