//! The rotations and reflections of a lattice about its origin.

use super::{AXES, COLS, LAYERS, ROWS};

/// A linear map, by the images of a step along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    images: [[i64; AXES]; AXES],
    is_reflection: bool,
    is_square: bool,
}

impl Motion {
    pub const IDENTITY: Self = Self {
        images: [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]],
        is_reflection: false,
        is_square: true,
    };

    pub fn apply(self, point: [i64; AXES]) -> [i64; AXES] {
        std::array::from_fn(|to| (0..AXES).map(|from| point[from] * self.images[from][to]).sum())
    }

    pub fn is_reflection(self) -> bool {
        self.is_reflection
    }

    pub fn is_square(self) -> bool {
        self.is_square
    }

    /// Whether it takes some axis off itself.
    pub fn transposes(self) -> bool {
        self.images.map(|image| image.map(i64::abs)) != Self::IDENTITY.images
    }

    /// First a flip of one axis, and then itself.
    fn after_flip(mut self, axis: usize) -> Self {
        self.images[axis] = self.images[axis].map(|by| -by);
        Self { is_reflection: !self.is_reflection, ..self }
    }

    fn after_exchange(mut self, [a, b]: [usize; 2]) -> Self {
        self.images.swap(a, b);
        Self { is_reflection: !self.is_reflection, ..self }
    }

    /// Flips of these axes, and then a permutation of them. Stored proofs and checkpoints rest on their order.
    pub fn of_squares(has: [bool; AXES]) -> Vec<Self> {
        let axes = Vec::from_iter((0..AXES).filter(|&axis| has[axis]));
        let mut permutations = vec![Self::IDENTITY];
        for (at, &axis) in axes.iter().enumerate() {
            for before in permutations.clone() {
                permutations
                    .extend(axes[..at].iter().map(|&own| before.after_exchange([own, axis])));
            }
        }
        let flipped = |permutation: Self| {
            axes.iter().fold(vec![permutation], |before, &axis| {
                let flipped = before.iter().map(|own| own.after_flip(axis));
                before.iter().copied().chain(flipped).collect()
            })
        };
        permutations.into_iter().flat_map(flipped).collect()
    }

    /// Those of the triangular lattice whose steps are 1,0 and 1,1 and 0,1, with and without a flip of the layers.
    pub fn of_hexagons() -> Vec<Self> {
        let sixth = |mut motion: Self| {
            for image in &mut motion.images[..2] {
                (image[ROWS], image[COLS]) = (image[ROWS] - image[COLS], image[ROWS]);
            }
            motion
        };
        let first = Self { is_square: false, ..Self::IDENTITY };
        let turns = std::iter::successors(Some(first), |&own| Some(sixth(own))).take(6);
        let flat = turns.flat_map(|own| [own, own.after_exchange([ROWS, COLS])]);
        flat.flat_map(|own| [own, own.after_flip(LAYERS)]).collect()
    }
}
