//! Counts one very long strip: proves the recurrence of its counts, and jumps to the term wanted.

use std::sync::Arc;

use dashu_int::ops::{EstimatedLog2, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::synthesis::Power;
use super::{Fraction, Known, Matrices, Strip, growth, moduli, recurrence};
use crate::base::{Crt, Error, Place, Result, bad_input, over_limit, units};
use crate::model::{AXES, By, Cell, LAYERS, Side};
use crate::problem::{MAX_VALUES, Problem};
use crate::question::{Question, Sequence};
use crate::run::{Context, Cost};

/// The longest exact count.
const MAX_DIGITS: f64 = 1e7;
/// A board that is less long than this, or than eight times its height, is swept.
const MIN_LENGTH: usize = 64;

/// As measured on closed tours of heights 8 to 12.
const SECONDS_PER_BIT_POWERED: f64 = 12e-9;

pub struct Powering {
    pub strip: Strip,
    /// The wanted term, counted from the strip's first regular one.
    index: UBig,
    /// At most the largest `f64`.
    length: f64,
    length_bits: f64,
    modulus: Option<UBig>,
    /// The parts of the modulus that each sweep serves, unless it takes the integer recurrence.
    groups: Option<Vec<Vec<Power>>>,
    matrices: Option<Arc<Matrices>>,
    /// As far as that was tried.
    bytes_to_find_states: f64,
}

impl Powering {
    /// `None` unless the question is about a long strip that is given as a size, and has column states.
    pub fn new(question: &Question) -> Result<Option<Self>> {
        let Some(sides) = question.fixed_sides() else { return Ok(None) };
        // A map or a graph is the same in each of its layers, and in nothing else.
        let has = question.has_axes();
        let along =
            (0..AXES).filter(|&axis| has[axis] && (axis == LAYERS || question.board.is_bare()));
        let Some(axis) = along.max_by_key(|&axis| &sides[axis]) else { return Ok(None) };
        let (length, height) = (&sides[axis], sides.iter().product::<UBig>());
        let height = &(height / length.max(&UBig::ONE));
        if super::refuse_without_states(question).is_err()
            || question.has_in_flag(0)
            || question.has_in_flag(1)
            || matches!(question.given.by, Some(By::Value(_)))
            || *length < (height * 8_u8).max(MIN_LENGTH.into())
        {
            return Ok(None);
        }
        let mut varying = question.clone();
        varying.given.by = None;
        let mut has_center = false;
        for cell in varying.given.cells_mut() {
            let place = from_nearer_end(*cell, axis, length, question);
            let place = place.map_err(|error| error.at(Place::Other(cell.to_string())))?;
            has_center |= place[axis].is_none();
            *cell = Cell::at(place, has);
        }
        let (times, plus) = (1 + usize::from(has_center), has_center.into());
        varying.set_side(axis, Side::Varying { times, plus, is_m: false });
        let mut strip = Strip::new(Sequence::new(&varying, "count")?)?;
        if *length < strip.model_length().into() {
            return Ok(None);
        }
        if strip.model.shape.is_route() {
            strip.settle_sizes(length);
        }
        if question.given.by.is_some() && *strip.model.cells.end() == usize::MAX {
            return Ok(None);
        }
        let modulus = question.given.modulus.as_ref().map(|modulus| modulus.0.clone());
        Ok(Some(Self {
            index: (length >> usize::from(has_center)) - strip.regular_from,
            length: length.to_f64().value().min(f64::MAX),
            length_bits: length.log2_est().into(),
            groups: modulus.as_ref().and_then(moduli::groups),
            modulus,
            matrices: None,
            bytes_to_find_states: 0.0,
            strip,
        }))
    }

    /// Finds the column states, after which the cost is known far better.
    pub fn find_states(&mut self, context: &Context) -> Result<Arc<Matrices>> {
        if let Some(matrices) = &self.matrices {
            return Ok(matrices.clone());
        }
        let (matrices, bytes) = context.budget.metered(|| self.strip.provable_matrices(context));
        self.bytes_to_find_states = bytes as f64;
        let matrices = matrices?;
        let Problem { measures, rules, .. } = &self.strip.model;
        let is_unbounded = self.strip.sizing().is_none()
            && measures.is_none()
            && rules.as_ref().is_none_or(|rules| rules.given.is_empty() && !rules.has_own_totals());
        if self.modulus.is_none() && is_unbounded {
            self.refuse_plainly_too_long(&matrices, context)?;
        }
        Ok(self.matrices.insert(matrices).clone())
    }

    /// A look at two early terms refuses a hopeless count before its recurrence is sought. A bound
    /// on the size, or a rule, could mislead it, as counts then rise steeply only at first.
    fn refuse_plainly_too_long(&self, matrices: &Arc<Matrices>, context: &Context) -> Result<()> {
        if self.digits(self.steepest()) <= MAX_DIGITS {
            return Ok(());
        }
        // Colours and the areas of tiles make terms 0, with a period that mostly divides this.
        let apart = 60;
        let mut terms =
            matrices.sweep(self.strip.regular_from + u64::from(&self.index % apart as u8), None);
        let bits = (0..=2 * apart).map(|_| Ok(f64::from((terms.next(context)? + 1_u8).log2_est())));
        let bits = bits.collect::<Result<Vec<f64>>>()?;
        let slope = (bits[2 * apart] - bits[apart]) / apart as f64;
        // Only exponential growth is that steep.
        if slope > 0.3 && bits[apart] > 1.0 && self.digits(slope) > 2.0 * MAX_DIGITS {
            return Err(self.too_long(slope));
        }
        Ok(())
    }

    /// A term adds two columns at most, and each of their edges a bit at most, or each cell its value.
    fn steepest(&self) -> f64 {
        let Problem { grid, shape, .. } = &self.strip.model;
        let most = grid.open_cells().map(|cell| grid.neighbours(cell).count()).max().unwrap_or(0);
        let of_edges = if grid.is_plain() { 2.0 } else { (most as f64 / 2.0).max(4.0) };
        let per_cell =
            if shape.is_chosen_by_rules() { MAX_VALUES.ilog2().into() } else { of_edges };
        2.0 * per_cell * self.strip.height as f64
    }

    /// Until then, its cost is only a bound.
    pub fn has_states(&self) -> bool {
        self.matrices.is_some()
    }

    pub fn cost(&self) -> Cost {
        let (strip, found) = (&self.strip, self.matrices.as_deref());
        let bound = strip.order(found);
        let proof = match &self.groups {
            Some(groups) => strip.cost_of_proof_modulo(groups, found),
            None => strip.cost_of_proof(found),
        };
        let (answer_bits, rounds) = match &self.modulus {
            Some(modulus) => (f64::from(modulus.log2_est()) + 8.0, self.length_bits),
            // Routes of bounded size, and those on a line, are only polynomially many.
            None if strip.height == 1 || *strip.model.cells.end() < usize::MAX => {
                (2.0 * self.length_bits, self.length_bits)
            }
            None => ((self.length * strip.bits_per_column()).min(MAX_DIGITS * 4.0), 2.0),
        };
        Cost {
            states: proof.states,
            bytes: (proof.bytes + bound * answer_bits).max(self.bytes_to_find_states),
            seconds: proof.seconds + bound * answer_bits * rounds * SECONDS_PER_BIT_POWERED,
        }
    }

    /// The count, reduced if there is a modulus.
    pub fn count(&mut self, context: &Context) -> Result<UBig> {
        let matrices = self.find_states(context)?;
        let known = |modulus: Option<UBig>| {
            let terms = matrices.sweep(self.strip.regular_from, modulus.as_ref());
            Known::new(terms, matrices.bound(), context)
        };
        let Some(modulus) = &self.modulus else { return self.exact(known(None), context) };
        let residue = |fraction: Fraction, modulus: &UBig| {
            let modulus = IBig::from(modulus.clone());
            let far = fraction.coefficient(self.index.clone(), Some(&modulus), context);
            far.map(|far| far.rem_euclid(modulus))
        };
        let Some(groups) = &self.groups else {
            return residue(recurrence::exact(&mut known(None))?, modulus);
        };
        let mut count = Crt::new(false);
        for group in groups {
            let mut known = known(Some(moduli::product(group)));
            for (part, fraction) in recurrence::modular(&mut known, group.clone())? {
                count
                    .add(&part, [(0, residue(fraction, &part)?)].into())
                    .expect("they are coprime");
            }
        }
        Ok(count.values.remove(&0).unwrap_or_default().unsigned_abs())
    }

    fn exact(&self, mut known: Known, context: &Context) -> Result<UBig> {
        let fraction = recurrence::exact(&mut known)?;
        if fraction.skips(&self.index) {
            return Ok(UBig::ZERO);
        }
        // Colours often make every other term 0, at any length.
        let halved = fraction.halved(&self.index, None);
        if !halved.numerator.is_empty() && self.digits(self.steepest()) > MAX_DIGITS {
            let slope = growth(&fraction.denominator).log2();
            if slope > 0.0 && self.digits(slope) > MAX_DIGITS {
                return Err(self.too_long(slope));
            }
        }
        Ok(halved.coefficient(&self.index >> 1, None, context)?.unsigned_abs())
    }

    fn digits(&self, bits_per_term: f64) -> f64 {
        self.index.to_f64().value() * bits_per_term * std::f64::consts::LOG10_2
    }

    fn too_long(&self, bits_per_term: f64) -> Error {
        let digits = match self.digits(bits_per_term) {
            digits if digits.is_finite() => format!("about {digits:.1e}"),
            _ => "more than 1e308".into(),
        };
        over_limit!(
            "the count has {digits} digits, past the limit of {}",
            "ask for its remainder, as with `--mod` 1e9+7",
            units::roughly(MAX_DIGITS)
        )
    }
}

/// The cell's place, counted from whichever end of the strip is nearer.
fn from_nearer_end(
    cell: Cell,
    axis: usize,
    length: &UBig,
    question: &Question,
) -> Result<[Option<i64>; AXES]> {
    let fault = |why: Error| Err(why.after(format!("the {} board ", question.board_size())));
    let mut place = cell.along(question.has_axes())?;
    let Some(at) = &mut place[axis] else {
        let no_middle = || fault(bad_input!("has no middle cell", "name one as ROW,COL"));
        return if length % 2_u8 == 1 { Ok(place) } else { no_middle() };
    };
    let (given, length) = (IBig::from(*at), IBig::from(length.clone()));
    if given >= length || given < -&length {
        return fault(bad_input!("has no such cell", "cells are ROW,COL from 0"));
    }
    let other = if *at < 0 { given + length } else { given - length };
    let is_nearer = |other: &i64| other.unsigned_abs() < at.unsigned_abs();
    *at = i64::try_from(other).ok().filter(is_nearer).unwrap_or(*at);
    Ok(place)
}
