//! The twin's own tree of a rule, and its text.

use fastrand::Rng;

use super::Spot;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    /// A name, its offset, and what each unit of the loop variable `d` adds to that.
    Name(&'static str, Spot, Spot),
    Variable(char),
    Unary(&'static str, Box<Expr>),
    /// Arithmetic, `and` or `or`.
    Binary(Box<Expr>, &'static str, Box<Expr>),
    /// Operands, with a comparison between each two.
    Chain(Vec<Expr>, Vec<&'static str>),
    /// The value, the condition and the alternative.
    If(Box<[Expr; 3]>),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    /// The element, the list and perhaps a filter.
    For(char, Vec<Expr>),
    /// The list of `count` is its first argument.
    Call(&'static str, Vec<Expr>),
}

use Expr::*;

pub fn name(name: &'static str) -> Expr {
    Name(name, (0, 0), (0, 0))
}

pub fn call(function: &'static str, argument: Expr) -> Expr {
    Call(function, vec![argument])
}

impl Expr {
    pub fn with(self, operator: &'static str, other: Self) -> Self {
        Binary(self.into(), operator, other.into())
    }

    pub fn is(self, comparison: &'static str, other: Self) -> Self {
        Chain(vec![self, other], vec![comparison])
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Number(_) | Name(..) | Variable(_) => Vec::new(),
            Unary(_, a) => vec![a],
            Binary(a, _, b) => vec![a, b],
            If(all) => all.iter().collect(),
            Chain(all, _) | List(all) | Tuple(all) | For(_, all) | Call(_, all) => {
                all.iter().collect()
            }
        }
    }

    /// Changes each part, from the leaves up.
    pub fn changed(&self, change: &mut dyn FnMut(Self) -> Self) -> Self {
        let mut copy = self.clone();
        let parts: Vec<&mut Self> = match &mut copy {
            Number(_) | Name(..) | Variable(_) => Vec::new(),
            Unary(_, a) => vec![a],
            Binary(a, _, b) => vec![a, b],
            If(all) => all.iter_mut().collect(),
            Chain(all, _) | List(all) | Tuple(all) | For(_, all) | Call(_, all) => {
                all.iter_mut().collect()
            }
        };
        parts.into_iter().for_each(|part| *part = part.changed(change));
        change(copy)
    }

    pub fn holds(&self, is_it: &dyn Fn(&Self) -> bool) -> bool {
        is_it(self) || self.parts().iter().any(|part| part.holds(is_it))
    }

    pub fn has_total(&self) -> bool {
        self.holds(&|part| matches!(part, Call("total", _)))
    }

    pub fn names(&self, wanted: &str) -> bool {
        self.holds(&|part| matches!(part, Name(own, ..) if *own == wanted))
    }

    /// Python's precedence.
    fn binding(&self) -> u8 {
        match self {
            If(_) => 1,
            Binary(_, "or", _) => 2,
            Binary(_, "and", _) => 3,
            Unary("not", _) => 4,
            Chain(..) => 5,
            Binary(_, "+" | "-", _) => 6,
            Binary(_, "**", _) => 9,
            Binary(..) => 7,
            Unary(..) | Number(..0) => 8,
            _ => 10,
        }
    }

    /// With random spacing, and only the brackets that Python needs.
    pub fn text(&self, rng: &mut Rng) -> String {
        self.within(0, rng)
    }

    fn within(&self, least: u8, rng: &mut Rng) -> String {
        let own = self.binding();
        let text = match self {
            Number(number) => number.to_string(),
            Variable(letter) => letter.to_string(),
            Name("neighbours", (0, 0), (0, 0)) if rng.bool() => "neighbors".into(),
            Name(name, (0, 0), (0, 0)) if rng.usize(..10) > 0 => name.to_string(),
            Name(name, at, along) => {
                format!("{name}[{},{}{}]", offset(at.0, along.0), gap(rng), offset(at.1, along.1))
            }
            Unary("not", a) => format!("not {}", a.within(own, rng)),
            Unary(sign, a) => format!("{sign}{}{}", gap(rng), a.within(own, rng)),
            Binary(a, operator, b) => {
                let (left, right) = if *operator == "**" { (10, 8) } else { (own, own + 1) };
                a.within(left, rng) + &spaced(operator, rng) + &b.within(right, rng)
            }
            Chain(all, comparisons) => {
                let first = all[0].within(6, rng);
                let links = comparisons.iter().zip(&all[1..]);
                links.fold(first, |text, (is, b)| text + &spaced(is, rng) + &b.within(6, rng))
            }
            If(all) => {
                let [a, c, b] = [(0, 2), (1, 2), (2, 1)].map(|(at, own)| all[at].within(own, rng));
                format!("{a} if {c} else {b}")
            }
            List(all) => format!("[{}]", commas(all, rng)),
            Tuple(all) => {
                format!("({}{})", commas(all, rng), ["", ","][usize::from(all.len() == 1)])
            }
            For(letter, all) => {
                let filter = all.get(2).map(|own| format!(" if {}", own.within(2, rng)));
                let (element, list) = (all[0].text(rng), all[1].within(2, rng));
                format!("[{element} for {letter} in {list}{}]", filter.unwrap_or_default())
            }
            Call("count", all) => format!("{}.count({})", all[0].within(10, rng), all[1].text(rng)),
            Call(function, all) => {
                let text = commas(all, rng);
                let is_bare = matches!(all[..], [For(..)]) && *function != "len" && rng.bool();
                format!("{function}({})", if is_bare { &text[1..text.len() - 1] } else { &text })
            }
        };
        if own < least { format!("({text})") } else { text }
    }
}

fn offset(at: i64, along: i64) -> String {
    match (at, along) {
        (_, 0) => at.to_string(),
        (0, 1) => "d".into(),
        (0, _) => "-d".into(),
        (_, 1) => format!("{at}+d"),
        _ => format!("{at}-d"),
    }
}

fn gap(rng: &mut Rng) -> &'static str {
    rng.choice(["", "", " ", " ", " ", "  "]).unwrap()
}

fn spaced(operator: &str, rng: &mut Rng) -> String {
    let gap = if operator.starts_with(char::is_alphabetic) { " " } else { gap(rng) };
    format!("{gap}{operator}{gap}")
}

fn commas(all: &[Expr], rng: &mut Rng) -> String {
    let comma = format!(",{}", gap(rng));
    Vec::from_iter(all.iter().map(|item| item.text(rng))).join(&comma)
}
