//! Classes of states that are only ever split, and which of them have still to split the others.
//!
//! Source: Hopcroft's rule. Once a class has split the others, the smaller of its two halves does
//! the work of both. So a state takes a turn at most log₂ n times.

use std::hash::Hash;

use hashbrown::HashMap;

pub struct Partition {
    pub class_of: Vec<u32>,
    classes: Vec<Class>,
    waiting: Vec<u32>,
}

struct Class {
    /// Some may have left since.
    members: Vec<u32>,
    size: usize,
    is_waiting: bool,
}

impl Partition {
    /// One class of so many states, unless there are none.
    pub fn new(states: usize) -> Self {
        let mut partition =
            Self { class_of: vec![0; states], classes: Vec::new(), waiting: Vec::new() };
        if states > 0 {
            let class = partition.add((0..states as u32).collect());
            partition.wait(class);
        }
        partition
    }

    pub fn len(&self) -> usize {
        self.classes.len()
    }

    /// Parts states with different keys from each other, and from those that are not given one.
    pub fn split<K: Hash + Eq>(&mut self, keys: impl Iterator<Item = (u32, K)>) {
        let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<u32>>::new());
        for (state, key) in keys {
            let place = *places.entry((self.class_of[state as usize], key)).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(state);
        }
        for group in groups {
            let old = self.class_of[group[0] as usize];
            let rest = &mut self.classes[old as usize];
            if group.len() < rest.size {
                rest.size -= group.len();
                let is_rest_enough = !rest.is_waiting && rest.size < group.len();
                let new = self.add(group);
                self.wait(if is_rest_enough { old } else { new });
            }
        }
    }

    /// The members of the classes that were waiting, each with a number that `weigh` gives its class.
    pub fn take_waiting(&mut self, mut weigh: impl FnMut() -> u64) -> Vec<(u32, u64)> {
        let mut weights = Vec::new();
        for number in self.waiting.drain(..) {
            let (class, weight) = (&mut self.classes[number as usize], weigh());
            class.is_waiting = false;
            class.members.retain(|&state| self.class_of[state as usize] == number);
            class.members.shrink_to_fit();
            weights.extend(class.members.iter().map(|&state| (state, weight)));
        }
        weights
    }

    /// The class of each state, where classes are numbered in the order of their first members.
    pub fn in_order(mut self) -> Vec<u32> {
        let (mut numbers, mut unused) = (vec![None; self.len()], 0..);
        for class in &mut self.class_of {
            *class = *numbers[*class as usize].get_or_insert_with(|| unused.next().unwrap_or(0));
        }
        self.class_of
    }

    fn add(&mut self, members: Vec<u32>) -> u32 {
        let number = self.classes.len() as u32;
        members.iter().for_each(|&state| self.class_of[state as usize] = number);
        self.classes.push(Class { size: members.len(), members, is_waiting: false });
        number
    }

    fn wait(&mut self, class: u32) {
        self.classes[class as usize].is_waiting = true;
        self.waiting.push(class);
    }
}
