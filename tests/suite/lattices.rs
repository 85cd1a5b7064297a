//! Each lattice agrees with its edge list, its classes with canonical forms, and its strips with single boards.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridcount::Family::*;
use gridcount::{ErrorKind, Family, Options, Question, Set, Solution};

use crate::support::lattice_twin::{Lattice, SHAPES, Shape, with};
use crate::support::{on, rng, total};

type Flags = Vec<(&'static str, String)>;

fn flags(text: &'static str) -> Flags {
    let flag = |own: &'static str| {
        own.split_once('=').map_or((own, String::new()), |own| (own.0, own.1.into()))
    };
    text.split(';').filter(|own| !own.is_empty()).map(flag).collect()
}

fn asked(family: Family, size: &str, text: &'static str) -> Question {
    with(on(family, size), &flags(text))
}

const QUESTIONS: [(Family, &str); 20] = [
    (Paths, ""),
    (Paths, "steps=..3"),
    (Tours, ""),
    (Cycles, ""),
    (Cycles, "directed"),
    (ClosedTours, ""),
    (LoopCovers, ""),
    (Cuts, ""),
    (Cuts, "parts=3"),
    (Regions, ""),
    (Trees, ""),
    (Forests, "steps=2"),
    (Matchings, ""),
    (Matchings, "perfect"),
    (Subgraphs, "rule=degree == 1 or degree == 0"),
    (IndependentSets, ""),
    (DominatingSets, ""),
    (Subsets, "cells=3"),
    (Colourings, "colours=3"),
    (Colourings, "colours=3;up-to-renaming"),
];

fn random_question(rng: &mut Rng) -> (Family, Flags) {
    rng.choice(QUESTIONS).map(|(family, text)| (family, flags(text))).unwrap()
}

#[test]
fn a_lattice_counts_as_its_edge_list_does() {
    let mut rng = rng(1);
    for _ in 0..2500 {
        let (lattice, (family, mut flags)) =
            (Lattice::random(&mut rng, 11), random_question(&mut rng));
        let cell = lattice.name(rng.choice(lattice.cells()).unwrap());
        let flag = if matches!(family, Paths | Tours) { "from" } else { "block" };
        flags.extend(rng.bool().then_some((flag, cell)));
        let [own, listed] =
            [lattice.question(family, &flags, false), lattice.as_graph(family, &flags)];
        assert_eq!(total(&own), total(&listed), "{family} {flags:?} {lattice:?}");
    }
}

#[test]
fn dominoes_tile_a_lattice_as_its_edges_match_it() {
    let mut rng = rng(2);
    for _ in 0..400 {
        let lattice = Lattice { moves: Vec::new(), ..Lattice::random(&mut rng, 24) };
        if lattice.graph.is_none() {
            let tiles = lattice.question(Tilings, &flags("tile=dominoes"), false);
            assert_eq!(
                total(&tiles),
                total(&lattice.as_graph(Matchings, &flags("perfect"))),
                "{lattice:?}"
            );
        }
    }
}

/// What a solution says of each pair of cells, and of each cell with itself.
fn relations(solution: &Solution, lattice: &Lattice, flags: &Flags) -> Vec<Vec<i64>> {
    let cells = lattice.cells();
    let row =
        |at: &[i64; 4]| ((at[0] * lattice.side(1) + at[1]) * lattice.side(2) + at[2]) as usize;
    let spots = Vec::from_iter(cells.iter().map(|at| (row(at), at[3] as usize)));
    let has = |flag: &str| flags.iter().any(|own| own.0 == flag);
    let (held, mut steps) =
        (solution.cells().unwrap_or_default(), solution.edges().unwrap_or_default());
    if matches!(solution.shape(), "path" | "cycle") {
        steps.extend(held.array_windows().copied());
        steps.extend((solution.shape() == "cycle").then(|| [held[held.len() - 1], held[0]]));
    }
    let (parts, values) = (solution.parts(), solution.values());
    let relation = |a: (usize, usize), b: (usize, usize)| match (&parts, &values) {
        (Some(parts), _) => i64::from(parts[a.0][a.1] == parts[b.0][b.1]),
        (_, Some(values)) if has("up-to-renaming") => {
            i64::from(values[a.0][a.1] == values[b.0][b.1])
        }
        (_, Some(values)) => values[a.0][a.1].unwrap(),
        _ if a == b => held.contains(&a).into(),
        _ => (steps.contains(&[a, b]) || !has("directed") && steps.contains(&[b, a])).into(),
    };
    spots.iter().map(|&a| spots.iter().map(|&b| relation(a, b)).collect()).collect()
}

