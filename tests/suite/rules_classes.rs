//! With rules, classes under symmetry and renaming are those of canonical forms.

use std::collections::BTreeSet;

use crate::rules::{check_by, check_counts, listed};
use crate::support::rng;
use crate::support::rule_random::{Words, Writer};
use crate::support::ruled::{Held, Ruled};
use crate::support::ruled_random::{FAMILIES, unruled};
use crate::support::ruled_symmetry::{Group, generated, image, respelt};
use crate::support::typed::{Failures, Typed};
use fastrand::Rng;
use gridcount::Family::{self, *};
use gridcount::{ErrorKind, Goal, Options};

/// A question whose rules are closed under a group, which may be of the identity alone.
struct Closed {
    ruled: Ruled,
    words: Words,
    all: Vec<Held>,
    known: Group,
}

impl Closed {
    fn random(rng: &mut Rng, family: Family, ignores_values: bool) -> Self {
        let (mut ruled, mut all) = unruled(rng, family, true);
        let count = rng.choice([0, 1, 1, 2, 2, 8]).unwrap();
        let known = generated(rng.choose_multiple(ruled.board_group(), count));
        ruled.give_clues(rng);
        for (cell, clue) in ruled.clues.clone() {
            ruled.clues.extend(known.iter().map(|&which| (ruled.ask.turned(which, cell), clue)));
        }
        let words = Words { ignores_order: known.len() > 1, ignores_values, ..ruled.words() };
        for _ in 0..rng.choice([0, 1, 1, 1, 1, 2]).unwrap() {
            ruled.add_rules(&mut all, rng, |own, all, rng| {
                let rule = own.random_rule(&words, all, rng);
                known.iter().map(|&which| respelt(&image(&rule, which, &own.ask), rng)).collect()
            });
        }
        ruled.drop_idle_clues();
        Self { ruled, words, all, known }
    }

    /// Checks the list, counts and ranks, and says whether the classes were known beforehand.
    fn check(&self, typed: &Typed, groups: BTreeSet<Group>, renames: bool, rng: &mut Rng) -> bool {
        let (ruled, options) = (&self.ruled, Options::default());
        let class = |held: &Held, group: &Group| {
            let images = group.iter().map(|&which| ruled.turned(held, which));
            images.map(|own| if renames { ruled.renamed(&own) } else { own }).min()
        };
        let whole = listed(ruled, &ruled.typed(), &options);
        let leaders = |group: &Group| {
            let mut met = BTreeSet::new();
            Vec::from_iter(whole.iter().filter(|held| met.insert(class(held, group))).cloned())
        };
        let (found, lists) =
            (listed(ruled, typed, &options), Vec::from_iter(groups.iter().map(leaders)));
        let Some((group, _)) = groups.iter().zip(&lists).find(|own| *own.1 == found) else {
            let counts = BTreeSet::from_iter(lists.iter().map(Vec::len));
            panic!("{typed}: {} are listed, for {counts:?} under {:?}", found.len(), self.known);
        };
        check_counts(ruled, typed, &found);

        let [classes, plain] = [typed, &ruled.typed()]
            .map(|own| own.answer(gridcount::solutions(&own.question(), &options)));
        for solution in plain.sample(rng.u64(..)).take(2) {
            let rank = typed.answer(classes.rank(&solution)).to_u64().unwrap() as usize;
            assert_eq!(class(&found[rank], group), class(&ruled.held(&solution), group), "{typed}");
        }
        let mut drawn = classes.sample(rng.u64(..)).take(2);
        assert!(drawn.all(|own| self.all.contains(&ruled.held(&own))), "{typed}: a sample");

        // A sum over the group is the same throughout a class.
        let total = Writer::new(&Words { ignores_order: true, ..self.words.clone() }, rng).total();
        let largest = groups.iter().max_by_key(|own| own.len()).unwrap();
        let images = largest.iter().map(|&which| image(&total, which, &ruled.ask));
        let (sum, scene) = (images.reduce(|a, b| a.with("+", b)).unwrap(), ruled.scene());
        if !sum.names("clue") {
            let values =
                found.iter().map(|held| scene.value(&sum, held).unwrap().try_into().unwrap());
            check_by(&typed.with("by", sum.text(rng)), values);
        }
        lists.iter().all(|list| *list == found)
    }
}

#[test]
fn classes_under_symmetry() {
    let (mut rng, mut failures, mut telling) = (rng(1), Failures::default(), 0);
    for family in FAMILIES.repeat(20) {
        let closed = Closed::random(&mut rng, family, false);
        let typed = closed.ruled.typed().with("up-to-symmetry", "");
        failures.check(&typed, || {
            let groups = closed.ruled.groups(&closed.known, &closed.all);
            let is_certain = closed.check(&typed, groups, false, &mut rng.fork());
            let has_rules = !closed.ruled.rules.is_empty();
            telling += usize::from(is_certain && has_rules && closed.all.len() > 1);
        });
    }
    failures.assert_none();
    assert!(telling > 140, "only {telling} had rules, solutions and one right answer");
}

