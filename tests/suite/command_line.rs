//! The `gridcount` command: its output, its exit statuses, and the commands in the docs.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

fn start(args: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.args(args.split(' ')).spawn().unwrap()
}

/// The exit status, standard output and standard error.
fn run(args: &str, input: &str) -> (i32, String, String) {
    let mut child = start(args);
    // The command may refuse its arguments and leave without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn refused(args: &str, input: &str, status: i32, message: &str) {
    let (found, out, err) = run(args, input);
    assert_eq!((found, &*out), (status, ""), "{args}: {err}");
    assert!(err.contains(message), "{args}: {err}");
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_print_what_the_docs_say() {
    trycmd::TestCases::new()
        .register_bin("cat", std::path::Path::new("/bin/cat"))
        .case("README.md")
        .case("docs/*.md");
}

#[test]
fn only_the_answer_goes_to_standard_output() {
    let (status, out, err) = run("count paths -", "A title\nS.\n.E\n");
    assert_eq!((status, &*out), (0, "2\n"));
    assert!(err.starts_with("note: skipped line 1"), "{err}");
    assert_eq!(run("count paths - --quiet", "A title\nS.\n.E\n"), (0, "2\n".into(), String::new()));
    assert_eq!(run("count cycles 1x9 --by cells", ""), (0, String::new(), String::new()));
}

#[test]
fn values_may_begin_with_a_minus() {
    let args = "count paths - --legend -1=blocked,0=open --from -1,0 --to -1,-1 --wall -1,0:-1,1";
    assert_eq!(run(args, "0 0 -1\n0 0 0\n").1, "1\n");
}

#[test]
fn json_has_the_promised_keys() {
    let parsed = |args| serde_json::from_str::<Value>(&run(args, "").1).unwrap();
    let by = json!({ "count": "13", "by": { "4": "4", "6": "4", "8": "5" } });
    assert_eq!(parsed("count cycles 3×3 --by steps --json"), by);
    let estimate = parsed("estimate paths 20x20 --memory 1G --json");
    assert_eq!((&estimate["engine"], &estimate["fits"]), (&json!("lattice"), &json!(false)));
    assert_eq!(estimate["budget_bytes"], 1_000_000_000);
    assert!(estimate["memory_bytes"].is_u64() && estimate["seconds"].is_f64());
    assert!(estimate["states"].is_string());
    assert!(parsed("estimate paths 120x120 --json")["memory_bytes"].as_f64().unwrap() > 1e50);
}

#[test]
fn bad_input_exits_2_with_the_place_and_the_way_out() {
    let faults = [
        ("count tours 0x3", "each side is 1 or more"),
        ("count tours 3xN", "put a number for N"),
        ("count tours 3x3 --scheduler 127.0.0.1:1", "gridcount[dask]"),
        ("table tours 3x3", "use count"),
        ("table tours 3x0N", "N, 2N or 2N+1"),
        ("table tours 3xN --by cells", "--by means nothing"),
        ("table tours 3xN --from 1,1 --n 1..5", "before n = 2"),
        ("table tours 3xN --from 3,0", "row 3 is off the board, whose rows are 0 to 2"),
        ("table tours 3xN --n 5..3", "smaller number first"),
        ("table tours NxN --via center", "2N+1"),
        ("formula tours 3xN --mod 7", "--mod means nothing"),
        ("formula tours 3xN --style oeis --json", "cannot be used with"),
        ("formula tours 3xN --certificate no/such/folder", "its folder does not exist"),
        ("formula locks 3xN", "span the whole board"),
        ("count tours 4x1e12 --from 0,1e12 --mod 7", "no such cell"),
        ("count tours 3x1e12 --from center --mod 7", "no middle cell"),
        ("count tours 3x1e12 --mod 0", "1 or more"),
        ("verify Cargo.toml", "no certificate"),
        ("count tours no-such-file", "no-such-file: it cannot be read"),
        ("count tour 3x3", "similar value exists: 'tours'"),
        ("count tours 3x3 --mod 0", "1 or more"),
        ("count tours 3x3 --mod -5", "not a whole number"),
        ("count paths 4x4 --length 6", "--cells or --steps"),
        ("count paths 4x4 --steps 9..4", "smaller number first"),
        ("count paths 4x4 --steps 9-4", "4..9"),
        ("count paths 4x4 --to 4,4", "--to 4,4: that cell is off the 4x4 board"),
        ("count paths 4x4 --via -5,0", "off the 4x4 board"),
        ("count paths 4x4 --from center", "no middle cell"),
        ("count paths 4x4 --from A1", "ROW,COL"),
        ("count paths 4x4 --from 1,1 --block 1,1", "1,1 is blocked"),
        ("count paths 4x4 --wall 0,3:1,0", "no edge"),
        ("count paths 4x4 --wall 0,0:0,1 --use 0,1:0,0", "also a wall"),
        ("count paths 4x4 --legend 0=open", "./4x4"),
        ("count paths 4x4 --memory lots", "500M"),
        ("count paths 4x4 --threads 0", "1 or more"),
        ("count paths 4x4 --engine subset", "subset counts locks"),
        ("count locks 3x3 --engine lattice", "subset counts locks"),
        ("count cuts 4x4 --block 1,1 --engine lattice", "full rectangles"),
    ];
    for (args, message) in faults {
        refused(args, "", 2, message);
    }
    refused("count paths -", "S.\n.@\n", 2, "standard input: line 2, column 2");
    refused("count paths - --from 1,1", "S.\n..\n", 2, "already has its start at 0,0");
    refused("count paths - --block 0,0", "S.\n..\n", 2, "the board's start at 0,0");
    refused("count cycles -", "S.\n..\n", 2, "means nothing for cycles");
}

#[test]
fn a_flag_that_means_nothing_is_refused() {
    let idle = [
        ("cycles", &["--from 0,0", "--to 0,0", "--optional 0,0", "--passing exact"][..]),
        ("paths", &["--optional 0,0"]),
        ("locks", &["--wall 0,0:0,1", "--use 0,0:0,1", "--directed", "--optional 0,0"]),
        (
            "cuts",
            &["--via 0,0", "--use 0,0:0,1", "--cells 3", "--steps 3", "--by cells", "--directed"],
        ),
    ];
    for (family, flags) in idle {
        for flag in flags {
            refused(&format!("count {family} 3x3 {flag}"), "", 2, "means nothing");
        }
    }
}

#[test]
fn too_much_work_exits_3_and_says_what_it_would_need() {
    let refusals = [
        ("count paths 40x40", "would need about"),
        ("count locks 8x8", "would need about"),
        ("count cycles 16x16 --memory 10M", "The memory budget is 10 MB"),
        ("count paths 200x200", "limit of 127"),
        ("count paths 40x40 --engine lattice", "limit of 30 cells"),
        ("count paths 1e18x1e18", "limit of 1000000 cells"),
        ("count paths 40x1e18 --mod 7", "column states"),
        ("count paths 4x1e12 --block 0,1e9 --mod 7", "from an end of the strip"),
        ("formula paths 40xN", "column states"),
        ("estimate tours 4x1e12", "digits"),
        ("table paths NxN --n 1..40", "--n 1.. the table goes as far"),
        ("count locks 30x30 --dots 2", "limit of 512"),
    ];
    for (args, message) in refusals {
        refused(args, "", 3, message);
    }
    assert_eq!(run("count locks 8x8 --dots ..4", "").0, 0);
}

#[test]
fn a_table_keeps_the_terms_before_a_refusal() {
    let (status, out, err) = run("table cycles NxN --n 1.. --memory 1M --json", "");
    let terms = &serde_json::from_str::<Value>(&out).unwrap()["terms"];
    assert_eq!((status, &terms[3]), (3, &json!({ "n": 4, "count": "213" })));
    assert!(err.contains(&format!("n = {}", terms.as_array().unwrap().len() + 1)), "{err}");
}

#[test]
fn a_table_notes_once_where_it_stops_being_a_b_file() {
    let (_, out, err) = run("table cycles 4xN --n 1400..1700", "");
    let first = out.lines().find(|line| line.len() > 1000).unwrap().split(' ').next().unwrap();
    assert!(err.lines().count() == 1 && err.contains(&format!("n = {first} is past the 1000")));
    assert_eq!(run("table cycles 4xN --n 1700 --json", "").2, "");
}

#[test]
fn a_side_too_short_to_wrap_is_noted_once() {
    for (args, notes) in [
        ("count trees 2x5 --wrap rows", 1),
        ("count trees 2x5 --wrap cols", 0),
        ("count trees 2x1e9 --wrap rows --mod 7", 1),
        ("solve tours 5x1 --wrap both", 1),
        ("table trees NxN --wrap both --n 2..3", 1),
        ("table trees NxN --wrap both --n 3..4", 0),
        ("table trees 2xN --wrap both", 1),
        ("formula cycles 1xN --wrap cols", 1),
    ] {
        let (status, _, err) = run(args, "");
        assert_eq!((status, err.matches("does not wrap").count()), (0, notes), "{args}: {err}");
    }
}

#[test]
fn an_endless_table_streams_until_its_pipe_closes() {
    let mut child = start("table cycles 2xN --n 1..");
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.map(Result::unwrap).nth(99).unwrap(), "100 4950");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn a_saved_certificate_is_verified_and_a_changed_one_exits_1() {
    let path = format!("{}/certificate.json", env!("CARGO_TARGET_TMPDIR"));
    let formula = Command::new(env!("CARGO_BIN_EXE_gridcount"))
        .args(["formula", "cycles", "4xN", "--json", "--states", "--certificate", &path])
        .output();
    let formula: Value = serde_json::from_slice(&formula.unwrap().stdout).unwrap();
    assert_eq!(formula["states"], formula["column_states"].as_array().unwrap().len().to_string());
    let certificate = std::fs::read_to_string(path).unwrap();
    assert_eq!(run("verify -", &certificate).0, 0);
    refused("verify -", &certificate.replace("\"-27\"", "\"-26\""), 1, "fails at n = 8");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start("count paths -");
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"..\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_130() {
    let mut child = start("count cycles - --mod 7");
    let map = format!("A title\n{}", format!("{}\n", ".".repeat(16)).repeat(50_000));
    child.stdin.take().unwrap().write_all(map.as_bytes()).unwrap();
    // The note on the title shows that the handler is in place.
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    stderr.read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(130), &b""[..]));
}

