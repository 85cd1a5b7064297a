//! Our drawings and texts on the pages of a PDF document. Text stays text, in a font that is built in.

use std::sync::LazyLock;

use krilla::Document;
use krilla::color::rgb::Color;
use krilla::geom::{Path, PathBuilder, Point, Transform};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, TextDirection};
use rustybuzz::{Face, UnicodeBuffer};

use crate::base::{Result, bad_input};
use crate::io::draw::{Element, Segment, segments};

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::from_slice(dejavu::sans::regular(), 0).expect("it is a font"));
static FONT: LazyLock<Font> =
    LazyLock::new(|| Font::new(dejavu::sans::regular().into(), 0).expect("it is a font"));

/// Readers take no longer side.
const LONGEST_SIDE: f32 = 14_400.0;

pub fn can_set(character: char) -> bool {
    FACE.glyph_index(character).is_some()
}

/// At the size 1.
pub fn width(text: &str) -> f32 {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(text);
    let glyphs = rustybuzz::shape(&FACE, &[], buffer);
    glyphs.glyph_positions().iter().map(|own| own.x_advance as f32).sum::<f32>()
        / FACE.units_per_em() as f32
}

/// One of our SVG documents, on a page of its own size.
pub fn of_svg(svg: &str) -> Result<Vec<u8>> {
    let size = Element(svg.lines().next().unwrap_or_default()).numbers(["width", "height"]);
    let (mut document, scale) = (Document::new(), (LONGEST_SIDE / size[0].max(size[1])).min(0.75));
    page(&mut document, size.map(|side| side * scale), |pen| pen.drawing(svg, [0.0; 2], scale));
    finish(document)
}

pub fn page(document: &mut Document, [width, height]: [f32; 2], draw: impl FnOnce(&mut Pen)) {
    let mut page =
        document.start_page_with(PageSettings::from_wh(width, height).expect("no side is 0"));
    draw(&mut Pen(page.surface()));
}

pub fn finish(document: Document) -> Result<Vec<u8>> {
    document.finish().map_err(|error| bad_input!("no PDF could be made: {error:?}"))
}

pub struct Pen<'a>(Surface<'a>);

fn fill([r, g, b]: [u8; 3]) -> Fill {
    Fill { paint: Color::new(r, g, b).into(), ..Fill::default() }
}

impl Pen<'_> {
    /// The point is on its baseline, with the share `before` of its width to the left.
    pub fn text(&mut self, [x, y]: [f32; 2], before: f32, size: f32, colour: [u8; 3], text: &str) {
        if !text.is_empty() {
            let start = Point::from_xy(x - before * size * width(text), y);
            self.0.set_fill(Some(fill(colour)));
            self.0.set_stroke(None);
            self.0.draw_text(start, FONT.clone(), size, text, false, TextDirection::Auto);
        }
    }

    /// It reads only what `draw::svg` writes: a tag or a shape on each line.
    pub fn drawing(&mut self, svg: &str, [x, y]: [f32; 2], scale: f32) {
        self.0.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
        let mut is_dashed = false;
        for tag in svg.lines().map(Element) {
            if tag.0.starts_with("<g ") {
                let [a, b, c, d, x, y] = tag.matrix();
                self.0.push_transform(&Transform::from_row(a, b, c, d, x, y));
                is_dashed = tag.get("stroke-dasharray").is_some();
            } else if tag.0 == "</g>" {
                self.0.pop();
                is_dashed = false;
            } else if let Some((text, before)) = tag.text() {
                let [x, y, size] = tag.numbers(["x", "y", "font-size"]);
                let text = quick_xml::escape::unescape(text).unwrap_or_default();
                self.text([x, y], before, size, tag.colour("fill").unwrap_or_default(), &text);
            } else if let Some(path) = outline(tag) {
                let stroke = |colour| Stroke {
                    paint: fill(colour).paint,
                    width: tag.numbers(["stroke-width"])[0].max(1.0),
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    dash: is_dashed.then(|| StrokeDash { array: vec![3.0, 5.0], offset: 0.0 }),
                    ..Stroke::default()
                };
                self.0.set_fill(tag.colour("fill").map(fill));
                self.0.set_stroke(tag.colour("stroke").map(stroke));
                self.0.draw_path(&path);
            }
        }
        self.0.pop();
    }
}

fn outline(tag: Element) -> Option<Path> {
    let mut path = PathBuilder::new();
    match tag.0.split(' ').next()? {
        "<path" => segments(tag.get("d")?).for_each(|segment| match segment {
            Segment::Move([x, y]) => path.move_to(x, y),
            Segment::Line([x, y]) => path.line_to(x, y),
            Segment::Curve([a, b], [x, y]) => path.quad_to(a, b, x, y),
            Segment::Close => path.close(),
        }),
        "<circle" => {
            let [x, y, r] = tag.numbers(["cx", "cy", "r"]);
            rounded(&mut path, [x - r, y - r, 2.0 * r, 2.0 * r, r]);
        }
        "<rect" => rounded(&mut path, tag.numbers(["x", "y", "width", "height", "rx"])),
        _ => return None,
    }
    path.finish()
}

/// A rectangle whose corners are quarters of a circle.
fn rounded(path: &mut PathBuilder, [left, top, width, height, r]: [f32; 5]) {
    let (right, bottom, k) = (left + width, top + height, 0.4477 * r);
    path.move_to(left + r, top);
    path.line_to(right - r, top);
    path.cubic_to(right - k, top, right, top + k, right, top + r);
    path.line_to(right, bottom - r);
    path.cubic_to(right, bottom - k, right - k, bottom, right - r, bottom);
    path.line_to(left + r, bottom);
    path.cubic_to(left + k, bottom, left, bottom - k, left, bottom - r);
    path.line_to(left, top + r);
    path.cubic_to(left, top + k, left + k, top, left + r, top);
    path.close();
}
