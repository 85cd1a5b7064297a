//! A heat map as exact matrices, and as a picture with legends.

use dashu_int::{IBig, UBig};

use super::svg::{FONT_SIZE, INK, MARGIN, PAPER, Svg, arc};
use super::{cells, clue_at, pencil, svg};
use crate::base::{Arrange, Natural};
use crate::io::{Heatmap, Scene};
use crate::model::Need;
use crate::problem::{Part, Problem, Shape};

/// From the least to the most, ever darker, so that it reads in grey too.
const SCALE: [[usize; 3]; 5] =
    [[250, 222, 140], [250, 175, 85], [236, 109, 56], [178, 40, 60], [84, 14, 70]];
/// The steps of colour. Counts are placed among them exactly.
const SHADES: usize = 256;
const LEGEND_WIDTH: usize = 256;
const LINE_HEIGHT: usize = 20;

/// Whether the count of a cell says anything. A cut holds them all, and so may a tiling.
fn tells_cells(problem: &Problem) -> bool {
    let may_be_bare = || problem.grid.cells_that(Need::May).next().is_some();
    !problem.shape.is_cut() && (problem.shape.tiling().is_none() || may_be_bare())
}

pub fn heat_text(map: &Heatmap) -> String {
    let (grid, shape) = (&map.problem.grid, &map.problem.shape);
    let matrix = |title: &str, rows: usize, cols: usize, part: &dyn Fn(usize) -> Part| {
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| row * grid.cols + col));
        let entry = |cell| map.uses.get(&part(cell)).map_or("#".into(), |own| map.shown(own));
        let entries: Vec<String> = cells.map(entry).collect();
        let Some(width) = entries.iter().map(String::len).max() else { return String::new() };
        let mut text = format!("\n{title}:\n");
        for (at, row) in entries.chunks(cols).enumerate() {
            text.extend((at > 0 && at % grid.axes().sides[0] == 0).then_some('\n'));
            let row: Vec<String> = row.iter().map(|entry| format!("{entry:>width$}")).collect();
            text += &(row.join(" ") + "\n");
        }
        text
    };
    let cells = |with: &str, part: &dyn Fn(usize) -> Part| {
        if grid.network().is_none() {
            return matrix(&format!("cells{with}"), grid.rows, grid.cols, part);
        }
        let line =
            |at| Some(format!("{} {}\n", grid.name(at), map.shown(map.uses.get(&part(at))?)));
        format!("\nvertices{with}:\n{}", grid.open_cells().filter_map(line).collect::<String>())
    };
    let mut text = match map.probability() {
        Some(chance) => format!("chance of a solution: {chance}\n"),
        None => format!("solutions: {}\n", map.count()),
    };
    if let Some(values) = shape.values() {
        let of = |value| cells(&format!(" with {value}"), &|cell| Part::Value(cell, value));
        text.extend(values.clone().map(of));
    } else if tells_cells(&map.problem) {
        text += &cells("", &Part::Cell);
    }
    let edges = match shape {
        _ if !shape.has_edges() => return text,
        Shape::Lock { .. } => "strokes, either way",
        Shape::Stones { .. } => "moves, either way",
        Shape::Tiles(_) => "edges within tiles",
        _ if shape.is_cut() => "severed edges",
        _ if grid.is_directed() => "arcs",
        _ => "edges",
    };
    if shape.is_sequence() || !grid.is_plain() || grid.is_directed() {
        text += &format!("\n{edges}:\n");
        for (part, count) in &map.uses {
            let Part::Edge(edge) = *part else { continue };
            text += &format!("{} {}\n", grid.edge_name(edge), map.shown(count));
        }
        return text;
    }
    let (right, down) = (|at| Part::edge(at, at + 1), |at| Part::edge(at, at + grid.cols));
    text += &matrix(&format!("{edges} to the right"), grid.rows, grid.cols - 1, &right);
    text + &matrix(&format!("{edges} down"), grid.rows - 1, grid.cols, &down)
}

