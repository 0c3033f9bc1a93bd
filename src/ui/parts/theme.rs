//! Colours, type and spacing.

use std::sync::Arc;

use eframe::egui::epaint::text::VariationCoords;
use eframe::egui::{self, Color32, FontData, FontFamily, FontId, FontTweak, Stroke, TextStyle, Ui, vec2};

use crate::game::{CellLook, Colour, Mark, Side, Style, Tiling, Value};

pub const RADIUS: u8 = 8;

#[derive(Clone, Copy)]
pub struct Palette {
    pub page: Color32,
    pub surface: Color32,
    pub control: Color32,
    pub line: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// Blue and orange, which every common kind of colour blindness tells apart.
    pub marks: [Color32; 2],
    /// The ground and lines of a board with black or white pieces.
    wood: [Color32; 2],
    /// Its light and dark squares.
    chequers: [Color32; 2],
    pub dark_cell: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub bad: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const LIGHT: Palette = Palette {
    page: rgb(0xf4f2ed),
    surface: rgb(0xffffff),
    control: rgb(0xe8e5dd),
    line: rgb(0xd3cfc4),
    text: rgb(0x1f2430),
    muted: rgb(0x5f6573),
    accent: rgb(0x1b66c9),
    on_accent: rgb(0xffffff),
    marks: [rgb(0x1b66c9), rgb(0xd2650a)],
    wood: [rgb(0xeedcb5), rgb(0xc9b385)],
    chequers: [rgb(0xeedcb5), rgb(0xb58d62)],
    dark_cell: rgb(0xdedad0),
    good: rgb(0x0b7a5c),
    warning: rgb(0x8f6200),
    bad: rgb(0xbf2b45),
};

const DARK: Palette = Palette {
    page: rgb(0x14171e),
    surface: rgb(0x1e232d),
    control: rgb(0x2c3340),
    line: rgb(0x3a4252),
    text: rgb(0xe9ebf0),
    muted: rgb(0x9da5b5),
    accent: rgb(0x6db1ff),
    on_accent: rgb(0x0d1522),
    marks: [rgb(0x6db1ff), rgb(0xffa94d)],
    wood: [rgb(0x4b4539), rgb(0x676050)],
    chequers: [rgb(0xa99a7e), rgb(0x74614a)],
    dark_cell: rgb(0x2f3746),
    good: rgb(0x4fd6a8),
    warning: rgb(0xf0c552),
    bad: rgb(0xff8094),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    /// The palette for a board, whose ground must set off all its pieces.
    pub fn for_board(&self, style: &Style) -> Self {
        let [ground, line] = self.wood;
        let needs_wood = style.pieces.iter().any(|(_, look)| self.rim(look.colour).is_some());
        let is_chequered =
            style.tiling == Tiling::Chequered || style.cells.values().any(|&look| look == CellLook::Dark);
        let has_pits = style.cells.values().any(|&look| look == CellLook::Pit);
        let [ground, dark_cell] = if is_chequered { self.chequers } else { [ground, line] };
        if needs_wood || has_pits {
            Self { page: ground, surface: ground, control: line, line, dark_cell, ..*self }
        } else {
            *self
        }
    }

    pub fn colour_of(style: &Style, side: Side) -> Colour {
        style.look(Mark::Of(side)).map_or(Colour::Grey, |look| look.colour)
    }

    /// A colour for that side's tints and text, which black and white cannot be in both themes.
    pub fn side(&self, style: &Style, side: Side) -> Color32 {
        match Self::colour_of(style, side) {
            Colour::Black | Colour::White | Colour::Grey => self.accent,
            colour => self.paint(colour),
        }
    }

    /// For the sides' areas in a chart: their pieces' colours, if those tell them apart.
    pub fn areas(&self, style: &Style) -> [Color32; 2] {
        let [first, second] = Side::BOTH.map(|side| Self::colour_of(style, side));
        if first == second || [first, second].contains(&Colour::Grey) {
            return self.marks;
        }
        [first, second].map(|colour| self.paint(colour))
    }

    pub fn paint(&self, colour: Colour) -> Color32 {
        match colour {
            Colour::Cross => self.marks[0],
            Colour::Nought => self.marks[1],
            Colour::Black => rgb(0x0b0d12),
            Colour::White => rgb(0xf7f6f2),
            Colour::Grey => self.muted,
            Colour::Red => self.bad,
            Colour::Green => self.good,
            Colour::Yellow => rgb(0xe0b10f),
        }
    }

    /// An outline for the colours that one theme would swallow.
    pub fn rim(&self, colour: Colour) -> Option<Color32> {
        matches!(colour, Colour::Black | Colour::White).then_some(rgb(0x79808f))
    }

    /// What black or white text is written on.
    pub fn paint_behind(&self, colour: Colour) -> Color32 {
        if colour == Colour::White { DARK.line } else { LIGHT.control }
    }

    pub fn value(&self, value: Value) -> Color32 {
        match value {
            Value::Win(_) => self.good,
            Value::Loss(_) => self.bad,
            Value::Draw => self.text,
            Value::Estimate(_) | Value::Unknown => self.muted,
        }
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// The fonts take effect from the next frame. A character that they lack is drawn in one of the system's.
pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    fonts.font_data.insert("hack".into(), Arc::new(FontData::from_static(epaint_default_fonts::HACK_REGULAR)));
    for (name, weight, family) in [("inter", 420.0, FontFamily::Proportional), ("inter-bold", 640.0, bold(0.0).family)]
    {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() };
        fonts
            .font_data
            .insert(name.into(), Arc::new(FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)));
        fonts.families.insert(family, vec![name.into(), "hack".into()]);
    }
    // The fixed-width font lacks some of the letters of Vietnamese.
    fonts.families.insert(FontFamily::Monospace, vec!["hack".into(), "inter".into()]);
    context.set_fonts(fonts);
    context.options_mut(|options| {
        // As desktops time a double click, and as far as a finger drifts in a tap.
        (options.input_options.max_double_click_delay, options.input_options.max_click_dist) = (0.5, 10.0);
    });
    context.style_mut_of(egui::Theme::Light, |style| apply(style, &LIGHT));
    context.style_mut_of(egui::Theme::Dark, |style| apply(style, &DARK));
}

fn apply(style: &mut egui::Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]);
    style.spacing.item_spacing = vec2(8.0, 8.0);
    style.spacing.button_padding = vec2(11.0, 6.0);
    style.spacing.interact_size = vec2(30.0, 30.0);
    style.spacing.icon_width = 17.0;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.page;
    visuals.window_fill = palette.surface;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.window_corner_radius = 14.into();
    visuals.menu_corner_radius = RADIUS.into();
    visuals.extreme_bg_color = palette.page;
    visuals.weak_text_color = Some(palette.muted);
    visuals.selection.bg_fill = palette.surface.lerp_to_gamma(palette.accent, 0.3);
    visuals.selection.stroke = Stroke::new(1.5, palette.text);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, outline) in [
        (&mut widgets.noninteractive, palette.surface, Stroke::new(1.0, palette.line)),
        (&mut widgets.inactive, palette.control, Stroke::NONE),
        (&mut widgets.hovered, palette.line, Stroke::NONE),
        (&mut widgets.open, palette.line, Stroke::NONE),
        (&mut widgets.active, palette.line, Stroke::new(2.0, palette.text)),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, outline);
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.5, palette.text), RADIUS.into(), 0.0);
    }
}
