//! What one more vertex does to a walk.
//!
//! A state is the vertices that the rest of the walk can still use, and those that it can take next.
//! Invariant: of each class of twins, a state holds the first few.

use super::piece::{Piece, Vertex};
use crate::base::Bits;

/// With few vertices left, it is quicker to count a walk's ends than to store them: with 3 on any graph, and
/// with up to this many while that takes fewer looks at a vertex than the next.
pub const FEW_LEFT: usize = 7;
const FEW_LOOKS: f64 = 800.0;

/// Where the successors of some states go.
#[derive(Default)]
pub struct Successors {
    pub states: Vec<u64>,
    /// For each: the state that it came from, and in how many ways.
    pub origins: Vec<[u32; 2]>,
    /// Vertices that were looked at.
    pub work: u64,
    /// For a forecast: the work at which a step may be cut short.
    pub patience: Option<u64>,
}

pub trait Stepper: Sync {
    /// The words of a state.
    fn stride(&self) -> usize;

    fn start(&self) -> Vec<u64>;

    /// Takes a walk one vertex on, when it may take `left` more. `ended[k]` gains the ways in which
    /// it ends after k + 1 more vertices, but for those that go through a successor.
    fn step(&self, state: &[u64], origin: u32, left: usize, to: &mut Successors, ended: &mut Ended);
}

pub type Ended = [u64; FEW_LEFT];

/// The most vertices of a piece.
pub const MAX_VERTICES: usize = 64 * 64;

pub fn stepper(piece: &Piece) -> Box<dyn Stepper> {
    match piece.vertices.len().div_ceil(64) {
        0..=2 => Box::new(Sets::<2>::new(piece)),
        3..=5 => Box::new(Sets::<5>::new(piece)),
        6..=16 => Box::new(Sets::<16>::new(piece)),
        _ => Box::new(Sets::<{ MAX_VERTICES / 64 }>::new(piece)),
    }
}

struct Sets<const N: usize> {
    /// By vertex: its neighbours, and itself too if it is joined to its twins.
    neighbours: Vec<Bits<N>>,
    firsts: Bits<N>,
    lasts: Bits<N>,
    needed: Bits<N>,
    /// The first of each class of twins.
    leaders: Bits<N>,
    has_end: bool,
    /// The same neighbours as lists, if those are short beside the sets.
    lists: Option<Vec<Vec<u32>>>,
    few_left: usize,
}

impl<const N: usize> Sets<N> {
    fn new(Piece { vertices, has_end }: &Piece) -> Self {
        let those = |is_it: fn(&Vertex) -> bool| {
            Bits::of((0..vertices.len()).filter(|&at| is_it(&vertices[at])))
        };
        let neighbours = |(at, vertex): (usize, &Vertex)| {
            let own = Bits::of(vertex.neighbours.iter().map(|&other| other as usize));
            let is_joined =
                vertices.get(at + 1).is_some_and(|next| next.is_twin) && own.contains(at + 1);
            if is_joined { own.with(at) } else { own }
        };
        let degree = vertices.iter().map(|own| own.neighbours.len()).max().unwrap_or(0);
        // Only a fixed end, or a need, makes the ends of walks rare.
        let is_free = !has_end && !vertices.iter().any(|own| own.is_needed);
        let lists = (is_free && degree <= 8)
            .then(|| vertices.iter().map(|own| own.neighbours.clone()).collect());
        let is_few = |&left: &usize| {
            lists.is_some() && (degree as f64 - 1.0).powi(left as i32 - 1) < FEW_LOOKS
        };
        Self {
            few_left: (3..=FEW_LEFT).rfind(is_few).unwrap_or(3),
            lists,
            neighbours: vertices.iter().enumerate().map(neighbours).collect(),
            firsts: those(|own| own.is_first),
            lasts: those(|own| own.is_last),
            needed: those(|own| own.is_needed),
            leaders: those(|own| !own.is_twin),
            has_end: *has_end,
        }
    }

    /// What is left after one of a leader's class is taken, and how many there were to take.
    #[inline(always)]
    fn take(&self, free: Bits<N>, leader: usize) -> (Bits<N>, usize) {
        let (twins, mut last) = (free - self.leaders, leader);
        while last + 1 < 64 * N && twins.contains(last + 1) {
            last += 1;
        }
        (free.without(last), last + 1 - leader)
    }