struct Panel {
    title: &'static str,
    /// For an array: its least value. A cell's count is then the sum of its values above that.
    floor: Option<i32>,
    has_counts: bool,
    /// From the least used.
    parts: Vec<(Part, UBig)>,
}

pub fn heat_svg(map: &Heatmap) -> String {
    let (grid, shape, total) = (&map.problem.grid, &map.problem.shape, &map.count().0);
    let (is_graph, floor) = (grid.network().is_some(), shape.values().map(|own| *own.start()));
    let (mut cells, mut edges) = (Vec::new(), Vec::new());
    for (&part, Natural(count)) in &map.uses {
        match (part, cells.last_mut()) {
            (Part::Edge(_), _) => edges.push((part, count.clone())),
            (Part::Cell(_), _) => cells.push((part, count.clone())),
            // Without a solution there is no mean.
            _ if total.is_zero() => {}
            (Part::Value(_, value), Some((_, sum))) if Some(value) != floor => {
                *sum += count * value.abs_diff(floor.unwrap_or(0))
            }
            (Part::Value(cell, _), _) => cells.push((Part::Cell(cell), UBig::ZERO)),
        }
    }
    // A panel without a title is left out.
    let [of_cells, of_edges] = match shape {
        _ if map.probability.is_some() && floor.is_none() => {
            ["Chance that a solution has each cell", "Chance that a solution has each edge"]
        }
        Shape::Cut | Shape::Districts(_) => ["", "Cuts that sever each edge"],
        Shape::Stones { .. } => ["", "Answers with each move"],
        Shape::Lock { .. } => ["Patterns with each dot (%)", "Patterns with each stroke"],
        Shape::Values(_) => ["Mean value", ""],
        Shape::Tiles(_) => ["Tilings that cover each cell (%)", "Tilings with each edge in a tile"],
        _ if is_graph => ["Solutions with each vertex", "Solutions with each edge"],
        Shape::Path { .. } | Shape::Cycle => {
            ["Routes through each cell (%)", "Routes along each edge"]
        }
        _ => ["Solutions with each cell (%)", "Solutions with each edge"],
    };
    let of_cells = if tells_cells(&map.problem) { of_cells } else { "" };
    let of_edges = if shape.has_edges() { of_edges } else { "" };
    let panel =
        |(title, parts)| Panel { title, floor, has_counts: map.probability.is_none(), parts };
    let mut panels = Vec::from([(of_cells, cells), (of_edges, edges)].map(panel));
    panels.retain(|panel| !panel.title.is_empty());
    panels.iter_mut().for_each(|panel| panel.parts.arrange_by(|a, b| a.1.cmp(&b.1)));

    let size = if is_graph { String::new() } else { format!(" {}", grid.axes()) };
    let all = map.probability().map_or_else(|| brief(total), |own| format!("chance {own}"));
    let heading = format!("{}{size}: {all}", map.problem.profile.name);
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
        svg.zoomed((left, top), zoom, |svg| {
            panel.draw(svg, &map.problem, total);
            cells::clues(svg, &map.problem, None);
            pencil::loop_clues(svg, &map.problem, true);
        });
        svg.at((left, top + below), |svg| panel.legend(svg, total));
    }
    svg.finish()
}

