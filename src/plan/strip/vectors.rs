//! The vectors that a sweep of a strip carries from one length to the next, in the numbers that suit it.

use std::mem::take;

use dashu_int::UBig;

use crate::base::Result;
use crate::engine::{Circuit, Digits, Exact, Numbers, Residues, Transfer, WideResidues};
use crate::run::Context;

pub trait Vectors: Send {
    /// One to each run of plain columns.
    fn add_column(&mut self, transfer: &Transfer);

    fn term(&self, transfer: &Transfer) -> UBig;

    /// About what they hold, given the length of the last term.
    fn bytes(&self, term_bytes: usize) -> usize;
}

/// Those of a strip with no plain column.
pub fn vectors(
    transfer: &Transfer,
    modulus: Option<&UBig>,
    context: &Context,
) -> Result<Box<dyn Vectors>> {
    let last = transfer.right.as_ref().map_or(&transfer.left, |(_, right)| right);
    let circuit = Circuit::new(&last.column, context)?;
    Ok(if let Some(residues) = modulus.and_then(Residues::new) {
        Box::new(Plain::new(transfer, circuit, residues))
    } else if let Some(residues) = modulus.and_then(WideResidues::new) {
        Box::new(Plain::new(transfer, circuit, residues))
    } else if modulus.is_none()
        && transfer.right.is_none()
        && let Some(backward) = Digits::new(&transfer.finish, &circuit)
    {
        Box::new(Long { circuit, backward, start: in_limbs(&transfer.start) })
    } else {
        Box::new(Plain::new(transfer, circuit, Exact(modulus.cloned())))
    })
}

/// start and Tᵍ · finish; or with a cell at the centre, start · Tᵍ and Uᵍ · finish.
struct Plain<N: Numbers> {
    numbers: N,
    circuit: Circuit,
    forward: Vec<N::Value>,
    backward: Vec<N::Value>,
    values: Vec<N::Value>,
}

impl<N: Numbers> Plain<N> {
    fn new(transfer: &Transfer, circuit: Circuit, numbers: N) -> Self {
        let [forward, backward] = [&transfer.start, &transfer.finish]
            .map(|vector| vector.iter().map(|value| numbers.of(value)).collect());
        Self {
            values: vec![N::Value::default(); circuit.values()],
            numbers,
            circuit,
            forward,
            backward,
        }
    }
}

impl<N: Numbers + Send> Vectors for Plain<N> {
    fn add_column(&mut self, transfer: &Transfer) {
        let Self { numbers, circuit, forward, backward, values } = self;
        values[..backward.len()].swap_with_slice(backward);
        circuit.run(values, |a, b| {
            let mut sum = a.clone();
            numbers.add(&mut sum, b);
            sum
        });
        let outputs = circuit.outputs.iter().map(|&at| &values[at as usize]);
        backward.iter_mut().zip(outputs).for_each(|(own, output)| own.clone_from(output));
        numbers.tidy(backward);
        if transfer.right.is_some() {
            *forward = transfer.left.column.forwards(numbers, take(forward));
            numbers.tidy(forward);
        }
    }

    fn term(&self, transfer: &Transfer) -> UBig {
        let Self { numbers, forward, backward, .. } = self;
        match &transfer.right {
            Some((middle, _)) => numbers.dot(&middle.forwards(numbers, forward.clone()), backward),
            None => numbers.dot(forward, backward),
        }
    }

    fn bytes(&self, term_bytes: usize) -> usize {
        let held = self.values.len() + self.forward.len() + self.backward.len();
        held * (size_of::<N::Value>() + term_bytes)
    }
}

/// start and Tᵍ · finish, exactly.
struct Long {
    circuit: Circuit,
    backward: Digits,
    /// For each 32 bits, the lowest first, the entries that have any.
    start: Vec<Vec<(u32, u32)>>,
}

fn in_limbs(vector: &[UBig]) -> Vec<Vec<(u32, u32)>> {
    let mut limbs = Vec::new();
    for (at, entry) in (0..).zip(vector) {
        for (place, bytes) in entry.to_le_bytes().chunks(size_of::<u32>()).enumerate() {
            limbs.resize_with(limbs.len().max(place + 1), Vec::new);
            limbs[place]
                .push((at, bytes.iter().rev().fold(0, |limb, &byte| limb << 8 | u32::from(byte))));
        }
    }
    limbs
}

impl Vectors for Long {
    fn add_column(&mut self, _: &Transfer) {
        self.backward.apply(&self.circuit);
    }

    fn term(&self, _: &Transfer) -> UBig {
        let add = |sum: UBig, limbs: &Vec<_>| {
            (sum << u32::BITS as usize) + self.backward.combination(limbs)
        };
        self.start.iter().rev().fold(UBig::ZERO, add)
    }

    fn bytes(&self, _: usize) -> usize {
        self.backward.bytes()
    }
}