#[test]
fn classes_are_those_of_canonical_forms() {
    let (mut rng, options, mut orders) = (rng(3), Options::default(), BTreeSet::new());
    let hexagon = Lattice {
        moves: vec!["hex"],
        shape: Some(("abs(r - c) < 2", |r, c, _| (r - c).abs() < 2)),
        ..Lattice::flat(3, 3)
    };
    let ring = Lattice { moves: vec!["honeycomb"], ..Lattice::flat(2, 3) };
    let cube = Lattice { sides: [None, Some(2), Some(2), Some(2)], ..Lattice::flat(2, 2) };
    let triangle =
        Lattice { moves: vec!["triangular"], shape: Some(SHAPES[0]), ..Lattice::flat(4, 4) };
    let pillar = Lattice { sides: [Some(3), None, Some(2), Some(2)], ..cube.clone() };
    for turn in 0..900 {
        let lattice = [&hexagon, &ring, &cube, &triangle, &pillar]
            .get(turn % 12)
            .map_or_else(|| Lattice::random(&mut rng, 10), |&own| own.clone());
        let (family, flags) = match random_question(&mut rng) {
            (Forests, _) if lattice.moves.is_empty() => (Tilings, flags("tile=monominoes;tile=L3")),
            other => other,
        };
        // Elsewhere, cells can lie as those of a more symmetric lattice do, or wrap to no effect.
        let is_wrapped = (0..4).any(|axis| lattice.wraps(axis));
        let is_plain = lattice.moves.is_empty() && lattice.shape.is_none();
        let is_wide = lattice.side(2) > 1 && lattice.side(3) > 2;
        let is_telling = is_plain || !is_wrapped && is_wide && lattice.moves.len() < 2;
        let question = lattice.question(family, &flags, false);
        if lattice.graph.is_some() || !is_telling || total(&question).len() > 4 {
            continue;
        }
        let group = lattice.isometries();
        let canonical = |solution: Result<Solution, gridcount::Error>| {
            let own = relations(&solution.unwrap(), &lattice, &flags);
            let image = |to: &Vec<usize>| {
                Vec::from_iter(
                    to.iter()
                        .flat_map(|&a| to.iter().map(move |&b| (a, b)))
                        .map(|(a, b)| own[a][b]),
                )
            };
            group.iter().map(image).min()
        };
        let forms = |question: &Question| {
            Vec::from_iter(gridcount::list(question, 0, &options).unwrap().map(canonical))
        };
        let (classes, question) =
            (BTreeSet::from_iter(forms(&question)), question.up_to_symmetry());
        assert_eq!(total(&question), classes.len().to_string(), "{family} {flags:?} {lattice:?}");
        let listed = forms(&question);
        assert_eq!(
            (listed.len(), BTreeSet::from_iter(listed)),
            (classes.len(), classes),
            "{family} {flags:?} {lattice:?}"
        );
        orders.insert(group.len());
    }
    assert!([2, 4, 6, 8, 12, 16, 48].iter().all(|order| orders.contains(order)), "{orders:?}");
}

