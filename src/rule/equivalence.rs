//! Whether two models on the same variables say the same, rule by rule, however they are spelt.
//!
//! Invariant: "the same" is a proof. Checked rules are compared as decision diagrams. Totals are
//! compared as polynomials, in which it does not matter at which cell a term is counted.

use std::collections::BTreeMap;

use dashu_int::IBig;
use hashbrown::{HashMap, HashSet};

use super::automaton::Automaton;
use super::compiler::MAX_STEPS;
use super::diagram::{Diagrams, Id, ONE};
use super::model::{Condition, Constraint, Model, Total, too_long};
use crate::base::{Arrange, Result};
use crate::model::rule::Fold;

/// Of one term. A larger one is compared whole.
const MAX_MONOMIALS: usize = 20_000;
/// Two conditions are compared on at most so many values of their totals.
const MAX_VALUES: u64 = 50_000;

#[derive(Clone, Copy, Debug)]
pub struct Agreement {
    /// On the rules that are checked at each cell, on those with totals, and on the key.
    pub local: bool,
    pub totals: bool,
    pub key: bool,
}

/// A product of some variables each having one value, which is not its first.
type Monomial = Vec<(u32, u32)>;
type Polynomial = BTreeMap<Monomial, i128>;

/// The value of a total, as a polynomial and the terms that are left whole.
#[derive(Default)]
struct Expansion<'a> {
    polynomial: Polynomial,
    constant: i128,
    whole: Vec<(&'a Automaton, &'a [u32])>,
}

pub fn agreement(a: &Model, b: &Model) -> Result<Agreement> {
    let mut all = Diagrams::new(8 * MAX_STEPS);
    let local = checked_rules(a, &mut all) == checked_rules(b, &mut all);
    if all.steps_left == 0 {
        return Err(too_long().at_flag("rule"));
    }
    let sides = [(a, expansions(a)), (b, expansions(b))];
    let has_twin = |(at, condition): (usize, &Condition)| {
        let mut others = b.conditions.iter().cycle().skip(at).take(b.conditions.len());
        others.any(|other| are_alike([condition, other], &sides, true))
    };
    let totals = a.conditions.iter().enumerate().all(has_twin);
    let key =
        a.key.as_ref().zip(b.key.as_ref()).is_none_or(|keys| are_alike(keys.into(), &sides, false));
    Ok(Agreement { local, totals, key })
}

/// Those on the same variables are taken as one.
fn checked_rules(model: &Model, all: &mut Diagrams) -> HashSet<Id> {
    let mut by_variables: HashMap<&[u32], Id> = HashMap::new();
    for constraint in model.constraints.iter().filter(|own| own.feeds.is_none()) {
        let diagram = model.automaton(constraint).diagram(all, &constraint.variables);
        let together = by_variables.entry(&constraint.variables).or_insert(ONE);
        *together = all.both(*together, diagram);
    }
    by_variables.into_values().collect()
}

fn expansions(model: &Model) -> Vec<Expansion<'_>> {
    let mut polynomials: HashMap<u32, Option<Polynomial>> = HashMap::new();
    let constant = |total: &Total| Expansion {
        constant: total.base * i128::from(total.sign),
        ..Expansion::default()
    };
    let mut expansions: Vec<Expansion> = model.totals.iter().map(constant).collect();
    for constraint @ Constraint { automaton, variables, feeds } in &model.constraints {
        let Some((number, extra)) = *feeds else { continue };
        let (own, total, sum) =
            (model.automaton(constraint), &model.totals[number], &mut expansions[number]);
        let sign = i128::from(total.sign);
        sum.constant += sign * i128::from(extra);
        let terms = polynomials.entry(*automaton).or_insert_with(|| polynomial(own));
        let Some(terms) = terms.as_ref().filter(|_| total.fold == Fold::Sum) else {
            sum.whole.push((own, variables));
            continue;
        };
        for (monomial, factor) in terms {
            let moved = monomial.iter().map(|&(layer, value)| (variables[layer as usize], value));
            *sum.polynomial.entry(moved.collect()).or_default() += sign * factor;
        }
    }
    for (sum, total) in expansions.iter_mut().zip(&model.totals) {
        sum.constant += sum.polynomial.remove(&Vec::new()).unwrap_or(0);
        sum.polynomial.retain(|_, factor| *factor != 0);
        if total.fold == Fold::Sum {
            sum.whole.arrange_by_key(|term| term.1);
        }
    }
    expansions
}

