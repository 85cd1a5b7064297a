//! Writes a rule that reads much as several that say the same together. Their automata add up in size,
//! where its own would be their product.

use std::ops::RangeInclusive;

use super::totals::may_fail;
use crate::model::rule::{Collection, Comparison, Expr, Function, Name, Op, Reference};
use crate::model::{Grid, Rule};

/// A rule that reads no more bits than this is small as it is.
const SMALL_BITS: f64 = 22.0;
/// The items of `all` can bound each other, so they stay together in any rule that can be compiled.
const HUGE_BITS: f64 = 28.0;
/// For a rule to be written once for each value of `x`.
const MOST_CASES: usize = 64;

pub fn split(rule: &Rule, grid: &Grid, values: RangeInclusive<i32>) -> Vec<Rule> {
    let (tree, cases) = (rule.tree(), values.clone().count());
    let degree = grid.open_cells().map(|cell| grid.neighbours(cell).count()).max().unwrap_or(0);
    let bits = |tree: &Expr| {
        let read = |(name, _): Reference| match name {
            Name::Line(axis) => grid.axes().sides[axis],
            Name::Neighbours | Name::Degree => degree,
            Name::Coordinate(_) | Name::Clue => 0,
            _ => 1,
        };
        tree.references().into_iter().map(read).sum::<usize>() as f64 * (cases as f64).log2()
    };
    let is_large = |tree: &Expr| bits(tree) > SMALL_BITS;
    let names_line = tree.references().iter().any(|own| matches!(own.0, Name::Line(_)));
    if tree.has_total() || !names_line && !is_large(tree) {
        return vec![rule.clone()];
    }
    let mut parts = Vec::new();
    let apart = |part: Expr| if bits(&part) > HUGE_BITS { items_of_all(&part) } else { vec![part] };
    let whole = if may_fail(tree) {
        vec![tree.clone()]
    } else {
        conjuncts(tree).into_iter().flat_map(apart).collect()
    };
    for part in whole {
        let names = part.references();
        let seeks_x = names.contains(&(Name::X, [0, 0])) && names.iter().any(|own| own.0.is_list());
        let part = missing_with(part, tree);
        if seeks_x && (3..=MOST_CASES).contains(&cases) && is_large(&part) {
            parts.extend(values.clone().map(|value| where_x_is(value, &part)));
        } else {
            parts.push(part);
        }
    }
    parts.into_iter().map(|tree| rule.with_tree(tree)).collect()
}

fn conjuncts(tree: &Expr) -> Vec<Expr> {
    let compare = |a: &Expr, comparison, b: &Expr| {
        Expr::new(Op::Compare(vec![comparison]), vec![a.clone(), b.clone()], tree.at)
    };
    match &tree.op {
        Op::And => tree.args.iter().flat_map(conjuncts).collect(),
        Op::Compare(comparisons) if comparisons.len() > 1 => {
            let is_equation = comparisons.iter().all(|&own| own == Comparison::Equal);
            match tree.args.iter().position(|arg| is_equation && arg.constant().is_some()) {
                Some(fixed) => {
                    let others = tree.args[..fixed].iter().chain(&tree.args[fixed + 1..]);
                    others.map(|arg| compare(arg, Comparison::Equal, &tree.args[fixed])).collect()
                }
                None => {
                    let links = comparisons.iter().zip(tree.args.array_windows());
                    links.map(|(&own, [a, b])| compare(a, own, b)).collect()
                }
            }
        }
        _ => vec![tree.clone()],
    }
}

/// One for each item of an `all` over a loop that is written out, which may stand in an `or`.
fn items_of_all(tree: &Expr) -> Vec<Expr> {
    let with = |at: usize, parts: Vec<Expr>| {
        let whole = |part: Expr| {
            let mut args = tree.args.clone();
            args[at] = part;
            Expr::new(tree.op.clone(), args, tree.at)
        };
        parts.into_iter().map(whole).collect()
    };
    match tree.op {
        Op::Call(Function::All) => with(0, passes(&tree.args[0])),
        Op::Or => {
            let parts = tree.args.iter().map(items_of_all).enumerate();
            parts.max_by_key(|own| own.1.len()).map_or(Vec::new(), |(at, parts)| with(at, parts))
        }
        _ => vec![tree.clone()],
    }
}

/// A loop that is written out, as one loop for each of its passes.
fn passes(list: &Expr) -> Vec<Expr> {
    if list.op != Op::Join || list.args.is_empty() {
        return vec![list.clone()];
    }
    let each = |pass: &Expr| {
        let [filter, items, none] = &pass.args[..] else { unreachable!("a pass has a filter") };
        let alone = |items: Expr| {
            let pass = Expr::new(Op::If, vec![filter.clone(), items, none.clone()], pass.at);
            Expr::new(Op::Join, vec![pass], list.at)
        };
        Vec::from_iter(passes(items).into_iter().map(alone))
    };
    list.args.iter().flat_map(each).collect()
}

/// Names that read no variable, of which one is missing just where the tree is.
fn needs(tree: &Expr) -> Vec<Reference> {
    let mut found = Vec::new();
    tree.walk(&mut |part| {
        match part.op {
            Op::Name(clue @ (Name::Clue, _)) => found.push(clue),
            Op::Name((_, offset)) if offset != [0, 0] => found.push((Name::Coordinate(0), offset)),
            _ => {}
        }
        !matches!(part.op, Op::Join | Op::Collect(Collection::List | Collection::Set))
    });
    found
}

/// The same part, but missing wherever the whole is.
fn missing_with(part: Expr, whole: &Expr) -> Expr {
    let (own, at) = (needs(&part), part.at);
    let others = needs(whole).into_iter().filter(|name| !own.contains(name));
    let others: Vec<Expr> = others.map(|name| Expr::new(Op::Name(name), Vec::new(), at)).collect();
    if others.is_empty() {
        return part;
    }
    Expr::new(Op::And, vec![Expr::new(Op::Collect(Collection::Tuple), others, at), part], at)
}

fn where_x_is(value: i32, tree: &Expr) -> Expr {
    fn with(value: i32, tree: &Expr) -> Expr {
        match &tree.op {
            Op::Name((Name::X, [0, 0])) => Expr::number(value, tree.at),
            op => Expr::new(
                op.clone(),
                tree.args.iter().map(|arg| with(value, arg)).collect(),
                tree.at,
            ),
        }
    }
    let sides = vec![
        Expr::new(Op::Name((Name::X, [0, 0])), Vec::new(), tree.at),
        Expr::number(value, tree.at),
    ];
    let differs = Expr::new(Op::Compare(vec![Comparison::Unequal]), sides, tree.at);
    Expr::new(Op::Or, vec![differs, with(value, tree)], tree.at)
}
