//! A graph reads alike in every format, and what fits no grammar is refused with its line.

use std::collections::BTreeSet;

use crate::reading_weights::count;
use crate::support::{damaged, rng};
use gridcount::Family::{self, Paths, Trees};
use gridcount::{Board, Encoding, Error, ErrorKind, Format, Question, Reading};

/// A house: 11 spanning trees. Another edge or vertex changes that.
pub const HOUSE: &str = "10 20\n20 30\n30 40\n40 10\n10 50\n20 50\n";
const TOWNS: &str = "Leeds,York\nYork,Hull\nHull,Ely\nEly,Leeds\nLeeds,Bath\nYork,Bath\n";
pub const DIMACS: &str = "c a house\np edge 5 6\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 1 5\ne 2 5\n";
const HCP: &str = "NAME : house\nTYPE : HCP\nDIMENSION : 5\nEDGE_DATA_FORMAT : EDGE_LIST\n\
                   EDGE_DATA_SECTION\n1 2\n2 3\n3 4\n4 1\n1 5\n2 5\n-1\nEOF\n";
const ADJACENCY: &str = "a: b, d, e\nb: a, c, e\nc: b, d\nd: c, a\ne: a, b\n";
const DOT: &str = "// a house\nstrict graph \"a house\" {\n  node [shape=box]; rankdir=LR\n  \
                   a:n -- b -- \"c \\\"1\\\"\" -- 007 -- a [color=\"#f00\"]\n  /* roof */ é -- {a b}\n}\n";
const GML: &str = "Creator \"me\"\ngraph [\n  directed 0\n  node [ id 1 label \"a &amp; b\" ]\n  \
                   node [ id 2 graphics [ x 1.5 ] ]\n  node [ id 3 ]\n  node [ id 4 ]\n  node [ id 5 ]\n  \
                   edge [ source 1 target 2 ]\n  edge [ source 2 target 3 ]\n  edge [ source 3 target 4 ]\n  \
                   edge [ source 4 target 1 ]\n  edge [ source 1 target 5 ]\n  edge [ source 2 target 5 ]\n]\n";
const GRAPHML: &str = "<?xml version=\"1.0\"?>\n<graphml>\n<key id=\"k\" for=\"node\" attr.name=\"label\"/>\n\
    <graph edgedefault=\"undirected\">\n<node id=\"a\"><data key=\"k\">R&amp;D</data></node>\n\
    <node id=\"b\"/><node id=\"c\"/><node id=\"d\"/><node id=\"&lt;\"/>\n\
    <edge source=\"a\" target=\"b\"/><edge source=\"b\" target=\"c\"/>\n\
    <edge source=\"c\" target=\"d\"/><edge source=\"d\" target=\"a\"/>\n\
    <edge source=\"a\" target=\"&#60;\"/><edge source=\"b\" target=\"&lt;\"/>\n</graph>\n</graphml>\n";
const JSON: &str = "{\"directed\": false, \"graph\": [],\n\"nodes\": [{\"id\": 1, \"area\": NaN}, \
    {\"id\": 2}, {\"id\": [0, 3]}, {\"id\": \"d\"}, {\"id\": 5}],\n\"adjacency\": [\n\
    [{\"id\": 2}, {\"id\": \"d\"}, {\"id\": 5}],\n[{\"id\": 1}, {\"id\": [0,3]}, {\"id\": 5}],\n\
    [{\"id\": 2}, {\"id\": \"d\"}],\n[{\"id\": [0, 3]}, {\"id\": 1}],\n[{\"id\": 1}, {\"id\": 2}]]}\n";

pub fn found() -> Reading {
    Reading::default()
}

pub fn given(format: Format) -> Reading {
    found().format(format)
}

pub fn counts_with(family: Family, text: &str, reading: &Reading) -> Result<Vec<u64>, Error> {
    let boards = Board::read_with(text, family, reading)?;
    boards.into_iter().map(|board| count(&Question::new(family, board))).collect()
}

fn trees(text: &str, reading: &Reading) -> Result<Vec<u64>, Error> {
    counts_with(Trees, text, reading)
}

/// A text as editors and chats leave it.
pub fn saved(text: &str) -> Vec<String> {
    vec![
        text.into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "  \n\n"),
        text.trim_end().into(),
        format!("\u{FEFF}{text}"),
        format!("```\n{text}```\n"),
        format!("    {}", text.replace('\n', "\n    ")),
        format!("\t{}", text.replace('\n', "\n\t")),
    ]
}

