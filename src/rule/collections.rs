//! Lists, tuples and sets. Which items one holds may depend on the variables.

use std::cmp::Ordering;

use hashbrown::HashMap;

use super::diagram::{Id, Leaf, MISSING, ONE, ZERO};
use super::evaluate::{Body, Evaluated, Evaluator, Value};
use super::number::Number;
use crate::base::bad_input;
use crate::model::rule::{Arithmetic, Collection, Comparison, Expr, Function, Op};

type Items = [(Id, Body)];

impl Evaluator {
    pub(super) fn only_if(&mut self, condition: Id, mut items: Vec<(Id, Body)>) -> Vec<(Id, Body)> {
        self.all.spend(items.len());
        items.iter_mut().for_each(|item| item.0 = self.all.both(condition, item.0));
        items.retain(|item| item.0 != ZERO);
        items
    }

    /// Whether something is not missing, and the status that is left if it is dropped where it is.
    fn presence(&mut self, status: Id) -> [Id; 2] {
        [
            self.all.map(status, &|id, _| if id == MISSING { ZERO } else { ONE }),
            self.all.map(status, &|id, _| if id == MISSING { ONE } else { id }),
        ]
    }

    pub(super) fn collect(&mut self, kind: Collection, args: &[Expr]) -> Evaluated<Value> {
        let (mut items, mut status) = (Vec::new(), ONE);
        for arg in args {
            let (body, own) = self.value(arg, false)?;
            let [is_there, own] =
                if kind == Collection::Tuple { [ONE, own] } else { self.presence(own) };
            self.all.spend(size(&body));
            items.extend((is_there != ZERO).then_some((is_there, body)));
            status = self.worst(status, own);
        }
        Ok((Body::Items(kind, items), status))
    }

    pub(super) fn join(&mut self, args: &[Expr]) -> Evaluated<Value> {
        let (mut items, mut status) = (Vec::new(), ONE);
        for arg in args {
            let (own, own_status) = self.items(arg)?;
            let [is_there, own_status] = self.presence(own_status);
            items.extend(self.only_if(is_there, own));
            status = self.worst(status, own_status);
        }
        Ok((Body::Items(Collection::List, items), status))
    }

    pub(super) fn comprehension(&mut self, args: &[Expr]) -> Evaluated<Value> {
        let ((source, mut status), mut items) = (self.items(&args[0])?, Vec::new());
        let mut each = |own: &mut Self, (is_there, body): (Id, Body)| -> Evaluated<()> {
            own.variables.push(body);
            let (filter, made) = (own.condition(&args[1]), own.items(&args[2]));
            own.variables.pop();
            let ((passes, filter_status), (made, made_status)) = (filter?, made?);
            let made_status = own.guarded(passes, made_status);
            let both = own.worst(filter_status, made_status);
            let both = if both == MISSING { both } else { own.all.choose(is_there, both, ONE) };
            let passes = own.all.both(is_there, passes);
            items.extend(own.only_if(passes, made));
            status = own.worst(status, both);
            Ok(())
        };
        if source.is_empty() {
            // A missing name tells even in a loop over nothing. The kind of its items is unknown.
            let _ = each(self, (ZERO, Body::Number(ZERO)));
        }
        source.into_iter().try_for_each(|item| each(self, item))?;
        Ok((Body::Items(Collection::List, items), status))
    }

    fn items(&mut self, tree: &Expr) -> Evaluated<(Vec<(Id, Body)>, Id)> {
        match self.value(tree, false)? {
            (Body::Items(_, items), status) => Ok((items, status)),
            _ => Err((
                tree.at,
                bad_input!(
                    "this is a number, where a list should be",
                    "write [A, B], or name a list"
                ),
            )),
        }
    }

