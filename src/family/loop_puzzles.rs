//! Slitherlink, Masyu and Simple Loop: cycles, with their clues as rules.

use std::sync::Arc;

use super::route;
use crate::base::{Place, Result, bad_input, quoted};
use crate::model::{Flag, Need};
use crate::problem::{Definition, Dialect, Genre, HELD, Premises, Profile, Shape};

pub const SLITHERLINK: Profile = Profile {
    flags: &[HELD, &[Flag::Wall, Flag::Rule, Flag::Of]],
    dialect: Dialect::Loop(Genre::Slitherlink),
    ..Profile::new("slitherlink", |premises| define(premises, Genre::Slitherlink))
};

pub const MASYU: Profile = Profile {
    name: "masyu",
    dialect: Dialect::Loop(Genre::Masyu),
    define: |premises| define(premises, Genre::Masyu),
    ..SLITHERLINK
};

pub const SIMPLE_LOOP: Profile = Profile {
    name: "simple-loop",
    dialect: Dialect::Loop(Genre::SimpleLoop),
    define: |premises| define(premises, Genre::SimpleLoop),
    holds_every_cell: true,
    ..SLITHERLINK
};

/// The board may have been read for another family, so its clues are checked here too.
fn define(premises: &mut Premises, genre: Genre) -> Result<(Shape, Arc<dyn Definition>)> {
    let Premises { board, grid, .. } = premises;
    for (cell, text) in &board.clues {
        let place = Place::Other(format!("the clue {} at {}", quoted(text), grid.name(*cell)));
        match (genre, text.parse::<u8>()) {
            (Genre::Slitherlink, Ok(0..=4)) => {}
            (Genre::Masyu, Ok(1 | 2)) => {
                grid.locate_open(grid.cell(*cell), place)?;
                grid.sites[*cell].cell = Need::Must;
            }
            _ => return Err(bad_input!("a {} has no such clue", genre.title()).at(place)),
        }
    }
    route::cycle(premises)
}
