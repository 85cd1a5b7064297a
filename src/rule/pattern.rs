//! Shows that the cells which `--where` keeps repeat along a strip.
//!
//! A cell's position and N are both linear in its distances from the two ends. A comparison in which both
//! distances pull the same way is settled once either is large, and a remainder is periodic.

use dashu_int::ops::Gcd;

use super::number::endless;
use crate::base::Result;
use crate::model::Where;
use crate::model::rule::{Arithmetic, Collection, Comparison, Expr, Function, Name, Op};

const MAX_MARGIN: i128 = 1_000;
const MAX_PERIOD: i128 = 120;

/// A strip's length is `times · N + plus`.
pub struct Pattern {
    pub axis: usize,
    pub height: usize,
    pub times: usize,
    pub plus: isize,
    /// Farther than this from both ends, the cells repeat.
    pub margin: u64,
    /// Of the cells along the strip, and of the ends as its length grows.
    pub period: u64,
}

#[derive(Clone, Copy)]
enum Term {
    /// So many times the position, and times N, plus a periodic rest that is at most so far from 0.
    Linear([i128; 2], i128),
    /// Modulo m, it has a period of m times this.
    Unbounded(i128),
}

use Term::{Linear, Unbounded};

const TRUTH: Term = Linear([0, 0], 1);

impl Term {
    fn bound(self) -> Option<i128> {
        if let Linear([0, 0], bound) = self { Some(bound) } else { None }
    }

    fn divisor(self) -> i128 {
        if let Unbounded(divisor) = self { divisor } else { 1 }
    }

    fn times(self, factor: i128) -> Option<Self> {
        let Linear([along, n], rest) = self else { return Some(self) };
        let slopes = [along.checked_mul(factor)?, n.checked_mul(factor)?];
        Some(Linear(slopes, rest.checked_mul(factor.checked_abs()?)?))
    }

    fn plus(self, other: Self) -> Option<Self> {
        Some(match (self, other) {
            (Linear(a, rest), Linear(b, more)) => {
                Linear([a[0].checked_add(b[0])?, a[1].checked_add(b[1])?], rest.checked_add(more)?)
            }
            _ => Unbounded(self.divisor().checked_mul(other.divisor())?),
        })
    }
}

fn constant(tree: &Expr) -> Option<i128> {
    i64::try_from(tree.constant()?).ok().map(i128::from)
}

impl Pattern {
    pub fn add(&mut self, shape: &Where) -> Result<()> {
        let is_shown = self.truth(shape.0.tree()).is_some()
            && (shape.index(1).is_none() || self.repeat_every(self.times as i128).is_some());
        let why = format!(
            "its cells are not known to repeat within {MAX_PERIOD} cells, from {MAX_MARGIN} cells \
             off each end of the strip (write a bound as A <= c <= B, and not with abs)"
        );
        is_shown.then_some(()).ok_or_else(|| endless(&why).at_flag("where"))
    }

    fn repeat_every(&mut self, cells: i128) -> Option<()> {
        let cells = u64::try_from(cells).ok().filter(|&own| own > 0 && own <= MAX_PERIOD as u64)?;
        self.period = self.period / self.period.gcd(cells) * cells;
        (self.period <= MAX_PERIOD as u64).then_some(())
    }

    /// Makes sure that its sign is settled.
    fn settle(&mut self, term: Term) -> Option<Term> {
        let Linear([along, n], rest) = term else { return None };
        let times = self.times as i128;
        let [near, far] = [along.checked_mul(times)?.checked_add(n)?, n];
        let slopes = [near, far].into_iter().filter(|&slope| slope != 0);
        let Some(least) = slopes.map(i128::saturating_abs).min() else { return Some(TRUTH) };
        let shift = n.checked_mul(1 - self.plus as i128)?.checked_abs()?;
        let margin = rest.checked_mul(times)?.checked_add(shift)? / least + 1;
        (near.signum() * far.signum() >= 0 && margin <= MAX_MARGIN).then_some(())?;
        self.margin = self.margin.max(margin as u64);
        Some(TRUTH)
    }