#[test]
fn completions_know_the_families() {
    assert!(run("completions bash", "").1.contains("closed-tours"));
}

fn json_of(args: &str, input: &str) -> (i32, Value) {
    let (status, out, err) = run(&format!("{args} --json"), input);
    (status, serde_json::from_str(&out).unwrap_or_else(|_| panic!("{args}: {out}{err}")))
}

#[test]
fn solutions_have_the_promised_json() {
    let cut = json!({"index": "0", "parts": [[0, null], [0, 1]], "closed": false});
    assert_eq!(json_of("list cuts 2x2 --block 0,1 --limit 1", ""), (0, cut));
    let cells = json!({"cells": [[0, 1], [0, 0]]});
    assert_eq!(json_of("rank locks 1x2 --solution -", &cells.to_string()).1, json!({"index": "1"}));
    let (_, solved) = json_of("solve tours 1x2 --to 0,0", "");
    assert_eq!([&solved["solution"], &solved["unique"]], [&cells, &json!(true)]);
    assert_eq!(solved["reason"], Value::Null);
    let best = json!({"weight": "-1", "count": "1", "solution": cells});
    assert_eq!(json_of("best paths 1x2 --to 0,0 --min --weights -", "2 -3").1, best);
    let (_, map) = json_of("heatmap locks 1x2", "");
    assert_eq!(map["cells"][1], json!({"cell": [0, 1], "count": "2"}));
    assert_eq!(map["edges"], json!([{"edge": [[0, 0], [0, 1]], "count": "2"}]));
}