    #[inline(always)]
    fn beside(&self, vertices: Bits<N>, work: &mut u64) -> Bits<N> {
        let mut all = Bits::EMPTY;
        for (word, mut bits) in (vertices & self.leaders).0.into_iter().enumerate() {
            while bits != 0 {
                all = all | self.neighbours[64 * word + bits.trailing_zeros() as usize];
                (bits, *work) = (bits & (bits - 1), *work + 1);
            }
        }
        all
    }

    /// `ended` has an entry for each vertex that the walk may still take.
    fn finish(&self, free: Bits<N>, next: Bits<N>, ways: u64, ended: &mut [u64], work: &mut u64) {
        let (now, later) = ended.split_first_mut().expect("a vertex is left");
        let needed = self.needed & free;
        if !needed.has_several() {
            *now += ways
                * (next & self.lasts & if needed.is_empty() { free } else { needed }).len() as u64;
        }
        *work += 1;
        if later.is_empty() {
            return;
        }
        for leader in (next & self.leaders).members() {
            let (free, twins) = self.take(free, leader);
            self.finish(free, free & self.neighbours[leader], ways * twins as u64, later, work);
        }
    }
}

impl<const N: usize> Stepper for Sets<N> {
    fn stride(&self) -> usize {
        2 * N
    }

    fn start(&self) -> Vec<u64> {
        [Bits::<N>::of(0..self.neighbours.len()).0, self.firsts.0].concat()
    }

    fn step(
        &self,
        state: &[u64],
        origin: u32,
        left: usize,
        to: &mut Successors,
        ended: &mut Ended,
    ) {
        let [mut free, next] =
            [0, N].map(|at| Bits::<N>(state[at..][..N].try_into().expect("it is whole")));
        if let Some(lists) = self.lists.as_ref().filter(|_| left <= self.few_left) {
            walk(
                lists,
                &mut free.0,
                &Vec::from_iter(next.members().map(|own| own as u32)),
                &mut ended[..left],
            );
            return to.work += ended[..left].iter().sum::<u64>() / 2;
        } else if left <= self.few_left {
            return self.finish(free, next, 1, &mut ended[..left], &mut to.work);
        }
        self.finish(free, next, 1, &mut ended[..1], &mut to.work);
        // By k: the vertices from which the end is k + 1 vertices away at most.
        let mut near = Vec::with_capacity(16);
        let mut ring = free & self.lasts;
        near.push(ring);
        while self.has_end && near.len() < left && !ring.is_empty() {
            let so_far = near[near.len() - 1];
            ring = (self.beside(ring, &mut to.work) & free) - so_far;
            near.push(so_far | ring);
        }
        let near = |left: usize| near[(left - 1).min(near.len() - 1)];
        for leader in (next & self.leaders & near(left)).members() {
            let (free, twins) = self.take(free, leader);
            let next = free & self.neighbours[leader] & near(left - 1);
            let (mut usable, mut ring) = (next, next);
            for left in (1..left - 1).rev() {
                ring = (self.beside(ring, &mut to.work) & free & near(left)) - usable;
                if ring.is_empty() {
                    break;
                }
                usable = usable | ring;
            }
            let needed = free & self.needed;
            if !(usable & self.lasts).is_empty()
                && usable.contains_all(&needed)
                && (needed.is_empty() || needed.len() < left)
            {
                to.states.extend(usable.0);
                to.states.extend(next.0);
                to.origins.push([origin, twins as u32]);
            }
        }
    }
}

/// The same as `finish`, where every walk counts.
fn walk(lists: &[Vec<u32>], free: &mut [u64], next: &[u32], ended: &mut [u64]) {
    let is_free = |free: &[u64], vertex: u32| free[vertex as usize / 64] >> (vertex % 64) & 1;
    let Some((now, later)) = ended.split_first_mut() else { return };
    for &vertex in next {
        if is_free(free, vertex) == 0 {
            continue;
        }
        *now += 1;
        let beside = &lists[vertex as usize];
        if let [last] = later {
            *last += beside.iter().map(|&other| is_free(free, other)).sum::<u64>();
            continue;
        }
        free[vertex as usize / 64] ^= 1 << (vertex % 64);
        walk(lists, free, beside, later);
        free[vertex as usize / 64] ^= 1 << (vertex % 64);
    }
}