    fn truth(&mut self, tree: &Expr) -> Option<Term> {
        match tree.op {
            Op::And | Op::Or | Op::Not => {
                tree.args.iter().try_fold(TRUTH, |_, arg| self.truth(arg))
            }
            _ => self.term(tree).and_then(|term| self.settle(term)),
        }
    }

    /// A bound on some expressions that all have one.
    fn bounded(&mut self, trees: &[Expr]) -> Option<Term> {
        let most = trees.iter().try_fold(0, |most, own| Some(self.term(own)?.bound()?.max(most)));
        Some(Linear([0, 0], most?))
    }

    fn term(&mut self, tree: &Expr) -> Option<Term> {
        let args = &tree.args[..];
        match &tree.op {
            Op::Number(_) => Some(Linear([0, 0], constant(tree)?.abs())),
            &Op::Name((Name::Coordinate(axis), _)) if axis == self.axis => Some(Linear([1, 0], 0)),
            Op::Name(_) => Some(Linear([0, 0], self.height as i128)),
            Op::Tally(_) => Some(Linear([0, 1], 0)),
            Op::Negate => self.term(&args[0])?.times(-1),
            Op::Not => self.truth(tree),
            Op::If => self.truth(&args[0]).and(self.bounded(&args[1..])),
            Op::And | Op::Or | Op::Call(Function::Abs) => self.bounded(args),
            Op::Call(Function::Min | Function::Max) if args.len() > 1 => self.bounded(args),
            Op::Arithmetic(operators) => {
                let (mut term, mut left) = (self.term(&args[0])?, constant(&args[0]));
                for (&operator, right) in operators.iter().zip(&args[1..]) {
                    term = self.arithmetic((term, left.take()), operator, right)?;
                }
                Some(term)
            }
            Op::Compare(comparisons) => {
                for (comparison, [left, right]) in comparisons.iter().zip(args.array_windows()) {
                    let others = match (comparison, &right.op) {
                        (
                            Comparison::In | Comparison::NotIn,
                            Op::Collect(Collection::List | Collection::Tuple | Collection::Set),
                        ) => &right.args[..],
                        _ => std::slice::from_ref(right),
                    };
                    for other in others {
                        let difference = self.term(left)?.plus(self.term(other)?.times(-1)?)?;
                        self.settle(difference)?;
                    }
                }
                Some(TRUTH)
            }
            _ => None,
        }
    }

    /// The left operand comes with its value, if that is fixed.
    fn arithmetic(
        &mut self,
        (left, fixed): (Term, Option<i128>),
        operator: Arithmetic,
        right: &Expr,
    ) -> Option<Term> {
        let (number, right) = (constant(right), self.term(right)?);
        match (operator, left.bound().zip(right.bound())) {
            (Arithmetic::Add, _) => left.plus(right),
            (Arithmetic::Subtract, _) => left.plus(right.times(-1)?),
            (Arithmetic::Multiply, Some((a, b))) => Some(Linear([0, 0], a.checked_mul(b)?)),
            (Arithmetic::Multiply, _) => match (fixed, number) {
                (Some(factor), _) => right.times(factor),
                (_, Some(factor)) => left.times(factor),
                _ => Unbounded(1).plus(left)?.plus(right),
            },
            (Arithmetic::Divide, Some(_)) => Some(left),
            (Arithmetic::Divide, _) => Some(Unbounded(left.divisor().checked_mul(number?.abs())?)),
            (Arithmetic::Remainder, Some(_)) => Some(right),
            (Arithmetic::Remainder, _) => {
                let has_n = !matches!(left, Linear([_, 0], _));
                let columns = if has_n { self.times as i128 } else { 1 };
                self.repeat_every(
                    left.divisor().checked_mul(number?.abs())?.checked_mul(columns)?,
                )?;
                Some(right)
            }
            (Arithmetic::Power, _) => None,
        }
    }
}