#[test]
fn having_no_solution_to_show_exits_1_with_the_reason() {
    for verb in ["list", "sample", "best --min"] {
        refused(&format!("{verb} closed-tours 3x3"), "", 1, "colour parity");
    }
    refused("list cycles 2x2 --skip 1", "", 1, "the list ends before");
    let (status, solved) = json_of("solve closed-tours 3x3", "");
    assert_eq!((status, &solved["solution"], &solved["unique"]), (1, &Value::Null, &json!(false)));
    assert_eq!(run("heatmap closed-tours 3x3", "").0, 0);
}

#[test]
fn the_verbs_on_solutions_refuse_what_they_cannot_do() {
    refused("best paths 3x3", "", 2, "--min");
    refused("list paths 3x3 --mod 7", "", 2, "--mod");
    refused("solve paths 3x3 --up-to-symmetry", "", 2, "means nothing for solve");
    refused("list paths 3x3 --browse", "", 2, "needs a terminal");
    refused("list paths 3x3 --output sheet.gif", "", 2, ".svg, .png or .pdf");
    refused("rank paths - --solution -", "..", 2, "holds the board already");
    refused("list trees 3x3 --engine lattice", "", 2, "cannot store trees");
    refused("sample paths 18x18 --memory 1G", "", 3, "would need about");
    refused("list locks 4x4 --up-to-symmetry --skip 1e9", "", 3, "walking the list");
}

#[test]
fn a_noted_seed_draws_the_same_again() {
    let (_, first, note) = run("sample tours 6x6 --samples 5", "");
    let seed = note.split(' ').nth(2).unwrap();
    let again = run(&format!("sample tours 6x6 --samples 5 --seed {seed}"), "");
    assert_eq!(again, (0, first, String::new()));
}

#[test]
fn an_endless_list_ends_quietly_with_its_pipe() {
    for args in
        ["list locks 4x4", "list paths 20x20 --json", "sample cuts 5x5 --samples 1e18 --seed 1"]
    {
        let mut child = start(args);
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{args}");
    }
}