const STRIP_SHAPES: [Shape; 6] = [
    ("c >= r", |r, c, _| c >= r),
    ("r <= c < N + r - 1 or r + c == 0", |r, c, n| r <= c && c < n + r - 1 || r + c == 0),
    ("(r + c) % 3 != 1 or r == 0", |r, c, _| (r + c) % 3 != 1 || r == 0),
    ("r == 0 or (N - c) % 2 == 0", |r, c, n| r == 0 || (n - c) % 2 == 0),
    ("r != 1 or c // 2 % 2 == 0", |r, c, _| r != 1 || c / 2 % 2 == 0),
    ("c + r > 0 and (r, c) != (5, 5)", |r, c, _| c + r > 0 && (r, c) != (5, 5)),
];

#[test]
fn a_strip_s_formula_gives_the_counts_of_single_boards() {
    let (mut rng, options, mut proved) = (rng(4), Options::default().memory(30_000_000), 0);
    for _ in 0..500 {
        let (mut lattice, (family, mut flags)) =
            (Lattice::random(&mut rng, 20), random_question(&mut rng));
        let axes = (0..if lattice.graph.is_some() { 1 } else { 4 })
            .filter(|&axis| lattice.sides[axis].is_some());
        let (axis, is_odd) = (rng.choice(Vec::from_iter(axes)).unwrap(), rng.u8(..4) == 0);
        let across: i64 = (0..4).filter(|&own| own != axis).map(|own| lattice.side(own)).product();
        let is_far_reaching =
            lattice.wraps.len() + lattice.moves.iter().filter(|own| own.contains('2')).count();
        let has_classes = lattice.graph.is_none() && rng.u8(..3) == 0;
        if across << is_far_reaching << u8::from(has_classes) > 4 {
            continue;
        }
        lattice.varying = Some((axis, is_odd));
        lattice.shape = lattice.shape.and(rng.choice(STRIP_SHAPES));
        flags.extend(has_classes.then(|| ("up-to-symmetry", String::new())));
        let formula = match gridcount::formula(&lattice.question(family, &flags, true), &options) {
            Ok(formula) => formula,
            Err(error) if error.kind() != ErrorKind::BadInput => continue,
            Err(error) => {
                assert!(error.advice().unwrap().contains("table"), "{lattice:?}: {error}");
                continue;
            }
        };
        gridcount::verify(formula.certificate(), &options).unwrap();
        const PRIME: i128 = 1_000_003;
        let residue = |text: String| {
            let size = text
                .bytes()
                .filter(u8::is_ascii_digit)
                .fold(0, |all, digit| (10 * all + i128::from(digit - b'0')) % PRIME);
            if text.starts_with('-') { PRIME - size } else { size }
        };
        let mut terms =
            Vec::from_iter(formula.initial().iter().map(|own| residue(own.to_string())));
        let recurrence =
            Vec::from_iter(formula.recurrence().iter().map(|own| residue(own.to_string())));
        while terms.len() < 90 {
            terms.push(
                recurrence.iter().zip(terms.iter().rev()).map(|(c, a)| c * a).sum::<i128>() % PRIME,
            );
        }
        for at in [0, 1, 2, 5, 17, 18, 19, 20, 21, 22, 89] {
            let n = (formula.first_n() + at) as i64;
            lattice.sides[axis] = Some(if is_odd { 2 * n + 1 } else { n });
            let is_listed = !has_classes && at < 89 && lattice.moves != ["bishop"];
            let single = if is_listed {
                lattice.as_graph(family, &flags)
            } else {
                lattice.question(family, &flags, false)
            };
            assert_eq!(
                residue(total(&single)),
                terms[at as usize],
                "n = {n}: {family} {flags:?} {lattice:?}"
            );
        }
        proved += 1;
    }
    assert!(proved > 80, "only {proved}");
}

