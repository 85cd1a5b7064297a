//! Every constraint that a question can have, as one table.
//!
//! A row gives a flag its name, its help and the type of its value. That [`Value`] knows its text,
//! its JSON and its image under a symmetry. The front ends, symmetry, certificates and checkpoints
//! all go through the table, so none of them can pass a flag over.

mod networks;
mod ranges;
mod ruled;
mod setting;
mod values;

pub use networks::{Costs, OneWay, Parts, Tolerance};
pub use ranges::{Inclusive, Sizes, Span, range};
pub use ruled::{By, Clue, Values};
pub use setting::{Setting, Several};
pub use values::{Edge, Measure, Passing, Value, read_u64};

use crate::base::{Decimal, Natural, Place, Result, bad_input, named};
use crate::model::{Cell, Layers, Moves, Rule, Symmetry, Tile, Turns, Where, Wrap};

macro_rules! constraints {
    ($($(#[doc = $help:literal])+ $flag:ident $name:literal => $field:ident: $type:ty,)+) => {
        /// The name of a constraint.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Flag { $($(#[doc = $help])+ $flag,)+ }

        named!(Flag, "a constraint", { $($flag => $name),+ });

        impl Flag {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$flag),+];

            /// One line for users.
            pub fn help(self) -> &'static str {
                match self { $(Self::$flag => concat!($($help),+).trim_start(),)+ }
            }
        }

        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Constraints { $(pub $field: $type,)+ }

        impl Constraints {
            pub fn get(&self, flag: Flag) -> &dyn Setting {
                match flag { $(Flag::$flag => &self.$field,)+ }
            }

            pub fn get_mut(&mut self, flag: Flag) -> &mut dyn Setting {
                match flag { $(Flag::$flag => &mut self.$field,)+ }
            }

            /// What they become when the board is moved. Two images that say the same are equal.
            pub fn image(&self, symmetry: &Symmetry) -> Self {
                Self { $($field: self.$field.image(symmetry),)+ }
            }

            /// Every cell that they name.
            pub fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
                [$(self.$field.cells_mut()),+].into_iter().flatten()
            }
        }
    };
}

// Stored checkpoints name their question by these rows in this order, so rows may be added but not moved.
constraints! {
    /// One end of a path or tour, the first dot or stone, or a root of trees (repeatable for those)
    From "from" => start: Several<Cell>,
    /// The other end, or the last dot or stone
    To "to" => end: Option<Cell>,
    /// Remove a cell (repeatable)
    Block "block" => blocked: Vec<Cell>,
    /// A solution must hold this cell (repeatable)
    Via "via" => via: Vec<Cell>,
    /// A tour, closed tour, loop cover, tree or tiling may skip this cell (repeatable)
    Optional "optional" => optional: Vec<Cell>,
    /// Remove an edge (repeatable)
    Wall "wall" => walls: Vec<Edge>,
    /// A solution must hold this edge (repeatable)
    Use "use" => used: Vec<Edge>,
    /// The size of a solution in cells, or dots
    Cells "cells" => cells: Option<Span>,
    /// The size of a solution in edges, or strokes
    Steps "steps" => steps: Option<Span>,
    /// Which strokes of a lock pattern pass over dots: all (exact, the default), or those along a
    /// row, a column or a 45° diagonal
    Passing "passing" => passing: Option<Passing>,
    /// Which cells are a step apart: a kind of move, or a leaper A,B (repeatable) [default: orthogonal]
    Moves "moves" => moves: Several<Moves>,
    /// Join the last row, column or layer to the first; mobius joins the columns upside down (repeatable)
    Wrap "wrap" => wrap: Several<Wrap>,
    /// The pieces of a cut, or a range of them [default: 2]
    Parts "parts" => parts: Option<Parts>,
    /// The cells of each piece of a cut, or their weight
    Size "size" => size: Option<Sizes>,
    /// What a cell or an edge weighs that the weights leave out
    DefaultWeight "default-weight" => default_weight: Option<Decimal>,
    /// Print a line 'size count' for each size that has a solution: in cells, steps, loops, tiles, weight,
    /// severed edges or parts, or the value of an expression of totals
    By "by" => by: Option<By>,
    /// Print the remainder on division by M
    Mod "mod" => modulus: Option<Natural>,
    /// Count a route, or each loop of a cover, once for each way round it
    Directed "directed" => directed: bool,
    /// Take solutions as one if a rotation or reflection maps one onto the other
    UpToSymmetry "up-to-symmetry" => up_to_symmetry: bool,
    /// Let a move of goishi head opposite to the one before
    AllowReversal "allow-reversal" => allows_reversal: bool,
    /// The pieces of a cut are all of one size
    Equal "equal" => equal: bool,
    /// A matching holds every open cell: a domino tiling
    Perfect "perfect" => perfect: bool,
    /// The paths of a numberlink use every open cell
    Fill "fill" => fill: bool,
    /// What must hold at each cell, such as 'x == 0 or sum(neighbours) == 0' (repeatable)
    Rule "rule" => rules: Vec<Rule>,
    /// Give a cell the number that rules call clue (repeatable)
    Clue "clue" => clues: Vec<Clue>,
    /// The numbers that a cell of an array can hold [default: 0..1]
    Values "values" => values: Option<Values>,
    /// The colours of a colouring
    Colours "colours" => colours: Option<u64>,
    /// A shape of a tiling: 2x3, '##/#.', L4, pentominoes, squares, rectangles, … (repeatable)
    Tile "tile" => tiles: Vec<Tile>,
    /// How a tile may be turned [default: any]
    Turns "turns" => turns: Option<Turns>,
    /// A tiling uses each shape exactly once
    EachOnce "each-once" => each_once: bool,
    /// Take arrays or colourings as one if they differ by a permutation of the values
    UpToRenaming "up-to-renaming" => up_to_renaming: bool,
    /// For best: an expression of totals to optimise
    Of "of" => objective: Option<Rule>,
    /// Allow an edge only from its first cell to its second (repeatable)
    OneWay "one-way" => one_way: Vec<OneWay>,
    /// The weight of a solution
    Cost "cost" => cost: Option<Costs>,
    /// Each piece of a cut is within this share of the mean size or weight, such as 1%
    Tolerance "tolerance" => tolerance: Option<Tolerance>,
    /// A subgraph connects this cell with the others that are named (repeatable)
    Connect "connect" => terminals: Vec<Cell>,
    /// A subgraph connects all open cells
    Connected "connected" => connected: bool,
    /// Stack K copies of the board, each cell joined to its twin in the next. K may be N
    Layers "layers" => layers: Option<Layers>,
    /// Keep only the cells at which this holds of r, c and N, such as 'c <= r' (repeatable)
    Where "where" => shape: Vec<Where>,
}