fn each_edge(write: impl Fn(&str, &str) -> String) -> String {
    HOUSE.lines().map(|line| write(&line[..2], &line[3..]) + "\n").collect()
}

#[test]
fn every_way_of_writing_a_graph_reads_alike() {
    let spaced = TOWNS.replace("York", "New York");
    let clean = [HOUSE, TOWNS, &spaced, DIMACS, HCP, ADJACENCY, DOT, GML, GRAPHML, JSON];
    let mut texts = clean.map(saved).concat();
    texts.extend(["Dlo\n", ":DaWI@\n", &format!("From,To\n{spaced}")].map(saved).concat());
    texts.extend([
        HOUSE.replace(' ', "\t"),
        HOUSE.replace(' ', ";"),
        HOUSE.replace(' ', " -- "),
        HOUSE.replace('\n', " {}\n"),
        HOUSE.replace('\n', " 2.5\n"),
        HOUSE.replace('\n', " # a road, 5\" wide\n"),
        HOUSE.replace('\n', " {'weight': 2, 'colour': ' #f00'}\n"),
        HOUSE.replace("0 ", ",0 ").replace("0\n", ",0\n"),
        HOUSE.replace("20 50", "50 20").replace("50 ", "p ").replace("50", "p").replace('\n', " 7\n"),
        format!("My favourite one from Monday\n{HOUSE}"),
        format!("# FromNodeId\tToNodeId\n% and more\n{HOUSE}20 10\n30\n"),
        TOWNS.replace('\n', ",,\n"),
        TOWNS.replace('\n', ",{}\n"),
        TOWNS.replace(',', " ").replace("York", "\"New York\""),
        TOWNS.replace(',', "\t").replace("York", "York, UK"),
        TOWNS.replace("York", "\"5\"\" pipe, #2\""),
        TOWNS.replace("York", "Côte d'Ivoire (west)").replace("Ely", "St. Ives"),
        format!("sep=,\nRoads\nnode_1,node_2\n{TOWNS}"),
        format!("Source,Target,Type\n{}", TOWNS.replace('\n', ",Undirected\n")),
        format!("id,start,finish\n{}", each_edge(|a, b| format!("7,{a},{b}"))),
        format!("\tsource\ttarget\n{}", each_edge(|a, b| format!("0\t{a}\t{b}"))),
        each_edge(|a, b| format!("({a}, {b}),")),
        each_edge(|a, b| format!("('{a}', '{b}', {{'km': 1}})")),
        each_edge(|a, b| format!("'{a}','{b}'")),
        each_edge(|a, b| format!("(0, {a}) (0, {b}) {{}}")),
        each_edge(|a, b| format!("(0, {a}),(0, {b})")),
        format!("EdgeView([{}])", each_edge(|a, b| format!("({a}, {b}),"))),
        format!("{{{}}}", each_edge(|a, b| format!("{{{a}, {b}}},"))),
        "{0: [1, 3, 4], 1: [2, 4], 2: [3]}".into(),
        "{\"a\": {\"b\": {}, \"d\": {}, \"e\": {}}, \"c\": {\"b\": {}, \"d\": {}}, \"b\": {\"e\": {}}}".into(),
        ADJACENCY.replace(',', ""),
        ">>graph6<<Dlo\n".into(),
        DIMACS.replace("p edge", "p"),
        DIMACS.replace("p edge", "p tw").replace("\ne ", "\n"),
        DIMACS.replace("5 6", "5 7") + "e 2 1\n",
        DIMACS.to_owned() + "e 2 1\ne 3 2\ne 4 3\ne 1 4\ne 5 1\ne 5 2\nn 1 7\n",
        HCP.replace("EDGE_LIST", "ADJ_LIST").replace("1 2\n2 3\n3 4\n4 1\n1 5\n2 5", "1 2 4\n5 -1\n2 3 5 -1\n3 4 -1"),
    ]);
    for text in texts {
        assert_eq!(trees(&text, &found()), Ok(vec![11]), "{text:?}");
    }
    let small = HOUSE.replace('0', "");
    for (text, reading) in [
        (small.clone(), given(Format::Edges)),
        (format!("{HOUSE}50 50\n"), given(Format::Edges)),
        (small.clone(), found().path("house.EDGES")),
        (format!("5 6\n{small}"), given(Format::HeadedEdges)),
        (format!("5 6\n{small}"), found().header(true)),
        (format!("5\n6\n{}", small.replace('5', "0")), given(Format::HeadedEdges)),
        (format!("5\n{}", small.replace('\n', " 9\n")), given(Format::HeadedEdges)),
        (format!("5 6\n{TOWNS}"), given(Format::HeadedEdges)),
        ("[[1,2],[2,3],[3,4],[4,1],[1,5],[2,5]]".into(), given(Format::Edges)),
        ("# by NetworkX\n1 2 4 5\n2 3 5\n3 4\n4\n5\n".into(), found().path("house.adjlist")),
        (format!("x,y\n{TOWNS}"), found().header(true)),
        (format!("Roads\n{TOWNS}"), found().header(true)),
        (format!(",0,1\n{}", each_edge(|a, b| format!("7,{a},{b}"))), found().header(true)),
    ] {
        assert_eq!(trees(&text, &reading), Ok(vec![11]), "{text:?}");
    }
    assert_eq!(trees(&format!("x,y\n{TOWNS}"), &found().header(false)), Ok(vec![0]));
    assert_eq!(trees(&format!("{DOT}graph {{ a -- b }}"), &found()), Ok(vec![11, 1]));
}

