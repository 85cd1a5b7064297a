//! Random rules over the whole language.

use fastrand::Rng;

use super::rule_tree::Expr::{self, *};
use super::rule_tree::{call, name};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// What a rule may say.
#[derive(Clone, Default)]
pub struct Words {
    pub numbers: Vec<&'static str>,
    pub lists: Vec<&'static str>,
    /// The greatest offset, which is 0 on a graph.
    pub reach: i64,
    /// Never asks for the order of a list, which a symmetry would change.
    pub ignores_order: bool,
    /// Only asks which values are equal.
    pub ignores_values: bool,
    /// May divide by zero, or raise to a negative power.
    pub is_reckless: bool,
}

pub struct Writer<'a> {
    words: &'a Words,
    rng: &'a mut Rng,
    bound: Vec<char>,
    /// Whether totals stand in the place of names.
    is_outside: bool,
}

impl<'a> Writer<'a> {
    pub fn new(words: &'a Words, rng: &'a mut Rng) -> Self {
        Self { words, rng, bound: Vec::new(), is_outside: false }
    }

    /// A rule to check at each cell.
    pub fn local(&mut self) -> Expr {
        let depth = self.rng.usize(..=2);
        let rule = self.condition(depth);
        // A rule that binds only some cells leaves more solutions.
        if self.rng.usize(..3) == 0 { self.condition(0).with("or", rule) } else { rule }
    }

    pub fn total(&mut self) -> Expr {
        let (depth, mut inner) = (self.rng.usize(..=1), Writer::new(self.words, self.rng));
        call("total", if inner.rng.bool() { inner.number(depth) } else { inner.condition(depth) })
    }

    /// An expression of one total or more.
    pub fn of_totals(&mut self) -> Expr {
        self.is_outside = true;
        let depth = self.rng.choice([0, 0, 1, 1, 2]).unwrap();
        let expr = if self.rng.usize(..6) == 0 { self.condition(0) } else { self.number(depth) };
        self.is_outside = false;
        if expr.has_total() { expr } else { self.total() }
    }

