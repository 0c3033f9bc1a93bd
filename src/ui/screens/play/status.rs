//! Whose turn it is, or how the game ended, and the score.

use eframe::egui::{self, Label, RichText, Sense, Ui, vec2};

use super::trays;
use crate::engine::Commentary;
use crate::game::{Cause, Mark, Move, Outcome, Side};
use crate::storage::{Seat, Seats};
use crate::table::Table;
use crate::ui::model::{Model, UiAction};
use crate::ui::parts::board::BoardState;
use crate::ui::parts::marks::side_badge;
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{announce, card};
use crate::ui::text;

pub fn status(ui: &mut Ui, model: &Model, board: &BoardState, with_score: bool, actions: &mut Vec<UiAction>) {
    let table = &model.table;
    card(ui).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        let name = &table.record().game;
        let title = table.rules().map_or_else(|| name.clone(), |rules| text::title(&rules.about, name));
        ui.add(Label::new(RichText::new(title).small().weak()).truncate());
        ui.horizontal(|ui| {
            let (player, headline) = headline(table, model.paused);
            if let Some((player, rules)) = player.zip(table.rules()) {
                side_badge(ui, rules, player, 30.0);
            }
            announce(
                &ui.add(
                    Label::new(RichText::new(headline).font(bold(if with_score { 19.0 } else { 16.0 }))).truncate(),
                ),
            );
        });
        let is_refusal = board.refused.is_some();
        let colour = if is_refusal { Palette::of(ui).bad } else { Palette::of(ui).muted };
        announce(&ui.add(Label::new(RichText::new(detail(model, board)).color(colour)).wrap()));
        ruling(ui, table);
        trays::dice(ui, model);
        commentary(ui, table);
        let tried = board
            .refused
            .map(|(tried, _)| tried)
            .filter(|_| table.rules().is_some_and(|rules| rules.features().has_own_moves()));
        let is_over = table.ply().is_some_and(|ply| ply.state.outcome.is_over()) && table.record().ruling.is_none();
        if tried.is_some() || is_over {
            actions.extend(ui.link(t!("why")).clicked().then_some(UiAction::AskWhy(tried)));
        }
        if with_score && model.is_edited == Some(true) {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 20.0;
                ui.label(RichText::new(t!("rules-edited")).color(Palette::of(ui).warning));
                actions.extend(ui.link(t!("restore-original")).clicked().then_some(UiAction::RestoreRules));
            });
        }
        if with_score && table.record().counts() {
            ui.add_space(8.0);
            score(ui, model);
        }
    });
}

fn headline(table: &Table, paused: bool) -> (Option<Side>, String) {
    let Some(state) = table.ply().map(|ply| &ply.state) else {
        return (None, if table.is_loading() { t!("status-loading") } else { t!("status-no-rules") });
    };
    let seats = table.record().seats;
    match state.outcome {
        Outcome::Draw => (None, t!("status-draw")),
        Outcome::Won(winner) if let Some(person) = table.record().seats_at_end().lone_human() => {
            (Some(winner), if winner == person { t!("status-you-won") } else { t!("status-you-lost") })
        }
        Outcome::Won(winner) => (Some(winner), t!("status-wins", player = name(table, winner))),
        Outcome::Ongoing if state.is_chance() => (Some(state.turn), t!("status-rolling")),
        Outcome::Ongoing if table.awaits_friend() => (Some(state.turn), t!("status-friends-turn")),
        Outcome::Ongoing
            if (seats.lone_human().is_some() || table.record().friend.is_some()) && table.is_persons_turn() =>
        {
            (Some(state.turn), t!("status-your-turn"))
        }
        Outcome::Ongoing
            if table.seat_to_move() == Some(Seat::Cpu) && table.is_busy() && !(paused && seats == Seats::WATCH) =>
        {
            (Some(state.turn), t!("status-thinking"))
        }
        Outcome::Ongoing => (Some(state.turn), t!("status-to-move", player = name(table, state.turn))),
    }
}

fn name(table: &Table, side: Side) -> String {
    table.rules().map_or_else(|| side.to_string(), |rules| text::side(&rules.about, side))
}

