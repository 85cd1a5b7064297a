//! Solutions side by side in an SVG document.

use super::solution::drawing;
use super::svg;
use super::svg::{FAINT, FONT_SIZE, INK, MARGIN, Svg};
use crate::base::{Result, over_limit};
use crate::io::Solution;

const MAX_DRAWINGS: usize = 10_000;
const MAX_CELLS: usize = 1_000_000;
const CAPTION_HEIGHT: usize = 22;

/// Refuses a sheet of so many drawings like this one, if it is past the limits.
pub fn check_sheet(solution: &Solution, drawings: usize) -> Result<()> {
    let most = (MAX_CELLS / solution.problem.grid.sites.len()).min(MAX_DRAWINGS);
    if drawings <= most {
        return Ok(());
    }
    Err(over_limit!("a sheet of this board holds at most {most} drawings", "ask for fewer"))
}

/// Draws solutions, each below its caption.
pub fn sheet(drawings: &[(Solution, String)]) -> String {
    sheet_in_sections(&[("", drawings)])
}

/// The same in sections of equally many drawings. All but the first have a rule and a heading.
pub fn sheet_in_sections(sections: &[(&str, &[(Solution, String)])]) -> String {
    let drawings = sections[0].1;
    let sizes = drawings.iter().map(|(own, _)| own.problem.plane().size);
    let (width, height) = sizes.fold((0, 0), |all, own| (own.0.max(all.0), own.1.max(all.1)));
    let captions = drawings.iter().map(|(_, caption)| svg::text_width(caption)).max().unwrap_or(0);
    let above = if captions > 0 { CAPTION_HEIGHT } else { 0 };
    let (across, down) = (width.max(captions) + MARGIN, above + height + MARGIN);
    // A little wider than high, with rows as even as they can be.
    let columns = (drawings.len() * down * 3 / (across * 2)).isqrt() + 1;
    let rows = drawings.len().div_ceil(columns).max(1);
    let columns = drawings.len().div_ceil(rows).max(1);
    let section_height = rows * down + CAPTION_HEIGHT + MARGIN;
    let mut svg =
        Svg::new(MARGIN + columns * across, sections.len() * section_height - CAPTION_HEIGHT);
    for (section, (heading, drawings)) in sections.iter().enumerate() {
        let top = MARGIN + section * section_height;
        if let Some(rule) = top.checked_sub(CAPTION_HEIGHT + MARGIN) {
            svg.dashes(&format!("M0 {rule}h{}", MARGIN + columns * across), FAINT, 1);
            svg.text((MARGIN, rule + MARGIN), "start", FONT_SIZE + 2, INK, heading);
        }
        for (at, (solution, caption)) in drawings.iter().enumerate() {
            let (x, y) = (MARGIN + at % columns * across, top + at / columns * down);
            if !caption.is_empty() {
                svg.text((x, y + CAPTION_HEIGHT / 2 - 2), "start", FONT_SIZE, INK, caption);
            }
            svg.at((x, y + above), |svg| drawing(svg, solution));
        }
    }
    svg.finish()
}

/// One drawing, without a margin.
#[cfg(all(feature = "pdf", not(target_family = "wasm")))]
pub fn bare(solution: &Solution) -> String {
    let (width, height) = solution.problem.plane().size;
    let mut svg = Svg::new(width, height);
    drawing(&mut svg, solution);
    svg.finish()
}
