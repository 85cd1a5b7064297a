//! The shapes that pictures are made of. Lengths are whole pixels, so files are the same everywhere.

use std::fmt::{Display, Write};

use super::lattice::Look;
use super::plane::{Plane, half_width};
use super::walls;
use crate::family::flies_over;
use crate::io::Scene;
use crate::model::{Grid, Need};

/// The side of a cell.
pub const PITCH: usize = 32;
pub const MARGIN: usize = 20;
pub const FONT_SIZE: usize = 13;
pub const INK: &str = "#1f2933";
pub const PAPER: &str = "#ffffff";
pub const RULE: &str = "#cbd2d9";
pub const FAINT: &str = "#9aa5b1";
pub const LINE: &str = "#1565c0";
pub const BLOCKED: &str = "#616e7c";

pub type Point = (usize, usize);

/// An upper bound on the width of some text, in the fonts that are asked for.
pub fn text_width(text: &str) -> usize {
    text.chars().count() * FONT_SIZE * 2 / 3
}

pub fn corner(grid: &Grid, cell: usize) -> Point {
    let (row, col) = grid.row_col(cell);
    (col * PITCH, row * PITCH)
}

pub fn centre(grid: &Grid, cell: usize) -> Point {
    let (x, y) = corner(grid, cell);
    (x + PITCH / 2, y + PITCH / 2)
}

/// The side that two cells share, as path data. The lesser cell comes first.
pub fn side(grid: &Grid, [a, b]: [usize; 2]) -> String {
    let (x, y) = corner(grid, b);
    format!("M{x} {y}{}{PITCH}", if b == a + grid.cols { 'h' } else { 'v' })
}

/// The line through the centres of some cells, as path data.
pub fn through(grid: &Grid, cells: &[usize]) -> String {
    let points = cells.iter().map(|&cell| centre(grid, cell)).map(|(x, y)| format!("{x} {y}"));
    format!("M{}", points.collect::<Vec<_>>().join("L"))
}

/// A line between two cells as path data, bent if it passes over open ones so that it hides nothing.
pub fn arc(grid: &Grid, [a, b]: [usize; 2]) -> String {
    let [(x, y), (u, v)] = [a, b].map(|dot| centre(grid, dot)).map(|(x, y)| (x as i64, y as i64));
    let is_straight = !flies_over(grid, [a, b]);
    let reach = (u - x).abs().max((v - y).abs());
    let bend = if is_straight { 0 } else { 36 - 16 * PITCH as i64 / reach };
    let (across, down) = ((v - y) * bend / reach, (x - u) * bend / reach);
    let (width, height) = ((grid.cols * PITCH) as i64, (grid.rows * PITCH) as i64);
    let outwards = if across * (x + u - width) + down * (y + v - height) < 0 { -1 } else { 1 };
    let (across, down) = (across * outwards, down * outwards);
    format!("M{x} {y}Q{} {} {u} {v}", (x + u) / 2 + across, (y + v) / 2 + down)
}

pub struct Svg {
    text: String,
    /// Where the innermost group's content begins.
    floor: usize,
}