    fn pick(&mut self, from: &[&'static str]) -> &'static str {
        from[self.rng.usize(..from.len())]
    }

    fn constant(&mut self) -> Expr {
        Number(self.rng.choice([-2, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4]).unwrap())
    }

    fn placed(&mut self, word: &'static str) -> Expr {
        let reach = self.words.reach.min(self.rng.choice([0, 0, 1, 1, 1, 1, 9]).unwrap());
        let at = (self.rng.i64(-reach..=reach), self.rng.i64(-reach..=reach));
        let loops = self.bound.contains(&'d') && self.rng.bool();
        let along = self.rng.choice([(0, 1), (1, 0), (1, -1)]).filter(|_| loops);
        Name(word, at, along.unwrap_or_default())
    }

    fn leaf(&mut self) -> Expr {
        if !self.bound.is_empty() && self.rng.bool() {
            return Variable(self.bound[self.rng.usize(..self.bound.len())]);
        }
        if self.is_outside {
            return self.total();
        }
        if self.words.ignores_values {
            return self.likeness();
        }
        let word = self.pick(&self.words.numbers);
        self.placed(word)
    }

    /// A number that no renaming of the values changes.
    fn likeness(&mut self) -> Expr {
        let word = self.pick(&self.words.lists);
        let (x, other, list) = (name("x"), self.placed("x"), self.placed(word));
        match self.rng.usize(..7) {
            0 => call("len", call("set", list)),
            1 => Call("count", vec![list, other]),
            2 => call("sum", For('u', vec![Variable('u').is("!=", x), list])),
            3 => x.is(self.pick(&["in", "not in"]), List(vec![other, self.placed("x")])),
            4 => Tuple(vec![x, self.placed("x")]).is("==", Tuple(vec![other, self.placed("x")])),
            _ => x.is(self.pick(&["==", "!="]), other),
        }
    }

    fn several(&mut self, least: usize, depth: usize) -> Vec<Expr> {
        (0..self.rng.usize(least..=3)).map(|_| self.operand(depth)).collect()
    }

    fn operand(&mut self, depth: usize) -> Expr {
        if self.rng.usize(..4) == 0 { self.constant() } else { self.number(depth) }
    }

    fn number(&mut self, depth: usize) -> Expr {
        let Some(less) = depth.checked_sub(1) else { return self.leaf() };
        let less = self.rng.usize(..=less);
        match self.rng.usize(..20) {
            0..5 => self.number(less).with(self.pick(&["+", "+", "-", "*"]), self.operand(less)),
            5 | 6 => self.division(less),
            7 => self.power(less),
            8 => Unary(self.pick(&["-", "-", "+"]), self.number(less).into()),
            9 => call("abs", self.number(less).with("-", self.operand(less))),
            10 => If([self.operand(less), self.condition(less), self.operand(less)].into()),
            11 => Call(self.pick(&["min", "max"]), self.several(2, less)),
            12 => self.number(less).with(self.pick(&["and", "or"]), self.operand(less)),
            13 => Call("count", vec![self.list(less), self.operand(0)]),
            14 => call(self.pick(&["len", "len", "sum"]), call("set", self.list(less))),
            // Within a loop, it is not laid down whether a skipped item's `min` is missing.
            15 if self.bound.is_empty() => call(self.pick(&["min", "max"]), self.list(less)),
            16 => self.condition(less),
            17 => {
                // Past a machine word and back.
                let large =
                    Number(self.rng.choice([1 << 31, 1 << 62, -1 << 63, 1 << 100]).unwrap());
                self.number(less).with("*", large).with("%", Number(self.rng.i128(3..8)))
            }
            _ => call(self.pick(&["sum", "sum", "sum", "len"]), self.list(less)),
        }
    }

    fn division(&mut self, depth: usize) -> Expr {
        let (above, below, operator) = (self.operand(depth), self.leaf(), self.pick(&["//", "%"]));
        if self.rng.bool() && !self.words.is_reckless {
            let below = Number(self.rng.choice([2, 2, 3, -2]).unwrap());
            return self.number(depth).with(operator, below);
        }
        let guard =
            if self.words.is_reckless && self.rng.bool() { self.leaf() } else { below.clone() };
        let quotient = above.with(operator, below);
        match self.rng.usize(..5) {
            0 => guard.with("and", quotient),
            1 => guard.is("==", Number(0)).with("or", quotient),
            2 => If([quotient, guard, self.constant()].into()),
            3 => Chain(vec![Number(0), guard, quotient], vec!["!=", self.pick(&COMPARISONS)]),
            _ => If([self.leaf(), Unary("not", guard.into()), quotient].into()),
        }
    }

    fn power(&mut self, depth: usize) -> Expr {
        match self.rng.usize(..3) {
            0 if self.words.is_reckless => {
                let exponent = self.leaf();
                let power = Number(2).with("**", exponent.clone().with("-", Number(1)));
                If([power, exponent.is(">", self.constant()), Number(0)].into())
            }
            0 => self.constant().with("**", self.leaf().with("%", Number(3))),
            1 => Number(-1).with("**", self.leaf().with("**", Number(2)).with("%", Number(4))),
            _ => self.number(depth).with("**", Number(self.rng.i128(0..=2))),
        }
    }

    fn list(&mut self, depth: usize) -> Expr {
        let has_names = !self.is_outside && !self.words.ignores_values;
        let less = depth.saturating_sub(1);
        match self.rng.usize(..12) {
            0..5 if has_names => {
                let word = self.pick(&self.words.lists);
                self.placed(word)
            }
            5..8 if self.bound.len() < 2 && !self.is_outside => {
                let list = self.list(less);
                let letter = self.rng.choice(['v', 'w']).unwrap();
                self.comprehension(letter, list, depth)
            }
            8 if self.bound.is_empty() && !self.is_outside && self.words.reach > 0 => {
                let steps = self.rng.choice([&[-1, 1][..], &[0, 1, 2], &[-1, 0]]).unwrap();
                self.comprehension('d', List(steps.iter().map(|&d| Number(d)).collect()), depth)
            }
            9 if self.rng.bool() => self.list(less).with("+", self.list(less)),
            _ => List(self.several(1, less)),
        }
    }

    fn comprehension(&mut self, letter: char, list: Expr, depth: usize) -> Expr {
        self.bound.push(letter);
        let element = if self.rng.bool() { self.number(depth) } else { self.condition(0) };
        let mut all = vec![element, list];
        if self.rng.usize(..3) == 0 {
            all.push(self.condition(0));
        }
        self.bound.pop();
        For(letter, all)
    }

    fn condition(&mut self, depth: usize) -> Expr {
        let (less, is) = (depth.saturating_sub(1), self.pick(&COMPARISONS));
        let is_in = self.pick(&["in", "not in"]);
        match self.rng.usize(..if depth == 0 { 6 } else { 20 }) {
            6..9 => {
                self.condition(less).with(self.pick(&["and", "or", "or"]), self.condition(less))
            }
            9 => Unary("not", self.condition(less).into()),
            10 => Chain(
                vec![self.operand(less), self.number(less), self.operand(less)],
                vec![is, self.pick(&COMPARISONS)],
            ),
            11 => self.operand(less).is(is_in, self.list(less)),
            12 => self.number(depth).is(is_in, Tuple(self.several(1, 0))),
            13 => call(self.pick(&["all", "any"]), self.list(depth)),
            14 | 15 if !self.words.ignores_order => self.list(less).is(is, self.list(less)),
            16 => Tuple(self.several(1, less)).is(is, Tuple(self.several(1, less))),
            17 => {
                let mut pair = || Tuple(vec![self.operand(0), self.operand(0)]);
                pair().is(is_in, List(vec![pair(), pair()]))
            }
            18 => call("set", self.list(less)).is(is, call("set", self.list(less))),
            19 => self.number(depth),
            _ => self.number(depth).is(is, self.operand(less)),
        }
    }
}
