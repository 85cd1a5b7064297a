//! Brute-force twins of every family. They share no code with the library: each walks through
//! the solutions one by one, straight from the definitions in the reference.

use std::collections::BTreeMap;

use gridcount::Family;

use super::stones::Game;
use super::{Case, Spot};

/// Counts by number of cells. All cuts go under 0.
pub fn count(case: &Case) -> BTreeMap<usize, u64> {
    let mut tally = BTreeMap::new();
    each(case, &mut |found| {
        *tally.entry(if case.family == Family::Cuts { 0 } else { found.len() }).or_insert(0) += 1;
    });
    tally
}

/// Visits each route or pattern as its cells, and each cut as the piece without the first cell.
pub fn each(case: &Case, found: &mut dyn FnMut(&[Spot])) {
    match case.family {
        Family::Paths | Family::Tours => paths(case, found),
        Family::Cycles | Family::ClosedTours => cycles(case, found),
        Family::Cuts => cuts(case, found),
        Family::Locks => locks(case, found),
        Family::Goishi => goishi(case, found),
        family => panic!("{family} has no twin"),
    }
}

pub fn open(case: &Case) -> Vec<Spot> {
    let all = (0..case.rows).flat_map(|row| (0..case.cols).map(move |col| (row, col)));
    all.filter(|spot| !case.blocked.contains(spot)).collect()
}

pub fn joined(case: &Case, a: Spot, b: Spot) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
        && !case.walls.contains(&(a, b))
        && !case.walls.contains(&(b, a))
}

/// Visits every non-empty sequence of distinct open cells in which `may_follow` allows each.
fn walk(case: &Case, may_follow: &dyn Fn(&[Spot], Spot) -> bool, visit: &mut dyn FnMut(&[Spot])) {
    let open = open(case);
    let (mut route, mut tried) = (Vec::new(), vec![0]);
    while let Some(next) = tried.last_mut() {
        let Some(&spot) = open.get(*next) else {
            tried.pop();
            route.pop();
            continue;
        };
        *next += 1;
        if route.is_empty() || may_follow(&route, spot) && !route.contains(&spot) {
            route.push(spot);
            tried.push(0);
            visit(&route);
        }
    }
}

fn obeys(case: &Case, route: &[Spot], closed: bool) -> bool {
    let steps = route.len() - usize::from(!closed);
    let has_edge = |&(a, b): &(Spot, Spot)| {
        (0..steps)
            .map(|at| (route[at], route[(at + 1) % route.len()]))
            .any(|e| e == (a, b) || e == (b, a))
    };
    let within = |size: usize, (min, max): (Option<u64>, Option<u64>)| {
        min.is_none_or(|min| size as u64 >= min) && max.is_none_or(|max| size as u64 <= max)
    };
    let covers =
        || open(case).iter().all(|spot| route.contains(spot) || case.optional.contains(spot));
    case.from.is_none_or(|from| route[0] == from)
        && case.to.is_none_or(|to| route[route.len() - 1] == to)
        && within(route.len(), case.cells)
        && within(steps, case.steps)
        && case.via.iter().all(|spot| route.contains(spot))
        && case.used.iter().all(has_edge)
        && (!matches!(case.family, Family::Tours | Family::ClosedTours | Family::Goishi)
            || covers())
}

fn paths(case: &Case, found: &mut dyn FnMut(&[Spot])) {
    let may_stand_still =
        case.family == Family::Tours || case.from.is_some() && case.from == case.to;
    let has_direction = case.directed || case.from.is_some() || case.to.is_some();
    walk(case, &|route, next| joined(case, route[route.len() - 1], next), &mut |route| {
        let counts = match route {
            [_] => may_stand_still,
            _ => has_direction || route[0] < route[route.len() - 1],
        };
        if counts && obeys(case, route, false) {
            found(route);
        }
    });
}

fn cycles(case: &Case, found: &mut dyn FnMut(&[Spot])) {
    let may_follow =
        |route: &[Spot], next| next > route[0] && joined(case, route[route.len() - 1], next);
    walk(case, &may_follow, &mut |route| {
        if let [first, second, .., last] = *route
            && joined(case, last, first)
            && (case.directed || second < last)
            && obeys(case, route, true)
        {
            found(route);
        }
    });
}

fn cuts(case: &Case, found: &mut dyn FnMut(&[Spot])) {
    let is_one_piece = |mut rest: Vec<Spot>| {
        let Some(first) = rest.pop() else { return false };
        let mut reached = vec![first];
        while let Some(spot) = reached.pop() {
            reached.extend(rest.extract_if(.., |other| joined(case, spot, *other)));
        }
        rest.is_empty()
    };
    let open = open(case);
    // The first cell is always on side 0, as the pieces have no labels.
    for sides in (0..1_u32 << open.len()).step_by(2) {
        let piece = |side| -> Vec<Spot> {
            (0..open.len()).filter(|at| sides >> at & 1 == side).map(|at| open[at]).collect()
        };
        if is_one_piece(piece(0)) && is_one_piece(piece(1)) {
            found(&piece(1));
        }
    }
}

fn locks(case: &Case, found: &mut dyn FnMut(&[Spot])) {
    let dots = open(case);
    let passes_over = |a: Spot, b: Spot, dot: Spot| {
        let (down, across) = (b.0 - a.0, b.1 - a.1);
        let straight = down == 0 || across == 0 || down.abs() == across.abs();
        (straight || !case.octagonal)
            && down * (dot.1 - a.1) == across * (dot.0 - a.0)
            && a.min(b) < dot
            && dot < a.max(b)
    };
    let may_follow = |route: &[Spot], next| {
        let last = route[route.len() - 1];
        case.cells.1.is_none_or(|max| (route.len() as u64) < max)
            && dots.iter().all(|&dot| !passes_over(last, next, dot) || route.contains(&dot))
    };
    let has_lower_end = case.cells.0.is_some() || case.steps.0.is_some();
    walk(case, &may_follow, &mut |route| {
        if (route.len() >= 2 || has_lower_end) && obeys(case, route, false) {
            found(route);
        }
    });
}

fn goishi(case: &Case, found: &mut dyn FnMut(&[Spot])) {
    let game = Game { stones: open(case), reversal: case.reversal };
    walk(case, &|picks, next| game.legal(picks).contains(&next), &mut |picks| {
        if obeys(case, picks, false) {
            found(picks);
        }
    });
}
