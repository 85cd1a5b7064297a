//! Arrays of two indices, flags that move with n, guesses at given terms, and the catalogue of OEIS entries.

use std::collections::BTreeSet;

use gridcount::Family::*;
use gridcount::catalogue::{self, Depth};
use gridcount::{Cancel, ErrorKind, Options, Question, Table};

use crate::support::{on, rng, total};

fn terms(table: Table) -> Vec<String> {
    table.map(|term| term.unwrap().1.to_string()).collect()
}

#[test]
fn an_array_is_read_by_antidiagonals_or_by_rows() {
    let question = on(Tours, "Mx2N-1").flag("from", "0,0").unwrap();
    let at = |(m, n): (u64, u64)| {
        total(&on(Tours, &format!("{m}x{}", 2 * n - 1)).flag("from", "0,0").unwrap())
    };
    let table = gridcount::table(&question, 2..=4, &Options::default()).unwrap();
    assert_eq!(table.index(5), Some((3, 3)));
    assert_eq!(terms(table), [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (4, 2)].map(at));
    let rows = gridcount::array(&question, 2..=3, &Options::default()).unwrap();
    assert_eq!(terms(rows), [(2, 2), (2, 3), (3, 2), (3, 3)].map(at));
}

#[test]
fn a_flag_moves_with_n() {
    for (family, size, flag, text, at_3) in [
        (Paths, "4x4", "steps", "N", "3"),
        (Regions, "NxN", "cells", "..2N-1", "..5"),
        (Colourings, "2x3", "colours", "N+1", "4"),
        (Arrays, "2x2", "values", "-N..N", "-3..3"),
        (Arrays, "3x3", "rule", "total(x) == 2*N and N > 0", "total(x) == 6"),
        (Tilings, "6x6", "tile", "1xN", "1x3"),
        (Paths, "5x5", "from", "N,N-1", "3,2"),
    ] {
        let table = gridcount::table(
            &on(family, size).flag(flag, text).unwrap(),
            3..=3,
            &Options::default(),
        );
        let single = on(family, &size.replace('N', "3")).flag(flag, at_3).unwrap();
        assert_eq!(terms(table.unwrap()), [total(&single)], "--{flag} {text}");
    }
    // N5 is a pentomino.
    assert_eq!(total(&on(Tilings, "1x5").flag("tile", "N5").unwrap()), "0");
}

#[test]
fn a_table_notes_the_terms_that_rest_on_a_convention() {
    let notes = |question: Question, first: u64| {
        gridcount::table(&question, first..=6, &Options::default()).unwrap().notes().join("\n")
    };
    let ring = on(Trees, "3xN").flag("wrap", "mobius").unwrap();
    assert!(notes(ring.clone(), 1).contains("at n = 1, 2, a side of 1 or 2 cells does not wrap"));
    assert!(!notes(ring, 3).contains("wrap"));
    assert!(notes(on(Tours, "NxN"), 1).contains("at n = 1, the board is one cell"));
    let knights =
        on(Matchings, "2xN").flag("wrap", "cols").unwrap().flag("moves", "knight").unwrap();
    assert!(notes(knights, 3).contains("at n = 4, two steps"));
}

