//! A figure as pixels.

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};

const PIXELS_PER_UNIT: f32 = 2.0;

pub fn from_svg(svg: &str) -> Result<Vec<u8>> {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &usvg::Resolvers { font: &Inter, ..Default::default() })?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * PIXELS_PER_UNIT) as u32);
    let mut pixels = tiny_skia::Pixmap::new(width, height).context("the picture has no size")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}

struct Inter;

impl usvg::FontResolver for Inter {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(damascene_fonts_inter::INTER_VARIABLE, 0))
    }
}
