//! Rules and solutions under rotation, reflection and renaming.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::Spot;
use super::listing::turn;
use super::rule_meaning::SIDES;
use super::rule_tree::Expr::{self, *};
use super::ruled::{Held, Ruled};
use super::twins::{Ask, edge};

/// A set of turns, by their numbers.
pub type Group = BTreeSet<usize>;

/// All that these turns give, one after another.
pub fn generated(turns: impl IntoIterator<Item = usize>) -> Group {
    let mut group = Group::from_iter(turns.into_iter().chain([0]));
    let after = |which: usize, spot: Spot| turn(which, (1, 1), spot);
    for _ in 0..3 {
        let pairs =
            group.iter().flat_map(|&a| group.iter().map(move |&b| after(a, after(b, (1, 2)))));
        group = pairs.map(|to| (0..8).find(|&own| after(own, (1, 2)) == to).unwrap()).collect();
    }
    group
}

/// The rule that says of a turned solution what this one says of the solution. It must not ask
/// for the order of a list.
pub fn image(rule: &Expr, which: usize, ask: &Ask) -> Expr {
    let to = |offset: Spot| turn(which, (1, 1), offset);
    rule.changed(&mut |part| {
        let Name(name, at, along) = part else { return part };
        let side = SIDES.iter().find(|side| side.0 == name).map(|side| to(side.1));
        let own = match name {
            _ if side.is_some() => SIDES.iter().find(|own| Some(own.1) == side).unwrap().0,
            _ if which & 4 == 0 => name,
            "r" => "c",
            "c" => "r",
            "row" => "column",
            "column" => "row",
            _ => name,
        };
        let moved = Name(own, to(at), to(along));
        match name {
            "r" if which & 1 != 0 => Number(ask.rows as i128 - 1).with("-", moved),
            "c" if which & 2 != 0 => Number(ask.cols as i128 - 1).with("-", moved),
            _ => moved,
        }
    })
}

/// The offsets without whose cells it is missing.
fn needed(expr: &Expr) -> Vec<Spot> {
    match expr {
        Name(_, at, _) => vec![*at],
        List(_) | For(..) | Call("total", _) => Vec::new(),
        _ => expr.parts().into_iter().flat_map(needed).collect(),
    }
}

/// The same checks or terms, spoken from another of the cells that they need.
fn from_elsewhere(expr: Expr, rng: &mut Rng) -> Expr {
    let cells = needed(&expr);
    let Some(from) = rng.choice(&cells).filter(|_| cells.contains(&(0, 0))) else { return expr };
    expr.changed(&mut |part| match part {
        Name(name, at, along) => Name(name, (at.0 - from.0, at.1 - from.1), along),
        _ => part,
    })
}

/// Another spelling of the same rule.
pub fn respelt(rule: &Expr, rng: &mut Rng) -> Expr {
    let rule = rule.changed(&mut |part| match part {
        _ if rng.bool() => part,
        Binary(a, "*", b) => Binary(b, "*", a),
        Binary(a, "-", b) => Unary("-", b).with("+", *a),
        Chain(all, is) if is == ["<"] => all[1].clone().is(">", all[0].clone()),
        Chain(all, is) if is == ["!="] => Unary("not", Chain(all, vec!["=="]).into()),
        Call("total", term) => Call("total", vec![from_elsewhere(term[0].clone(), rng)]),
        _ => part,
    });
    from_elsewhere(rule, rng)
}

impl Ruled {
    pub fn turned(&self, held: &Held, which: usize) -> Held {
        let to = |cell: usize| self.ask.turned(which, cell);
        let has_way = self.ask.is_route() && self.ask.switch;
        let step = |&(a, b): &(_, _)| if has_way { (to(a), to(b)) } else { edge(to(a), to(b)) };
        let mut x = held.x.clone();
        (0..x.len()).for_each(|cell| x[to(cell)] = held.x[cell]);
        Held {
            x,
            edges: held.edges.iter().map(|&(a, b)| edge(to(a), to(b))).collect(),
            steps: held.steps.iter().map(step).collect(),
            tiles: held.tiles.iter().map(|tile| tile.iter().map(|&at| to(at)).collect()).collect(),
        }
    }

    /// With its values renamed as they first appear.
    pub fn renamed(&self, held: &Held) -> Held {
        let (mut met, mut renamed) = (Vec::new(), held.clone());
        for cell in self.ask.open() {
            if !met.contains(&held.x[cell]) {
                met.push(held.x[cell]);
            }
            renamed.x[cell] = met.iter().position(|&own| own == held.x[cell]).unwrap() as i64;
        }
        renamed
    }

    /// The turns that keep the board, its flags and the placed tiles.
    pub fn board_group(&self) -> Group {
        let placed = BTreeSet::from_iter(self.tiles.placements(&self.ask).into_iter().flatten());
        let keeps = |&which: &usize| {
            let to = |&cell: &usize| self.ask.turned(which, cell);
            placed.iter().all(|tile| placed.contains(&tile.iter().map(to).collect()))
        };
        self.ask.group().into_iter().filter(keeps).collect()
    }

    /// The groups that the library may find. Each has the `known` turns, under which the rules
    /// were made to be closed, and none that fails to keep the solutions.
    pub fn groups(&self, known: &Group, all: &[Held]) -> BTreeSet<Group> {
        let all = BTreeSet::from_iter(all);
        let mut most = self.board_group();
        most.retain(|&which| all.iter().all(|held| all.contains(&self.turned(held, which))));
        assert!(known.is_subset(&most), "the twin's rules are not closed under {known:?}");
        let pairs = most.iter().flat_map(|&a| most.range(a..).map(move |&b| [a, b]));
        pairs.map(|more| generated(known.iter().copied().chain(more))).collect()
    }
}
