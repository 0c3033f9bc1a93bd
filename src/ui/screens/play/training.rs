//! The offer to train the CPU, and how its training goes.

use eframe::egui::{ProgressBar, Ui};

use crate::arena::matches::score;
use crate::game::Level;
use crate::players::cpu::Origin;
use crate::ui::model::{Model, TRAINING_MINUTES, Training, UiAction};
use crate::ui::parts::chart::Chart;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{announce, caption, subheading};
use crate::ui::text;

pub fn show(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
    let is_shown = |training: &&Training| training.is_running() || training.game == model.table.record().game;
    let training = model.training.as_ref().filter(is_shown);
    if let Some(training) = training {
        ui.separator();
        subheading(ui, t!("training-title", game = text::title(&training.rules.about, &training.game)));
        course(ui, training, actions);
        if model.settings.level != Level::Max {
            caption(ui, t!("training-level", level = text::level(Level::Max)));
        }
    }
    let is_untaught = model.table.cpu().is_some_and(|cpu| matches!(cpu.schooling.origin, None | Some(Origin::General)));
    let is_new = is_untaught && model.is_edited != Some(false);
    if model.can_train() && (is_new || training.is_some()) {
        if training.is_none() {
            caption(ui, t!("training-offer", minutes = TRAINING_MINUTES));
        }
        let name = if is_new { t!("train") } else { t!("train-more") };
        actions.extend(ui.button(name).clicked().then_some(UiAction::Train));
    }
}

fn course(ui: &mut Ui, training: &Training, actions: &mut Vec<UiAction>) {
    let played = training.trials.iter().filter(|trial| trial.against_untrained != [0; 3]);
    let points = Vec::from_iter(played.map(|trial| [trial.after.share, score(trial.against_untrained).0 as f32]));
    let standing = match points.last() {
        Some([_, share]) => t!("training-score", share = format!("{:.0}", 100.0 * share)),
        None => t!("training-no-trial"),
    };
    Chart {
        description: standing.clone(),
        colour: Palette::of(ui).accent,
        points: &points,
        marked: &[],
        current: None,
    }
    .show(ui);
    announce(&caption(ui, standing));
    caption(ui, t!("training-games", games = training.progress.games));
    if training.is_running() {
        ui.horizontal(|ui| {
            actions.extend(ui.button(t!("stop-training")).clicked().then_some(UiAction::StopTraining));
            ui.visuals_mut().extreme_bg_color = Palette::of(ui).control;
            ui.add(ProgressBar::new(training.progress.share).desired_height(8.0));
        });
    } else {
        let has_won = training.trials.iter().any(|trial| trial.is_won);
        announce(&caption(ui, if has_won { t!("training-kept") } else { t!("training-not-kept") }));
    }
}
