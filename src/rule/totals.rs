//! Compiles a rule with totals: automata for their terms, and a condition on what they come to.
//!
//! A state tells apart only the tallies that the condition can. That makes `total(x) >= 3` four
//! states on a strip of any length.

use dashu_int::IBig;

use super::automaton::{Automaton, Layer, MAX_TOTAL, Output, too_large};
use super::compiler::{Compiler, Instance, Role};
use super::diagram::Leaf;
use super::evaluate::Evaluator;
use super::model::{CONDITION_STEPS, Condition, Constraint, Source, Total};
use super::number::{Number, Proviso, endless};
use crate::base::{Result, bad_input, over_limit};
use crate::model::rule::{Arithmetic, Comparison, Expr, Fault, Fold, Function, Op};

/// Up to so many tallies, a condition is tried on each.
const MAX_TRIED: u64 = 1 << 13;
const MAX_TOTALS: usize = 1_000;

/// A total before it is compiled: expressions that are each taken at every cell.
#[derive(PartialEq)]
struct Terms(Fold, Vec<Expr>);

/// Each term with its factor, and a constant, if the tree is their sum.
fn linear(tree: &Expr) -> Option<(Vec<(IBig, &Expr)>, IBig)> {
    if let Some(constant) = tree.constant() {
        return Some((Vec::new(), constant));
    }
    let scaled = |(terms, constant): (Vec<(IBig, _)>, IBig), by: &IBig| {
        (
            terms.into_iter().map(|(factor, term)| (factor * by, term)).collect::<Vec<_>>(),
            constant * by,
        )
    };
    match &tree.op {
        Op::Total(Fold::Sum) => Some((vec![(IBig::ONE, &tree.args[0])], IBig::ZERO)),
        Op::Negate => Some(scaled(linear(&tree.args[0])?, &IBig::NEG_ONE)),
        Op::Arithmetic(operators) => {
            let mut rest = operators.iter().zip(&tree.args[1..]);
            rest.try_fold(linear(&tree.args[0])?, |mut sum, (operator, arg)| {
                let next = linear(arg)?;
                let next = match operator {
                    Arithmetic::Add => next,
                    Arithmetic::Subtract => scaled(next, &IBig::NEG_ONE),
                    Arithmetic::Multiply if next.0.is_empty() => return Some(scaled(sum, &next.1)),
                    Arithmetic::Multiply if sum.0.is_empty() => return Some(scaled(next, &sum.1)),
                    _ => return None,
                };
                sum.0.extend(next.0);
                Some((sum.0, sum.1 + next.1))
            })
        }
        _ => None,
    }
}

fn arithmetic(a: Expr, operator: Arithmetic, b: Expr) -> Expr {
    let at = b.at;
    Expr::new(Op::Arithmetic(vec![operator]), vec![a, b], at)
}

/// Replaces totals by tallies, from the number `first` on. A sum of `fewest` totals or more is one.
fn lower(tree: &Expr, found: &mut Vec<Terms>, first: usize, fewest: usize) -> Expr {
    let mut tally = |terms: Terms| {
        let known = found.iter().position(|own| *own == terms);
        let number = known.unwrap_or_else(|| {
            found.push(terms);
            found.len() - 1
        });
        Expr::new(Op::Tally(first + number), Vec::new(), tree.at)
    };
    let has_terms = |arg: &Expr| linear(arg).is_some_and(|sum| !sum.0.is_empty());
    match (&tree.op, linear(tree), &tree.args[..]) {
        (&Op::Total(fold), ..) => tally(Terms(fold, tree.args.clone())),
        (_, Some((terms, constant)), _) if terms.len() >= fewest => {
            let times = |(factor, term): (IBig, &Expr)| {
                arithmetic(Expr::number(factor, term.at), Arithmetic::Multiply, term.clone())
            };
            let sum = tally(Terms(Fold::Sum, terms.into_iter().map(times).collect()));
            arithmetic(sum, Arithmetic::Add, Expr::number(constant, tree.at))
        }
        (Op::Compare(comparisons), _, [a, b])
            if has_terms(a)
                && has_terms(b)
                && !matches!(comparisons[0], Comparison::In | Comparison::NotIn) =>
        {
            let difference =
                lower(&arithmetic(a.clone(), Arithmetic::Subtract, b.clone()), found, first, 2);
            Expr::new(tree.op.clone(), vec![difference, Expr::number(0, tree.at)], tree.at)
        }
        (op, _, args) => Expr::new(
            op.clone(),
            args.iter().map(|arg| lower(arg, found, first, 2)).collect(),
            tree.at,
        ),
    }
}

