//! The algebra of sets of sets, by recursion on their first variable (Minato, 1993; Knuth, TAOCP 7.1.4).
//!
//! Each operation has a table of nodes of its own, and frees it at its end. `docs/architecture.md` says why this
//! is not a library's.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashTable};

use super::boolean::combined;
use super::{Zdd, ZddNode};
use crate::base::{Error, Result, over_limit};

const NONE: u32 = Zdd::NONE;
const EMPTY_SET: u32 = Zdd::EMPTY_SET;
/// More than the calls for one variable take.
const STACK_PER_VARIABLE: usize = 1024;
/// What any thread has to spare.
const SHALLOW: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
    Including,
    Excluding,
    Included,
    Join,
    Meet,
    Minimal,
    Maximal,
    Blocking,
    Complement,
    Others,
    /// The members without a variable, and those with it, which they lose.
    Without,
    With,
    Reordered,
}

use Operation::*;

/// Is told now and then how many bytes the work may soon take, and may stop it.
#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub go_on: &'a (dyn Fn(usize) -> Result<()> + Sync),
}

impl Default for Room<'_> {
    fn default() -> Self {
        Self { go_on: &|_| Ok(()) }
    }
}

impl Zdd {
    /// An operation on one set ignores the second.
    pub fn apply(
        &self,
        operation: Operation,
        second: &Self,
        variables: u32,
        room: Room,
    ) -> Result<Self> {
        let boolean = |keeps| combined([self, second], keeps, room);
        match operation {
            Union => return boolean(|a, b| a | b),
            Intersection => return boolean(|a, b| a & b),
            Difference => return boolean(|a, b| a & !b),
            SymmetricDifference => return boolean(|a, b| a ^ b),
            _ => {}
        }
        Table::work(variables, room, |table| {
            let first = table.import(self);
            let second = match operation {
                Minimal | Maximal | Blocking | Complement | Others => 0,
                _ => table.import(second),
            };
            Ok(table.apply(operation, first, second))
        })
    }

    /// The same sets, where each variable stands for the one that `old` has in its place.
    pub fn reordered(&self, old: &[u32], room: Room) -> Result<Self> {
        Table::work(old.len() as u32, room, |table| {
            table.old = old.into();
            let root = table.import(self);
            Ok(table.apply(Reordered, root, 0))
        })
    }
}

pub struct Table<'a> {
    nodes: Vec<ZddNode>,
    has_empty_set: Vec<bool>,
    unique: HashTable<u32>,
    known: HashMap<(Operation, u32, u32), u32>,
    variables: u32,
    old: Vec<u32>,
    room: Room<'a>,
    /// Once there is one, every call returns at once.
    failure: Option<Error>,
}

fn hash(node: ZddNode) -> u64 {
    FixedState::default().hash_one(node)
}

