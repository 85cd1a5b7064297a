//! What a rule says of one whole solution, worked out as Python would.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::IBig;
use gridcount::Wrap;

use super::Spot;
use super::rule_tree::Expr::{self, *};
use super::ruled::Held;
use super::twins::{Ask, Edge, edge};

pub const SIDES: [(&str, Spot); 4] =
    [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Whole(IBig),
    Items(Vec<Value>),
    Set(BTreeSet<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Void {
    Missing,
    /// A division by zero or a negative power.
    Fault,
}

type Outcome = Result<Value, Void>;

fn whole(number: impl Into<IBig>) -> Value {
    Value::Whole(number.into())
}

impl Value {
    fn number(self) -> IBig {
        let Self::Whole(number) = self else { panic!("{self:?} is no number") };
        number
    }

    fn items(self) -> Vec<Self> {
        match self {
            Self::Items(items) => items,
            Self::Set(items) => items.into_iter().collect(),
            Self::Whole(_) => panic!("{self:?} is no list"),
        }
    }

    fn is_true(&self) -> bool {
        *self != whole(0)
    }
}

/// A board, as rules see it.
pub struct Scene<'a> {
    ask: &'a Ask,
    clues: &'a BTreeMap<usize, i64>,
    open: Vec<usize>,
    edges: Vec<Edge>,
}

/// The cell at an offset, unless it is blocked or off the board.
pub fn shifted(ask: &Ask, cell: usize, (down, across): Spot) -> Option<usize> {
    let along = |at: usize, by: i64, side: usize, wrap: Wrap| {
        let wraps = side > 2 && [Some(wrap), Some(Wrap::Both)].contains(&ask.wrap);
        let to = if wraps { (at as i64 + by).rem_euclid(side as i64) } else { at as i64 + by };
        usize::try_from(to).ok().filter(|&to| to < side)
    };
    let row = along(cell / ask.cols, down, ask.rows, Wrap::Rows)?;
    let col = along(cell % ask.cols, across, ask.cols, Wrap::Cols)?;
    Some(ask.number((row, col))).filter(|to| !ask.blocked.contains(to))
}

impl<'a> Scene<'a> {
    pub fn new(ask: &'a Ask, clues: &'a BTreeMap<usize, i64>) -> Self {
        Self { ask, clues, open: ask.open(), edges: ask.edges() }
    }

    fn at(&self, expr: &Expr, held: &Held, cell: usize) -> Outcome {
        Speaker { scene: self, held, cell, bound: Vec::new() }.value(expr)
    }

    /// Of an expression of totals.
    pub fn value(&self, expr: &Expr, held: &Held) -> Result<IBig, Void> {
        self.at(expr, held, 0).map(Value::number)
    }

    fn checks(&self, rule: &Expr, held: &Held) -> impl Iterator<Item = Outcome> {
        let cells = if rule.has_total() { &[0][..] } else { &self.open };
        cells.iter().map(move |&cell| self.at(rule, held, cell))
    }

    pub fn allows(&self, rule: &Expr, held: &Held) -> bool {
        self.checks(rule, held).all(|outcome| outcome != Ok(whole(0)))
    }

    pub fn faults(&self, rule: &Expr, held: &Held) -> bool {
        self.checks(rule, held).any(|outcome| outcome == Err(Void::Fault))
    }
}

struct Speaker<'a> {
    scene: &'a Scene<'a>,
    held: &'a Held,
    cell: usize,
    bound: Vec<(char, Value)>,
}

impl Speaker<'_> {
    fn value(&mut self, expr: &Expr) -> Outcome {
        match expr {
            Number(number) => Ok(whole(*number)),
            Variable(letter) => Ok(self.variable(*letter)),
            Name(name, at, (0, 0)) => self.name(name, *at),
            Name(name, at, along) => {
                let d = i64::try_from(self.variable('d').number()).unwrap();
                self.name(name, (at.0 + d * along.0, at.1 + d * along.1))
            }
            List(all) => present(all.iter().map(|item| self.value(item))).map(Value::Items),
            For(letter, all) => self.comprehension(*letter, all),
            Call("total", term) => {
                let terms =
                    self.scene.open.iter().map(|&at| self.scene.at(&term[0], self.held, at));
                function("sum", vec![Value::Items(present(terms)?)])
            }
            _ => {
                // Every part is worked out, as what is skipped can still be missing.
                let parts = Vec::from_iter(expr.parts().into_iter().map(|part| self.value(part)));
                if parts.contains(&Err(Void::Missing)) {
                    return Err(Void::Missing);
                }
                combine(expr, parts)
            }
        }
    }

    fn variable(&self, letter: char) -> Value {
        self.bound.iter().rfind(|own| own.0 == letter).unwrap().1.clone()
    }

    fn name(&self, name: &str, offset: Spot) -> Outcome {
        let Scene { ask, clues, open, edges } = self.scene;
        let cell = shifted(ask, self.cell, offset).ok_or(Void::Missing)?;
        let list = |is_in: &dyn Fn(usize) -> bool| {
            let cells = open.iter().filter(|&&other| is_in(other));
            Value::Items(cells.map(|&other| whole(self.held.x[other])).collect())
        };
        let has = |other: usize| self.held.edges.contains(&edge(cell, other));
        Ok(match name {
            "x" => whole(self.held.x[cell]),
            "neighbours" => list(&|other| edges.contains(&edge(cell, other))),
            "row" => list(&|other| other / ask.cols == cell / ask.cols),
            "column" => list(&|other| other % ask.cols == cell % ask.cols),
            "degree" => whole(open.iter().filter(|&&other| has(other)).count()),
            "r" => whole(cell / ask.cols),
            "c" => whole(cell % ask.cols),
            "clue" => whole(*clues.get(&cell).ok_or(Void::Missing)?),
            _ => {
                let side = SIDES.iter().find(|side| side.0 == name).unwrap().1;
                whole(shifted(ask, cell, side).is_some_and(has))
            }
        })
    }

    fn comprehension(&mut self, letter: char, all: &[Expr]) -> Outcome {
        let list = self.value(&all[1]).map(Value::items);
        let mut each = |item: Value| {
            self.bound.push((letter, item));
            let element = self.value(&all[0]);
            let filter = all.get(2).map_or(Ok(whole(1)), |filter| self.value(filter));
            self.bound.pop();
            match (element, filter) {
                (Err(Void::Missing), _) | (_, Err(Void::Missing)) => Err(Void::Missing),
                (element, filter) => filter?.is_true().then_some(element).transpose(),
            }
        };
        // A loop over offsets is short for a list.
        let is_offset = |part: &Expr| matches!(part, Name(_, _, along) if *along != (0, 0));
        let is_short = letter == 'd' && all.iter().any(|part| part.holds(&is_offset));
        // Any other holds what is missing even if it has no item.
        if !is_short && each(whole(0)) == Err(Void::Missing) {
            return Err(Void::Missing);
        }
        let items = list?.into_iter().filter_map(|item| each(item).transpose());
        if is_short { present(items) } else { items.collect() }.map(Value::Items)
    }
}