impl Flag {
    /// What help calls its value, the words that it can be, and whether it can be repeated. `None`
    /// for a switch.
    pub fn syntax(self) -> Option<setting::Syntax> {
        Constraints::default().get(self).syntax()
    }

    /// Without its dashes.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl Constraints {
    /// The flags that are given.
    pub fn flags(&self) -> impl Iterator<Item = Flag> {
        Flag::ALL.iter().copied().filter(|&flag| self.get(flag).is_given())
    }

    /// What `--by` is, unless it is an expression.
    pub fn measure(&self) -> Option<Measure> {
        if let Some(By::Measure(measure)) = self.by { Some(measure) } else { None }
    }

    /// The rules, and what stands in `--by` or `--of`, each after its flag.
    pub fn expressions(&self) -> impl Iterator<Item = (Flag, &Rule)> {
        let by = if let Some(By::Value(rule)) = &self.by { Some((Flag::By, rule)) } else { None };
        let objective = self.objective.iter().map(|rule| (Flag::Of, rule));
        self.rules.iter().map(|rule| (Flag::Rule, rule)).chain(by).chain(objective)
    }

    /// Refuses a value that no board could take.
    pub fn check(&self) -> Result<()> {
        if self.modulus == Some(0.into()) {
            return Err(bad_input!("a modulus is 1 or more", "leave it out for the exact count")
                .at(Place::flag("mod", 0)));
        } else if let Some(parts) = self.parts.filter(|parts| parts.least == 0) {
            return Err(bad_input!("a cut has 1 part or more").at(Place::flag("parts", parts)));
        } else if self.colours == Some(0) {
            return Err(
                bad_input!("a colouring has 1 colour or more").at(Place::flag("colours", 0))
            );
        } else if let Some(values) = self.values.filter(|values| values.0[0] > values.0[1]) {
            let empty = bad_input!("that range is empty", "write the smaller number first");
            return Err(empty.at(Place::flag("values", values)));
        }
        if self.layers == Some(0.into()) {
            return Err(bad_input!("a board has 1 layer or more").at(Place::flag("layers", 0)));
        }
        let wraps = |kinds: &[Wrap]| self.wrap.0.iter().any(|wrap| kinds.contains(wrap));
        if wraps(&[Wrap::Mobius]) && wraps(&[Wrap::Cols, Wrap::Both]) {
            let way_out = "keep one; mobius with rows is a Klein bottle";
            return Err(
                bad_input!("the columns are joined in two ways", "{way_out}").at_flag("wrap")
            );
        }
        self.moves
            .0
            .iter()
            .try_for_each(|own| own.check())
            .map_err(|error| error.at_flag("moves"))?;
        if let Some(Parts { least, most: Some(most) }) = self.parts {
            Sizes::from(Span::new(least..=most)).check("parts")?;
        }
        self.tolerance.map_or(Ok(()), Tolerance::check)?;
        self.cost
            .filter(|cost| cost.0.0[0].is_some())
            .map_or(Ok(()), |cost| cost.0.check("cost"))?;
        self.size.unwrap_or_default().check("size")?;
        Sizes::from(self.cells.unwrap_or_default()).check("cells")?;
        Sizes::from(self.steps.unwrap_or_default()).check("steps")
    }

    /// As the command line takes them, each after a space.
    pub fn arguments(&self) -> String {
        let uses =
            |flag| self.get(flag).texts().into_iter().map(move |text| format!(" --{flag}{text}"));
        self.flags().flat_map(uses).collect()
    }
}