impl<'a> Table<'a> {
    /// The set of the node that `root` makes.
    pub fn work(
        variables: u32,
        room: Room<'a>,
        root: impl FnOnce(&mut Self) -> Result<u32> + Send,
    ) -> Result<Zdd> {
        let work = || {
            let mut table = Self {
                nodes: Zdd::TERMINALS.into(),
                has_empty_set: vec![false, true],
                unique: HashTable::new(),
                known: HashMap::new(),
                variables,
                old: Vec::new(),
                room,
                failure: None,
            };
            let root = root(&mut table)?;
            drop((table.unique, table.known));
            table.failure.map_or_else(|| Ok(Zdd::below(root, &table.nodes)), Err)
        };
        let stack = STACK_PER_VARIABLE * variables as usize;
        if stack <= SHALLOW {
            return work();
        }
        std::thread::scope(|scope| {
            let thread =
                std::thread::Builder::new().stack_size(stack + SHALLOW).spawn_scoped(scope, work);
            let thread = thread.map_err(|error| {
                over_limit!("no thread could be started: {error}", "ask about a smaller board")
            })?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn import(&mut self, zdd: &Zdd) -> u32 {
        if self.admit(zdd.nodes.len()).is_err() {
            return NONE;
        }
        let nodes = &self.nodes;
        self.unique.reserve(zdd.nodes.len(), |&own| hash(nodes[own as usize]));
        let mut numbers = vec![NONE, EMPTY_SET];
        for &ZddNode { variable, children: [no, yes] } in &zdd.nodes[2..] {
            numbers.push(self.node(variable, numbers[no as usize], numbers[yes as usize]));
        }
        numbers[zdd.root as usize]
    }

    /// Fails if there is no room for so many more nodes, or the work is to stop.
    pub fn admit(&mut self, more_nodes: usize) -> Result<()> {
        self.check(more_nodes);
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn union(&mut self, f: u32, g: u32) -> u32 {
        if f == NONE { g } else { self.apply(Union, f, g) }
    }

    #[cold]
    fn check(&mut self, more_nodes: usize) {
        let (nodes, known) = (self.nodes.len() + more_nodes, self.known.capacity());
        // A table that doubles is there three times for a moment.
        let bytes = 40 * nodes + if 8 * self.known.len() > 7 * known { 60 } else { 20 } * known;
        let found = match nodes < (u32::MAX / 2) as usize {
            true => (self.room.go_on)(bytes),
            false => {
                Err(over_limit!("the set is past the limit of 2^31 nodes", "narrow the question"))
            }
        };
        self.failure = self.failure.take().or(found.err());
    }

    pub fn node(&mut self, variable: u32, no: u32, yes: u32) -> u32 {
        if yes == NONE {
            return no;
        }
        let (node, nodes) = (ZddNode { variable, children: [no, yes] }, &self.nodes);
        let entry = self.unique.entry(
            hash(node),
            |&own| nodes[own as usize] == node,
            |&own| hash(nodes[own as usize]),
        );
        let number = *entry.or_insert(nodes.len() as u32).get();
        if number as usize == self.nodes.len() {
            self.nodes.push(node);
            self.has_empty_set.push(self.has_empty_set[no as usize]);
        }
        number
    }

    /// The members without a variable and with it. None has an earlier one.
    fn split(&self, node: u32, variable: u32) -> [u32; 2] {
        let own = self.nodes[node as usize];
        if own.variable == variable { own.children } else { [node, NONE] }
    }

    fn variable(&self, node: u32) -> u32 {
        self.nodes[node as usize].variable
    }

    /// `g` is a node, or for an operation on one set the variable that it has come to.
    fn apply(&mut self, operation: Operation, f: u32, g: u32) -> u32 {
        let commutes = matches!(operation, Union | Join | Meet);
        let (f, g) = if commutes { (f.min(g), f.max(g)) } else { (f, g) };
        if let Some(found) =
            self.at_once(operation, f, g).or_else(|| self.known.get(&(operation, f, g)).copied())
        {
            return found;
        }
        let found = match operation {
            Minimal | Maximal | Blocking | Complement | Others | Without | With | Reordered => {
                self.of_one(operation, f, g)
            }
            _ => self.of_two(operation, f, g),
        };
        self.known.insert((operation, f, g), found);
        if self.known.len().is_multiple_of(1 << 16) {
            self.check(0);
        }
        found
    }

    #[inline(always)]
    fn at_once(&self, operation: Operation, f: u32, g: u32) -> Option<u32> {
        let has_empty_set = |node: u32| self.has_empty_set[node as usize];
        Some(match operation {
            _ if self.failure.is_some() => NONE,
            Union if f == NONE => g,
            Blocking | Others if g == self.variables => u32::from(f == NONE),
            Blocking if has_empty_set(f) => NONE,
            Blocking | Others => return None,
            _ if f == NONE => NONE,
            Difference | Excluding if g == NONE => f,
            Including | Included if g == NONE => NONE,
            Union | Including | Included if f == g => f,
            Difference | Excluding if f == g => NONE,
            Including if has_empty_set(g) => f,
            Excluding if has_empty_set(g) => NONE,
            Minimal if has_empty_set(f) => EMPTY_SET,
            Complement if g == self.variables => EMPTY_SET,
            Without if self.variable(f) >= g => self.split(f, g)[0],
            With if self.variable(f) >= g => self.split(f, g)[1],
            _ if f != EMPTY_SET => return None,
            Difference => u32::from(!has_empty_set(g)),
            Including => NONE,
            Join => g,
            Excluding | Included | Meet | Maximal | Reordered => EMPTY_SET,
            _ => return None,
        })
    }

    fn of_two(&mut self, operation: Operation, f: u32, g: u32) -> u32 {
        let variable = self.variable(f).min(self.variable(g));
        let ([f0, f1], [g0, g1]) = (self.split(f, variable), self.split(g, variable));
        let mut either = |part: u32| if part == NONE { NONE } else { self.apply(Union, g0, g1) };
        let [for_no, for_yes] = match operation {
            Including | Excluding | Join => [g0, either(f1)],
            Included | Meet => [either(f0), g1],
            _ => [g0, g1],
        };
        let (mut no, mut yes) =
            (self.apply(operation, f0, for_no), self.apply(operation, f1, for_yes));
        if operation == Join {
            let more = self.apply(Join, f0, g1);
            yes = self.apply(Union, yes, more);
        } else if operation == Meet {
            let more = self.apply(Meet, f1, g0);
            no = self.apply(Union, no, more);
        }
        self.node(variable, no, yes)
    }

    fn of_one(&mut self, operation: Operation, f: u32, at: u32) -> u32 {
        let goes_by_nodes = matches!(operation, Minimal | Maximal | Without | With);
        let (variable, next) = if goes_by_nodes { (self.variable(f), at) } else { (at, at + 1) };
        let [f0, f1] = self.split(f, variable);
        let parts = match operation {
            Blocking => [self.apply(Union, f0, f1), f0],
            Complement => [f1, f0],
            Reordered => [Without, With].map(|own| self.apply(own, f, self.old[at as usize])),
            _ => [f0, f1],
        };
        let [mut no, mut yes] = parts.map(|part| self.apply(operation, part, next));
        if operation == Minimal {
            yes = self.apply(Excluding, yes, no);
        } else if operation == Maximal {
            let included = self.apply(Included, no, yes);
            no = self.apply(Difference, no, included);
        }
        self.node(variable, no, yes)
    }
}