#[test]
fn classes_under_renaming_alone_and_with_symmetry() {
    let (mut rng, mut failures) = (rng(2), Failures::default());
    for family in [Arrays, Arrays, Colourings].repeat(40) {
        let closed = Closed::random(&mut rng, family, true);
        let typed = closed.ruled.typed().with("up-to-renaming", "");
        failures.check(&typed, || {
            closed.check(&typed, [generated([])].into(), true, &mut rng.fork());
            let groups = closed.ruled.groups(&closed.known, &closed.all);
            closed.check(&typed.with("up-to-symmetry", ""), groups, true, &mut rng.fork());
        });
    }
    failures.assert_none();
}

#[test]
fn renaming_is_refused_where_it_changes_what_is_allowed() {
    let (mut rng, mut failures, mut refused) = (rng(3), Failures::default(), 0);
    for family in [Arrays, Colourings].repeat(100) {
        let Closed { ruled, all, .. } = Closed::random(&mut rng, family, false);
        let classes = BTreeSet::from_iter(all.iter().map(|held| ruled.renamed(held)));
        let mut others = ruled.unruled(usize::MAX / 8).unwrap().into_iter();
        let members = others.by_ref().filter(|held| classes.contains(&ruled.renamed(held)));
        let (is_closed, typed) =
            (members.count() == all.len(), ruled.typed().with("up-to-renaming", ""));
        refused += usize::from(!is_closed);
        failures.check(&typed, || match typed.count() {
            Err(error) => assert_eq!(error.kind(), ErrorKind::BadInput),
            Ok(count) => {
                assert!(is_closed, "it is not refused");
                assert_eq!(count.total().to_u64(), Some(classes.len() as u64));
            }
        });
    }
    failures.assert_none();
    assert!(refused > 50, "only {refused} had to be refused");
}

/// Each is symmetric by what it allows, though not as it is spelt.
#[test]
fn a_spelling_hides_no_symmetry() {
    let pairs = [
        ("arrays 3x3 --rule not x * x[0,1] --rule x + x[-1,0] < 2", "independent-sets 3x3"),
        (
            "arrays 3x3 --values 0..2 --rule x != x[0,1] --rule x - x[1,0]",
            "colourings 3x3 --colours 3",
        ),
        ("subgraphs 3x3 --rule up + left + down + right <= 1", "matchings 3x3"),
        ("subgraphs 3x3 --rule total(right + down) == 4", "subgraphs 3x3 --steps 4"),
        ("regions 3x4 --rule total(x and right) + total(up[1,0]) < 5", "regions 3x4 --steps ..4"),
        (
            "arrays 3x3 --rule total(x * x[0,1]) + total(x[-1,0] and x) == 2",
            "arrays 3x3 --rule total(x * sum(neighbours)) == 4",
        ),
        ("tilings 4x4 --tile 1x2 --tile 2x1 --turns none", "matchings 4x4 --perfect"),
        ("tilings 4x4 --tile L4 --tile J4 --turns rotations", "tilings 4x4 --tile L4"),
    ];
    for (spelt, plain) in pairs {
        let [spelt, plain] = [spelt, plain].map(Typed::new);
        let classes = |own: &Typed| own.with("up-to-symmetry", "").total();
        assert_eq!([spelt.total(), classes(&spelt)], [plain.total(), classes(&plain)], "{spelt}");
        assert_ne!(classes(&spelt), spelt.total(), "{spelt}");
    }
}

#[test]
fn a_note_names_the_symmetries_that_a_rule_rules_out() {
    let typed = Typed::new("arrays 2x2 --rule x <= x[0,1] --up-to-symmetry");
    let count = typed.count().unwrap();
    // Each row is 00, 01 or 11, and the two may be swapped.
    assert_eq!(count.total().to_u64(), Some(6));
    assert!(count.notes().iter().any(|note| note.contains("rule")), "{:?}", count.notes());
}

#[test]
fn what_differs_within_a_class_is_refused() {
    let options = Options::default();
    let renamed = Typed::new("arrays 2x3 --values 0..2 --up-to-renaming");
    let kinds = [
        Typed::new("arrays 2x3 --up-to-symmetry --by total(x * c)").count().err(),
        renamed.with("by", "total(x)").count().err(),
        gridcount::heatmap(&renamed.question(), &options).err(),
        gridcount::best(&renamed.question(), Goal::Max, &options).err(),
        Typed::new("independent-sets 2x3 --up-to-renaming").count().err(),
    ];
    assert_eq!(kinds.map(|own| own.map(|error| error.kind())), [Some(ErrorKind::BadInput); 5]);
    // Each row is of one value, and the two are alike or not.
    let alike = renamed.with("of", "total(x == x[0,1])").question();
    let best = gridcount::best(&alike, Goal::Max, &options).unwrap().unwrap();
    assert_eq!([best.weight().to_string(), best.count().to_string()], ["4", "2"]);
}
