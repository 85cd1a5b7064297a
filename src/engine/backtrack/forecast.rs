//! Forecasts a count by making it for ever longer routes, whose work grows by a steady ratio.

use super::layers::{WORK_PER_SUCCESSOR, Walks};
use super::piece::Piece;
use super::step::stepper;
use super::{BacktrackPlan, SECONDS_PER_WORK, room};
use crate::base::{ErrorKind, Result};
use crate::run::{Context, Cost};

/// For each word of a set of vertices.
const SECONDS_PER_WORD: f64 = 0.25e-9;
const SECONDS_PER_VERTEX_OF_PIECE: f64 = 0.6e-6;
const SAMPLED_STARTS: usize = 6;

/// Of one piece.
#[derive(Clone, Copy, Default)]
struct Need {
    work: f64,
    bytes: f64,
    is_bound: bool,
}

impl BacktrackPlan {
    /// `None` if a piece is too large.
    pub(super) fn with_forecast(mut self, seconds: f64, context: &Context) -> Result<Option<Self>> {
        let (mut total, mut bytes, mut stride) = (0.0, 0.0_f64, 1);
        let samples = self.starts.len().min(SAMPLED_STARTS);
        for sample in 0..samples {
            // Steps that are not quite even fall into different columns of a board.
            let at = sample * (self.starts.len() - 1) / samples
                + sample % 2 * self.starts.len().isqrt() / 2;
            let at = if samples < SAMPLED_STARTS { sample } else { at.min(self.starts.len() - 2) };
            let (piece, most) = match self.piece(self.starts[at]) {
                Err(error) if error.kind() == ErrorKind::OverLimit => return Ok(None),
                found => found?,
            };
            stride = stepper(&piece).stride();
            let pace = SECONDS_PER_WORK + SECONDS_PER_WORD * stride as f64 / 2.0;
            let need = forecast(&piece, most, (seconds / pace / samples as f64) as u64, context)?;
            let is_repeated = samples > 1
                && at + 1 < self.starts.len()
                && self.piece(self.starts[at + 1]).is_ok_and(|next| next.0 == piece);
            let times = self.starts.len() as f64 / samples as f64;
            let counted = if is_repeated { times.sqrt() } else { times };
            self.work += counted * need.work;
            total += counted * need.work * pace / context.threads() as f64
                + times * piece.vertices.len() as f64 * SECONDS_PER_VERTEX_OF_PIECE;
            (bytes, self.is_bound) = (bytes.max(need.bytes), self.is_bound || need.is_bound);
        }
        // With too little room, it merges less.
        let room = room(context) as f64;
        let (seconds, held) = (total * (2.0 * bytes / room).max(1.0).sqrt(), bytes.min(room));
        self.cost = Cost { states: held / (8 * stride + 40) as f64, bytes: held, seconds };
        self.work = self.work.max(1.0);
        Ok(Some(self))
    }
}

/// It takes about so much work itself.
fn forecast(piece: &Piece, most: usize, patience: u64, context: &Context) -> Result<Need> {
    let go_on = |_| context.go_on();
    let run = |piece: &Piece, most: usize, patience: u64| -> Result<Option<Need>> {
        let stepper = stepper(piece);
        let mut walks = Walks::new(&*stepper, most, patience, context, &go_on);
        let is_done = walks.count(room(context))?;
        Ok(is_done.then_some(Need {
            work: walks.work as f64 + 1.0,
            bytes: walks.peak as f64,
            is_bound: false,
        }))
    };
    if let Some(need) = run(piece, most, patience / 4)? {
        return Ok(need);
    }
    // No short walk holds all that is needed.
    let mut looser = piece.clone();
    looser.vertices.iter_mut().for_each(|vertex| vertex.is_needed = false);
    let (mut needs, mut left) = (Vec::new(), patience);
    while needs.len() < most
        && let Some(need) = run(&looser, needs.len() + 1, left)?
    {
        left = left.saturating_sub(need.work as u64 + 10 * piece.vertices.len() as u64);
        needs.push(need);
    }
    let grown = match needs[..] {
        // Two steps, as on two colours every other one adds nothing.
        [.., before, _, last] if last.work > before.work => {
            let times = (last.work / before.work).sqrt().powi((most - needs.len()) as i32);
            let is_bound = times > 10.0 || looser != *piece;
            Some(Need { work: last.work * times, bytes: last.bytes * times, is_bound })
        }
        _ => None,
    };
    let subsets = all_subsets(piece);
    Ok(grown.filter(|grown| grown.work < subsets.work).unwrap_or(subsets))
}

/// If every set of vertices occurs, with each last one.
fn all_subsets(piece: &Piece) -> Need {
    let classes = Vec::from_iter(piece.vertices.chunk_by(|_, next| next.is_twin).map(<[_]>::len));
    let states = classes
        .iter()
        .fold(classes.len() as f64 / 2.0, |states, &twins| states * (twins + 1) as f64)
        .min(1e200);
    let degree = piece.vertices.iter().map(|own| own.neighbours.len()).sum::<usize>() as f64
        / piece.vertices.len() as f64;
    let successors = degree.min(classes.len() as f64) / 2.0;
    let work =
        states * (1.0 + successors) * (WORK_PER_SUCCESSOR as f64 + classes.len() as f64 / 2.0);
    Need { work, bytes: 200.0 * states / (piece.vertices.len() as f64).sqrt(), is_bound: true }
}
