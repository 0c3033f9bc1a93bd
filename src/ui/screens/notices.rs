//! The strip under every screen that tells what went wrong, and what can be done about it.

use eframe::egui::{self, Align, Layout, Margin, Panel, RichText, ScrollArea, TextEdit, Ui};

use crate::engine::Error;
use crate::platform::slow;
use crate::ui::model::{Model, Remedy, Screen, UiAction};
use crate::ui::parts::icons::Icon;
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{announce, code, icon_button, named, scrolling};

/// Something that is so now, and goes away by itself when it no longer is.
struct Banner {
    headline: String,
    detail: Option<String>,
    remedies: Vec<(String, UiAction)>,
}

fn conditions(model: &Model) -> Vec<Banner> {
    let table = &model.table;
    let in_workshop = model.screen == Screen::Workshop;
    let rule_problem = |headline, error: &Error, offers_built_in: bool| {
        let is_in_a_file = matches!(error, Error::Rules(_));
        let built_in = (offers_built_in && is_in_a_file).then(|| (t!("use-built-in"), UiAction::UseBuiltIn));
        let fix = (is_in_a_file && !in_workshop).then(|| (t!("fix-in-workshop"), UiAction::Show(Screen::Workshop)));
        Banner { headline, detail: Some(error.to_string()), remedies: built_in.into_iter().chain(fix).collect() }
    };
    let mut conditions = Vec::new();
    if model.nearer_options().is_some() {
        let remedies = vec![(t!("start-with-nearest"), UiAction::StartWithNearerOptions)];
        let detail = table.game_problem.as_ref().map(Error::to_string);
        conditions.push(Banner { headline: t!("options-misfit"), detail, remedies });
    } else if let Some(problem) = &table.game_problem {
        let has_original = model.library.original(&table.game().file_name()).is_some();
        let headline = if table.rules().is_some() { t!("rules-kept") } else { t!("rules-not-loaded") };
        conditions.push(rule_problem(headline, problem, table.rules().is_none() && has_original));
    }
    if let Some(problem) = &table.cpu_problem {
        let has_cpu = table.rules().is_some_and(|rules| rules.cpu_file().is_some());
        conditions.push(rule_problem(if has_cpu { t!("cpu-kept") } else { t!("cpu-not-loaded") }, problem, !has_cpu));
    }
    conditions.extend(
        table
            .fault
            .as_ref()
            .or(model.analysis.fault.as_ref())
            .map(|fault| rule_problem(t!("rule-fault"), fault, false)),
    );
    // The workshop lists them in full, and needs the room.
    if in_workshop {
        for detail in conditions.iter_mut().filter_map(|condition| condition.detail.as_mut()) {
            detail.truncate(detail.find('\n').unwrap_or(detail.len()));
        }
    } else if let Some(warnings) = table.rules().map(|rules| &rules.warnings).filter(|warnings| !warnings.is_empty()) {
        let remedies = vec![(t!("fix-in-workshop"), UiAction::Show(Screen::Workshop))];
        conditions.push(Banner {
            headline: t!("rule-warnings", count = warnings.len()),
            detail: Some(warnings[0].to_string()),
            remedies,
        });
    }
    conditions.extend(table.rules().and_then(|rules| rules.difference()).map(|difference| Banner {
        headline: t!("compiled-differs"),
        detail: Some(difference.to_string()),
        remedies: vec![],
    }));
    if let Some((number, why)) = table.misfit() {
        let remedies = vec![(t!("continue-from-here"), UiAction::Continue), (t!("copy-moves"), UiAction::CopyMoves)];
        conditions.push(Banner { headline: t!("misfit", number = number), detail: Some(why.into()), remedies });
    }
    #[cfg(web)]
    conditions.extend(crate::platform::browser::host::storageProblem().map(|why| Banner {
        headline: t!("storage-off"),
        detail: Some(why),
        remedies: vec![(t!("save-archive"), UiAction::AskForFile(crate::ui::model::FileTask::Archive))],
    }));
    // One full disk is one problem, however many writes it stops.
    let text_problem = model.workshop.keep_problem.as_ref();
    conditions.extend(text_problem.or(model.save_problem.as_ref()).map(|why| Banner {
        headline: if text_problem.is_some() { t!("text-not-kept") } else { t!("not-saved") },
        detail: Some(why.clone()),
        remedies: text_problem.map(|_| (t!("copy-text"), UiAction::CopyUnsavedText)).into_iter().collect(),
    }));
    conditions
}

pub fn show(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
    let (conditions, slow_rule) = (conditions(model), slow::longest());
    if conditions.is_empty() && slow_rule.is_none() && model.notices.is_empty() {
        return;
    }
    let palette = Palette::of(ui);
    let is_bad = !conditions.is_empty() || model.notices.iter().any(|notice| notice.is_problem);
    let colour = if is_bad { palette.bad } else { palette.accent };
    let frame =
        egui::Frame::new().fill(palette.surface.lerp_to_gamma(colour, 0.1)).inner_margin(Margin::symmetric(16, 8));
    let tallest = ui.available_height() * 0.3;
    Panel::bottom("notices").frame(frame).show(ui, |ui| {
        let area = ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).auto_shrink([false, true]);
        scrolling(ui, area, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if let Some((place, time)) = slow_rule {
                ui.horizontal_wrapped(|ui| {
                    announce(&ui.label(t!("slow-rule", place = place)));
                    actions.extend(ui.button(t!("stop-rule")).clicked().then_some(UiAction::StopSlowRules));
                    ui.label(t!("slow-rule-time", seconds = time.as_secs()));
                });
            }
            for Banner { headline, detail, remedies } in conditions {
                ui.horizontal_wrapped(|ui| {
                    announce(&ui.label(RichText::new(headline).font(bold(14.0)).color(colour)));
                    actions.extend(
                        remedies.into_iter().filter(|(name, _)| ui.button(name).clicked()).map(|(_, action)| action),
                    );
                });
                detail
                    .into_iter()
                    .for_each(|detail| announce(&code(ui, detail.lines().take(20).collect::<Vec<_>>().join("\n"))));
            }
            for (place, notice) in model.notices.iter().enumerate() {
                let row = egui::vec2(ui.available_width(), 30.0);
                if let Some(Remedy::Link(link)) = &notice.remedy {
                    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                        actions.extend(ui.button(t!("copy")).clicked().then_some(UiAction::CopyLinkAgain(place)));
                        let mut text = link.text.as_str();
                        let field = TextEdit::singleline(&mut text).desired_width(f32::INFINITY).margin(6);
                        named(ui.add(field), &t!("link"));
                    });
                }
                let dismiss = ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                    let dismiss = icon_button(ui, Icon::Close, &t!("dismiss"), true);
                    let remedy = match notice.remedy {
                        Some(Remedy::Backups) => Some((t!("show-backups"), UiAction::ShowBackups)),
                        #[cfg(web)]
                        Some(Remedy::Reload) => Some((t!("reload"), UiAction::Run(crate::ui::model::Errand::Reload))),
                        _ => None,
                    };
                    actions.extend(remedy.filter(|(name, _)| ui.button(name).clicked()).map(|(_, action)| action));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        announce(&ui.add(egui::Label::new(notice.text.trim()).wrap()))
                    });
                    dismiss
                });
                actions.extend(dismiss.inner.clicked().then_some(UiAction::Dismiss(place)));
            }
        });
    });
}
