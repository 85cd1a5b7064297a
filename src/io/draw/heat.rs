//! A heat map as exact matrices, and as a picture with legends.

use dashu_int::UBig;

use super::svg;
use super::svg::{FONT_SIZE, INK, MARGIN, PAPER, PITCH, Svg, arc, centre};
use crate::base::Arrange;
use crate::io::{Heatmap, Scene};
use crate::problem::{Part, Shape};

/// From the least to the most, ever darker, so that it reads in grey too.
const SCALE: [[usize; 3]; 5] =
    [[250, 222, 140], [250, 175, 85], [236, 109, 56], [178, 40, 60], [84, 14, 70]];
/// The steps of colour. Counts are placed among them exactly.
const SHADES: usize = 256;
const LEGEND_WIDTH: usize = 256;
const LINE_HEIGHT: usize = 20;

pub fn heat_text(map: &Heatmap) -> String {
    let grid = &map.problem.grid;
    let mut text = format!("solutions: {}\n", map.count());
    let mut matrix = |title: &str, rows: usize, cols: usize, part: &dyn Fn(usize) -> Part| {
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| row * grid.cols + col));
        let entry = |cell| map.uses.get(&part(cell)).map_or("#".into(), ToString::to_string);
        let entries: Vec<String> = cells.map(entry).collect();
        let Some(width) = entries.iter().map(String::len).max() else { return };
        text += &format!("\n{title}:\n");
        for row in entries.chunks(cols) {
            let row: Vec<String> = row.iter().map(|entry| format!("{entry:>width$}")).collect();
            text += &(row.join(" ") + "\n");
        }
    };
    let is_cut = map.problem.shape.is_cut();
    let edges = match map.problem.shape {
        Shape::Lock { .. } => "strokes, either way",
        Shape::Stones { .. } => "moves, either way",
        _ if is_cut => "severed edges",
        _ => "edges",
    };
    if !is_cut && grid.network().is_none() {
        matrix("cells", grid.rows, grid.cols, &Part::Cell);
    }
    if map.problem.shape.is_sequence() || !grid.is_plain() {
        let (mut vertices, mut steps) = (String::from("\nvertices:\n"), format!("\n{edges}:\n"));
        for (part, count) in &map.uses {
            match *part {
                Part::Cell(cell) | Part::Value(cell, _) => {
                    vertices += &format!("{} {count}\n", grid.name(cell))
                }
                Part::Edge([a, b]) => {
                    steps += &format!("{}:{} {count}\n", grid.name(a), grid.name(b))
                }
            }
        }
        return text + if is_cut || grid.network().is_none() { "" } else { &vertices } + &steps;
    }
    let (right, down) = (|at| Part::edge(at, at + 1), |at| Part::edge(at, at + grid.cols));
    matrix(&format!("{edges} to the right"), grid.rows, grid.cols - 1, &right);
    matrix(&format!("{edges} down"), grid.rows - 1, grid.cols, &down);
    text
}

struct Panel<'a> {
    title: &'static str,
    /// From the least used.
    parts: Vec<(Part, &'a UBig)>,
}

pub fn heat_svg(map: &Heatmap) -> String {
    let (grid, shape, total) = (&map.problem.grid, &map.problem.shape, &map.count().0);
    let is_graph = grid.network().is_some();
    let all = map.uses.iter().map(|(&part, count)| (part, &count.0));
    let (cells, edges) = all.partition(|(part, _)| matches!(part, Part::Cell(_)));
    // A panel without a title is left out.
    let [of_cells, of_edges] = match shape {
        Shape::Cut | Shape::Districts(_) => ["", "Cuts that sever each edge"],
        Shape::Stones { .. } => ["", "Answers with each move"],
        Shape::Lock { .. } => ["Patterns with each dot (%)", "Patterns with each stroke"],
        _ if is_graph => ["Solutions with each vertex", "Solutions with each edge"],
        Shape::Path { .. } | Shape::Cycle => {
            ["Routes through each cell (%)", "Routes along each edge"]
        }
        _ => ["Solutions with each cell (%)", "Solutions with each edge"],
    };
    let mut panels =
        vec![Panel { title: of_cells, parts: cells }, Panel { title: of_edges, parts: edges }];
    panels.retain(|panel| !panel.title.is_empty());
    panels.iter_mut().for_each(|panel| panel.parts.arrange_by_key(|&(_, count)| count));

    let size = if is_graph { String::new() } else { format!(" {}x{}", grid.rows, grid.cols) };
    let heading = format!("{}{size}: {}", map.problem.profile.name, brief(total));
    let (wide, high) = map.problem.plane().size;
    let across = wide.max(LEGEND_WIDTH) + 2 * MARGIN;
    let width = (panels.len() * across).max(svg::text_width(&heading) + 2 * MARGIN);
    let zoom = (LEGEND_WIDTH / wide.max(high)).clamp(1, 2);
    let (top, below) = (MARGIN + 2 * LINE_HEIGHT + 12, zoom * high + MARGIN * 3 / 4);
    let mut svg = Svg::new(width, top + below + 2 * LINE_HEIGHT + 12 + MARGIN);
    svg.text((MARGIN, MARGIN + 6), "start", FONT_SIZE + 1, INK, &heading);
    for (at, panel) in panels.iter().enumerate() {
        let left = MARGIN + at * across;
        svg.text((left, top - LINE_HEIGHT * 3 / 4), "start", FONT_SIZE, INK, panel.title);
        svg.zoomed((left, top), zoom, |svg| panel.draw(svg, &map.problem, total));
        svg.at((left, top + below), |svg| panel.legend(svg, total));
    }
    svg.finish()
}