/// Its gains, with layers for variables. `None` if that is too large.
fn polynomial(automaton: &Automaton) -> Option<Polynomial> {
    let mut below = vec![Polynomial::new()];
    for (at, layer) in automaton.layers.iter().enumerate().rev() {
        let mut size = 0;
        let node = |(next, gains): (&[u32], &[u64])| {
            let branch = |value: usize| {
                let rest = below[next[value] as usize]
                    .iter()
                    .map(|(monomial, &factor)| (&monomial[..], factor));
                rest.chain([(&[][..], gains[value].into())])
            };
            let mut sum = Polynomial::new();
            let mut add = |monomial: Monomial, factor: i128| {
                let own = sum.entry(monomial).or_default();
                own.checked_add(factor).filter(|sum| sum.abs() < 1 << 100).map(|sum| *own = sum)
            };
            branch(0).try_for_each(|(monomial, factor)| add(monomial.to_vec(), factor))?;
            for value in 1..layer.values {
                let less_first =
                    branch(value).chain(branch(0).map(|(monomial, factor)| (monomial, -factor)));
                for (monomial, factor) in less_first {
                    add([monomial, &[(at as u32, value as u32)]].concat(), factor)?;
                }
            }
            sum.retain(|_, factor| *factor != 0);
            size += sum.len();
            (size <= MAX_MONOMIALS).then_some(sum)
        };
        let nodes = layer.next.chunks(layer.values).zip(layer.gains.chunks(layer.values));
        below = nodes.map(node).collect::<Option<_>>()?;
    }
    below.pop()
}

/// Whether each total of one is a total of the other, up to its sign and a constant, and the two then
/// have the same values.
fn are_alike(
    [a, b]: [&Condition; 2],
    [first, second]: &[(&Model, Vec<Expansion>); 2],
    as_truth: bool,
) -> bool {
    // The first total of `a` that is this one, and the sign and the constant that make it so.
    let find = |(model, expansions): &(&Model, Vec<Expansion>), own: usize| {
        let (target, twin) = (&expansions[own], &model.totals[own]);
        let mut candidates = a.totals.iter().flat_map(|&other| [(other, 1), (other, -1)]);
        let (other, sign) = candidates.find(|&(other, sign)| {
            let (source, total) = (&first.1[other], &first.0.totals[other]);
            let signed = source
                .polynomial
                .iter()
                .map(|(monomial, factor)| (monomial, factor * i128::from(sign)));
            signed.eq(target.polynomial.iter().map(|(monomial, &factor)| (monomial, factor)))
                && source.whole == target.whole
                && total.fold == twin.fold
                && (source.whole.is_empty() || total.sign * sign == twin.sign)
        })?;
        Some((own, (other, sign, target.constant - i128::from(sign) * first.1[other].constant)))
    };
    let all = |condition: &Condition, side| -> Option<HashMap<usize, (usize, i8, i128)>> {
        condition.totals.iter().map(|&own| find(side, own)).collect()
    };
    let Some((matches, own_matches)) =
        all(b, second).and_then(|theirs| Some((theirs, all(a, first)?)))
    else {
        return false;
    };
    if a.tree == b.tree && matches == own_matches {
        return true;
    }
    // On a strip, past both starts and one period of both, all repeats.
    let extent = |&number: &usize| match first.0.totals[number] {
        _ if own_matches[&number].0 != number => 1,
        Total { most: u64::MAX, .. } => {
            let sides = [(&own_matches, first.0), (&matches, second.0)];
            let twins = sides.into_iter().flat_map(|(matches, model)| {
                matches.iter().filter(|own| own.1.0 == number).map(|(&twin, &(_, sign, shift))| {
                    model.totals[twin]
                        .cycle
                        .filter(|_| (sign, shift) == (1, 0))
                        .unwrap_or([u64::MAX; 2])
                })
            });
            let [start, period] =
                twins.fold([0, 1], |all, own| [all[0].max(own[0]), all[1].saturating_mul(own[1])]);
            start.saturating_add(period)
        }
        Total { most, .. } => most + 1,
    };
    let extents: Vec<u64> = a.totals.iter().map(extent).collect();
    let values = extents.iter().fold(1_u64, |product, &extent| product.saturating_mul(extent));
    values <= MAX_VALUES
        && (0..values).all(|code| {
            let value = |number: usize| {
                let at = number - a.totals[0];
                first.0.totals[number]
                    .value(code / extents[..at].iter().product::<u64>() % extents[at])
            };
            let at = |condition: &Condition, matches: &HashMap<usize, (usize, i8, i128)>| {
                let matched = |number: usize| {
                    let (other, sign, shift) = matches[&number];
                    value(other) * sign + IBig::from(shift)
                };
                condition.at(&matched, as_truth)
            };
            matches!((at(a, &own_matches), at(b, &matches)), (Ok(one), Ok(other)) if one == other)
        })
}