    /// `A + B` and `A * K` of lists or tuples.
    pub(super) fn concatenation(
        &mut self,
        a: &Body,
        operator: Arithmetic,
        b: &Body,
    ) -> Option<Body> {
        let (kind, parts) = match (a, operator, b) {
            (Body::Items(kind, a), Arithmetic::Add, Body::Items(other, b)) if kind == other => {
                (kind, [(a, 1), (b, 1)])
            }
            (Body::Items(kind, items), Arithmetic::Multiply, &Body::Number(times))
            | (&Body::Number(times), Arithmetic::Multiply, Body::Items(kind, items)) => {
                let Leaf::Number(times) = self.all.leaf(times)? else { return None };
                (kind, [(items, usize::from(u16::try_from(times.fixed()?).ok()?)), (items, 0)])
            }
            _ => return None,
        };
        let fits = self.all.spend((size(a) + size(b)).saturating_mul(parts[0].1));
        let copies = parts
            .iter()
            .filter(|_| fits)
            .flat_map(|&(items, times)| std::iter::repeat_n(items, times));
        (*kind != Collection::Set).then(|| Body::Items(*kind, copies.flatten().cloned().collect()))
    }

    pub(super) fn call(&mut self, function: Function, tree: &Expr) -> Evaluated<Value> {
        let args = &tree.args[..];
        if function == Function::Abs {
            let (body, status) = self.value(&args[0], false)?;
            let size =
                self.all.combine(Self::number(&body, &args[0])?, ZERO, &|own, zero, proviso| {
                    let sign = own.compare(zero, proviso) as i8;
                    Leaf::Number(Number { base: &own.base * sign, slope: &own.slope * sign })
                });
            return Ok((Body::Number(size), status));
        }
        let (items, mut status) = match function {
            Function::Min | Function::Max if args.len() > 1 => {
                self.items(&Expr::new(Op::Collect(Collection::Tuple), args.to_vec(), tree.at))?
            }
            _ => self.items(&args[0])?,
        };
        if function == Function::Set {
            return Ok((Body::Items(Collection::Set, self.distinct(items, tree.at)?), status));
        }
        let mut sought = Body::Number(ZERO);
        if function == Function::Count {
            let (body, own) = self.value(&args[1], false)?;
            (sought, status) = (body, self.worst(status, own));
        }
        let (mut result, mut has_any) = (if function == Function::All { ONE } else { ZERO }, ZERO);
        // From the last, so that each step mostly puts nodes on top of those that it has.
        for (is_there, item) in items.iter().rev() {
            let term = match function {
                Function::Len => ONE,
                Function::Count => self.compare(item, Comparison::Equal, &sought, tree.at)?,
                Function::All | Function::Any => self.truth(item),
                _ => Self::number(item, &args[0])?,
            };
            let with = match function {
                Function::All => self.all.both(term, result),
                Function::Any => self.all.either(term, result),
                Function::Min | Function::Max => {
                    let wins =
                        if function == Function::Min { Ordering::Less } else { Ordering::Greater };
                    let better = self.all.combine(term, result, &|a, b, proviso| {
                        Leaf::Number(if a.compare(b, proviso) == wins { a } else { b }.clone())
                    });
                    let with = self.all.choose(has_any, better, term);
                    has_any = self.all.either(*is_there, has_any);
                    with
                }
                _ => self.add(term, result),
            };
            result = self.all.choose(*is_there, with, result);
        }
        if matches!(function, Function::Min | Function::Max) {
            let own = self.all.choose(has_any, ONE, MISSING);
            status = self.worst(status, own);
        }
        Ok((Body::Number(result), status))
    }

    fn distinct(&mut self, mut items: Vec<(Id, Body)>, at: usize) -> Evaluated<Vec<(Id, Body)>> {
        for last in (0..items.len()).rev() {
            let is_repeated = self.contains(&items[..last], &items[last].1, at)?;
            items[last].0 = self.all.choose(is_repeated, ZERO, items[last].0);
        }
        Ok(items)
    }

    fn contains(&mut self, items: &Items, sought: &Body, at: usize) -> Evaluated<Id> {
        let items = if self.all.spend(items.len()) { items } else { &[] };
        items.iter().rev().try_fold(ZERO, |rest, (is_there, item)| {
            let is_it = self.compare(item, Comparison::Equal, sought, at)?;
            let is_it = self.all.both(*is_there, is_it);
            Ok(self.all.either(is_it, rest))
        })
    }

    fn is_within(&mut self, items: &Items, others: &Items, at: usize) -> Evaluated<Id> {
        items.iter().rev().try_fold(ONE, |rest, (is_there, item)| {
            let is_found = self.contains(others, item, at)?;
            let is_fine = self.all.choose(*is_there, is_found, ONE);
            Ok(self.all.both(is_fine, rest))
        })
    }

