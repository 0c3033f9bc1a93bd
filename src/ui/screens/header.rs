//! The bar that leads to every screen.

use eframe::egui::{self, Align, Button, Layout, Margin, Panel, RichText, Sense, Ui, vec2};

use crate::game::{Mark, Side, Style};
use crate::ui::model::{Dialog, Model, Screen, UiAction};
use crate::ui::parts::icons::Icon;
use crate::ui::parts::marks::Pen;
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{icon_button, is_narrow};

pub fn show(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
    let palette = Palette::of(ui);
    let frame =
        egui::Frame::new().fill(palette.surface).inner_margin(Margin::symmetric(if is_narrow(ui) { 4 } else { 14 }, 8));
    Panel::top("header").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let has_room = !is_narrow(ui);
            if !has_room {
                ui.spacing_mut().button_padding.x = 4.0;
                ui.spacing_mut().item_spacing.x = 2.0;
            }
            let (logo, _) = ui.allocate_exact_size(vec2(if has_room { 44.0 } else { 0.0 }, 30.0), Sense::hover());
            for (player, offset) in Side::BOTH.into_iter().zip([-10.0, 8.0]).filter(|_| has_room) {
                let cell = egui::Rect::from_center_size(logo.center() + vec2(offset, 0.0), vec2(28.0, 28.0));
                Pen::new(ui.painter(), palette, &Style::default()).piece(cell, Mark::Of(player));
            }
            if ui.available_width() > 680.0 {
                ui.label(RichText::new("tictaclog").font(bold(17.0)));
                ui.add_space(16.0);
            }
            let names =
                [t!("screen-home"), t!("screen-play"), t!("screen-rules"), t!("screen-workshop"), t!("screen-about")];
            for (screen, name) in Screen::ALL.into_iter().zip(names) {
                let is_shown = model.screen == screen;
                let tab = ui.add(
                    Button::new(RichText::new(name).color(if is_shown { palette.text } else { palette.muted }))
                        .frame_when_inactive(false),
                );
                if is_shown {
                    ui.painter().hline(tab.rect.x_range().shrink(8.0), tab.rect.bottom() + 6.0, (3.0, palette.accent));
                }
                actions.extend(tab.clicked().then_some(UiAction::Show(screen)));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (icon, name, dialog) in [
                    (Icon::Settings, t!("settings"), Dialog::Settings),
                    (Icon::Keys, t!("shortcuts"), Dialog::Shortcuts),
                ]
                .into_iter()
                .take(if has_room { 2 } else { 1 })
                {
                    actions.extend(icon_button(ui, icon, &name, true).clicked().then_some(UiAction::Ask(dialog)));
                }
            });
        });
    });
}
