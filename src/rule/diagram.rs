//! Reduced multi-valued decision diagrams, whose leaves are numbers.
//!
//! Invariant: equal functions have one `Id`.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashTable};

use super::number::{Flaw, Number, Proviso};

pub type Id = u32;

pub const ZERO: Id = 0;
pub const ONE: Id = 1;
pub const MISSING: Id = 2;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Leaf {
    Number(Number),
    Missing,
    /// With its place in the rule.
    Flaw(Flaw, usize),
}

const LEAF: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    variable: u32,
    /// Its first child, or its leaf.
    first: u32,
    len: u32,
    has_only_numbers: bool,
}

pub struct Diagrams {
    nodes: Vec<Node>,
    children: Vec<Id>,
    unique: HashTable<Id>,
    leaves: Vec<Leaf>,
    leaf_ids: HashMap<Leaf, Id>,
    /// The children of the nodes that are being made.
    pending: Vec<Id>,
    /// Once it is 0, all answers are worthless.
    pub steps_left: u64,
    pub proviso: Proviso,
}

/// Gives the answer for three diagrams, unless it has to be split by a variable first.
type Decide<'a> = &'a dyn Fn(&mut Diagrams, [Id; 3]) -> Option<Id>;

impl Diagrams {
    pub fn new(steps_left: u64) -> Self {
        let (nodes, children, unique, leaves, leaf_ids, pending) = Default::default();
        let proviso = Proviso::NONE;
        let mut all =
            Self { nodes, children, unique, leaves, leaf_ids, pending, steps_left, proviso };
        let first = [all.number(0), all.number(1), all.of_leaf(Leaf::Missing)];
        debug_assert_eq!(first, [ZERO, ONE, MISSING]);
        all
    }

    /// Says whether there were so many.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps as u64);
        self.steps_left > 0
    }

    pub fn of_leaf(&mut self, leaf: Leaf) -> Id {
        *self.leaf_ids.entry(leaf).or_insert_with_key(|leaf| {
            let (first, has_only_numbers) =
                (self.leaves.len() as u32, matches!(leaf, Leaf::Number(_)));
            self.leaves.push(leaf.clone());
            self.nodes.push(Node { variable: LEAF, first, len: 0, has_only_numbers });
            self.nodes.len() as Id - 1
        })
    }

    pub fn number(&mut self, number: impl Into<Number>) -> Id {
        self.of_leaf(Leaf::Number(number.into()))
    }

    pub fn node(&mut self, variable: u32, children: &[Id]) -> Id {
        if children.iter().all(|&child| child == children[0]) {
            return children[0];
        }
        let Self { nodes, children: all, unique, .. } = self;
        let key = |id: Id| {
            let Node { variable, first, len, .. } = nodes[id as usize];
            (variable, &all[first as usize..][..len as usize])
        };
        let hash = |key: (u32, &[Id])| FixedState::default().hash_one(key);
        let (own, new) = ((variable, children), nodes.len() as Id);
        let id = *unique
            .entry(hash(own), |&id| key(id) == own, |&id| hash(key(id)))
            .or_insert(new)
            .get();
        if id == new {
            let has_only_numbers =
                children.iter().all(|&child| nodes[child as usize].has_only_numbers);
            nodes.push(Node {
                variable,
                first: all.len() as u32,
                len: children.len() as u32,
                has_only_numbers,
            });
            all.extend(children);
        }
        id
    }

    pub fn leaf(&self, id: Id) -> Option<&Leaf> {
        let node = self.nodes[id as usize];
        (node.variable == LEAF).then(|| &self.leaves[node.first as usize])
    }

    /// The first variable that it reads, and its child for each value.
    pub fn branches(&self, id: Id) -> Option<(u32, &[Id])> {
        let Node { variable, first, len, .. } = self.nodes[id as usize];
        (variable != LEAF).then(|| (variable, &self.children[first as usize..][..len as usize]))
    }

    pub fn has_only_numbers(&self, id: Id) -> bool {
        self.nodes[id as usize].has_only_numbers
    }

    pub fn apply(&mut self, ids: [Id; 3], decide: Decide) -> Id {
        self.split(ids, decide, &mut HashMap::new())
    }

    fn split(&mut self, ids: [Id; 3], decide: Decide, known: &mut HashMap<[Id; 3], Id>) -> Id {
        if let Some(id) = known.get(&ids).copied().or_else(|| decide(self, ids)) {
            return id;
        }
        let nodes = ids.map(|id| self.nodes[id as usize]);
        let top = *nodes.iter().min_by_key(|node| node.variable).expect("there are three");
        if !self.spend(2 + top.len as usize) {
            return ZERO;
        }
        let start = self.pending.len();
        for value in 0..top.len {
            let child = |at: usize| match nodes[at] {
                own if own.variable == top.variable => self.children[(own.first + value) as usize],
                _ => ids[at],
            };
            let id = self.split([child(0), child(1), child(2)], decide, known);
            self.pending.push(id);
        }
        let mut pending = std::mem::take(&mut self.pending);
        let id = self.node(top.variable, &pending[start..]);
        pending.truncate(start);
        self.pending = pending;
        known.insert(ids, id);
        id
    }

    /// Of two diagrams that have only numbers.
    pub fn combine(
        &mut self,
        a: Id,
        b: Id,
        join: &dyn Fn(&Number, &Number, &mut Proviso) -> Leaf,
    ) -> Id {
        self.apply([a, b, ZERO], &|all, [a, b, _]| {
            let mut proviso = all.proviso;
            let (Leaf::Number(a), Leaf::Number(b)) = (all.leaf(a)?, all.leaf(b)?) else {
                unreachable!("flaws are kept apart from values");
            };
            let (leaf, bits) = (join(a, b, &mut proviso), a.bits() + b.bits());
            let made = if let Leaf::Number(number) = &leaf { number.bits() } else { 0 };
            all.proviso = proviso;
            all.spend(1 + (bits + made) / 64);
            Some(all.of_leaf(leaf))
        })
    }

    /// The condition is 0 or 1.
    pub fn choose(&mut self, condition: Id, yes: Id, no: Id) -> Id {
        self.apply([condition, yes, no], &|_, ids| match ids {
            [ONE, yes, _] => Some(yes),
            [ZERO, _, no] => Some(no),
            [condition, ONE, ZERO] => Some(condition),
            [_, yes, no] => (yes == no).then_some(yes),
        })
    }

    pub fn both(&mut self, a: Id, b: Id) -> Id {
        self.choose(a, b, ZERO)
    }

    pub fn either(&mut self, a: Id, b: Id) -> Id {
        self.choose(a, ONE, b)
    }

    pub fn not(&mut self, a: Id) -> Id {
        self.choose(a, ZERO, ONE)
    }

    /// With each leaf replaced.
    pub fn map(&mut self, id: Id, replace: &dyn Fn(Id, &Leaf) -> Id) -> Id {
        self.apply([id, ZERO, ZERO], &|all, [id, ..]| Some(replace(id, all.leaf(id)?)))
    }
}
