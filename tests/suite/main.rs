//! One program for all tests, as each further one takes long to build.

mod agreement;
mod any_board;
mod certificates;
mod checkpoints;
mod claims;
mod command_line;
mod goishi;
mod methods;
mod published;
mod puzzles;
mod reading;
mod reading_boards;
mod reading_graphs;
mod reading_rules;
mod reading_solutions;
mod reading_stones;
mod reading_weights;
mod resources;
mod rules;
mod rules_classes;
mod rules_strips;
mod saving;
mod solutions;
mod strips;
mod support;