#[test]
fn sheets_are_written_whole_or_not_at_all() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let draw = |args: &str, name: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
        let output = command.args(args.split(' ')).arg("--output").arg(folder.join(name)).output();
        (output.unwrap().status.code().unwrap(), std::fs::read(folder.join(name)).unwrap())
    };
    let (status, sheet) = draw("list cuts 3x4 --up-to-symmetry", "sheet.svg");
    let text = String::from_utf8_lossy(&sheet);
    let [closed, to_edge] = [" closed<", " to edge<"].map(|words| text.matches(words).count());
    assert_eq!((status, closed, to_edge), (0, 2, 44));
    assert_eq!(draw("list paths 5x5", "sheet.svg"), (3, sheet));
    // This one has shares that are shown as `<1`.
    let (status, map) = draw("heatmap cycles 3x150 --cells ..4", "map.PNG");
    assert_eq!((status, &map[1..4]), (0, &b"PNG"[..]));
}

#[test]
fn the_verbs_on_puzzles_have_the_promised_json() {
    let (_, census) = json_of("census goishi 3x4", "");
    let row = json!({"stones": 7, "layouts": "792", "clearable": "656", "puzzles": "12"});
    assert_eq!([&census["by_stones"][6], &census["full_board"]], [&row, &json!("400")]);
    let mask = "ooooo\nooooo\noo.oo\nooooo\nooooo";
    let (_, puzzle) = json_of("generate goishi 5x5 --stones 9 --seed 1 --mask -", mask);
    let (_, solved) = json_of(&format!("solve goishi {}", puzzle["url"].as_str().unwrap()), "");
    assert_eq!(solved["solution"]["cells"], puzzle["answer"]);
    assert_eq!(solved["unique"], true);
    let (_, grade) = json_of("grade goishi -", &puzzle.to_string());
    assert_eq!([&grade["grade"], &grade["nodes"]["search"]], [&puzzle["grade"], &json!("9")]);
    let args = format!("hint goishi - --moves-made {}", puzzle["answer"][0]);
    let (_, hint) = json_of(&args, &puzzle.to_string());
    assert_eq!([&hint["moves"][0], &hint["wrong_at"]], [&puzzle["answer"][1], &Value::Null]);
    let (_, solved) = json_of("solve goishi -", "oooo\n..oo\noo..");
    assert!(solved["fixes"].as_array().unwrap().contains(&json!({"remove": [2, 0], "add": null})));
    assert_eq!(json_of("formula goishi 1xN --guess", "").1["proved"], false);
}

#[test]
fn the_verbs_on_puzzles_refuse_what_they_cannot_do() {
    refused("generate goishi 8x8 --stones 60 --time 0.1", "", 3, "--time ran out");
    refused("generate goishi 3x3 --stones 7 --mask -", "oo\noo", 2, "the mask is 2x2");
    refused("generate goishi 8x8 --stones 20 --from 0,0", "", 2, "means nothing for generate");
    refused("census goishi 4x4 --up-to-symmetry", "", 2, "add --list");
    refused("census goishi 3x3 --list", "", 1, "no such puzzle");
    refused("census goishi 6x7", "", 3, "would need");
    refused("census goishi 3x4 --list -o a.svg --answers ./a.svg", "", 2, "name another");
    refused("generate goishi 3x4 --stones 7 --count 13", "", 2, "only 12");
    refused("count goishi -", &run("census goishi 3x4 --list", "").1, 2, "line 6");
    refused("grade tours 3x3", "", 2, "is for puzzles");
    refused("count tours 3x3 --allow-reversal", "", 2, "means nothing for tours");
    refused("count tours https://puzz.link/p?goishi/4/3/1io", "", 2, "only for goishi");
}

#[test]
fn cells_of_a_graph_go_by_their_names() {
    let roads = "Leeds York\nYork Hull\nHull Leeds\nHull Ely\n";
    assert_eq!(run("count paths - --from Leeds --to Ely", roads).1, "2\n");
    let (_, solved) = json_of("solve tours - --from Ely --use Hull:York", roads);
    assert_eq!(solved["solution"]["cells"], json!(["Ely", "Hull", "York", "Leeds"]));
    refused("count paths - --from Bath", roads, 2, "--from: the graph has no vertex 'Bath'");
    refused("count paths - --moves king", roads, 2, "--moves");
}

#[test]
fn generated_puzzles_read_back_as_several_boards() {
    let (_, puzzles, _) = run("generate zip 5x5 --seed 1 --count 3", "");
    assert_eq!(run("count zip -", &puzzles).1, "1\n1\n1\n");
    assert_eq!(run("solve zip - --json", &puzzles).1.matches("\"unique\":true").count(), 3);
    refused("solve zip - --output a.svg", &puzzles, 2, "3 boards, but --output takes one");
    refused("generate zip 5x5 --stones 3", "", 2, "--stones means nothing for zip");
}