fn present(items: impl Iterator<Item = Outcome>) -> Result<Vec<Value>, Void> {
    items.filter(|item| *item != Err(Void::Missing)).collect()
}

/// A fault counts only in a part that is reached.
fn combine(expr: &Expr, parts: Vec<Outcome>) -> Outcome {
    let part = |at: usize| parts[at].clone();
    match expr {
        Unary("not", _) => Ok(whole(!part(0)?.is_true())),
        Unary("-", _) => Ok(whole(-part(0)?.number())),
        Unary(..) => part(0),
        Binary(_, "and", _) => part(usize::from(part(0)?.is_true())),
        Binary(_, "or", _) => part(usize::from(!part(0)?.is_true())),
        Binary(_, operator, _) => match (part(0)?, part(1)?) {
            (Value::Items(a), Value::Items(b)) => Ok(Value::Items([a, b].concat())),
            (a, b) => arithmetic(a.number(), operator, b.number()).map(whole),
        },
        If(_) => part(if part(1)?.is_true() { 0 } else { 2 }),
        Chain(_, comparisons) => {
            for (at, comparison) in comparisons.iter().enumerate() {
                if !compare(part(at)?, comparison, part(at + 1)?) {
                    return Ok(whole(0));
                }
            }
            Ok(whole(1))
        }
        Call(name, _) => function(name, parts.into_iter().collect::<Result<_, _>>()?),
        _ => parts.into_iter().collect::<Result<_, _>>().map(Value::Items),
    }
}

fn arithmetic(a: IBig, operator: &str, b: IBig) -> Result<IBig, Void> {
    Ok(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "**" => a.pow(usize::try_from(b).map_err(|_| Void::Fault)?),
        _ if b == IBig::ZERO => return Err(Void::Fault),
        _ => {
            // Python's remainder has the sign of the divisor.
            let rest = (&a % &b + &b) % &b;
            if operator == "%" { rest } else { (a - rest) / b }
        }
    })
}

fn compare(a: Value, comparison: &str, b: Value) -> bool {
    let is_at_most = |a: &Value, b: &Value| match (a, b) {
        (Value::Set(a), Value::Set(b)) => a.is_subset(b),
        _ => a <= b,
    };
    match comparison {
        "==" => a == b,
        "!=" => a != b,
        "<=" => is_at_most(&a, &b),
        ">=" => is_at_most(&b, &a),
        "<" => a != b && is_at_most(&a, &b),
        ">" => a != b && is_at_most(&b, &a),
        _ => b.items().contains(&a) == (comparison == "in"),
    }
}

fn function(name: &str, mut arguments: Vec<Value>) -> Outcome {
    let last = arguments.pop().unwrap();
    let items = match (name, arguments.len()) {
        ("abs", _) => return Ok(whole(last.clone().number().max(-last.number()))),
        ("count", _) => {
            return Ok(whole(
                arguments.remove(0).items().iter().filter(|&own| *own == last).count(),
            ));
        }
        (_, 0) => last.items(),
        _ => [arguments, vec![last]].concat(),
    };
    Ok(match name {
        "min" => items.into_iter().min().ok_or(Void::Missing)?,
        "max" => items.into_iter().max().ok_or(Void::Missing)?,
        "sum" => whole(items.into_iter().map(Value::number).sum::<IBig>()),
        "len" => whole(items.len()),
        "all" => whole(items.iter().all(Value::is_true)),
        "any" => whole(items.iter().any(Value::is_true)),
        _ => Value::Set(items.into_iter().collect()),
    })
}
