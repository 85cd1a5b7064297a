//! A rule, parsed.

use dashu_int::IBig;

/// Two are equal if they say the same in the same way, wherever they stand.
#[derive(Clone, Debug)]
pub struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
    /// The character at which a fault in it is shown.
    pub at: usize,
}

/// A name, at so many rows down and columns to the right.
pub type Reference = (Name, [i32; 2]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Op {
    Number(IBig),
    Name(Reference),
    /// That of a `For`, counted from the outermost.
    Variable(usize),
    Negate,
    Not,
    /// Each stands between two of the arguments.
    Arithmetic(Vec<Arithmetic>),
    Compare(Vec<Comparison>),
    And,
    Or,
    /// A condition, and the values with it and without.
    If,
    Collect(Collection),
    /// A list, a filter, and a list for each item that passes. Those are joined.
    For,
    /// Joins those of some lists that are not missing.
    Join,
    Call(Function),
    Total(Fold),
    /// What a total, by its number, has come to. In `--where`, it is M or N.
    Tally(usize),
    /// These stand only until names are resolved: a word, with an offset or not; a call; and a `For`
    /// with its variables.
    Word(String),
    Apply(String),
    Loop(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    X,
    Neighbours,
    Degree,
    /// The edge in this direction.
    Side([i8; 2]),
    /// The line of cells along this axis: 0 is a column.
    Line(usize),
    /// `r` for 0, and `c` for 1.
    Coordinate(usize),
    Clue,
    /// The neighbours that are decided no earlier. Like the next, it is for gridcount's own rules.
    Later,
    /// The tiles that begin at the cell: all of them, or those of one shape.
    Tiles(Option<u32>),
}

impl Name {
    pub const ALL: [(&str, Self); 13] = [
        ("x", Self::X),
        ("neighbours", Self::Neighbours),
        ("neighbors", Self::Neighbours),
        ("degree", Self::Degree),
        ("up", Self::Side([-1, 0])),
        ("down", Self::Side([1, 0])),
        ("left", Self::Side([0, -1])),
        ("right", Self::Side([0, 1])),
        ("row", Self::Line(1)),
        ("column", Self::Line(0)),
        ("r", Self::Coordinate(0)),
        ("c", Self::Coordinate(1)),
        ("clue", Self::Clue),
    ];

    pub fn word(self) -> &'static str {
        Self::ALL.iter().find(|own| own.1 == self).map_or("x", |own| own.0)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Neighbours | Self::Line(_) | Self::Later)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    List,
    Tuple,
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Min,
    Max,
    Sum,
    Len,
    All,
    Any,
    Set,
    /// Of a list and an item.
    Count,
}

/// How a total takes in its terms, in the order of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    /// It is the first that is not 0.
    First,
    /// It is the greatest, and none may be more than 1 above those before it.
    Growth,
}

impl Expr {
    pub fn new(op: Op, args: Vec<Self>, at: usize) -> Self {
        Self { op, args, at }
    }

    pub fn number(value: impl Into<IBig>, at: usize) -> Self {
        Self::new(Op::Number(value.into()), Vec::new(), at)
    }

    /// Its value, if it is a number as written, or a sum or a product of such.
    pub fn constant(&self) -> Option<IBig> {
        match &self.op {
            Op::Number(number) => Some(number.clone()),
            Op::Negate => Some(-self.args[0].constant()?),
            Op::Arithmetic(operators) => {
                let mut rest = operators.iter().zip(&self.args[1..]);
                rest.try_fold(self.args[0].constant()?, |value, (operator, arg)| match operator {
                    Arithmetic::Add => Some(value + arg.constant()?),
                    Arithmetic::Subtract => Some(value - arg.constant()?),
                    Arithmetic::Multiply => Some(value * arg.constant()?),
                    _ => None,
                })
            }
            _ => None,
        }
    }

    /// The first part, itself included, that `is_it` picks.
    pub fn find(&self, is_it: &dyn Fn(&Self) -> bool) -> Option<&Self> {
        if is_it(self) { Some(self) } else { self.args.iter().find_map(|arg| arg.find(is_it)) }
    }

    /// Visits its parts from the top. Those of a part follow only if `visit` says so.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self) -> bool) {
        if visit(self) {
            self.args.iter().for_each(|arg| arg.walk(visit));
        }
    }

    /// Each name once.
    pub fn references(&self) -> Vec<Reference> {
        let mut found = Vec::new();
        self.walk(&mut |part| {
            if let Op::Name(reference) = part.op
                && !found.contains(&reference)
            {
                found.push(reference);
            }
            true
        });
        found
    }

    pub fn has_total(&self) -> bool {
        self.find(&|part| matches!(part.op, Op::Total(_))).is_some()
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.op == other.op && self.args == other.args
    }
}
