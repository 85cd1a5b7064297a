//! A certificate of any release is accepted as it was written, and rejected with any change.

use gridcount::{ErrorKind, Options, Verified};
use serde_json::{Value, json};

/// Written by the first release. They must never be edited.
const VERSION_1: [&str; 4] = [
    include_str!("../fixtures/certificate-v1-tours.json"),
    include_str!("../fixtures/certificate-v1-constraints.json"),
    include_str!("../fixtures/certificate-v1-center.json"),
    include_str!("../fixtures/certificate-v1-cuts.json"),
];

/// The same, with a rule and a claim, and with tiles and symmetry.
const VERSION_2: [&str; 2] = [
    include_str!("../fixtures/certificate-v2-claim.json"),
    include_str!("../fixtures/certificate-v2-tiles.json"),
];

type Change = fn(&mut Value);

fn verify(text: impl AsRef<[u8]>) -> Result<Verified, ErrorKind> {
    gridcount::verify(text, &Options::default()).map_err(|error| error.kind())
}

fn changed(text: &str, change: impl FnOnce(&mut Value)) -> Result<Verified, ErrorKind> {
    let mut certificate: Value = serde_json::from_str(text).unwrap();
    change(&mut certificate);
    verify(certificate.to_string())
}

#[test]
fn version_1_is_read() {
    let questions = VERSION_1.map(|text| verify(text).unwrap().question);
    assert_eq!(
        questions,
        [
            "tours 3xN --from 1,1 --to 1,-2",
            "closed-tours Nx4 --block 0,0 --via 1,1 --optional 0,1 --wall -2,1:-2,2 --use 2,2:2,3 --cells 12.. --steps 14.. --directed",
            "paths 2N+1x3 --from 0,0 --to -1,-1 --via center",
            "cuts 3x2N",
        ]
    );
}

#[test]
fn version_2_is_read() {
    let [claim, tiles] = VERSION_2.map(|text| verify(text).unwrap());
    assert_eq!(claim.claim, Some(("a(n) = a(n-1) + 3*a(n-2) + a(n-3) for n > 5".into(), 4)));
    assert_eq!(
        (&tiles.question[..], tiles.first_n),
        ("tilings 2xN --up-to-symmetry --tile dominoes", 3)
    );
}

#[test]
fn a_graph_or_a_map_with_layers_is_part_of_the_proof() {
    let graph = include_str!("../fixtures/certificate-v2-graph.json");
    let map = include_str!("../fixtures/certificate-v2-map.json");
    assert!(verify(graph).unwrap().question.starts_with("paths (its graph of 3 vertices)"));
    assert!(verify(map).unwrap().question.starts_with("tours (its map of 2x2)"));
    let reversed = changed(graph, |own| own["question"]["graph"]["arcs"][0] = json!([1, 0]));
    let opened = changed(map, |own| own["question"]["map"]["cells"] = "S..E".into());
    assert_eq!([reversed, opened], [Err(ErrorKind::Rejected), Err(ErrorKind::Rejected)]);
    let off = changed(graph, |own| own["question"]["graph"]["arcs"][0] = json!([1, 7]));
    assert_eq!(off, Err(ErrorKind::BadInput));
}

#[test]
fn a_changed_rule_tile_or_claim_is_rejected() {
    let changes: [(usize, Change); 5] = [
        (0, |own| own["question"]["rule"][0] = "x + x[0,1] + x[1,0] < 3".into()),
        (0, |own| own["question"]["rule"] = json!([])),
        (0, |own| own["claim"]["text"] = "a(n) = a(n-1) + 2*a(n-2)".into()),
        (0, |own| own["claim"]["from"] = 5.into()),
        (1, |own| own["question"]["tile"][0] = "trominoes".into()),
    ];
    for (at, (which, change)) in changes.into_iter().enumerate() {
        assert_eq!(changed(VERSION_2[which], change), Err(ErrorKind::Rejected), "change {at}");
    }
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let windows = format!("\u{FEFF}{}", VERSION_1[0].replace('\n', "\r\n"));
    assert!(verify(&windows).is_ok());
    assert!(verify(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).is_ok());
}

#[test]
fn every_changed_number_is_rejected() {
    for text in VERSION_1.into_iter().chain(VERSION_2) {
        let original: Value = serde_json::from_str(text).unwrap();
        for key in ["recurrence", "initial"] {
            for at in 0..original[key].as_array().unwrap().len() {
                let value: i128 = original[key][at].as_str().unwrap().parse().unwrap();
                // The second change is invisible modulo 2^64.
                for other in [value + 1, value + (1 << 64)] {
                    let outcome = changed(text, |claim| claim[key][at] = other.to_string().into());
                    assert_eq!(outcome, Err(ErrorKind::Rejected), "{key}[{at}] of {text}");
                }
            }
        }
        for key in ["states", "first_n", "valid_from"] {
            let value = original[key].as_u64().unwrap();
            for other in [value.wrapping_sub(1), value + 1] {
                let outcome = changed(text, |claim| claim[key] = other.into());
                assert_eq!(outcome, Err(ErrorKind::Rejected), "{key}");
            }
        }
    }
}

#[test]
fn consistent_but_false_claims_are_rejected() {
    let changes: [fn(&mut Value); 10] = [
        |claim| claim["question"]["mod"] = "7".into(),
        |claim| claim["question"]["up-to-symmetry"] = true.into(),
        |claim| claim["question"]["family"] = "paths".into(),
        |claim| claim["question"]["family"] = "cycles".into(),
        |claim| claim["question"]["board"] = "4xN".into(),
        |claim| claim["question"]["board"] = "NxN".into(),
        |claim| claim["question"]["to"] = "1,-1".into(),
        |claim| claim["question"]["wall"] = json!([["0,1", "0,0"]]),
        |claim| (claim["valid_from"], claim["initial"]) = (4.into(), json!(["0", "0"])),
        |claim| (claim["valid_from"], claim["initial"]) = (6.into(), json!(["0", "0", "2", "6"])),
    ];
    for (at, change) in changes.into_iter().enumerate() {
        assert_eq!(changed(VERSION_1[0], change), Err(ErrorKind::Rejected), "change {at}");
    }
}

#[test]
fn a_damaged_file_is_bad_input() {
    let text = VERSION_1[0].trim_end();
    for len in 0..text.len() {
        assert_eq!(verify(&text[..len]), Err(ErrorKind::BadInput), "cut at {len}");
    }
    let changes: [fn(&mut Value); 5] = [
        |claim| claim["version"] = 3.into(),
        |claim| claim["format"] = "other".into(),
        |claim| claim["recurrence"][0] = "three".into(),
        |claim| claim["question"]["colour"] = "red".into(),
        |claim| claim["question"]["from"] = "here".into(),
    ];
    for (at, change) in changes.into_iter().enumerate() {
        assert_eq!(changed(text, change), Err(ErrorKind::BadInput), "change {at}");
    }
}

#[test]
fn no_changed_byte_makes_the_verifier_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut bytes = VERSION_1[0].as_bytes().to_vec();
        let at = rng.usize(..bytes.len());
        bytes[at] = *rng.choice(b"012-,\"[]{}Nx \0\xFF").unwrap();
        accepted += usize::from(verify(bytes).is_ok());
    }
    assert!(accepted < 300, "{accepted} changes went unnoticed");
}