    pub(super) fn compare(
        &mut self,
        a: &Body,
        comparison: Comparison,
        b: &Body,
        at: usize,
    ) -> Evaluated<Id> {
        use Comparison::*;
        let holds = match comparison {
            Equal => Ordering::is_eq,
            Less => Ordering::is_lt,
            AtMost => Ordering::is_le,
            Greater | AtLeast => {
                return self.compare(b, if comparison == Greater { Less } else { AtMost }, a, at);
            }
            Unequal | NotIn => {
                let opposite =
                    self.compare(a, if comparison == NotIn { In } else { Equal }, b, at)?;
                return Ok(self.all.not(opposite));
            }
            In => {
                let Body::Items(_, items) = b else {
                    return Err((
                        at,
                        bad_input!("in needs a list on its right", "write x in [1, 2]"),
                    ));
                };
                return self.contains(items, a, at);
            }
        };
        match (a, b) {
            (&Body::Number(a), &Body::Number(b)) => Ok(self.test(a, b, holds)),
            (Body::Items(Collection::Set, a), Body::Items(Collection::Set, b)) => {
                let (within, around) = (self.is_within(a, b, at)?, self.is_within(b, a, at)?);
                let [if_equal, if_less] =
                    [Ordering::Equal, Ordering::Less].map(|own| Id::from(holds(own)));
                let verdict = self.all.choose(around, if_equal, if_less);
                Ok(self.all.both(within, verdict))
            }
            (Body::Items(kind, a), Body::Items(other, b)) if kind == other => {
                self.lexicographic(a, comparison, b, at)
            }
            // Python would find them unequal whatever they hold, which nobody means.
            _ => Err((
                at,
                bad_input!(
                    "this compares a {} with a {}",
                    "make both of one kind",
                    kind(a),
                    kind(b)
                ),
            )),
        }
    }

    /// For `==`, `<` and `<=`. Each pair of places stands for the comparison of what is left from there.
    fn lexicographic(
        &mut self,
        a: &Items,
        comparison: Comparison,
        b: &Items,
        at: usize,
    ) -> Evaluated<Id> {
        let [absent_a, absent_b] =
            [a, b].map(|items| items.iter().filter(|item| item.0 != ONE).count());
        let mut known: HashMap<[usize; 2], Id> = HashMap::new();
        for i in (0..=a.len()).rev() {
            // The places drift apart only by the items that may not be there.
            for j in (i.saturating_sub(absent_a)..=b.len().min(i + absent_b)).rev() {
                if !self.all.spend(4) {
                    return Ok(ZERO);
                }
                let from = |places: [usize; 2]| known.get(&places).copied().unwrap_or(ZERO);
                let verdict = match (a.get(i), b.get(j)) {
                    (None, None) => Id::from(comparison != Comparison::Less),
                    (None, Some(_)) => Id::from(comparison != Comparison::Equal),
                    (Some(_), None) => ZERO,
                    (Some((_, first)), Some((_, second))) => {
                        let are_equal = self.compare(first, Comparison::Equal, second, at)?;
                        let otherwise = match comparison {
                            Comparison::Equal => ZERO,
                            _ => self.compare(first, Comparison::Less, second, at)?,
                        };
                        self.all.choose(are_equal, from([i + 1, j + 1]), otherwise)
                    }
                };
                let verdict =
                    self.all.choose(b.get(j).map_or(ONE, |item| item.0), verdict, from([i, j + 1]));
                let verdict =
                    self.all.choose(a.get(i).map_or(ONE, |item| item.0), verdict, from([i + 1, j]));
                known.insert([i, j], verdict);
            }
        }
        Ok(known[&[0, 0]])
    }
}

fn size(body: &Body) -> usize {
    match body {
        Body::Number(_) => 1,
        Body::Items(_, items) => items.iter().map(|item| size(&item.1)).sum::<usize>() + 1,
    }
}

fn kind(body: &Body) -> &'static str {
    match body {
        Body::Number(_) => "number",
        Body::Items(Collection::List, _) => "list",
        Body::Items(Collection::Tuple, _) => "tuple",
        Body::Items(Collection::Set, _) => "set",
    }
}
