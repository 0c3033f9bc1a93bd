//! The small parts that the screens share.

use eframe::egui::scroll_area::{DragScroll, ScrollSource};
use eframe::egui::{
    self, Button, Color32, Frame, Key, Label, Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use super::icons::Icon;
use super::theme::{Palette, RADIUS, bold};

pub fn heading(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(bold(26.0)))
}

pub fn subheading(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(bold(16.0)))
}

pub fn muted(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).weak()).wrap())
}

pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap())
}

/// Text that can be selected and copied.
pub fn code(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).monospace()).selectable(true).wrap())
}

/// Has a screen reader speak the label whenever it changes.
pub fn announce(label: &Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
}

/// Gives a control a name for screen readers where its own text is missing or says too little.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub fn primary(ui: &mut Ui, text: impl Into<String>) -> Response {
    let palette = Palette::of(ui);
    ui.add(Button::new(RichText::new(text).font(bold(14.0)).color(palette.on_accent)).fill(palette.accent))
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, enabled: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(34.0, 30.0), if enabled { Sense::click() } else { Sense::hover() });
    response.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, name));
    let look = if enabled { ui.style().interact(&response) } else { &ui.visuals().widgets.inactive };
    let fade = if enabled { 1.0 } else { 0.4 };
    ui.painter().rect(rect, RADIUS, look.weak_bg_fill.gamma_multiply(fade), look.bg_stroke, StrokeKind::Inside);
    icon.paint(ui.painter(), rect.center(), look.text_color().gamma_multiply(fade));
    response.on_hover_text(name)
}

/// A row of equal segments across the width, of which one is chosen. Gives the one that is clicked.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, name: &str, current: T, choices: &[(T, String)]) -> Option<T> {
    let palette = Palette::of(ui);
    let (rect, whole) = ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::hover());
    ui.painter().rect_filled(rect, RADIUS, palette.control);
    let lay_out = |size: f32| -> Vec<_> {
        let font = egui::FontId::proportional(size);
        choices
            .iter()
            .map(|(_, text)| ui.painter().layout_no_wrap(text.clone(), font.clone(), Color32::PLACEHOLDER))
            .collect()
    };
    // A game's own names can be long.
    let needed = lay_out(13.0).iter().map(|label| label.size().x + 8.0).sum::<f32>();
    let labels = lay_out((13.0 * rect.width() / needed).floor().clamp(7.0, 13.0));
    let padding = (rect.width() - labels.iter().map(|label| label.size().x).sum::<f32>()) / choices.len() as f32;
    let mut left = rect.left();
    let mut clicked = None;
    for (place, ((value, text), label)) in choices.iter().zip(labels).enumerate() {
        let segment = egui::Rect::from_x_y_ranges(left..=left + label.size().x + padding, rect.y_range());
        left = segment.right();
        let response = ui.interact(segment, whole.id.with(place), Sense::click());
        let is_chosen = *value == current;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, format!("{name}: {text}")));
        let fill = if is_chosen {
            palette.accent
        } else if response.hovered() {
            palette.line
        } else {
            Color32::TRANSPARENT
        };
        let ring = if response.has_focus() { Stroke::new(2.0, palette.text) } else { Stroke::NONE };
        ui.painter().rect(segment.shrink(2.0), RADIUS - 2, fill, ring, StrokeKind::Outside);
        ui.painter().galley(
            segment.center() - label.size() / 2.0,
            label,
            if is_chosen { palette.on_accent } else { palette.text },
        );
        clicked = clicked.or(response.clicked().then_some(*value));
    }
    clicked
}

/// As [`segments`], under a caption, changing `value` in place.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, choices: &[(T, String)]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        caption(ui, name);
        *value = segments(ui, name, *value, choices).unwrap_or(*value);
    });
}

pub fn card(ui: &Ui) -> Frame {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.surface).corner_radius(12).inner_margin(14).stroke(Stroke::new(1.0, palette.control))
}

/// For an item of a list, whose controls must not pass for those of the one that had its place.
pub fn own_scope(ui: &mut Ui, item: impl AsRef<str>, content: impl FnOnce(&mut Ui)) {
    ui.push_id(item.as_ref(), content);
}

/// Scrolls, and follows the keyboard's focus.
pub fn scrolling(ui: &mut Ui, area: ScrollArea, content: impl FnOnce(&mut Ui)) {
    // Otherwise egui waits until it has seen a touch, and so misses a phone's first swipe.
    let drag = if cfg!(web) { DragScroll::Always } else { DragScroll::OnTouch };
    area.scroll_source(ScrollSource { drag, ..Default::default() }).show(ui, |ui| {
        content(ui);
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
        if let Some(focused) =
            focused.filter(|focused| focused.gained_focus() && ui.min_rect().contains_rect(focused.rect))
        {
            ui.scroll_to_rect(focused.rect.expand(8.0), None);
        }
    });
}

/// Scrolls the area around `ui`, unless the keys are another's.
pub fn scroll_by_keys(ui: &Ui) {
    let is_covered = !ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    if is_covered || ui.ctx().text_edit_focused() || ui.ctx().any_popup_open() {
        return;
    }
    let (line, page, all) = (40.0, ui.clip_rect().height() * 0.9, 1e7);
    let ways = [(Key::ArrowUp, Key::ArrowDown, line), (Key::PageUp, Key::PageDown, page), (Key::Home, Key::End, all)];
    let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
    let distance: f32 = ways.into_iter().map(|(up, down, far)| (presses(up) - presses(down)) * far).sum();
    if distance != 0.0 {
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        ui.scroll_with_delta_animation(vec2(0.0, distance), egui::style::ScrollAnimation::none());
    }
}

/// A scrolling column in the middle of the window.
pub fn page(ui: &mut Ui, name: &str, widest: f32, content: impl FnOnce(&mut Ui)) {
    egui::CentralPanel::default().frame(Frame::new().fill(Palette::of(ui).page)).show(ui, |ui| {
        scrolling(ui, ScrollArea::vertical().id_salt(name).auto_shrink(false), |ui| {
            scroll_by_keys(ui);
            let width = (ui.available_width() - if is_narrow(ui) { 20.0 } else { 48.0 }).min(widest);
            let column = ui.available_rect_before_wrap().shrink2(vec2((ui.available_width() - width) / 2.0, 0.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                ui.add_space(20.0);
                content(ui);
                ui.add_space(20.0);
            });
        });
    });
}

pub fn panel_frame(ui: &Ui, margin: impl Into<egui::Margin>) -> Frame {
    Frame::new().fill(Palette::of(ui).page).inner_margin(margin)
}

/// As on a phone, where nothing fits beside anything else.
pub fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 600.0
}

/// A line of text that can be clicked.
pub fn link(ui: &mut Ui, text: RichText) -> Response {
    ui.scope(|ui| {
        (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size.y) = (vec2(4.0, 2.0), 20.0);
        ui.add(Button::new(text).frame_when_inactive(false).wrap())
    })
    .inner
}