#[test]
fn vertices_have_the_names_and_the_labels_of_the_file() {
    let board = |text: &str| Board::read_with(text, Paths, &found()).unwrap().remove(0);
    assert_eq!(board(DOT).names().unwrap(), ["a", "b", "c \"1\"", "007", "é"]);
    assert_eq!(board(GML).names().unwrap(), ["a & b", "2", "3", "4", "5"]);
    assert_eq!(board(JSON).names().unwrap(), ["1", "2", "(0, 3)", "d", "5"]);
    assert_eq!(board(GRAPHML).cell("R&D"), board(GRAPHML).cell("a"));
    assert_eq!(board("graph { A -- Ａ }").names().unwrap().len(), 2);
    let twice = board(&GML.replace("id 3", "id 3 label \"2\""));
    assert!(twice.names().unwrap()[0] == "1" && twice.notes()[0].contains("label '2'"));
}

#[test]
fn what_fits_no_grammar_is_refused_with_the_way_out() {
    let (small, edges) = (HOUSE.replace('0', ""), given(Format::Edges));
    let town = |from: &str, to: &str| TOWNS.replacen(from, to, 1);
    let of_edges = [
        (format!("5 6\n{small}"), "line 1: this could be a part of the graph, or say"),
        (format!("5 7\n{small}"), "--format headed-edges"),
        (format!("5\n{small}"), "--format headed-edges"),
        (format!("x,y\n{TOWNS}"), "line 1: 'x,y' could be a title, headings"),
        (format!("0,1\n{TOWNS}"), "--header yes"),
        (format!("Roads\n{TOWNS}"), "--header yes"),
        (format!("Figure 10\n{HOUSE}"), "--header yes"),
        (format!("{TOWNS}source,target\n"), "line 7: 'source' and 'target' could be headings"),
        (format!("{HOUSE}0 0\n"), "line 7: '0 0' could end the list"),
        (format!("{HOUSE}10.0 30\n"), "'10.0' could be the vertex '10'"),
        (format!("source,target\n{}", town("Ely\n", "Ely,5\n")), "line 4"),
        (format!("source,target,note\n{}", TOWNS.replace('\n', ",\"a\n")), "line 2"),
        (town("Hull,Ely", "Hull Ely"), "line 3: 'Hull Ely' stands alone"),
        (town("Hull,Ely", "Hull;Ely"), "line 3"),
        (town("Hull,Ely", "HullEly"), "could be the two vertices 'Hull' and 'Ely'"),
        (town("Hull,Ely", "Hull--Ely"), "line 3"),
        (town("Hull,Ely", "Hull,Ely,5"), "line 3"),
        (town("Ely\n", "Ely;\n"), "line 3: 'Ely;' has punctuation"),
        (town("Ely\n", "Ely.\n"), "'Ely.' could be the vertex 'Ely'"),
        (town("Ely\n", "Ely)\n"), "a bracket that does not pair up"),
        (town("Ely\n", "Ely\"\n"), "a quote that does not pair up"),
        (town("Ely\n", "\"Ely\n"), "a quote that does not pair up"),
        (town("Ely\n", "Ely#road\n"), "could end in a comment"),
        (town("Ely\n", "Ely // road\n"), "could end in a comment"),
        (town("Ely\n", "E\u{301}ly\n").replace("Ely", "Ély"), "has its accents"),
        ("a b\t5\nb c\t7\n".into(), "line 1"),
        ("a,b 5\na,c 7\n".into(), "two names and a weight"),
        ("a b c\nb c\n".into(), "--format adjacency"),
        ("a-b\nb-c\n".into(), "line 1"),
        ("e 1 2\ne 2 3\n".into(), "DIMACS"),
        ("(0, 1)\n(1, 2\n".into(), "line 2"),
        ("(0, 1), (1, 2)\n(2, 0)\n".into(), "line 2"),
        (GML.into(), "begins as gml does"),
        (DOT.into(), "leave out --format edges"),
    ];
    let of_others = [
        (small.clone(), "--format edges"),
        (DIMACS.replace("e 2 5\n", ""), "line 2: this gives 6 edges, but 5 follow"),
        (DIMACS.replace("5 6", "5 12"), "this gives 12 edges, but 6 follow"),
        (DIMACS.replace("5 6", "5 3"), "this gives 3 edges, but 6 follow"),
        (DIMACS.replace("2 5", "2 0"), "line 8: there is no vertex 0"),
        (DIMACS.replace("2 5", "2 5 x"), "line 8"),
        (HCP.replace("-1\nEOF\n", ""), "do not end in a line -1"),
        (HCP.replace("HCP", "TSP"), "line 2"),
        (HCP.replace("EOF", "FIXED_EDGES_SECTION\n1 2\n-1"), "--use"),
        (ADJACENCY.replace("c: b", "c b"), "line 3"),
        (DOT.replace("007", "7up"), "line 4: '7up' is no name of DOT"),
        (DOT.replace("\n}", ""), "ends too soon"),
        (GML.replace("source 4", "source 9"), "line 12: no node has the id '9'"),
        (GML.replace("id 4", "id 3"), "line 7: a second node"),
        (GML.replace("target 3 ]", "target 3"), "a ] is missing"),
        (GRAPHML.replace("</graph>\n</graphml>", ""), "ends too soon"),
        (GRAPHML.replace("<edge source=\"c\"", "edge source=\"c\""), "between the elements"),
        (GRAPHML.replace("<node id=\"b\"/>", "<node id=\"b\"><graph/></node>"), "one flat graph"),
        (JSON.replace(",\n[{\"id\": 1}, {\"id\": 2}]]", "]"), "a list for each of the 5 nodes"),
        (JSON.replace("]]}", "]]"), "not JSON"),
        ("*Vertices 2\n*Edges\n1 2\n".into(), "Pajek"),
        (format!("%%MatrixMarket matrix\n{HOUSE}"), "Matrix Market"),
        ("<?xml version=\"1.0\"?><gexf/>".into(), "GEXF"),
    ];
    let with_ids = format!("id,a,b\n{}", each_edge(|a, b| format!("7,{a},{b}")));
    let faults = (of_edges.map(|(text, words)| (text, edges.clone(), words)).into_iter())
        .chain(of_others.map(|(text, words)| (text, found(), words)))
        .chain([
            (HOUSE.into(), found().path("house.gml"), "line 1"),
            (HOUSE.into(), found().path("house.net"), "Pajek"),
            (small.clone(), given(Format::HeadedEdges), "line 1"),
            (format!("4\n{small}"), given(Format::HeadedEdges), "line 6: '5' is one vertex more"),
            ("2 3\n1 3\n1 2\n".into(), given(Format::Adjacency), "line 3"),
            (with_ids, found().header(true), "source and target"),
            ("Dl\n".into(), given(Format::Graph6), "5 vertices need 2 characters"),
            (":D~~~~\n".into(), given(Format::Graph6), "past the 5 vertices"),
        ]);
    for (text, reading, words) in faults {
        let error = trees(&text, &reading).expect_err(&text);
        assert_eq!(error.kind(), ErrorKind::BadInput, "{text:?}: {error}");
        assert!(error.to_string().contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_file_that_says_so_is_directed() {
    let directed = [
        DOT.replace("strict graph", "digraph").replace(" -- ", " -> "),
        GML.replace("directed 0", "directed 1"),
        GRAPHML.replace("undirected", "directed"),
        GRAPHML.replacen("<edge ", "<edge directed=\"true\" ", 1),
        JSON.replace("false", "true"),
        DIMACS.replace("p edge", "p sp"),
        HOUSE.replace(' ', " -> "),
        format!("# Directed graph (each pair once)\n{HOUSE}"),
        format!("Source,Target,Type\n{}", TOWNS.replace('\n', ",Directed\n")),
        "&DI?AO?\n".into(),
    ];
    for text in directed {
        let read =
            |reading: &Reading| Board::read_with(&text, Family::Paths, reading).unwrap().remove(0);
        let [as_said, two_way] =
            [Reading::default(), Reading::default().arcs(false)].map(|own| read(&own));
        assert!(as_said.is_directed() && !two_way.is_directed(), "{text}");
        let steps =
            |board: Board| crate::support::total(&Question::new(Family::Paths, board).steps(1..=1));
        // Two of the files have edges that can be taken both ways.
        let has_both = text.contains("directed=\"true") || text.contains("adjacency");
        assert_eq!(steps(as_said) == steps(two_way), !has_both, "{text}");
    }
}

#[test]
fn text_is_utf8_unless_a_mark_or_the_user_says_otherwise() {
    let mixed = ["Zürich,Bern\nBern,Gen".as_bytes(), b"\xE8ve\n"].concat();
    let wide: Vec<u8> = HOUSE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line) in [(&mixed, "line 2"), (&wide, "line 1")] {
        let message = Board::read_with(bytes, Trees, &found()).unwrap_err().to_string();
        assert!(message.starts_with(line) && message.contains("--encoding"), "{message}");
    }
    let decoded = |name: &str, bytes| name.parse::<Encoding>()?.decode(bytes).map(String::from);
    assert_eq!(decoded("windows-1252", b"O\x92Hare").unwrap(), "O’Hare");
    assert_eq!(decoded("shift_jis", b"\x93\x8C\x8B\x9E").unwrap(), "東京");
    assert_eq!(decoded("utf-16le", &wide).unwrap(), HOUSE);
    assert_eq!(decoded("latin1", "\u{FEFF}é".as_bytes()).unwrap(), "é");
    assert!(decoded("klingon", b"").unwrap_err().to_string().contains("windows-1252"));
}

#[test]
fn what_is_nested_or_grows_past_the_limits_is_refused() {
    let many =
        |count: usize, name: &str| Vec::from_iter((0..count).map(|at| format!("{name}{at}")));
    let defaults = many(3000, "key").join("=1,");
    let [left, right] = ["a", "b"].map(|name| many(3000, name).join(" "));
    for text in [
        format!("<graphml><graph><node id='a'><data key='k'>{}", "<a>".repeat(100_000)),
        format!("{{\"nodes\": [{{\"id\": 1, \"x\": {}", "[".repeat(100_000)),
        format!("graph {}", "{".repeat(100_000)),
        format!("graph [ {}", "a [ ".repeat(100_000)),
        format!("[{}", "(0,".repeat(100_000)).replacen("[(", "[((", 1),
        format!("graph {{ {{{left}}} -- {{{right}}} }}"),
        format!("graph {{ node [{defaults}=1] {} }}", "{}".repeat(10_000)),
        format!("graph {{ edge [x=\"{}\"] {} }}", "y".repeat(100_000), many(2000, "a").join("--")),
        "p edge 2000000 0\n".into(),
        ":~~~~~~~~\n".into(),
    ] {
        let outcome = Board::read_with(&text, Trees, &found()).map(drop);
        assert_eq!(outcome.map_err(|error| error.kind()), Err(ErrorKind::OverLimit), "{text:.60}");
    }
}

#[test]
fn an_entity_reads_no_other_file() {
    let other = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let body = "<graphml><graph><node id='a'><data key='label'>&x;</data></node></graph></graphml>";
    let unread = "entities are not read";
    for (doctype, words) in [
        (format!("<!DOCTYPE graphml [<!ENTITY x SYSTEM 'file://{other}'>]>"), unread),
        ("<!DOCTYPE graphml [<!ENTITY y 'ha'><!ENTITY x '&y;&y;'>]>".into(), unread),
        (format!("<!DOCTYPE graphml SYSTEM 'file://{other}'>"), "not well-formed"),
    ] {
        let message = trees(&(doctype + body), &found()).unwrap_err().to_string();
        assert!(message.contains(words) && !message.contains("[package]"), "{message}");
    }
}

type Graph = (BTreeSet<String>, BTreeSet<[String; 2]>);

/// What a list of plain words means, or `None` if it is not valid. Shares no code with the reader.
fn plainly(text: &str, gap: char, has_weights: bool) -> Option<Graph> {
    let is_word = |name: &str| {
        name.contains(char::is_alphanumeric)
            && name.chars().all(|mark| mark.is_alphanumeric() || " .-:'".contains(mark))
    };
    let mut graph = Graph::default();
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let line = line.split(" #").next()?.split("\t#").next()?;
        let fields = line.split(|mark| mark == gap || gap == ' ' && mark == '\t').map(str::trim);
        let mut fields: Vec<_> = fields.filter(|field| !field.is_empty()).collect();
        if has_weights && fields.len() > 1 {
            fields.pop().filter(|_| fields.len() == 2)?;
        }
        let is_valid = |name: &&str| {
            is_word(name.trim_end_matches('#'))
                || gap != ' ' && gap != ',' && is_word(&name.replace([',', ';'], ""))
        };
        (fields.len() < 3 && fields.iter().all(is_valid)).then_some(())?;
        graph.0.extend(fields.iter().map(|name| name.to_string()));
        if let [a, b] = fields[..]
            && a != b
        {
            graph.1.insert([a.min(b).into(), a.max(b).into()]);
        }
    }
    Some(graph)
}

#[test]
fn a_damaged_line_is_refused_unless_it_is_valid() {
    const NAMES: [&str; 7] = ["Leeds", "York", "Hull", "Ely", "Bath", "Wells", "Ripon"];
    let (mut rng, mut outcomes) = (rng(14), [0; 3]);
    for _ in 0..6000 {
        let (gap, has_weights) = (rng.choice([',', ';', '\t', ' ']).unwrap(), rng.bool());
        let ring = (0..5).map(|at| [at, (at + 1) % 5]);
        let mut edges: Vec<_> = ring.chain([[rng.usize(..5), 5], [rng.usize(..6), 6]]).collect();
        rng.shuffle(&mut edges);
        let weight = if has_weights { format!("{gap}12") } else { String::new() };
        let line = |&[a, b]: &[usize; 2]| format!("{}{gap}{}{weight}", NAMES[a], NAMES[b]);
        let mut lines: Vec<String> = edges.iter().map(line).collect();
        let clean = lines.join("\n");
        let line = &mut lines[rng.usize(..edges.len())];
        let at = rng.usize(..=line.len());
        let mark = char::from(*rng.choice(b"\"'()[]{},;:.#- \t").unwrap()).to_string();
        match rng.u8(..4) {
            0 => line.insert_str(at, &mark),
            1 => *line = line.replacen(gap, if rng.bool() { &mark } else { "" }, 1),
            2 => line.push_str(&format!("{gap}{}", NAMES[rng.usize(..7)])),
            _ => line.replace_range(at..line.len().min(at + 1), &mark),
        }
        let text = lines.join("\n");
        let outcome = trees(&text, &given(Format::Edges));
        let of_graph = |(vertices, edges): Graph| {
            let board = Board::from_edges(vertices, edges.into_iter().map(Into::into)).unwrap();
            vec![count(&Question::new(Trees, board)).unwrap()]
        };
        let [before, after] =
            [&clean, &text].map(|own| plainly(own, gap, has_weights).map(of_graph));
        outcomes[match outcome {
            Err(_) => 0,
            Ok(count) if Some(&count) == before.as_ref() => 1,
            Ok(count) => {
                assert_eq!(Some(count), after, "{text:?}");
                2
            }
        }] += 1;
    }
    assert!(outcomes.iter().all(|&times| times > 300), "{outcomes:?}");
}

#[test]
fn no_damage_makes_a_graph_reader_panic() {
    let tuples = "[('a', 'b', {'w': 1.5}), ('b', 'c')]";
    let texts = [TOWNS, HCP, ADJACENCY, DOT, GML, GRAPHML, JSON, tuples, ":DaWI@\n"];
    let (mut rng, mut boards) = (rng(2), 0);
    for _ in 0..20_000 {
        let text = damaged(&mut rng, &texts, "<>/&;=\"'\\[]{}():,#-. \n\t01é");
        boards += usize::from(Board::read_with(&text, Trees, &found()).is_ok());
    }
    assert!(boards > 1000, "only {boards} texts were boards");
}
