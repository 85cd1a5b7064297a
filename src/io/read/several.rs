//! A file of several boards, each below its size, as contests give them.

use super::drawing::is_border;
use super::lines::Line;
use super::preamble::{SizeLine, is_title};
use super::rows::words;
use super::{Legend, drawing, map, preamble};
use crate::base::{Error, Result, bad_input};
use crate::model::Board;

/// Reads one board, or each of several.
pub fn boards(lines: &[Line], legend: &Legend) -> Result<Vec<Board>> {
    match (map::of_lines(lines, legend), headed(lines, legend)) {
        (Ok(_), Some(Ok(_))) if !legend.is_for_rules() => Err(bad_input!(
            "this line could be a size header or a row",
            "write the board as JSON, like [[0,0],[0,1]], with its rows alone"
        )
        .at(lines[0].start())),
        (Err(_), Some(several)) => several,
        (one, _) => one.map(|board| vec![board]),
    }
}

fn numbers(line: &Line, legend: &Legend) -> Option<Vec<usize>> {
    words(line.text, legend).take(3).map(|word| word.text.parse().ok()).collect()
}

fn refuse(line: &Line, error: Error) -> Option<Result<Vec<Board>>> {
    Some(Err(error.at(line.start())))
}

/// `None` unless a first headed board has something beside it.
fn headed(lines: &[Line], legend: &Legend) -> Option<Result<Vec<Board>>> {
    let (mut rest, mut boards, mut announced) = (lines, Vec::new(), None);
    while let Some(first) = rest.first() {
        let titles = rest.iter().take_while(|line| is_title(line.text, legend)).count();
        let (titles, body) = rest.split_at(titles);
        let header = body.first().unwrap_or(first);
        let is_first = boards.is_empty();
        rest = body.get(1..).unwrap_or_default();
        match body.first().and_then(|line| numbers(line, legend)).as_deref() {
            Some(&[count]) if is_first && announced.is_none() => announced = Some((count, header)),
            Some([0, 0]) if !is_first => {
                let Some(more) = rest.first() else { return Some(checked(boards, announced)) };
                let what = bad_input!("'0 0' has ended the file, but more follows");
                return refuse(more, what.advise("delete one of them"));
            }
            Some(&[a, b]) if a > 0 && b > 0 => {
                let height = height(rest.first(), [a, b], legend);
                let Some(own) = height.and_then(|height| rest.split_off(..height)) else {
                    let what = bad_input!(
                        "the header gives the sides {a} and {b}, which the rows below it do not \
                         have",
                        "correct it"
                    );
                    return refuse(header, what).filter(|_| !is_first);
                };
                let header = Some(SizeLine { line: *header, sides: [a, b] });
                boards.push(map::of_rows(own, header, preamble::notes(titles), legend));
            }
            _ => {
                let what = bad_input!("a size header such as '5 6' should stand here");
                let what = what.advise("check the size of the board above");
                return refuse(header, what).filter(|_| boards.len() > 1);
            }
        }
    }
    let is_several = boards.len() > 1 || announced.is_some() && !boards.is_empty();
    is_several.then(|| checked(boards, announced))
}

/// The lines of a board, whose first tells which of the sides is its width.
fn height(first: Option<&Line>, [a, b]: [usize; 2], legend: &Legend) -> Option<usize> {
    let first = first?;
    let rows_for = |cols| (cols == b).then_some(a).or((cols == a).then_some(b));
    if is_border(first) {
        return rows_for(drawing::columns(first).0)?.checked_mul(2)?.checked_add(1);
    }
    let fields = preamble::fields_in(first, legend);
    let touching =
        || rows_for(first.text.trim().trim_matches('"').chars().count()).filter(|_| fields == 1);
    touching().filter(|_| !legend.names(first.text.trim())).or_else(|| rows_for(fields))
}

fn checked(boards: Vec<Result<Board>>, announced: Option<(usize, &Line)>) -> Result<Vec<Board>> {
    if let Some((count, line)) = announced.filter(|(count, _)| *count != boards.len()) {
        let what = bad_input!("this gives {count} boards, but {} follow", boards.len());
        return Err(what.advise("correct it or delete it").at(line.start()));
    }
    boards.into_iter().collect()
}
