//! Works out an expression for all the values of its variables at once.

use std::cmp::Ordering;

use hashbrown::HashMap;

use super::diagram::{Diagrams, Id, Leaf, MISSING, ONE, ZERO};
use super::inputs::Input;
use super::number::Number;
use crate::base::bad_input;
use crate::model::rule::{Arithmetic, Collection, Expr, Fault, Op, Reference};

/// Its diagrams have only numbers. Where its status is not 1, they mean nothing.
#[derive(Clone)]
pub enum Body {
    Number(Id),
    /// Each item after whether it is there.
    Items(Collection, Vec<(Id, Body)>),
}

pub type Evaluated<T> = Result<T, Fault>;

/// A body, and its *status*: 1, missing, or a flaw.
pub type Value = (Body, Id);

pub struct Evaluator {
    pub all: Diagrams,
    names: HashMap<Reference, Value>,
    pub tallies: HashMap<usize, Number>,
    pub(super) variables: Vec<Body>,
}

impl Evaluator {
    pub fn new(steps: u64) -> Self {
        let (names, tallies, variables) = Default::default();
        Self { all: Diagrams::new(steps), names, tallies, variables }
    }

    pub fn define(&mut self, reference: Reference, input: &Input) {
        let value = match input {
            Input::Missing if reference.0.is_list() => {
                (Body::Items(Collection::List, Vec::new()), MISSING)
            }
            Input::Missing => (Body::Number(ZERO), MISSING),
            Input::List(items) => {
                let items = items.iter().map(|item| (ONE, Body::Number(self.input(item))));
                (Body::Items(Collection::List, items.collect()), ONE)
            }
            _ => (Body::Number(self.input(input)), ONE),
        };
        self.names.insert(reference, value);
    }

    fn input(&mut self, input: &Input) -> Id {
        let mut fold = |parts: &[Input], start, join: fn(&mut Self, Id, Id) -> Id| {
            parts.iter().rev().fold(start, |rest, part| {
                let part = self.input(part);
                join(self, part, rest)
            })
        };
        match input {
            Input::Any(parts) => fold(parts, ZERO, |own, a, b| own.all.either(a, b)),
            Input::All(parts) => fold(parts, ONE, |own, a, b| own.all.both(a, b)),
            Input::Sum(parts) => fold(parts, ZERO, Self::add),
            &Input::Number(number) => self.all.number(number),
            &Input::Far { base, slope } => {
                self.all.number(Number { base: base.into(), slope: slope.into() })
            }
            Input::Read(variable, table) => {
                let children: Vec<Id> =
                    table.iter().map(|&number| self.all.number(number)).collect();
                self.all.node(*variable, &children)
            }
            Input::Missing | Input::List(_) => {
                unreachable!("only a whole name is missing, or a list")
            }
        }
    }

    /// A whole rule as one diagram, whose leaves may be missing or flaws.
    pub fn whole(&mut self, tree: &Expr, as_truth: bool) -> Evaluated<Id> {
        let (body, status) = self.value(tree, as_truth)?;
        let number = Self::number(&body, tree)?;
        let number = if as_truth { self.truth(&body) } else { number };
        Ok(self.all.apply([status, number, ZERO], &|all, [status, number, _]| {
            all.leaf(status).map(|_| if status == ONE { number } else { status })
        }))
    }

    pub(super) fn number(body: &Body, tree: &Expr) -> Evaluated<Id> {
        let way_out = "put it in sum(…), all(…), any(…) or len(…)";
        match *body {
            Body::Number(id) => Ok(id),
            Body::Items(..) => {
                Err((tree.at, bad_input!("this is a list, where a number should be", "{way_out}")))
            }
        }
    }

    /// With `as_truth`, it need only be true or false as it should.
    pub(super) fn value(&mut self, tree: &Expr, as_truth: bool) -> Evaluated<Value> {
        let (args, plain) = (&tree.args[..], |id| (Body::Number(id), ONE));
        if !self.all.spend(2) {
            return Ok((Body::Items(Collection::List, Vec::new()), MISSING));
        }
        Ok(match &tree.op {
            Op::Number(number) => plain(self.all.number(number.clone())),
            Op::Tally(total) => plain(self.all.number(self.tallies[total].clone())),
            Op::Name(reference) => self.names[reference].clone(),
            Op::Variable(depth) => (self.variables[*depth].clone(), ONE),
            Op::Negate => {
                let operand = self.value(&args[0], false)?;
                self.arithmetic(plain(ZERO), Arithmetic::Subtract, operand, [tree, tree, &args[0]])?
            }
            Op::Not => {
                let (truth, status) = self.condition(&args[0])?;
                (Body::Number(self.all.not(truth)), status)
            }
            Op::Arithmetic(operators) => {
                let mut value = self.value(&args[0], false)?;
                for (&operator, arg) in operators.iter().zip(&args[1..]) {
                    let operand = self.value(arg, false)?;
                    value = self.arithmetic(value, operator, operand, [arg, &args[0], arg])?;
                }
                value
            }
            Op::Compare(comparisons) => {
                let ((mut left, mut status), mut holds) = (self.value(&args[0], false)?, ONE);
                for (&comparison, arg) in comparisons.iter().zip(&args[1..]) {
                    let (right, own) = self.value(arg, false)?;
                    let own = self.guarded(holds, own);
                    let next = self.compare(&left, comparison, &right, tree.at)?;
                    (left, status, holds) =
                        (right, self.worst(status, own), self.all.both(holds, next));
                }
                (Body::Number(holds), status)
            }
            Op::And | Op::Or => {
                let mut value = self.operand(&args[args.len() - 1], as_truth)?;
                for arg in args.iter().rev().skip(1) {
                    let first = self.operand(arg, as_truth)?;
                    let condition = (self.truth(&first.0), first.1);
                    let branches = if tree.op == Op::And { [value, first] } else { [first, value] };
                    value = self.branch(condition, branches, tree)?;
                }
                value
            }
            Op::If => {
                let condition = self.condition(&args[0])?;
                let branches =
                    [self.operand(&args[1], as_truth)?, self.operand(&args[2], as_truth)?];
                self.branch(condition, branches, tree)?
            }
            Op::Collect(kind) => self.collect(*kind, args)?,
            Op::For => self.comprehension(args)?,
            Op::Join => self.join(args)?,
            Op::Call(function) => self.call(*function, tree)?,
            Op::Total(_) | Op::Word(_) | Op::Apply(_) | Op::Loop(_) => {
                unreachable!("it was replaced")
            }
        })
    }