impl Svg {
    pub fn new(width: usize, height: usize) -> Self {
        let mut svg = Self { text: String::new(), floor: 0 };
        svg.put(format_args!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        ));
        svg.rect((0, 0), (width, height), PAPER);
        svg
    }

    pub fn finish(mut self) -> String {
        self.put("</svg>");
        self.text
    }

    /// A line for each element or tag, which the drawing of a PNG relies on.
    fn put(&mut self, element: impl Display) {
        writeln!(self.text, "{element}").expect("a string takes any text");
    }

    /// Draws with the origin moved to a point.
    pub fn at(&mut self, origin: Point, draw: impl FnOnce(&mut Self)) {
        self.zoomed(origin, 1, draw);
    }

    pub fn zoomed(&mut self, (x, y): Point, zoom: usize, draw: impl FnOnce(&mut Self)) {
        self.put(format_args!("<g transform=\"matrix({zoom} 0 0 {zoom} {x} {y})\">"));
        self.floor = self.text.len();
        draw(self);
        self.put("</g>");
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, fill: &str) {
        self.put(format_args!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{fill}\"/>"
        ));
    }

    pub fn stroke(&mut self, data: &str, colour: &str, width: usize) {
        if !data.is_empty() {
            self.put(format_args!(
                "<path d=\"{data}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>"
            ));
        }
    }

    pub fn dashes(&mut self, data: &str, colour: &str, width: usize) {
        self.put("<g stroke-dasharray=\"3 5\">");
        self.stroke(data, colour, width);
        self.put("</g>");
    }

    pub fn fill(&mut self, data: &str, colour: &str) {
        if !data.is_empty() {
            self.put(format_args!("<path d=\"{data}\" fill=\"{colour}\"/>"));
        }
    }

    /// One path for all the cells, so that no seams show between them.
    pub fn fill_cells(&mut self, scene: &Scene, cells: impl Iterator<Item = usize>, colour: &str) {
        let square = |(x, y)| format!("M{x} {y}h{PITCH}v{PITCH}h-{PITCH}z");
        let outline = |cell: usize| match scene.plane() {
            plane if plane.points.is_empty() => square(corner(&scene.grid, cell)),
            plane => plane.look.outline(plane.points[cell]),
        };
        self.fill(&cells.map(outline).collect::<String>(), colour);
    }

    pub fn disc(&mut self, (x, y): Point, radius: usize, fill: &str, rim: &str) {
        self.put(format_args!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{rim}\" \
             stroke-width=\"2\"/>"
        ));
    }

    /// Text whose middle height is at the point. `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, (x, y): Point, anchor: &str, size: usize, colour: &str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        // XML has no way to write these.
        let text =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), "");
        self.put(format_args!(
            "<text x=\"{x}\" y=\"{}\" text-anchor=\"{anchor}\" font-size=\"{size}\" \
             fill=\"{colour}\">{text}</text>",
            y + (size * 3 + 2) / 8
        ));
    }

    /// A graph's vertices with their names. `colours` gives each one's fill and ink.
    pub fn badges(&mut self, plane: &Plane, colours: impl Fn(usize) -> (String, &'static str)) {
        for (vertex, (point, name)) in plane.vertices.iter().enumerate() {
            let (fill, ink) = colours(vertex);
            self.pill(*point, (half_width(name), 11), &fill);
            self.text(*point, "middle", 11, ink, name);
        }
    }

    /// A small number beside something else. It grows to the right.
    pub fn tag(&mut self, (x, y): Point, text: &str, is_dark: bool) {
        let (fill, ink) = if is_dark { (INK, PAPER) } else { (PAPER, INK) };
        let half = (text.chars().count() * 5 / 2 + 3).max(6);
        self.pill((x + half - 6, y), (half, 6), fill);
        self.text((x + half - 6, y), "middle", 9, ink, text);
    }

    /// Round a point, with half its width and half its height.
    fn pill(&mut self, (x, y): Point, (across, radius): Point, fill: &str) {
        let (left, top, width, height) = (x - across, y - radius, 2 * across, 2 * radius);
        self.put(format_args!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" \
             rx=\"{radius}\" fill=\"{fill}\" stroke=\"{INK}\"/>"
        ));
    }

    /// The lines between cells.
    pub fn rules(&mut self, grid: &Grid) {
        let (width, height) = (grid.cols * PITCH, grid.rows * PITCH);
        let level = (1..grid.rows).map(|row| format!("M0 {}h{width}", row * PITCH));
        let upright = (1..grid.cols).map(|col| format!("M{} 0v{height}", col * PITCH));
        self.stroke(&level.chain(upright).collect::<String>(), RULE, 1);
    }

    /// The rules, the blocked cells, the walls and the frame.
    pub fn board(&mut self, scene: &Scene, wall_colour: &str) {
        let grid = &scene.grid;
        if !scene.plane().points.is_empty() {
            return self.lattice(scene, wall_colour);
        }
        self.rules(grid);
        self.fill_cells(scene, (0..grid.sites.len()).filter(|&cell| !grid.is_open(cell)), BLOCKED);
        self.stroke(&walls(grid).map(|wall| side(grid, wall)).collect::<String>(), wall_colour, 4);
        let Some(geometry) = grid.geometry() else { return self.frame(grid, INK, 2) };
        // A side that is joined to its opposite is dashed.
        let (width, height) = (grid.cols * PITCH, grid.rows * PITCH);
        let level = format!("M0 0h{width}M0 {height}h{width}");
        let upright = format!("M0 0v{height}M{width} 0v{height}");
        for (data, wraps) in [level, upright].iter().zip(geometry.wraps) {
            if wraps { self.dashes(data, INK, 2) } else { self.stroke(data, INK, 2) }
        }
        if geometry.is_twisted {
            self.fill(&format!("M0 0l5 10h-10zM{width} {height}l5 -10h-10z"), INK);
        }
    }

    /// The same for any board that is not one rectangle.
    fn lattice(&mut self, scene: &Scene, wall_colour: &str) {
        let (grid, plane, axes) = (&scene.grid, scene.plane(), scene.grid.axes());
        plane.layers.headings(self, axes);
        if plane.look.is_points() {
            // It goes under what fills the cells.
            let above = self.text.split_off(self.floor);
            let is_level = |edge: &[usize; 2]| axes.place(edge[0])[2..] == axes.place(edge[1])[2..];
            self.stroke(&plane.steps(grid, grid.edges().filter(is_level)), RULE, 2);
            grid.open_cells().for_each(|cell| self.disc(scene.centre(cell), 2, RULE, RULE));
            return self.text.push_str(&above);
        }
        if plane.look == Look::Squares && !grid.is_shaped {
            self.fill_cells(scene, (0..axes.cells()).filter(|&cell| !grid.is_open(cell)), BLOCKED);
        }
        let open = |other: Option<usize>| other.filter(|&other| grid.is_open(other));
        let is_wall = |a, b| grid.had_edge(a, b) && grid.edge(a, b) == Need::Never;
        self.stroke(&scene.sides(|_, other| open(other).is_some()), RULE, 1);
        self.stroke(&scene.sides(|a, b| open(b).is_some_and(|b| is_wall(a, b))), wall_colour, 4);
        self.stroke(&scene.sides(|_, other| open(other).is_none()), INK, 2);
    }

    pub fn frame(&mut self, grid: &Grid, colour: &str, thickness: usize) {
        let (width, height) = (grid.cols * PITCH, grid.rows * PITCH);
        self.stroke(&format!("M0 0h{width}v{height}h-{width}z"), colour, thickness);
    }
}
