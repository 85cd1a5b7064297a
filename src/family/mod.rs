//! The families. Each is one file, with its profile, its states, its check of a solution, its
//! reasons for none and its forecast. A large one keeps parts in a folder of that name.

pub use cut::Cuts;
pub(crate) use goishi::with_stones;
pub use goishi::{Flaw, Layout, MAX_STONES, Position, Rung, Stones, count_stones};
pub use lock::{Lock, cells_between, flies_over};
pub use route::Routes;

use crate::base::named;
use crate::problem::Profile;

/// For each file, its families: a variant, the [`Profile`] in that file, and what one solution is.
macro_rules! families {
    ($($file:ident { $($variant:ident = $profile:ident, $about:literal;)+ })+) => {
        $(pub mod $file;)+

        /// What one solution is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Family { $($(#[doc = $about] $variant,)+)+ }

        named!(Family, "a family", { $($($variant => $file::$profile.name,)+)+ });

        impl Family {
            pub(crate) const ALL: &[Self] = &[$($(Self::$variant,)+)+];

            pub(crate) fn profile(self) -> &'static Profile {
                match self { $($(Self::$variant => &$file::$profile,)+)+ }
            }

            /// What one solution is, in a sentence.
            pub fn about(self) -> &'static str {
                match self { $($(Self::$variant => $about,)+)+ }
            }
        }
    };
}

families! {
    route {
        Paths = PATHS, "A self-avoiding path of at least one step.";
        Tours = TOURS, "A path through every open cell.";
        Cycles = CYCLES, "A simple cycle.";
        ClosedTours = CLOSED_TOURS, "A cycle through every open cell.";
    }
    loop_cover { LoopCovers = LOOP_COVERS, "Disjoint cycles that together pass through every open cell."; }
    cut { Cuts = CUTS, "A split of the open cells into connected, unlabelled pieces: two by default."; }
    region { Regions = REGIONS, "A non-empty connected set of cells."; }
    forest {
        Trees = TREES, "A spanning tree, or a forest with one root in each tree.";
        Forests = FORESTS, "A set of edges without a cycle, the empty one too.";
    }
    matching { Matchings = MATCHINGS, "A set of edges that share no cell, the empty one too."; }
    subgraph { Subgraphs = SUBGRAPHS, "Any set of edges, the empty one too."; }
    array {
        Arrays = ARRAYS, "A whole number in each open cell: 0 or 1 by default.";
        Colourings = COLOURINGS, "A colour for each open cell, so that neighbours differ.";
        Subsets = SUBSETS, "Any set of cells, the empty one too.";
        IndependentSets = INDEPENDENT_SETS, "A set of cells, no two of them neighbours, the empty one too.";
        DominatingSets = DOMINATING_SETS, "A set of cells that holds each open cell or a neighbour of it.";
    }
    tiling { Tilings = TILINGS, "A split of the open cells into tiles."; }
    lock { Locks = LOCKS, "A touch-screen pattern: distinct dots, where a stroke passes only over dots already used."; }
    goishi { Goishi = GOISHI, "An order that picks up every stone of Goishi Hiroi. The open cells are the stones."; }
    numbered {
        Zip = ZIP, "A tour that starts at the clue 1, meets the clues in rising order, and ends at the last.";
        Numbrix = NUMBRIX, "A numbering of the open cells along a tour, which agrees with the clues.";
        Hidato = HIDATO, "A numbering along a tour of king's moves, which agrees with the clues.";
        Numberlink = NUMBERLINK, "Disjoint paths that join each pair of equal labels.";
    }
    loop_puzzles {
        Slitherlink = SLITHERLINK, "One loop along the sides of the squares, which takes as many sides of each as its digit says.";
        Masyu = MASYU, "One loop through every pearl. It goes straight through a white one, and turns just before or after. It turns at a black one, and goes straight just before and after.";
        SimpleLoop = SIMPLE_LOOP, "One loop through every open cell.";
    }
}
