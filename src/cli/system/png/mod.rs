//! One of our SVG documents as a PNG file, drawn and written a band at a time to save memory.
//!
//! It reads only what `draw::svg` writes: a tag or a shape on each line. A library for all of SVG would
//! take a quarter of the build.

mod shape;

use std::io::{self, Write};
use std::ops::Range;

use shape::{Font, Outline, transform};
use tiny_skia::{Color, Pixmap, Transform};

use crate::base::{Result, over_limit};
use crate::io::draw::Element;

/// Twice the pixels of the SVG are sharp enough for print.
const SCALE: f32 = 2.0;
/// A larger picture is scaled down to this, as long as its lines stay apart.
const MAX_PIXELS: f32 = 1e8;
const MAX_SIDE: f32 = 32_000.0;
const MIN_SCALE: f32 = 0.25;

/// No size here depends on the budget, so that the picture is the same on every machine.
const BAND_BYTES: usize = 4_000_000;
/// Each band strokes the whole of a path, so a very long one gets fewer, of so many times its text.
const BAND_OVER_LINE: usize = 8;
/// Drawn above and below a band and dropped, as a line is shaded differently where it is cut off.
const OVERLAP: u32 = 2;

pub struct Canvas<'a> {
    /// Each shape as its text, with its groups and the rows of pixels that it reaches.
    shapes: Vec<(&'a str, Group, Range<f32>)>,
    font: Font,
    width: u32,
    height: u32,
}

/// Where its shapes go, and whether their lines are dashed.
type Group = (Transform, bool);

impl<'a> Canvas<'a> {
    pub fn new(svg: &'a str) -> Result<Self> {
        let root = Element(svg.lines().next().unwrap_or_default());
        let [width, height] = root.numbers(["width", "height"]);
        let scale =
            SCALE.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height));
        if scale < MIN_SCALE {
            return Err(over_limit!("the picture is too large for PNG", "write FILE.svg"));
        }
        let [width, height] = [width, height].map(|length| (length * scale) as u32);
        let (mut shapes, font) = (Vec::new(), Font::default());
        let mut groups = vec![(Transform::from_scale(scale, scale), false)];
        for line in svg.lines() {
            let group @ (to, is_dashed) = groups[groups.len() - 1];
            if line.starts_with("<g ") {
                let is_dashed = is_dashed || Element(line).get("stroke-dasharray").is_some();
                groups.push((to.pre_concat(transform(Element(line))), is_dashed));
            } else if line == "</g>" {
                groups.pop();
            } else if let Some(shape) = Outline::read(Element(line), &font) {
                shapes.push((line, group, shape.rows(to)));
            }
        }
        Ok(Self { shapes, font, width, height })
    }

    pub fn write(&self, to: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(to, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        // Most rows are like the one above, and trying every filter takes most of the time.
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        let longest = self.shapes.iter().map(|shape| shape.0.len()).max().unwrap_or(0);
        self.draw(BAND_BYTES.max(BAND_OVER_LINE * longest), &mut rows)?;
        rows.finish()?;
        Ok(writer.finish()?)
    }

    /// Gives the pixels, row by row. The paper is opaque, so they are as PNG wants them.
    fn draw(&self, band_bytes: usize, to: &mut dyn Write) -> io::Result<()> {
        let row_bytes = 4 * self.width as usize;
        let rows = (band_bytes / row_bytes).clamp(1, self.height as usize) as u32;
        let mut band = Pixmap::new(self.width, rows + 2 * OVERLAP).expect("no side is 0");

        (0..self.height).step_by(rows as usize).try_for_each(|first| {
            let top = first as f32 - OVERLAP as f32;
            band.fill(Color::WHITE);
            for (line, (to, is_dashed), reach) in &self.shapes {
                if reach.end >= top
                    && reach.start <= top + band.height() as f32
                    && let Some(shape) = Outline::read(Element(line), &self.font)
                {
                    shape.draw(&mut band, to.post_translate(0.0, -top), *is_dashed);
                }
            }
            let own = &band.data()[OVERLAP as usize * row_bytes..];
            to.write_all(&own[..rows.min(self.height - first) as usize * row_bytes])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Family, Options, Question, Wrap};

    #[test]
    fn bands_give_the_picture_of_the_whole() {
        let on = |family| Question::new(family, Board::new(3, 3).unwrap());
        let options = Options::default();
        let list = crate::list(&on(Family::Cycles).wrap(Wrap::Both), 0, &options).unwrap();
        let drawings: Vec<_> = list.take(12).map(|own| (own.unwrap(), "#1".into())).collect();
        let heat = crate::heatmap(&on(Family::Paths), &options).unwrap();
        for svg in [crate::io::draw::sheet(&drawings), heat.to_svg()] {
            let (canvas, mut pixels) = (Canvas::new(&svg).unwrap(), [vec![], vec![]]);
            let shapes = svg.lines().filter(|line| {
                !line.contains("svg") && !line.contains("g>") && !line.starts_with("<g ")
            });
            assert_eq!(canvas.shapes.len(), shapes.count());
            canvas.draw(300_000, &mut pixels[0]).unwrap();
            canvas.draw(usize::MAX, &mut pixels[1]).unwrap();
            assert_eq!(pixels[0].len(), pixels[1].len());
            let gaps = pixels[0].iter().zip(&pixels[1]).map(|(a, b)| a.abs_diff(*b));
            // Curves are cut into other lines, which shades a few pixels of their rims differently.
            assert!(gaps.clone().max() < Some(128), "{:?}", gaps.max());
            assert!(gaps.filter(|&gap| gap > 0).count() < pixels[0].len() / 200);
        }
    }
}
