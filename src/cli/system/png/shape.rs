//! One line of `draw::svg` as an outline with its colours.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use hashbrown::HashMap;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash,
    Transform,
};

use crate::io::draw::{Element, Segment, segments};

pub fn transform(tag: Element) -> Transform {
    let [a, b, c, d, x, y] = tag.matrix();
    Transform::from_row(a, b, c, d, x, y)
}

fn paint([r, g, b]: [u8; 3]) -> Paint<'static> {
    Paint {
        shader: tiny_skia::Shader::SolidColor(Color::from_rgba8(r, g, b, 255)),
        ..Paint::default()
    }
}

fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

pub struct Outline<'a>(Element<'a>, Path);

impl<'a> Outline<'a> {
    /// `None` if it draws nothing.
    pub fn read(tag: Element<'a>, font: &Font) -> Option<Self> {
        let (name, _) = tag.0.split_once(' ')?;
        let outline = match name {
            "<path" => path(tag.get("d")?),
            "<circle" => {
                let [x, y, radius] = tag.numbers(["cx", "cy", "r"]);
                PathBuilder::from_circle(x, y, radius)
            }
            "<rect" => match tag.numbers(["x", "y", "width", "height", "rx"]) {
                [x, y, width, height, 0.0] => {
                    Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect)
                }
                // Its ends are half discs.
                [x, y, width, _, r] => path(&format!("M{} {}h{}", x + r, y + r, width - 2.0 * r))?
                    .stroke(&pen(2.0 * r), 4.0),
            },
            "<text" => {
                let (text, before) = tag.text()?;
                let (outline, width) = font.outline(text)?;
                let [x, y, size] = tag.numbers(["x", "y", "font-size"]);
                let left = x - size * width * before;
                outline.transform(Transform::from_row(size, 0.0, 0.0, -size, left, y))
            }
            _ => None,
        };
        Some(Self(tag, outline?))
    }

    fn pen_width(&self) -> f32 {
        self.0.numbers(["stroke-width"])[0].max(1.0)
    }

    pub fn rows(&self, to: Transform) -> Range<f32> {
        let (bounds, rim) = (self.1.bounds(), self.pen_width());
        to.ty + to.sy * (bounds.top() - rim)..to.ty + to.sy * (bounds.bottom() + rim)
    }

    pub fn draw(&self, pixels: &mut Pixmap, to: Transform, is_dashed: bool) {
        if let Some(paint) = self.0.colour("fill").map(paint) {
            pixels.fill_path(&self.1, &paint, FillRule::Winding, to, None);
        }
        if let Some(paint) = self.0.colour("stroke").map(paint) {
            let dash = StrokeDash::new(vec![3.0, 5.0], 0.0).filter(|_| is_dashed);
            let stroke = Stroke { dash, ..pen(self.pen_width()) };
            pixels.stroke_path(&self.1, &paint, &stroke, to, None);
        }
    }
}

fn path(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    segments(data).for_each(|segment| match segment {
        Segment::Move([x, y]) => path.move_to(x, y),
        Segment::Line([x, y]) => path.line_to(x, y),
        Segment::Curve([a, b], [x, y]) => path.quad_to(a, b, x, y),
        Segment::Close => path.close(),
    });
    path.finish()
}

/// It is built in, for the same picture on every machine. It keeps the short texts that it has set.
#[derive(Default)]
pub struct Font(RefCell<HashMap<String, Option<(Path, f32)>>>);

impl Font {
    const KEPT: usize = 2000;

    /// A text of size 1, and its width.
    fn outline(&self, escaped: &str) -> Option<(Path, f32)> {
        let mut kept = self.0.borrow_mut();
        if kept.len() > Self::KEPT {
            kept.clear();
        }
        let set_anew = || set(&quick_xml::escape::unescape(escaped).ok()?);
        kept.entry_ref(escaped).or_insert_with(set_anew).clone()
    }
}

fn set(text: &str) -> Option<(Path, f32)> {
    static FACE: LazyLock<Face> =
        LazyLock::new(|| Face::from_slice(dejavu::sans::regular(), 0).expect("it is a font"));
    let bidi = unicode_bidi::ParagraphBidiInfo::new(text, Some(unicode_bidi::Level::ltr()));
    let (levels, runs) = bidi.visual_runs(Some(0..text.len()).filter(|all| !all.is_empty())?);
    let (mut all, mut width, unit) = (PathBuilder::new(), 0.0, 1.0 / FACE.units_per_em() as f32);
    for run in runs {
        let mut buffer = UnicodeBuffer::new();
        let is_rtl = levels[run.start].is_rtl();
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.push_str(&text[run]);
        let glyphs = rustybuzz::shape(&FACE, &[], buffer);
        for (glyph, at) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()) {
            let mut own = Glyph(PathBuilder::new());
            FACE.outline_glyph(GlyphId(glyph.glyph_id as u16), &mut own);
            let to = Transform::from_translate(width + at.x_offset as f32, at.y_offset as f32);
            let placed = own.0.finish().and_then(|own| own.transform(to.post_scale(unit, unit)));
            placed.inspect(|own| all.push_path(own));
            width += at.x_advance as f32;
        }
    }
    Some((all.finish()?, width * unit))
}

struct Glyph(PathBuilder);

macro_rules! forward {
    ($($name:ident($($at:ident),*) => $to:ident;)+) => {$(
        fn $name(&mut self, $($at: f32),*) { self.0.$to($($at),*) }
    )+};
}

impl OutlineBuilder for Glyph {
    forward! {
        move_to(x, y) => move_to;
        line_to(x, y) => line_to;
        quad_to(a, b, x, y) => quad_to;
        curve_to(a, b, c, d, x, y) => cubic_to;
        close() => close;
    }
}
