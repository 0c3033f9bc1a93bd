//! A card's options.

use eframe::egui::{Align, ComboBox, DragValue, Response, RichText, Ui, vec2};

use crate::game::{OptionRange, OptionValue, Options};
use crate::rules::{About, GameOption};
use crate::ui::model::Fit;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{announce, named};
use crate::ui::text;

/// No more values than this are listed. Others are typed.
const MOST_LISTED: u64 = 40;
/// Beside an option's name.
const FIELD_WIDTH: f32 = 70.0;

/// Gives the options that are wanted now, if one was changed.
pub fn show(ui: &mut Ui, about: &About, title: &str, before: Options, fit: Option<&Fit>) -> Option<Options> {
    let (given, mut wanted, mut remarks) = (fit.and_then(|fit| fit.given.get()), before.clone(), vec![]);
    ui.horizontal_wrapped(|ui| {
        for option in &about.options {
            let (name, chosen) =
                (text::option_name(about, &option.name), before.get(&option.name).unwrap_or(&option.default));
            let Some(shown) = given.map_or(Some(chosen), |given| given.get(&option.name)) else {
                remarks.push(t!("option-dropped", option = name));
                continue;
            };
            if shown != chosen {
                remarks.push(t!("option-fitted", option = name.as_str(), value = said(about, shown)));
            }
            let mut value = shown.clone();
            named(field(ui, about, option, title, &mut value), &format!("{name}: {title}"));
            wanted.extend((value != *shown).then(|| (option.name.clone(), value)));
            ui.add_space(4.0);
        }
    });
    remarks.extend(
        fit.and_then(|fit| fit.given.answer.as_ref()?.as_ref().err()?.to_string().lines().next().map(String::from)),
    );
    for remark in remarks {
        announce(&ui.label(RichText::new(remark).small().color(Palette::of(ui).warning)));
    }
    (wanted != before).then_some(wanted)
}

fn said(about: &About, value: &OptionValue) -> String {
    text::option_name(about, &value.to_string())
}

fn field(ui: &mut Ui, about: &About, option: &GameOption, title: &str, value: &mut OptionValue) -> Response {
    let name = text::option_name(about, &option.name);
    if option.range == OptionRange::Whole(0, 1) {
        let mut is_on = *value != 0.into();
        let checkbox = ui.checkbox(&mut is_on, name);
        *value = i64::from(is_on).into();
        return checkbox;
    }
    // A list does not go to the next line by itself.
    let width_of = |text: String| ui.painter().layout_no_wrap(text, Default::default(), Default::default()).size().x;
    let size = vec2(width_of(format!("{name} {}", said(about, value))) + FIELD_WIDTH, ui.spacing().interact_size.y);
    let named_field = ui.allocate_ui(size.min(ui.max_rect().size()), |ui| {
        ui.label(RichText::new(name).weak());
        match option.range {
            OptionRange::Whole(least, most) if most.abs_diff(least) >= MOST_LISTED => {
                let mut number = value.whole().unwrap_or(least);
                let field = ui.add(DragValue::new(&mut number).range(least..=most).speed(drag_speed(ui, 0.1)));
                *value = number.into();
                field
            }
            OptionRange::Fractions(least, most) => {
                let (mut number, speed) = (value.number().unwrap_or(least), drag_speed(ui, (most - least) / 200.0));
                let field = ui
                    .add(DragValue::new(&mut number).range(least..=most).speed(speed).max_decimals(3).min_decimals(1));
                *value = OptionValue::near(number);
                field
            }
            _ => {
                let list = ComboBox::from_id_salt((title, &option.name))
                    .selected_text(said(about, value))
                    .width(0.0)
                    .height(300.0);
                let choices = |ui: &mut Ui| {
                    let (id, pass) = (ui.scope_id(), ui.ctx().cumulative_pass_nr());
                    let shown_in = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), pass));
                    for choice in option.range.spread(1 << 16) {
                        let item = ui.selectable_value(value, choice.clone(), said(about, &choice));
                        if choice == *value && (shown_in + 1 < pass || ui.is_sizing_pass()) {
                            item.scroll_to_me(Some(Align::Center));
                        }
                        if item.clicked() {
                            // By itself it closes only for a pointer.
                            ui.close();
                        }
                    }
                };
                list.show_ui(ui, choices).response
            }
        }
    });
    named_field.inner
}

/// A finger that drags means to scroll.
fn drag_speed(ui: &Ui, by_mouse: f64) -> f64 {
    if ui.input(|input| input.any_touches()) { 0.0 } else { by_mouse }
}