/// Whether a part of it, outside its totals, may be missing or have a flaw for some values.
pub fn may_fail(tree: &Expr) -> bool {
    let is_safe = |(operator, arg): (&Arithmetic, &Expr)| match operator {
        Arithmetic::Divide | Arithmetic::Remainder | Arithmetic::Power => {
            arg.constant().is_some_and(|own| own > IBig::ZERO)
        }
        _ => true,
    };
    match &tree.op {
        Op::Total(_) => false,
        Op::Call(Function::Min | Function::Max) if tree.args.len() == 1 => true,
        Op::Arithmetic(operators) if !operators.iter().zip(&tree.args[1..]).all(is_safe) => true,
        _ => tree.args.iter().any(may_fail),
    }
}

/// Conditions that together say what a tree does. Each can rule out states by itself.
fn conjuncts<'a>(tree: &'a Expr, found: &mut Vec<&'a Expr>) {
    match tree.op {
        Op::And if !may_fail(tree) => tree.args.iter().for_each(|arg| conjuncts(arg, found)),
        _ => found.push(tree),
    }
}

impl Compiler<'_> {
    /// The totals are over these cells.
    pub(super) fn add_totals(
        &mut self,
        source: &Source,
        tree: &Expr,
        cells: &[usize],
        role: Role,
    ) -> Result<()> {
        if let Some(name) =
            tree.find(&|part| matches!(part.op, Op::Name(_))).filter(|_| !tree.has_total())
        {
            return Err(source.blame((
                name.at,
                bad_input!(
                    "a solution has one value of it, so it must be made of totals",
                    "write total(…) round it"
                ),
            )));
        }
        let mut trees = Vec::new();
        if role == Role::Rule {
            conjuncts(tree, &mut trees)
        } else {
            trees.push(tree)
        }
        for tree in trees {
            let (mut found, first) = (Vec::new(), self.model.totals.len());
            let is_weight = role == Role::Weight && linear(tree).is_some();
            let tree = lower(tree, &mut found, first, if is_weight { 1 } else { 2 });
            if first + found.len() > MAX_TOTALS {
                return Err(source.blame((
                    0,
                    over_limit!("the rules are past the limit of {MAX_TOTALS} totals"),
                )));
            }
            let condition = Condition {
                source: source.clone(),
                tree,
                totals: (first..first + found.len()).collect(),
            };
            for terms in &found {
                let total = self.total(terms, cells).map_err(|fault| source.blame(fault))?;
                self.model.totals.push(Total { is_weight, ..total });
            }
            if self.proviso != Proviso::NONE {
                continue;
            }
            for &total in condition.totals.iter().filter(|_| !is_weight) {
                self.narrow(&condition, total, role)?;
            }
            if role != Role::Rule {
                self.model.key = Some(condition);
            } else if !found.is_empty() {
                self.model.conditions.push(condition);
            } else if !condition.holds(&|_| IBig::ZERO)? {
                self.forbid(|| source.failure());
            }
        }
        Ok(())
    }

    /// Compiles its terms.
    fn total(&mut self, Terms(fold, trees): &Terms, cells: &[usize]) -> Result<Total, Fault> {
        let (fold, number, is_strip) = (*fold, self.model.totals.len(), self.along.is_some());
        let output = if fold == Fold::Sum { Output::Early } else { Output::Late };
        // A tally never falls, so on a strip a total that never rises is held as its negative.
        for sign in [1, -1] {
            let mut terms = Vec::new();
            for tree in trees {
                let signed = Expr::new(Op::Negate, vec![tree.clone()], tree.at);
                let instances =
                    self.instances(if sign == 1 { tree } else { &signed }, cells, output)?;
                terms.extend(instances.into_iter().zip(cells).filter_map(|(instance, &cell)| {
                    match instance {
                        Instance::Reads(automaton, variables) => Some((automaton, variables, cell)),
                        _ => None,
                    }
                }));
            }
            if is_strip && terms.iter().any(|term| self.bounds[term.0 as usize].0 < 0) {
                continue;
            }
            let (mut base, mut most, mut last) = (0, 0_u64, None);
            for (mut automaton, mut variables, cell) in terms {
                let (least, span) = self.bounds[automaton as usize];
                let extra = if is_strip || fold != Fold::Sum { least as u64 } else { 0 };
                base += i128::from(least) - i128::from(extra);
                most = if fold == Fold::Sum {
                    most.saturating_add(span + extra)
                } else {
                    most.max(span + extra)
                };
                if variables.is_empty() && extra == 0 {
                    continue;
                } else if variables.is_empty() {
                    let (variable, values) = self
                        .variables
                        .at_turn(cell)
                        .ok_or((0, endless("a total has terms at cells that no solution holds")))?;
                    let layer =
                        Layer { values, next: vec![0; values], gains: vec![0; values], most: 0 };
                    (automaton, variables) =
                        (self.intern(Automaton { layers: vec![layer], least }), vec![variable]);
                }
                let end = variables.last().copied();
                if fold == Fold::First && std::mem::replace(&mut last, end) >= end {
                    return Err((
                        0,
                        over_limit!("lines so long cannot be compared in the order of this sweep"),
                    ));
                }
                self.model.constraints.push(Constraint {
                    automaton,
                    variables,
                    feeds: Some((number, extra)),
                });
            }
            (most <= MAX_TOTAL).then_some(()).ok_or_else(too_large)?;
            let most = if is_strip && fold == Fold::Sum { u64::MAX } else { most };
            return Ok(Total {
                fold,
                sign,
                base,
                most,
                cycle: None,
                wanted: 0..=u64::MAX,
                is_weight: false,
            });
        }
        Err((trees[0].at, endless("this total can both rise and fall along the strip")))
    }

    /// Finds which tallies of a total its condition tells apart, and which it allows.
    fn narrow(&mut self, condition: &Condition, number: usize, role: Role) -> Result<()> {
        let mut total = self.model.totals[number].clone();
        let is_alone = role == Role::Rule && condition.totals.len() == 1;
        let mut parts = Vec::new();
        condition.tree.walk(&mut |part| {
            let is_other = |own: &Expr| matches!(own.op, Op::Tally(other) if other != number);
            let has_variable = part.find(&|own| matches!(own.op, Op::Variable(_))).is_some();
            let is_whole = part.find(&is_other).is_none()
                && (!has_variable || std::ptr::eq(part, &condition.tree));
            parts.extend(is_whole.then_some(part));
            !is_whole
        });
        parts.retain(|part| part.find(&|own| own.op == Op::Tally(number)).is_some());
        let cycle =
            (total.fold == Fold::Sum).then(|| cycle(&parts, number, &total, is_alone)).flatten();
        total.cycle = cycle.filter(|[start, period]| start + period <= total.most);
        if total.greatest() == u64::MAX {
            let why = "every value of this total would have to be told apart";
            return Err(condition.source.blame((parts[0].at, endless(why))));
        }
        let holds = |tally: u64| condition.holds(&|_| total.value(tally));
        if is_alone && total.greatest() < MAX_TRIED {
            self.spend(total.greatest() as usize * 20)
                .map_err(|fault| condition.source.blame(fault))?;
            let allowed = (0..=total.greatest()).map(holds).collect::<Result<Vec<bool>>>()?;
            let Some(first) = allowed.iter().position(|&own| own) else {
                self.forbid(|| condition.source.failure());
                total.wanted = 0..=0;
                self.model.totals[number] = total;
                return Ok(());
            };
            let (last, start) = (
                allowed.iter().rposition(|&own| own).unwrap_or(0) as u64,
                total.cycle.map(|own| own[0]),
            );
            total.wanted = first as u64..=if start.is_some_and(|start| last >= start) {
                u64::MAX
            } else {
                last
            };
        } else if let Some([start, period]) = total.cycle.filter(|_| is_alone) {
            let later = (start..start + period).map(holds).collect::<Result<Vec<bool>>>()?;
            total.wanted = 0..=if later.contains(&true) { u64::MAX } else { start };
        }
        self.model.totals[number] = total;
        Ok(())
    }
}

/// A tally from which some expressions of one total repeat, and their period.
fn cycle(parts: &[&Expr], number: usize, total: &Total, as_truth: bool) -> Option<[u64; 2]> {
    let [mut start, mut period] = [0, 1];
    let mut offset = 0;
    for _ in 0..4 * MAX_TRIED {
        let (mut evaluator, slope) =
            (Evaluator::new(CONDITION_STEPS / 100), IBig::from(period) * total.sign);
        evaluator.tallies.insert(number, Number { base: total.value(start + offset), slope });
        let ids = parts
            .iter()
            .map(|part| evaluator.whole(part, as_truth).ok())
            .collect::<Option<Vec<_>>>()?;
        let all = &evaluator.all;
        let is_fixed =
            |&id: &u32| matches!(all.leaf(id), Some(Leaf::Number(own)) if own.fixed().is_some());
        if all.proviso != Proviso::NONE {
            ([start, period], offset) = (all.proviso.applied([start, period]), 0);
            (start <= MAX_TOTAL && period <= MAX_TRIED).then_some(())?;
        } else if all.steps_left == 0 || !ids.iter().all(is_fixed) {
            return None;
        } else if offset + 1 < period {
            offset += 1;
        } else {
            return Some([start, period]);
        }
    }
    None
}