#[test]
fn solutions_on_a_lattice_are_drawn_read_back_and_saved() {
    let (mut rng, options) = (rng(5), Options::default());
    for _ in 0..400 {
        let (lattice, (family, flags)) = (Lattice::random(&mut rng, 9), random_question(&mut rng));
        let question = lattice.question(family, &flags, false);
        let all = gridcount::solutions(&question, &options).unwrap();
        let Some(solution) = all.sample(rng.u64(..)).next() else { continue };
        assert_eq!(
            Solution::read(&question, solution.to_json()).unwrap(),
            std::slice::from_ref(&solution),
            "{lattice:?}"
        );
        assert!(solution.to_svg().ends_with("</svg>\n") && !solution.to_string().is_empty());
        if let Ok(map) = gridcount::heatmap(&question, &options) {
            assert!(map.to_svg().ends_with("</svg>\n") && map.count() == all.count());
        }
        if let Ok(set) = gridcount::set(&question, &options) {
            let read = Set::from_bytes(&set.to_bytes())
                .unwrap_or_else(|error| panic!("{lattice:?}: {error}"));
            assert_eq!(total(&question.within(read)), all.count().to_string(), "{lattice:?}");
        }
    }
}

#[test]
fn published_values_on_lattices() {
    for (family, size, flags, count) in [
        // Project Euler 324.
        (Matchings, "3x3x1e10000", "perfect;mod=100000007", "96972774"),
        (Tilings, "3x3x1e3", "tile=1x1x2;mod=100000007", "24806056"),
        // A000170, A002562 and A112676.
        (IndependentSets, "8x8", "moves=queen;cells=8", "92"),
        (IndependentSets, "8x8", "moves=queen;cells=8;up-to-symmetry", "12"),
        (ClosedTours, "7x7", "moves=triangular;where=c <= r", "17214"),
        // The 4-cube: its perfect matchings (A005271), their classes, and those of its closed tours (A159344).
        (Matchings, "2x2x2", "perfect;layers=2", "272"),
        (Matchings, "2x2x2", "perfect;layers=2;up-to-symmetry", "8"),
        (ClosedTours, "2x2x2", "layers=2;up-to-symmetry", "9"),
        // Each row and column of a layer has one 1.
        (Arrays, "2x3x3", "rule=sum(row) == sum(column) == 1", "36"),
    ] {
        assert_eq!(total(&asked(family, size, flags)), count, "{family} {size} {flags}");
    }
}

#[test]
fn what_has_no_meaning_on_a_lattice_is_refused() {
    for (family, size, flags, message) in [
        (Paths, "4x4", "where=r > 9", "leaves no cell"),
        (Paths, "4x4", "where=c < N", "only in a table"),
        (Paths, "4x4", "where=1 // r", "division by 0"),
        (Paths, "4x4", "steps=N", "only in a table"),
        (Paths, "2x2x2", "moves=king", "means nothing in a box"),
        (Paths, "4x4", "wrap=layers", "without layers"),
        (Paths, "4x4", "wrap=mobius;wrap=cols", "two ways"),
        (Paths, "4x4", "layers=0", "1 layer or more"),
        (Paths, "4x4", "layers=2;from=0,0", "which layer"),
        (Paths, "4x4", "layers=2;from=0,0@2", "no layer 2"),
        (Paths, "4x4", "from=0,0,0", "layer that the board lacks"),
        (Paths, "200x200x200", "", "past the limit"),
        (Paths, "1e9x1e9x1e99", "", "too wide"),
        (Paths, "900x900", "moves=queen", "past the limit"),
        (Locks, "2x2x2", "", "a box means nothing"),
        (Goishi, "2x2", "layers=2", "means nothing"),
        (Tilings, "4x4", "moves=hex;tile=dominoes", "made of squares"),
        (Tilings, "4x4", "tile=2x2x2", "the board is flat"),
    ] {
        let error = gridcount::count(&asked(family, size, flags), &Options::default()).unwrap_err();
        assert!(error.to_string().contains(message), "{size} {flags}: {error}");
    }
    for (size, flags) in
        [("3xN", "moves=rook"), ("3xN", "where=2 * c < N"), ("3xN", "steps=N"), ("MxN", "")]
    {
        let error =
            gridcount::formula(&asked(Paths, size, flags), &Options::default()).unwrap_err();
        assert!(error.advice().unwrap().contains("table"), "{size} {flags}: {error}");
    }
}