fn detail(model: &Model, board: &BoardState) -> String {
    let table = &model.table;
    let (Some(ply), Some(rules)) = (table.ply(), table.rules()) else { return " ".into() };
    let (state, about) = (board.shown(&ply.state), &rules.about);
    if let Some((tried, cell)) = board.refused.and_then(|(tried, _)| Some((tried, tried.target()?))) {
        let reason = table.refusal.as_ref().filter(|refusal| refusal.chosen.steps().last() == Some(&tried));
        let is_taken = state.board.get(cell) != Mark::Empty && !matches!(tried, Move::Slide(..));
        let slides = state.legal.iter().any(|legal| legal.origin().is_some());
        return match reason.and_then(|refusal| refusal.rules_say.as_ref()) {
            Some(key) => text::say(about, key),
            // The rules are being asked.
            None if !table.awaits_human() => " ".into(),
            None if is_taken && slides => t!("refused-stuck", cell = rules.notation().cell(cell)),
            None if is_taken => t!("refused-taken", cell = rules.notation().cell(cell)),
            None => t!("refused-illegal", cell = rules.notation().cell(cell)),
        };
    }
    // The dice show what chance has done since.
    let chosen = table.plies()[..=table.cursor()].windows(2).rposition(|pair| !pair[0].state.is_chance());
    match (model.analysis.hint.get(), chosen.and_then(|place| Some((place, *table.record().moves.get(place)?)))) {
        _ if model.analysis.hint.is_busy() => t!("hint-coming"),
        (Some(&hint), _) => t!("hint-is", played = text::played_in(rules, &ply.state, hint)),
        _ if let Some(begun) = Move::of_steps(board.entered()) => {
            t!("move-goes-on", played = rules.notation().spell(begun))
        }
        (_, Some((place, last))) => {
            let played = if last.target().is_some() { table.written(place) } else { text::played(about, last) };
            t!("last-move", player = name(table, table.plies()[place].state.turn), played = played)
        }
        _ if table.record().start.is_some() => t!("set-up-position"),
        _ => t!("first-move"),
    }
}

/// How the game's record says that it ended, after its last move.
fn ruling(ui: &mut Ui, table: &Table) {
    let (Some(ruling), Some(rules), 0) = (table.record().ruling, table.rules(), table.record().undone) else { return };
    let result = text::result(&rules.about, ruling.outcome());
    let words = match ruling.cause {
        Cause::Unstated => t!("ruling", result = result),
        Cause::Resignation => t!("ruling-resignation", result = result),
        Cause::Time => t!("ruling-time", result = result),
        Cause::Foul => t!("ruling-foul", result = result),
    };
    announce(&ui.add(Label::new(RichText::new(words).color(Palette::of(ui).warning)).wrap()));
}

/// What the rules say about the last move and the next, and how each side stands.
fn commentary(ui: &mut Ui, table: &Table) {
    let (Some(ply), Some(rules)) = (table.ply(), table.rules()) else { return };
    let Commentary { scores, prompt, remark, hands, .. } = &ply.commentary;
    let palette = Palette::of(ui);
    for (key, colour) in [(remark, palette.warning), (prompt, palette.text)] {
        if let Some(key) = key {
            announce(&ui.add(Label::new(RichText::new(text::say(&rules.about, key)).color(colour)).wrap()));
        }
    }
    if scores.iter().any(Option::is_some) {
        ui.add_space(4.0);
        ui.spacing_mut().interact_size.y = 22.0;
        ui.horizontal_wrapped(|ui| {
            for (side, score) in Side::BOTH.into_iter().zip(scores) {
                let Some(score) = score else { continue };
                side_badge(ui, rules, side, 22.0);
                let score = t!("side-score", player = name(table, side), score = text::say(&rules.about, score));
                ui.label(RichText::new(score).font(bold(14.0)));
                ui.add_space(10.0);
            }
        });
    }
    trays::hands(ui, rules, hands);
}

fn score(ui: &mut Ui, model: &Model) {
    let record = model.table.record();
    let names = match record.seats.lone_human() {
        Some(_) => [t!("score-you"), t!("score-draws"), t!("score-cpu")],
        None => [name(&model.table, Side::Cross), t!("score-draws"), name(&model.table, Side::Nought)],
    };
    ui.columns(3, |columns| {
        for ((ui, name), count) in columns.iter_mut().zip(names).zip(model.scores.of(record)) {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 42.0), Sense::hover());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {count}")));
            let palette = Palette::of(ui);
            ui.painter().rect_filled(rect, 8, palette.page);
            ui.painter().text(
                rect.center() - vec2(0.0, 7.0),
                egui::Align2::CENTER_CENTER,
                count,
                bold(16.0),
                palette.text,
            );
            ui.painter().text(
                rect.center() + vec2(0.0, 10.0),
                egui::Align2::CENTER_CENTER,
                name,
                egui::FontId::proportional(11.0),
                palette.muted,
            );
        }
    });
}
