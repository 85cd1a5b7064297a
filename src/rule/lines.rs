//! Writes a rule on long rows or columns as totals along them, which need few states at any length.

use super::inputs::RuleBoard;
use super::number::endless;
use super::totals::may_fail;
use crate::model::rule::{Collection, Comparison, Expr, Fault, Fold, Function, Name, Op};

struct Rewriter {
    axis: usize,
    /// The position across of the line that the rule is checked on.
    across: usize,
}

/// For each line along the axis at which the rule is checked: its first cell, and the rule on it.
pub fn as_totals(tree: &Expr, axis: usize, board: &RuleBoard) -> Result<Vec<(usize, Expr)>, Fault> {
    let (word, references) = (Name::Line(axis).word(), tree.references());
    let refuse = |why: &str| Err((0, endless(&format!("a {word} along the strip {why}"))));
    if board.grid.open_cells().count() < board.grid.sites.len() {
        return refuse("has blocked cells");
    } else if tree.has_total() {
        return refuse("is named in a total");
    } else if references.iter().any(|own| own.1[axis] != 0) {
        return refuse("is named with an offset along itself");
    } else if board.geometry.is_twisted && references.iter().any(|own| own.1[1] != 0) {
        return refuse("is named across the twist");
    } else if tree.find(&drops_missing).is_some() {
        return refuse("is named in a list");
    }
    let is_checked = |&cell: &usize| {
        board.head(axis, cell) == cell
            && references.iter().all(|own| board.beside(cell, own.1).is_some())
    };
    let rewriter = |cell: usize| Rewriter { axis, across: board.place(cell)[1 - axis] };
    let heads = board.grid.open_cells().filter(is_checked);
    heads.map(|head| Ok((head, rewriter(head).rewrite(tree)?))).collect()
}

fn drops_missing(tree: &Expr) -> bool {
    matches!(tree.op, Op::Join | Op::Collect(Collection::List)) && !tree.references().is_empty()
}

impl Rewriter {
    /// A line, or a loop over one, with a list of just this cell in the place of the line.
    fn one_cell(&self, tree: &Expr) -> Option<Expr> {
        match tree.op {
            Op::Name((Name::Line(axis), offset)) if axis == self.axis => {
                let cell = Expr::new(Op::Name((Name::X, offset)), Vec::new(), tree.at);
                Some(Expr::new(Op::Collect(Collection::List), vec![cell], tree.at))
            }
            Op::For
                if tree.args[1..]
                    .iter()
                    .all(|arg| arg.references().is_empty() && !may_fail(arg)) =>
            {
                let args =
                    [self.one_cell(&tree.args[0])?].into_iter().chain(tree.args[1..].to_vec());
                Some(Expr::new(Op::For, args.collect(), tree.at))
            }
            _ => None,
        }
    }

    fn rewrite(&self, tree: &Expr) -> Result<Expr, Fault> {
        let (at, args) = (tree.at, &tree.args[..]);
        let compare = |a, comparison, b| Expr::new(Op::Compare(vec![comparison]), vec![a, b], at);
        let total = |fold, term| Expr::new(Op::Total(fold), vec![term], at);
        let not = |tree| Expr::new(Op::Not, vec![tree], at);
        let is_fixed = |tree: &Expr| tree.constant().is_some();
        let cells: Vec<Option<Expr>> = args.iter().map(|arg| self.one_cell(arg)).collect();
        let with_cells = || {
            let args =
                cells.iter().zip(args).map(|(cell, arg)| cell.as_ref().unwrap_or(arg).clone());
            Expr::new(tree.op.clone(), args.collect(), at)
        };
        let somewhere =
            |term| compare(total(Fold::Sum, term), Comparison::Greater, Expr::number(0, at));
        let is_line =
            |arg: &Expr| matches!(arg.op, Op::Name((Name::Line(axis), _)) if axis == self.axis);
        let is_place = |arg: &Expr| matches!(arg.op, Op::Name((Name::Coordinate(_), _)));
        Ok(match (&tree.op, &cells[..]) {
            // A tuple of positions only says where the rule is checked.
            (Op::And, [_, _])
                if args[0].op == Op::Collect(Collection::Tuple)
                    && !args[0].args.is_empty()
                    && args[0].args.iter().all(is_place) =>
            {
                self.rewrite(&args[1])?
            }
            (Op::Call(Function::Sum | Function::Len), [Some(_)]) => total(Fold::Sum, with_cells()),
            (Op::Call(Function::Count), [Some(_), _]) if is_fixed(&args[1]) => {
                total(Fold::Sum, with_cells())
            }
            (Op::Call(Function::Any), [Some(_)]) => somewhere(with_cells()),
            (Op::Call(Function::All), [Some(_)]) => not(somewhere(not(with_cells()))),
            (Op::Compare(own), [_, Some(_)]) if own[0] == Comparison::In && is_fixed(&args[0]) => {
                somewhere(with_cells())
            }
            (Op::Compare(own), [_, Some(_)])
                if own[0] == Comparison::NotIn && is_fixed(&args[0]) =>
            {
                not(somewhere(not(with_cells())))
            }
            (Op::Compare(comparisons), _) if args.iter().all(is_line) => {
                let mut links = Vec::new();
                for (&comparison, [a, b]) in comparisons.iter().zip(cells.array_windows()) {
                    use Comparison::*;
                    let [a, b] =
                        if matches!(comparison, Greater | AtLeast) { [b, a] } else { [a, b] };
                    let cells = |comparison| {
                        compare(
                            a.clone().expect("it is a line"),
                            comparison,
                            b.clone().expect("it is a line"),
                        )
                    };
                    // The first difference is 1 if it is less, and 2 if it is greater.
                    let difference = Expr::new(
                        Op::If,
                        vec![cells(Greater), Expr::number(2, at), cells(Less)],
                        at,
                    );
                    let first = total(Fold::First, difference);
                    links.push(match comparison {
                        Equal => not(somewhere(cells(Unequal))),
                        Unequal => somewhere(cells(Unequal)),
                        Less | Greater => compare(first, Equal, Expr::number(1, at)),
                        AtMost | AtLeast => compare(first, Unequal, Expr::number(2, at)),
                        In | NotIn => return Err(self.refusal(tree)),
                    });
                }
                Expr::new(Op::And, links, at)
            }
            (&Op::Name((Name::Coordinate(axis), [0, 0])), _) if axis != self.axis => {
                Expr::number(self.across, at)
            }
            (Op::Name(_) | Op::For, _) => return Err(self.refusal(tree)),
            (op, _) => Expr::new(
                op.clone(),
                args.iter().map(|arg| self.rewrite(arg)).collect::<Result<_, _>>()?,
                at,
            ),
        })
    }

    fn refusal(&self, tree: &Expr) -> Fault {
        let word = Name::Line(self.axis).word();
        (
            tree.at,
            endless(&format!(
                "a {word} runs along the strip. A rule may only sum it, count in it or compare it with another, and name no cell besides"
            )),
        )
    }
}
