//! One of our SVG documents as a PNG file, in far less memory than its pixels would take.
//!
//! The pixels are drawn and written a band at a time. A parsed document is large too, so it is cut
//! into scraps, and a band parses only those that reach into it. That rests on how `draw::svg` writes:
//! an element on each line, but for the root and the groups, and none that refers to another.

use std::io::{self, Write};
use std::ops::Range;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, Tree};

use crate::base::{Result, over_limit};

/// Twice the pixels of the SVG are sharp enough for print.
const SCALE: f32 = 2.0;
/// A larger picture is scaled down to this, as long as its lines stay apart.
const MAX_PIXELS: f32 = 1e8;
const MAX_SIDE: f32 = 32_000.0;
const MIN_SCALE: f32 = 0.25;

/// No size here depends on the budget, so that the picture is the same on every machine.
const BAND_BYTES: usize = 4_000_000;
/// Each band strokes the whole of a path, so a very long one gets fewer, of so many times its text.
const BAND_OVER_SCRAP: usize = 8;
const SCRAP_BYTES: usize = 4000;
/// So much text stays parsed for the next band.
const KEPT_BYTES: usize = 100_000;
/// Drawn above and below a band and dropped, as a line is shaded differently where it is cut off.
const OVERLAP: u32 = 2;

pub struct Canvas<'a> {
    scraps: Vec<Scrap<'a>>,
    scale: f32,
    width: u32,
    height: u32,
}

/// Some lines of the document.
struct Scrap<'a> {
    /// The tags that are open before them, and how many are after them.
    opened: String,
    left_open: usize,
    lines: &'a str,
    /// The heights that they draw at.
    reach: Range<f32>,
}

/// Calls `work` with a parser. The font is built in, for the same picture on every machine.
fn parsing<T>(work: impl FnOnce(&dyn Fn(&Scrap) -> Option<Tree>) -> T) -> T {
    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts
    });
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    work(&|Scrap { opened, left_open, lines, .. }| {
        let text = format!("{opened}{lines}{}</svg>", "</g>".repeat(left_open.checked_sub(1)?));
        Tree::from_str(&text, &usvg::Options::default(), &resolvers).ok()
    })
}

fn scraps(svg: &str) -> Vec<Scrap<'_>> {
    let body = svg.trim_end().trim_end_matches("</svg>");
    let (mut scraps, mut open, mut opened) = (Vec::new(), Vec::new(), String::new());
    let (mut start, mut end) = (0, 0);
    for line in body.split_inclusive('\n') {
        if line.starts_with("<svg ") || line.starts_with("<g ") {
            open.push(line);
        } else if line.starts_with("</g>") {
            open.pop();
        }
        end += line.len();
        if end - start >= SCRAP_BYTES || end == body.len() {
            let opened = std::mem::replace(&mut opened, open.concat());
            let (left_open, lines) = (open.len(), &body[start..end]);
            scraps.push(Scrap { opened, left_open, lines, reach: 0.0..0.0 });
            start = end;
        }
    }
    scraps
}

impl<'a> Canvas<'a> {
    pub fn new(svg: &'a str) -> Result<Self> {
        let mut scraps = scraps(svg);
        let size = parsing(|parse| {
            scraps.iter_mut().try_fold(None, |_, scrap| {
                let tree = parse(scrap)?;
                let bounds = tree.root().abs_stroke_bounding_box();
                scrap.reach = bounds.map_or(0.0..0.0, |bounds| bounds.top()..bounds.bottom());
                Some(Some(tree.size()))
            })?
        });
        let canvas = size.and_then(|size| {
            let (width, height) = (size.width(), size.height());
            let scale =
                SCALE.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height));
            let [width, height] = [width, height].map(|length| (length * scale) as u32);
            (scale >= MIN_SCALE).then_some(Self { scraps, scale, width, height })
        });
        canvas.ok_or_else(|| over_limit!("the picture is too large for PNG", "write FILE.svg"))
    }

    pub fn write(&self, to: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(to, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        // Most rows are like the one above, and trying every filter takes most of the time.
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        let longest = self.scraps.iter().map(|scrap| scrap.lines.len()).max().unwrap_or(0);
        self.draw(BAND_BYTES.max(BAND_OVER_SCRAP * longest), &mut rows)?;
        rows.finish()?;
        Ok(writer.finish()?)
    }

    /// Gives the pixels, row by row. The paper is opaque, so they are as PNG wants them.
    fn draw(&self, band_bytes: usize, to: &mut dyn Write) -> io::Result<()> {
        let row_bytes = 4 * self.width as usize;
        let rows = (band_bytes / row_bytes).clamp(1, self.height as usize) as u32;
        let mut band = Pixmap::new(self.width, rows + 2 * OVERLAP).expect("no side is 0");
        let mut kept: Vec<(usize, Tree)> = Vec::new();
        parsing(|parse| {
            (0..self.height).step_by(rows as usize).try_for_each(|first| {
                let top = first as f32 - OVERLAP as f32;
                let shown = top / self.scale..(top + band.height() as f32) / self.scale;
                let transform = Transform::from_row(self.scale, 0.0, 0.0, self.scale, 0.0, -top);
                let (mut earlier, mut kept_bytes) = (std::mem::take(&mut kept), 0);
                band.fill(Color::WHITE);
                for (at, scrap) in self.scraps.iter().enumerate() {
                    if scrap.reach.end < shown.start || scrap.reach.start > shown.end {
                        continue;
                    }
                    let tree = match earlier.iter().position(|own| own.0 == at) {
                        Some(place) => earlier.swap_remove(place).1,
                        None => parse(scrap).expect("it was parsed before"),
                    };
                    resvg::render(&tree, transform, &mut band.as_mut());
                    if scrap.reach.end >= shown.end && kept_bytes < KEPT_BYTES {
                        kept_bytes += scrap.lines.len();
                        kept.push((at, tree));
                    }
                }
                let own = &band.data()[OVERLAP as usize * row_bytes..];
                to.write_all(&own[..rows.min(self.height - first) as usize * row_bytes])
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Family, Options, Question, Wrap};

    #[test]
    fn bands_and_scraps_give_the_picture_of_the_whole() {
        let on = |family| Question::new(family, Board::new(3, 3).unwrap());
        let options = Options::default();
        let list = crate::verbs::list(&on(Family::Cycles).wrap(Wrap::Both), 0, &options).unwrap();
        let drawings: Vec<_> = list.take(12).map(|own| (own.unwrap(), "#1".into())).collect();
        let heat = crate::verbs::heatmap(&on(Family::Paths), &options).unwrap();
        for svg in [crate::io::draw::sheet(&drawings), heat.to_svg()] {
            let Ok(cut) = Canvas::new(&svg) else { panic!("it is small") };
            let lines = svg.trim_end().trim_end_matches("</svg>");
            let all = Scrap { opened: String::new(), left_open: 1, lines, reach: 0.0..f32::MAX };
            let (whole, mut pixels) = (Canvas { scraps: vec![all], ..cut }, [vec![], vec![]]);
            cut.draw(300_000, &mut pixels[0]).unwrap();
            whole.draw(usize::MAX, &mut pixels[1]).unwrap();
            assert!(cut.scraps.len() > 1 && pixels[0].len() == pixels[1].len());
            let gaps = pixels[0].iter().zip(&pixels[1]).map(|(a, b)| a.abs_diff(*b));
            // Curves are cut into other lines, which shades a few pixels of their rims differently.
            assert!(gaps.clone().max() < Some(128), "{:?}", gaps.max());
            assert!(gaps.filter(|&gap| gap > 0).count() < pixels[0].len() / 200);
        }
    }
}