impl Panel {
    fn range(&self) -> Option<(&UBig, &UBig)> {
        Some((&self.parts.first()?.1, &self.parts.last()?.1))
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

    /// It keeps to the right, so that its opposite shows too.
    fn draw_arc(&self, svg: &mut Svg, problem: &Scene, arc: [usize; 2], count: &UBig) {
        let (plane, colour) = (problem.plane(), self.colours(count).0);
        svg.stroke(&plane.lane(&problem.grid, arc, 4), &colour, 3);
        svg.fill(&plane.arrowhead(&problem.grid, arc, 5, 4), &colour);
    }

    fn draw_graph(&self, svg: &mut Svg, problem: &Scene, total: &UBig) {
        let (grid, plane) = (&problem.grid, problem.plane());
        let mut colours = vec![(PAPER.to_owned(), INK); grid.sites.len()];
        plane.layers.headings(svg, grid.axes());
        svg.stroke(&plane.steps(grid, grid.edges()), svg::RULE, 1);
        for &(part, ref count) in &self.parts {
            match part {
                Part::Cell(vertex) | Part::Value(vertex, _) => {
                    colours[vertex] = self.colours(count)
                }
                Part::Edge(_) if count.is_zero() => {}
                Part::Edge(arc) if grid.is_directed() => self.draw_arc(svg, problem, arc, count),
                Part::Edge(edge) => {
                    svg.stroke(&plane.steps(grid, [edge]), &self.colours(count).0, 5)
                }
            }
        }
        svg.badges(plane, |vertex| colours[vertex].clone());
        for (part, sum) in &self.parts {
            if let (Part::Cell(vertex), Some(floor)) = (*part, self.floor) {
                svg.tag(plane.shoulder(vertex, true), &mean(sum, total, floor), false);
            }
        }
    }

    fn draw(&self, svg: &mut Svg, problem: &Scene, total: &UBig) {
        let (grid, shape) = (&problem.grid, &problem.shape);
        if grid.network().is_some() {
            return self.draw_graph(svg, problem, total);
        }
        for &(part, ref count) in &self.parts {
            let Part::Cell(cell) = part else { continue };
            let (fill, ink) = self.colours(count);
            svg.fill_cells(problem, [cell].into_iter(), &fill);
            let of_array = self.floor.map(|floor| mean(count, total, floor));
            let text = of_array.unwrap_or_else(|| percent(count, total, 1));
            // It makes room for the tag of a clue.
            let ((x, y), has_clue) = (problem.centre(cell), clue_at(problem, cell).is_some());
            cells::number(svg, (x, y + 4 * usize::from(has_clue)), 10, ink, &text);
        }
        if let Shape::Stones { .. } = shape {
            svg.rules(grid);
            svg.frame(grid, INK, 2);
        } else {
            svg.board(problem, INK);
        }
        for &(part, ref count) in &self.parts {
            let Part::Edge(edge) = part else { continue };
            if grid.is_directed() && !count.is_zero() {
                self.draw_arc(svg, problem, edge, count);
                continue;
            }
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
        if shape.is_cut() && grid.is_plain() && !grid.is_shaped {
            svg.frame(grid, INK, 8);
        } else if !(shape.is_cut() && grid.is_plain())
            && self.parts.iter().any(|(part, _)| matches!(part, Part::Edge(_)))
        {
            // They cover the joints, where the colours of several edges would overlap.
            grid.open_cells().for_each(|cell| svg.disc(problem.centre(cell), 4, PAPER, INK));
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
            if let Some(floor) = self.floor {
                let mean = mean(count, total, floor);
                svg.text((x, 12 + LINE_HEIGHT * 2 / 3), anchor, FONT_SIZE - 1, INK, &mean);
                continue;
            }
            let share = percent(count, total, 10) + "%";
            svg.text((x, 12 + LINE_HEIGHT * 2 / 3), anchor, FONT_SIZE - 1, INK, &share);
            if self.has_counts {
                svg.text((x, 10 + LINE_HEIGHT * 5 / 3), anchor, FONT_SIZE - 2, INK, &brief(count));
            }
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

/// To two places, from the sum of the values above `floor`. Only a whole number has none.
fn mean(sum: &UBig, total: &UBig, floor: i32) -> String {
    if (sum % total).is_zero() {
        return cells::signed(IBig::from(sum / total) + floor);
    }
    let rounded = IBig::from((sum * 200_u8 + total) / (total * 2_u8)) + 100 * i64::from(floor);
    let rounded = i64::try_from(rounded).expect("a mean is small");
    let sign = if rounded < 0 { "−" } else { "" };
    format!("{sign}{}.{:02}", rounded.abs() / 100, rounded.abs() % 100)
}

/// A count in full if it fits a legend, and otherwise its leading digits.
fn brief(count: &UBig) -> String {
    let digits = count.to_string();
    match digits.len() {
        ..=16 => digits,
        length => format!("{}.{}…e{}", &digits[..1], &digits[1..5], length - 1),
    }
}