#[test]
fn a_guess_at_given_terms_finds_their_recurrence_however_they_are_written() {
    let (mut rng, options) = (rng(1), Options::default());
    for _ in 0..100 {
        let recurrence = Vec::from_iter((0..rng.usize(1..5)).map(|_| rng.u128(1..9)));
        let mut terms = Vec::from_iter(recurrence.iter().map(|_| rng.u128(1..1000)));
        while terms.len() < 16 {
            terms.push(recurrence.iter().zip(terms.iter().rev()).map(|(c, a)| c * a).sum());
        }
        let lines = |form: fn(usize, u128) -> String| {
            String::from_iter((1..).zip(&terms).map(|(n, &term)| form(n, term)))
        };
        for text in [
            format!("# A b-file\n{}\n", lines(|n, term| format!("{n} {term}\n"))),
            format!("\u{feff}n,a(n)\r\n{}", lines(|n, term| format!("{n},{term}\r\n"))),
            lines(|_, term| format!("{term}\n")),
            lines(|_, term| format!("{term}, ")) + "...",
            format!("{terms:?}"),
            lines(|n, term| format!("%{} A000045 {term},\n", if n == 1 { 'S' } else { 'T' })),
        ] {
            let guess = gridcount::guess_terms(&text, None, &options).unwrap();
            let found = Vec::from_iter(
                guess.recurrence().iter().map(|own| own.to_string().parse::<i128>().unwrap()),
            );
            let follows = |at: usize| {
                found
                    .iter()
                    .zip(terms[..at].iter().rev())
                    .map(|(c, &a)| c * a as i128)
                    .sum::<i128>()
            };
            assert!(
                found.len() <= recurrence.len()
                    && (found.len()..16).all(|at| follows(at) == terms[at] as i128),
                "{text}"
            );
            assert_eq!((guess.first_n(), guess.checked_to()), (1, 16));
        }
    }
    for (text, message) in [
        ("1,2,4,8,16,32,64,128,256,513", "no linear recurrence fits"),
        ("1 1\n2 2\n4 8\n", "line 3: n is 4 where 3 is due"),
        ("1 1\n2 1.2E+15\n", "all its digits"),
        ("1,-1,1,-1", "below 0"),
        ("# nothing", "no terms"),
    ] {
        let error = gridcount::guess_terms(text, None, &options).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn the_catalogue_is_in_order_and_each_entry_is_found_from_its_question() {
    let entries = catalogue::entries();
    assert!(entries.len() >= 400 && entries.is_sorted_by(|a, b| a.id < b.id));
    for entry in &entries {
        let question = entry.question().unwrap_or_else(|error| panic!("{}: {error}", entry.id));
        assert!(catalogue::entries_of(&question).contains(entry), "{}", entry.id);
        assert!(entry.further.is_some() != entry.further_terms().is_empty(), "{}", entry.id);
        for claim in &entry.claims {
            assert!(claim.holds_from.is_some() != claim.fails_at.is_some(), "{}", entry.id);
            assert_eq!(claim.fails_at.is_some(), claim.second.is_some(), "{}", entry.id);
        }
    }
    let found =
        |words: &str| BTreeSet::from_iter(catalogue::search(words).into_iter().map(|own| own.id));
    for words in
        ["A003763", "a3763", "https://oeis.org/A003763", "1, 6, 1072", "Hamiltonian CYCLES"]
    {
        assert!(found(words).contains("A003763"), "{words}");
    }
    assert!(found("A003763 knight").is_empty());
    assert_eq!(catalogue::entries_of(&on(Cycles, "NxM").flag("cells", "5").unwrap()), []);
}

fn check(depth: Depth) {
    let checked = catalogue::check(catalogue::entries(), depth, &Options::default()).unwrap();
    assert_eq!(Vec::from_iter(checked.map(Result::unwrap).filter(|own| own.fault.is_some())), []);
}

#[test]
fn the_quick_part_of_the_catalogue_comes_out_as_it_says() {
    check(Depth::Quick);
}

#[test]
#[ignore = "it takes minutes"]
fn the_whole_catalogue_comes_out_as_it_says() {
    check(Depth::Whole);
}

#[test]
fn a_check_finds_a_wrong_entry_and_goes_on_after_a_stop() {
    let mut wrong = catalogue::search("A297220");
    wrong[0].claims[0].holds_from = Some(99);
    let outcome = catalogue::check(wrong, Depth::Whole, &Options::default()).unwrap().next();
    assert!(outcome.unwrap().unwrap().fault.unwrap().contains("proved for every n"));

    let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::default());
    let (entries, options) =
        (catalogue::search("proved")[..3].to_vec(), Options::default().checkpoint(folder.path()));
    let begin = || {
        catalogue::check(entries.clone(), Depth::Quick, &options.clone().cancel(cancel.clone()))
            .unwrap()
    };
    let mut first = begin();
    assert_eq!(first.next().unwrap().unwrap().fault, None);
    cancel.cancel();
    assert_eq!(first.next().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    drop(first);
    // Only an entry that needs no work gets past a cancellation.
    assert_eq!(Vec::from_iter(begin().map(|own| own.is_ok())), [true, false]);
}
