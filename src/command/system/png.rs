//! An SVG document as a PNG file.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::command::failure::Failure;

/// Twice the pixels of the SVG are sharp enough for print.
const SCALE: f32 = 2.0;
/// A larger picture is scaled down to this, as long as its lines stay apart.
const MAX_PIXELS: f32 = 1e8;
const MAX_SIDE: f32 = 32_000.0;
const MIN_SCALE: f32 = 0.25;

pub fn png(svg: &str) -> Result<Vec<u8>, Failure> {
    let too_large =
        || Failure::too_large("the picture is too large for PNG; write FILE.svg".into());
    // The font is built in, so that the picture is the same on every machine.
    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts
    });
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|_| too_large())?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height));
    let pixels = |length: f32| (length * scale) as u32;
    let pixmap = (scale >= MIN_SCALE).then(|| Pixmap::new(pixels(width), pixels(height)));
    let mut pixmap = pixmap.flatten().ok_or_else(too_large)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(|_| too_large())
}
