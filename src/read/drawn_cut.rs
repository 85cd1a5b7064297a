//! A cut drawn in the `+--+` style, on a board that is known.

use super::Legend;
use super::lines::{self, Line};
use crate::error::{Error, Result, quoted};
use crate::graph::Graph;
use crate::grid::Grid;
use crate::solution::Form;

const WAY_OUT: &str = "draw the cut as list does, or give a line that list --json prints";

/// Its pieces, however many. Lines along the board's own walls and blocked cells mean nothing.
pub fn read(text: &str, grid: &Grid) -> Result<Form> {
    let lines = lines::split(text, &Legend::default())?;
    let drawing = Drawing::find(&lines, grid)?;
    let mut severed = Vec::new();
    for edge in grid.edges() {
        if drawing.has_line(grid, edge)? {
            severed.push(edge);
        }
    }
    let walled = grid.walled(|a, b| severed.binary_search(&[a, b]).is_ok());
    let mut parts = vec![None; grid.sites.len()];
    let pieces = Graph::from_grid(&walled).pieces();
    for (number, piece) in (0..).zip(&pieces) {
        piece.iter().for_each(|&cell| parts[cell] = Some(number));
    }
    if let Some(&[a, b]) = severed.iter().find(|&&[a, b]| parts[a] == parts[b]) {
        return Err(Error::bad_input(format!(
            "{}: this line ends inside a piece, as {} and {} are still connected round it; draw \
             it on to the edge or round to itself, or rub it out",
            drawing.place(drawing.spot(grid, [a, b])),
            grid.name(a),
            grid.name(b)
        )));
    }
    Ok(Form::Parts(parts))
}

struct Drawing {
    /// Each with its number in the file.
    lines: Vec<(usize, Vec<char>)>,
    indent: usize,
    /// The characters from one corner to the next.
    pitch: usize,
}

impl Drawing {
    fn find(lines: &[Line], grid: &Grid) -> Result<Self> {
        let is_drawn = |line: &&Line| line.text.trim_start().starts_with(['+', '|']);
        let mut rest = lines.iter().skip_while(|line| !is_drawn(line));
        let drawn: Vec<&Line> = rest.by_ref().take_while(is_drawn).collect();
        let Some(top) = drawn.first() else {
            return Err(Error::bad_input(format!("it is neither JSON nor a drawing; {WAY_OUT}")));
        };
        let beside = top.text.trim().contains(' ').then_some(*top);
        if let Some(line) = beside.or_else(|| rest.find(is_drawn)) {
            return Err(Error::bad_input(format!(
                "line {}: there is more than one drawing, or a gap in its border; give one whole \
                 drawing",
                line.number
            )));
        }
        let border: Vec<char> = top.text.trim().chars().collect();
        let pitch = (border.len() - 1) / grid.cols;
        let corners = (0..border.len()).filter(|&at| border[at] == '+');
        let fits = pitch >= 2 && pitch * grid.cols + 1 == border.len();
        if !fits || corners.clone().any(|at| at % pitch != 0) || drawn.len() != 2 * grid.rows + 1 {
            return Err(Error::bad_input(format!(
                "line {}: the drawing has {} lines and {} corners on top, but a board of {}x{} has \
                 {} and {}, evenly spaced; {WAY_OUT}",
                top.number,
                drawn.len(),
                corners.count(),
                grid.rows,
                grid.cols,
                2 * grid.rows + 1,
                grid.cols + 1
            )));
        }
        let mut drawing = Self { lines: Vec::new(), indent: 0, pitch };
        drawing.indent = top.text.chars().take_while(|c| c.is_whitespace()).count();
        for line in drawn {
            let row: Vec<char> = line.text.trim().chars().collect();
            let is_astray = |at: usize| row[at] == '|' && !at.is_multiple_of(pitch);
            let astray = (0..row.len()).find(|&at| is_astray(at));
            let astray = astray.or((row.len() != border.len()).then_some(row.len() - 1));
            drawing.lines.push((line.number, row));
            if let Some(at) = astray {
                return Err(Error::bad_input(format!(
                    "{}: this is not below a corner of the top line; line the drawing up with \
                     spaces",
                    drawing.place((drawing.lines.len() - 1, at))
                )));
            }
        }
        Ok(drawing)
    }

    /// The line and the first character that stand between two cells.
    fn spot(&self, grid: &Grid, [a, b]: [usize; 2]) -> (usize, usize) {
        let (row, col) = grid.row_col(b);
        if b == a + grid.cols {
            (2 * row, col * self.pitch + 1)
        } else {
            (2 * row + 1, col * self.pitch)
        }
    }

    fn place(&self, (line, at): (usize, usize)) -> String {
        format!("line {}, column {}", self.lines[line].0, self.indent + at + 1)
    }

    fn has_line(&self, grid: &Grid, edge: [usize; 2]) -> Result<bool> {
        let (line, at) = self.spot(grid, edge);
        let (stroke, length) = if line % 2 == 0 { ('-', self.pitch - 1) } else { ('|', 1) };
        let marks = &self.lines[line].1[at..at + length];
        if marks.iter().all(|&mark| mark == stroke) || marks.iter().all(|&mark| mark == ' ') {
            return Ok(marks[0] == stroke);
        }
        Err(Error::bad_input(format!(
            "{}: {} is neither a line nor a gap; write {} or spaces",
            self.place((line, at)),
            quoted(&marks.iter().collect::<String>()),
            stroke.to_string().repeat(length)
        )))
    }
}