    fn operand(&mut self, tree: &Expr, as_truth: bool) -> Evaluated<Value> {
        let (body, status) = self.value(tree, as_truth)?;
        Ok((if as_truth { Body::Number(self.truth(&body)) } else { body }, status))
    }

    /// Whether it is true, and its status.
    pub(super) fn condition(&mut self, tree: &Expr) -> Evaluated<(Id, Id)> {
        self.value(tree, true).map(|(body, status)| (self.truth(&body), status))
    }

    pub(super) fn truth(&mut self, body: &Body) -> Id {
        match body {
            &Body::Number(id) => self.test(id, ZERO, Ordering::is_ne),
            Body::Items(_, items) => {
                items.iter().rev().fold(ZERO, |rest, item| self.all.either(item.0, rest))
            }
        }
    }

    pub(super) fn test(&mut self, a: Id, b: Id, holds: fn(Ordering) -> bool) -> Id {
        self.all.combine(a, b, &|a, b, proviso| {
            Leaf::Number(u8::from(holds(a.compare(b, proviso))).into())
        })
    }

    fn branch(
        &mut self,
        (condition, status): (Id, Id),
        [yes, no]: [Value; 2],
        tree: &Expr,
    ) -> Evaluated<Value> {
        let otherwise = self.all.not(condition);
        let statuses = [self.guarded(condition, yes.1), self.guarded(otherwise, no.1)];
        let status = statuses.into_iter().fold(status, |worst, own| self.worst(worst, own));
        let body = match (yes.0, no.0) {
            (Body::Number(yes), Body::Number(no)) => {
                Body::Number(self.all.choose(condition, yes, no))
            }
            (Body::Items(kind, yes), Body::Items(other, no)) if kind == other => {
                let mut items = self.only_if(condition, yes);
                items.extend(self.only_if(otherwise, no));
                Body::Items(kind, items)
            }
            _ => Err((
                tree.at,
                bad_input!(
                    "its two sides are of different kinds",
                    "make both numbers, or both lists"
                ),
            ))?,
        };
        Ok((body, status))
    }

    /// `places` are those of a flaw, and of the two operands.
    fn arithmetic(
        &mut self,
        a: Value,
        operator: Arithmetic,
        b: Value,
        places: [&Expr; 3],
    ) -> Evaluated<Value> {
        let status = self.worst(a.1, b.1);
        if let Some(items) = self.concatenation(&a.0, operator, &b.0) {
            return Ok((items, status));
        }
        let (a, b) = (Self::number(&a.0, places[1])?, Self::number(&b.0, places[2])?);
        let result = self.all.combine(a, b, &|a, b, proviso| {
            a.apply(operator, b, proviso)
                .map_or_else(|flaw| Leaf::Flaw(flaw, places[0].at), Leaf::Number)
        });
        if self.all.has_only_numbers(result) {
            return Ok((Body::Number(result), status));
        }
        let is_number = |leaf: &Leaf| matches!(leaf, Leaf::Number(_));
        let flaws = self.all.map(result, &|id, leaf| if is_number(leaf) { ONE } else { id });
        let numbers = self.all.map(result, &|id, leaf| if is_number(leaf) { id } else { ZERO });
        Ok((Body::Number(numbers), self.worst(status, flaws)))
    }

    /// It is not held to the limit on a number's size, which a sum of few terms passes by little.
    pub(super) fn add(&mut self, a: Id, b: Id) -> Id {
        self.all.combine(a, b, &|a, b, _| {
            Leaf::Number(Number { base: &a.base + &b.base, slope: &a.slope + &b.slope })
        })
    }

    /// The status of what holds two things. What is missing is not checked, and so has no flaw.
    pub(super) fn worst(&mut self, a: Id, b: Id) -> Id {
        self.all.apply([a, b, ZERO], &|all, [a, b, _]| match (a, b) {
            (ONE, other) | (other, ONE) => Some(other),
            (MISSING, _) | (_, MISSING) => Some(MISSING),
            _ => all.leaf(a).and(all.leaf(b)).map(|_| a),
        })
    }

    /// The status of a part that is skipped unless a condition holds. It is missing even then.
    pub(super) fn guarded(&mut self, condition: Id, status: Id) -> Id {
        let skipped = self.all.map(status, &|id, _| if id == MISSING { id } else { ONE });
        self.all.choose(condition, status, skipped)
    }
}
