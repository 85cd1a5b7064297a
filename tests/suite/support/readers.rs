//! Every reader behind one entry, for the fuzzer and for the replay of what it found.

use gridcount::Family::{self, *};
use gridcount::Format::{self, *};
use gridcount::{Board, Goal, Options, Question, Reading, Rule, Solution, Weights};

const BOARDS: [(Family, &str, Option<Format>); 11] = [
    (Paths, "", None),
    (Tours, "0=open,-1=blocked,1=start,2=end", None),
    (Cuts, "space=blocked", None),
    (Goishi, "", None),
    (Zip, "", None),
    (Hidato, ".=blocked", None),
    (Numberlink, "", None),
    (Trees, "", Some(Edges)),
    (Matchings, "", Some(HeadedEdges)),
    (Paths, "", Some(Dimacs)),
    (Regions, "", Some(Graph6)),
];
const GRAPHS: [Format; 7] = [Edges, Adjacency, Hcp, Graphml, Gml, Dot, Json];
/// Up to this length, a text holds a board that is quick to solve.
const SHORT: usize = 60;

/// The first byte picks a reader, from `a` on. Any answer will do, but for a panic.
pub fn read(bytes: &[u8]) {
    let Some((pick, text)) = bytes.split_first() else { return };
    let pick = usize::from(pick.wrapping_sub(b'a'));
    let grid = || Board::new(3, 3).unwrap();
    let graph = || Board::from_edges([], [("a", "b"), ("b", "c"), ("c", "a")]).unwrap();
    match pick.checked_sub(BOARDS.len()) {
        None => boards(BOARDS[pick], text),
        Some(0) => drop(Weights::read(text, &grid())),
        Some(1) => drop(Weights::read(text, &graph())),
        Some(2) => drop(Solution::read(&Question::new(Cuts, grid()), text)),
        Some(3) => drop(Solution::read(&Question::new(Paths, grid()), text)),
        Some(4) => drop(Solution::read(&Question::new(Forests, graph()), text)),
        Some(more @ 5..12) => graphs(GRAPHS[more - 5], text),
        Some(12) => _ = rule(&String::from_utf8_lossy(text)),
        Some(13) => _ = tile(&String::from_utf8_lossy(text)),
        Some(14) => claim(&String::from_utf8_lossy(text)),
        Some(15) => {
            drop(gridcount::guess_terms(text, None, &Options::default().memory(20_000_000)))
        }
        Some(16) => lattice(&String::from_utf8_lossy(text)),
        Some(_) => {}
    }
}

/// A size, and a line `flag text` for each flag.
fn lattice(text: &str) {
    let mut lines = text.lines();
    let question = Board::from_size(lines.next().unwrap_or_default())
        .map(|board| Question::new(Matchings, board));
    let mut flags = lines.filter_map(|line| line.split_once(' '));
    let question =
        question.and_then(|own| flags.try_fold(own, |own, (flag, text)| own.flag(flag, text)));
    let has_long_number = text
        .as_bytes()
        .windows(2)
        .any(|run| run[0].is_ascii_digit() && !b"x,@ \nN".contains(&run[1]));
    let Some(question) = question.ok().filter(|_| text.len() <= SHORT && !has_long_number) else {
        return;
    };
    let options = Options::default().threads(1).memory(5_000_000);
    drop((gridcount::count(&question, &options), gridcount::formula(&question, &options)));
    drop(gridcount::table(&question, 1..=3, &options).map(Iterator::count));
}

fn boards((family, legend, format): (Family, &str, Option<Format>), text: &[u8]) {
    let legend = legend.parse().unwrap_or_default();
    let boards = Board::read(text, family, &legend, format).unwrap_or_default();
    let has_long_number = text.windows(3).any(|run| run.iter().all(u8::is_ascii_digit));
    for board in boards.into_iter().filter(|_| text.len() <= SHORT && !has_long_number) {
        let question = Question::new(family, board);
        let options = Options::default().threads(1).memory(20_000_000);
        let Ok(solved) = gridcount::solve(&question, &options) else { continue };
        if let Some(solution) = solved.solution() {
            assert!(!solution.to_string().is_empty() && solution.to_svg().ends_with("</svg>\n"));
            assert_eq!(Solution::read(&question, solution.to_json()).unwrap().len(), 1);
        }
    }
}

/// With its own weights.
fn graphs(format: Format, text: &[u8]) {
    let reading = Reading::default().format(format);
    let reading = if format == Edges { reading.header(text.len() % 2 == 1) } else { reading };
    let boards = Board::read_with(text, Paths, &reading).unwrap_or_default();
    for board in boards.into_iter().take(2).filter(|board| board.names().unwrap().len() < 7) {
        let weights = board.attributes().last().map_or(Weights::steps(), Weights::attribute);
        let question = Question::new(Paths, board).weights(weights);
        drop(gridcount::best(&question, Goal::Max, &Options::default().threads(1)));
    }
}

fn modest() -> Options {
    Options::default().threads(1).memory(5_000_000)
}

/// Gives how many of the questions with it are answered.
pub fn rule(text: &str) -> usize {
    let Ok(rule) = text.parse::<Rule>() else { return 0 };
    let ask =
        |family, size| Question::new(family, Board::from_size(size).unwrap()).rule(rule.clone());
    let counts = [Arrays, Cycles]
        .map(|family| gridcount::count(&ask(family, "2x3").up_to_symmetry(), &modest()));
    counts.iter().flatten().count()
        + gridcount::table(&ask(Arrays, "1xN"), 30..=30, &modest())
            .into_iter()
            .flatten()
            .flatten()
            .count()
}

pub fn tile(text: &str) -> usize {
    let ask = |tile| Question::new(Tilings, Board::new(3, 4).unwrap()).tile(tile);
    text.parse().and_then(|tile| gridcount::count(&ask(tile), &modest())).iter().count()
}

fn claim(text: &str) {
    let Ok(claim) = text.parse() else { return };
    let formula =
        gridcount::formula(&Question::new(Cycles, Board::from_size("3xN").unwrap()), &modest());
    drop(formula.unwrap().check(&claim, &modest()));
}
