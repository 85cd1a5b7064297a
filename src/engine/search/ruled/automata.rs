//! Automata as clauses, in a Tseitin encoding. Each node and each transition has a literal, which holds just if the values
//! lead that way. Unit propagation then rules out every value that leaves an automaton no way through.

use std::collections::BTreeMap;

use batsat::Lit;

use crate::base::Result;
use crate::engine::search::clauses::Clauses;
use crate::engine::search::{Effort, Searching};
use crate::model::rule::Fold;
use crate::rule::{DEAD, Model};

/// The nodes of a layer, by number or by tally.
type Nodes = BTreeMap<u64, Lit>;

/// By total: whether it ends at each tally.
pub struct Tallies(Vec<Nodes>);

/// Takes some nodes through one variable. `next` gives a node and a gain for a node and a value.
/// Gives the next nodes, and for each gain the transitions that have it.
fn layer(
    nodes: &Nodes,
    values: &[Lit],
    next: &dyn Fn(u64, usize) -> Option<(u64, u64)>,
    clauses: &mut Clauses,
    effort: &mut Effort,
) -> Searching<(Nodes, BTreeMap<u64, Vec<Lit>>)> {
    effort.spend(nodes.len() * values.len())?;
    let (mut into, mut gains) =
        (BTreeMap::<u64, Vec<Lit>>::new(), BTreeMap::<u64, Vec<Lit>>::new());
    let mut supports = vec![Vec::new(); values.len()];
    for (&node, &is_reached) in nodes {
        let mut labels: BTreeMap<(u64, u64), Vec<usize>> = BTreeMap::new();
        (0..values.len()).for_each(|value| {
            next(node, value).into_iter().for_each(|way| labels.entry(way).or_default().push(value))
        });
        let mut ways = Vec::new();
        for (&(child, gain), label) in &labels {
            let is_taken = if labels.len() == 1 { is_reached } else { clauses.variable()? };
            clauses.implies(is_taken, [is_reached]);
            clauses.implies(is_taken, label.iter().map(|&value| values[value]));
            label.iter().for_each(|&value| supports[value].push(is_taken));
            into.entry(child).or_default().push(is_taken);
            gains.entry(gain).or_default().push(is_taken);
            ways.push(is_taken);
        }
        clauses.implies(is_reached, ways);
    }
    values.iter().zip(supports).for_each(|(&value, ways)| clauses.implies(value, ways));
    let nodes = into.into_iter().map(|(child, ways)| Ok((child, clauses.any(&ways)?)));
    Ok((nodes.collect::<Searching<_>>()?, gains))
}

pub fn encode(
    model: &Model,
    values: &[Vec<Lit>],
    clauses: &mut Clauses,
    effort: &mut Effort,
) -> Searching<Tallies> {
    let start = Nodes::from([(0, clauses.one_of(1)?[0])]);
    if model.impossible.is_some() {
        clauses.add([]);
    }
    // By total: its terms' layers that gain something, each after its variable.
    let mut terms = vec![BTreeMap::new(); model.totals.len()];
    for (at, constraint) in model.constraints.iter().enumerate() {
        let mut nodes = start.clone();
        for (own, &variable) in model.automaton(constraint).layers.iter().zip(&constraint.variables)
        {
            let extra = constraint
                .feeds
                .filter(|_| constraint.variables.last() == Some(&variable))
                .map_or(0, |own| own.1);
            let next = |node: u64, value: usize| {
                let at = node as usize * own.values + value;
                (own.next[at] != DEAD)
                    .then(|| (own.next[at].into(), own.gains.get(at).unwrap_or(&0) + extra))
            };
            let gains;
            (nodes, gains) = layer(&nodes, &values[variable as usize], &next, clauses, effort)?;
            if let Some((total, _)) =
                constraint.feeds.filter(|_| gains.keys().any(|&gain| gain > 0))
            {
                terms[total].insert((variable, at), gains);
            }
        }
    }
    let mut tallies = Vec::new();
    for (total, terms) in model.totals.iter().zip(terms) {
        let most = |gains: &BTreeMap<u64, _>| gains.keys().next_back().copied().unwrap_or(0);
        let (mut nodes, mut to_come) =
            (start.clone(), terms.values().map(most).fold(0, u64::saturating_add));
        for gains in terms.into_values() {
            to_come -= most(&gains).min(to_come);
            let least = if total.fold == Fold::Sum {
                total.wanted.start().saturating_sub(to_come)
            } else {
                0
            };
            let values =
                gains.values().map(|ways| clauses.any(ways)).collect::<Searching<Vec<_>>>()?;
            let amounts: Vec<u64> = gains.into_keys().collect();
            let next = |tally, value: usize| {
                Some((total.add(tally, amounts[value]).filter(|&own| own >= least)?, 0))
            };
            nodes = layer(&nodes, &values, &next, clauses, effort)?.0;
        }
        tallies.push(nodes);
    }
    Ok(Tallies(tallies))
}

impl Tallies {
    /// A clause against the tallies of the solver's model, if they fail a condition.
    pub fn faults(&self, model: &Model, clauses: &Clauses) -> Result<Vec<Vec<Lit>>> {
        let reached = |total: usize| {
            self.0[total].iter().find(|own| clauses.holds(*own.1)).expect("a total has a tally")
        };
        let failed =
            model.failed_condition(&|total| model.totals[total].value(*reached(total).0))?;
        Ok(failed
            .map(|own| own.totals.iter().map(|&total| !*reached(total).1).collect())
            .into_iter()
            .collect())
    }
}