impl Panel<'_> {
    fn range(&self) -> Option<(&UBig, &UBig)> {
        Some((self.parts.first()?.1, self.parts.last()?.1))
    }

    fn shade(&self, count: &UBig) -> usize {
        match self.range() {
            Some((least, most)) if least < most => {
                let shade = (count - least) * (SHADES - 1) / (most - least);
                shade.try_into().expect("a shade is small")
            }
            _ if count.is_zero() => 0,
            _ => SHADES / 2,
        }
    }

    /// The fill of a cell, and the ink that shows on it.
    fn colours(&self, count: &UBig) -> (String, &'static str) {
        let shade = self.shade(count);
        (colour(shade), if shade > SHADES * 5 / 8 { PAPER } else { INK })
    }

    fn draw_graph(&self, svg: &mut Svg, problem: &Scene) {
        let (grid, plane) = (&problem.grid, problem.plane());
        let mut colours = vec![(PAPER.to_owned(), INK); grid.sites.len()];
        svg.stroke(&plane.steps(grid, grid.edges()), svg::RULE, 1);
        for &(part, count) in &self.parts {
            match part {
                Part::Cell(vertex) | Part::Value(vertex, _) => {
                    colours[vertex] = self.colours(count)
                }
                Part::Edge(_) if count.is_zero() => {}
                Part::Edge(edge) => {
                    svg.stroke(&plane.steps(grid, [edge]), &self.colours(count).0, 5)
                }
            }
        }
        svg.badges(plane, |vertex| colours[vertex].clone());
    }

    fn draw(&self, svg: &mut Svg, problem: &Scene, total: &UBig) {
        let (grid, shape) = (&problem.grid, &problem.shape);
        if grid.network().is_some() {
            return self.draw_graph(svg, problem);
        }
        for &(part, count) in &self.parts {
            let Part::Cell(cell) = part else { continue };
            let (fill, ink) = self.colours(count);
            svg.rect(svg::corner(grid, cell), (PITCH, PITCH), &fill);
            svg.text(centre(grid, cell), "middle", 10, ink, &percent(count, total, 1));
        }
        if let Shape::Stones { .. } = shape {
            svg.rules(grid);
            svg.frame(grid, INK, 2);
        } else {
            svg.board(grid, INK);
        }
        for &(part, count) in &self.parts {
            let Part::Edge(edge) = part else { continue };
            let (data, width) = match shape {
                _ if count.is_zero() => continue,
                _ if !grid.is_plain() => (problem.plane().steps(grid, [edge]), 3),
                Shape::Cut | Shape::Districts(_) => (svg::side(grid, edge), 7),
                Shape::Lock { .. } => (arc(grid, edge), 1),
                Shape::Stones { .. } => (arc(grid, edge), 3),
                _ => (svg::through(grid, &edge), 8),
            };
            svg.stroke(&data, &colour(self.shade(count)), width);
        }
        if shape.is_cut() && grid.is_plain() {
            svg.frame(grid, INK, 8);
        } else if self.parts.iter().any(|(part, _)| matches!(part, Part::Edge(_))) {
            // They cover the joints, where the colours of several edges would overlap.
            grid.open_cells().for_each(|cell| svg.disc(centre(grid, cell), 4, PAPER, INK));
        }
    }

    fn legend(&self, svg: &mut Svg, total: &UBig) {
        let Some((least, most)) = self.range() else { return };
        let (first, last) = (self.shade(least), self.shade(most));
        for x in (0..LEGEND_WIDTH).step_by(4) {
            let shade = first + (last - first) * x / (LEGEND_WIDTH - 4);
            // Each step reaches under the next, so that no seams show.
            svg.rect((x, 0), ((LEGEND_WIDTH - x).min(5), 12), &colour(shade));
        }
        for (count, x, anchor) in [(least, 0, "start"), (most, LEGEND_WIDTH, "end")] {
            let share = percent(count, total, 10) + "%";
            svg.text((x, 12 + LINE_HEIGHT * 2 / 3), anchor, FONT_SIZE - 1, INK, &share);
            svg.text((x, 10 + LINE_HEIGHT * 5 / 3), anchor, FONT_SIZE - 2, INK, &brief(count));
        }
    }
}

fn colour(shade: usize) -> String {
    let along = shade * (SCALE.len() - 1);
    let (stop, past) = (along / SHADES, along % SHADES);
    let mixed =
        |at: usize| (SCALE[stop][at] * (SHADES - past) + SCALE[stop + 1][at] * past) / SHADES;
    format!("#{:02x}{:02x}{:02x}", mixed(0), mixed(1), mixed(2))
}

/// A share in steps of 1% or of a tenth of that. Only none is 0, and only all is 100.
fn percent(count: &UBig, total: &UBig, steps: usize) -> String {
    let shown = |share: usize| match steps {
        1 => share.to_string(),
        _ => format!("{}.{}", share / steps, share % steps),
    };
    if count.is_zero() || count == total {
        return if count.is_zero() { "0" } else { "100" }.into();
    }
    let rounded = (count * (200 * steps) + total) / (total * 2_u8);
    match usize::try_from(rounded).expect("a share is small") {
        0 => format!("<{}", shown(1)),
        share if share == 100 * steps => format!(">{}", shown(share - 1)),
        share => shown(share),
    }
}

/// A count in full if it fits a legend, and otherwise its leading digits.
fn brief(count: &UBig) -> String {
    let digits = count.to_string();
    match digits.len() {
        ..=16 => digits,
        length => format!("{}.{}…e{}", &digits[..1], &digits[1..5], length - 1),
    }
}
