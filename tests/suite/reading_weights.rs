//! Weights as people save them are read exactly, or are refused with the cause.

use crate::support::on;
use gridcount::Family::{Cuts, Paths};
use gridcount::{Board, Cell, Decimal, Error, Family, Goal, Options, Question, Reading, Weights};

const TRIANGLE: &str = "a b\nb c\na c\n";

fn best(question: &Question, goal: Goal) -> Result<String, Error> {
    Ok(gridcount::best(question, goal, &Options::default())?.unwrap().weight().to_string())
}

pub fn heaviest(text: impl AsRef<[u8]>) -> Result<String, Error> {
    best(&on(Paths, "2x3").block(Cell::TOP_RIGHT).weights(Weights::from_text(text)?), Goal::Max)
}

fn graph(family: Family, text: &str) -> Board {
    Board::read_with(text, family, &Reading::default()).unwrap().remove(0)
}

fn from_a_to_c(board: &Board) -> Question {
    let [a, c] = ["a", "c"].map(|name| board.cell(name).unwrap());
    Question::new(Paths, board.clone()).start(a).end(c)
}

fn shortest(weights: &str) -> Result<String, Error> {
    let board = graph(Paths, TRIANGLE);
    best(&from_a_to_c(&board).weights(Weights::read(weights, &board)?), Goal::Min)
}

pub fn count(question: &Question) -> Result<u64, Error> {
    Ok(gridcount::count(question, &Options::default())?.total().to_u64().unwrap())
}

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[track_caller]
pub fn refused<T: std::fmt::Debug>(outcome: Result<T, Error>, cause: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn every_way_of_typing_weights_reads_alike() {
    for text in [
        "1 20 0\n-300 4000 50000\n",
        "2 3\n1 20 0\n-300 4000 50000\n",
        "1,20,#\r\n-300,4000,50000",
        "1;20;\n-300;4000;50000\n;;\n",
        "0,5;20,5;\n-300;4.000;50.000,00\n",
        "1\t20\t\n-300\t4000\t50000\n",
        "0.75 20.25 0\n-300 4000 50000\n",
        "1,20,0,\n-300,4000,50000,\n",
        "\u{FEFF}Prizes\n\n  +1   20  x\n  \u{2212}300 4_000 5e4\n",
        "\"1\",\"20.0\",\"\"\n\"-300\",\"4,000\",\"50,000.00\"\n",
        "1.0e+00 2.000e+01 0.0e+00\n-3.0e+02 4.0e+03 5.0e+04\n",
        "[[0.9, 20.1, null],\n [-300, 4000, 50000]]",
        "0,0 1\n0,1 20\n1,0 -300\n1,1 4000\n-1,-1 50000\n",
        "cell,weight\n\"0,0\",1\n\"0,1\",20\n\"1,1\",4000\nbottom-right,50000\n",
        "row,col,weight\n0,0,1\n0,1,20\n1,2,54000\n",
        "# two cells and an edge\ntop-left = 1\n0,1\t20 # a prize\n1,2:1,1 54000\n",
    ] {
        assert_eq!(heaviest(text).as_deref(), Ok("54021"), "{text}");
        let marked = format!("\u{FEFF}{text}");
        let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(heaviest(wide).as_deref(), Ok("54021"), "{text}");
    }
    let headed = on(Paths, "2x2").weights(Weights::from_text("2 2\n1 2\n3 4\n").unwrap());
    assert_eq!(best(&headed, Goal::Max).unwrap(), "10");
}

#[test]
fn faulty_weights_are_refused_with_the_place() {
    for (text, cause) in [
        ("", "no weights"),
        ("1 2\n3 4", "the matrix is 2x2, but the board is 2x3"),
        ("1 2 3\n4 5", "line 2: this row has 2 weights"),
        ("1 2 3\n4 5.5.5 6", "line 2, column 3: '5.5.5' is not a number"),
        ("1 2 3\n4 # 6", "line 2, column 3: the cell 1,1 is open"),
        ("1 2 3\n4 5 1e30", "past the limit of 30 digits"),
        ("1 2 3\n4 1e-20 1e10", "with the 20 decimals that some have"),
        ("1,2,3\n0,1 6", "line 1"),
        ("0,0 1\n0,0 2", "line 2, column 1: 0,0 has a weight already"),
        ("0,2 1", "blocked"),
        ("nan 2 3\n4 5 6", "line 1, column 1"),
        ("corner 5\n0,1 6", "line 1"),
        ("at 0,0 five\n0,1 6", "line 1"),
        ("0,0:1,1 1", "no edge joins"),
        ("1.000;600;0\n1;2;3", "line 1, column 1: '1.000' could mean 1 or 1000"),
        ("1.000 600 0\n1 2 3", "could mean 1 or 1000"),
        ("1,5;2.5;0\n1;2;3", "'2.5' could have another decimal mark"),
        ("0,0:0,1 2,5", "line 1"),
        ("i,j,w\n0,0,5\n1,1,7\n", "row,col,weight"),
    ] {
        refused(heaviest(text), cause);
    }
    let cuts = on(Cuts, "1x2").weights(Weights::from_text("1 2").unwrap());
    refused(best(&cuts, Goal::Min), "weigh the edges");
    refused(count(&cuts), "--weights");
    refused(best(&on(Paths, "2x2").default_weight(1), Goal::Min), "--default-weight");
}

#[test]
fn the_weights_of_a_graph_are_exact_and_whole() {
    for text in [
        "a:c 9.5\na:b 1\nb:c 1.25\n",
        "c a 9.5\nb a 1\nb c 1.25\n",
        "from,to,km\na,c,9.5\na,b,1\nb,c,1.25\n",
        "# lengths\nedge;km\na:c;9,5\na:b;1\nb:c;1,25\n",
        "a:c = 95e-1 # by ferry\na,b 1\nb:c\t1.25\n",
        "a 0.1\nb 5\nc 2.15\n",
    ] {
        assert_eq!(shortest(text).as_deref(), Ok("2.25"), "{text}");
    }
    assert_eq!(shortest("a:b 0.1\nb:c 0.2\na:c 0.30000000000000004\n").unwrap(), "0.3");
    for (text, cause) in [
        ("a:b 1\nb:c 1\n", "the edge from a to c; give each one, or add --default-weight"),
        ("a 1\n", "the vertex b, nor for 1 more"),
        ("a:c nine\na:b 1\nb:c 1\n", "line 1: 'a:c nine' does not end in a number"),
        ("a:c 9 km\na:b 1\nb:c 1\n", "line 1"),
        ("a:c 2,5\na:b 1\nb:c 1\n", "line 1: '2,5' could be one number or two"),
        ("a,\nb,2\n", "line 1: 'a,' does not end in a number"),
        ("a 1\nd 2\n", "line 2: the graph has no vertex 'd'"),
        ("a,d,1\n", "the graph has no vertex 'd'"),
    ] {
        refused(shortest(text), cause);
    }
}

#[test]
fn a_default_stands_for_what_is_missing() {
    let board = graph(Paths, TRIANGLE);
    let partial = from_a_to_c(&board).weights(Weights::read("a:b 1\nb:c 1\n", &board).unwrap());
    assert_eq!(best(&partial.clone().default_weight(decimal("1.75")), Goal::Min).unwrap(), "1.75");
    let [a, b, c] = ["a", "b", "c"].map(|name| board.cell(name).unwrap());
    // What is removed needs no weight, and may have one.
    assert_eq!(best(&partial.clone().wall(a, c), Goal::Min).unwrap(), "2");
    assert_eq!(best(&partial.block(b).default_weight(7), Goal::Min).unwrap(), "7");
    let prize = on(Paths, "1x3").weights(Weights::default().cell(Cell::TOP_LEFT, 5));
    assert_eq!(best(&prize.default_weight(decimal("0.5")), Goal::Max).unwrap(), "6");
}

#[test]
fn best_takes_the_weights_of_the_file_itself() {
    for text in [
        "source,target,weight\na,c,9\na,b,1\nb,c,1.5\n",
        "Source;Target;km\na;c;9\na;b;1\nb;c;1,5\n",
        "from,to,year,Weight\na,c,1,9\na,b,1,1\nb,c,1,1.5\n",
        "a c 9\na b 1\nb c 1.5\nc b 1.5\n",
        "[('a', 'c', 9), ('a', 'b', 1), ('b', 'c', 1.5)]",
        "a c {'weight': 9}\na b {'weight': 1}\nb c {'x': [1, 2], 'weight': np.float64(1.5)}\n",
        "graph { edge [weight=1.5]; a -- b [weight=1]; b -- c; { edge [weight=9] a -- c } }",
        "<graphml><key id='w' for='edge' attr.name='weight'><default>9</default></key><graph>\
         <edge source='a' target='c'/><node id='a'/><node id='b'/><node id='c'/>\
         <edge source='a' target='b'><data key='w'>1</data></edge>\
         <edge source='c' target='b'><data key='w'> 1.5 </data></edge></graph></graphml>",
    ] {
        let question = from_a_to_c(&graph(Paths, text));
        assert_eq!(best(&question, Goal::Min).as_deref(), Ok("2.5"), "{text}");
        assert_eq!(best(&question.weights(Weights::steps()), Goal::Min).unwrap(), "1");
    }
    let twice = "line 4 of the board: the edge from a to c is given twice";
    for (text, cause) in [
        ("source,target,weight\na,c,\na,b,1\nb,c,1\n", "--default-weight"),
        ("source,target,weight\na,c,far\na,b,1\nb,c,1\n", "line 2 of the board: 'far' is not"),
        ("a c 9\na b 1\nb c 1\nc a 1\n", twice),
    ] {
        refused(best(&from_a_to_c(&graph(Paths, text)), Goal::Min), cause);
    }
    let plain = from_a_to_c(&graph(Paths, TRIANGLE)).weights(Weights::attribute("km"));
    refused(best(&plain, Goal::Min), "no column or attribute 'km'");
}

#[test]
fn districts_take_populations_by_name() {
    let board = graph(Cuts, "10 20\n20 30\n30 40\n40 10\n10 50\n20 50\n");
    let weighed =
        |text| Question::new(Cuts, board.clone()).weights(Weights::read(text, &board).unwrap());
    for text in [
        "10 1\n20 1\n30 1\n40 1\n50 4\n",
        "county;people\r\n10;1\r\n20;1\r\n\"30\";1\r\n40;1\r\n50;4.0\r\n",
        "10 0.1\n20 0.2\n30 0.1\n40 0.2\n50 0.6\n",
    ] {
        assert_eq!(count(&weighed(text).equal()), Ok(1), "{text}");
    }
    let shares = weighed("10 0.1\n20 0.2\n30 0.1\n40 0.2\n50 0.6\n");
    let between =
        |min, max| count(&shares.clone().size_between(Some(decimal(min)), Some(decimal(max))));
    // Besides 50 alone, it may take 10; 30 and 40 lie too far from it.
    let counts = [between("0.5", "0.7"), between("0.51", "0.7"), between("0.5", "0.69")];
    assert_eq!(counts, [Ok(2), Ok(1), Ok(1)]);
    let at_most_one = count(&shares.clone().size(..=1));
    assert_eq!(at_most_one, count(&shares.size_between(Some(decimal("0.2")), None)));
    refused(count(&on(Cuts, "2x2").size_between(Some(decimal("1.5")), None)), "whole numbers");
    let own = graph(Cuts, "p edge 3 2\nn 1 2\nn 2 1\nn 3 1\ne 1 2 5\ne 2 3 3\n");
    let cuts = Question::new(Cuts, own);
    assert_eq!(count(&cuts.clone().equal().weights(Weights::attribute("weight"))), Ok(1));
    assert_eq!(best(&cuts, Goal::Min).unwrap(), "3");
}
