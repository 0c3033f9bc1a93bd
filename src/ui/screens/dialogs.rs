//! Settings, shortcuts, and questions that need a name or a path.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Button, Key, Modal, ScrollArea, Slider, TextEdit, Ui};

use crate::game::SearchKind;
use crate::storage::settings::{Settings, Theme};
use crate::ui::model::{Dialog, Errand, FileTask, Model, Titled, UiAction};
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{
    announce, caption, card, choice, code, named, primary, scroll_by_keys, scrolling, subheading,
};
use crate::ui::text::LANGUAGES;

pub fn show(context: &egui::Context, model: &Model, actions: &mut Vec<UiAction>) {
    let Some(mut dialog) = model.dialog.clone() else { return };
    let tallest = context.content_rect().height() - 160.0;
    let modal = Modal::new(egui::Id::unique("dialog")).frame(egui::Frame::NONE).show(context, |ui| {
        let frame = card(ui).inner_margin(20).show(ui, |ui| {
            ui.set_width((context.content_rect().width() - 56.0).min(460.0));
            match &mut dialog {
                Dialog::Settings => sheet(ui, t!("settings"), tallest, |ui| settings(ui, &model.settings, actions)),
                Dialog::Shortcuts => sheet(ui, t!("shortcuts"), tallest, super::shortcuts::list),
                Dialog::File { task, path, browsed_in_vain } => {
                    let is_done = file(ui, task, path, actions);
                    #[cfg(web)]
                    let _ = browsed_in_vain;
                    #[cfg(not(web))]
                    if model.is_browsing() {
                        caption(ui, t!("browsing"));
                    } else if *browsed_in_vain {
                        announce(&caption(ui, t!("nothing-chosen")));
                    }
                    is_done
                }
                Dialog::Quit => quit(ui, model, actions),
                Dialog::ResetScore => reset_score(ui, model, actions),
                Dialog::ChooseGame { filter } => choose_game(ui, model, filter, tallest, actions),
                Dialog::Backups { reading } => super::backups::show(ui, model, reading, tallest, actions),
                Dialog::Title { titled, title, problem } => game_title(ui, titled, title, problem.as_deref(), actions),
            }
        });
        frame.inner
    });
    if modal.inner || modal.should_close() {
        actions.push(UiAction::CloseDialog);
    } else if model.dialog.as_ref() != Some(&dialog) {
        actions.push(UiAction::SetDialog(dialog));
    }
}

/// Each of these gives true when the dialog is done.
fn sheet(ui: &mut Ui, title: String, tallest: f32, content: impl FnOnce(&mut Ui)) -> bool {
    subheading(ui, title);
    let area = ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).auto_shrink([false, true]);
    scrolling(ui, area, |ui| {
        ui.set_width(ui.available_width() - 8.0);
        scroll_by_keys(ui);
        content(ui);
    });
    primary(ui, t!("close")).clicked()
}

fn settings(ui: &mut Ui, before: &Settings, actions: &mut Vec<UiAction>) {
    let mut settings = before.clone();
    let themes =
        [(Theme::System, t!("follow-system")), (Theme::Light, t!("theme-light")), (Theme::Dark, t!("theme-dark"))];
    choice(ui, &t!("theme"), &mut settings.theme, &themes);
    let languages: Vec<_> = std::iter::once((None, t!("follow-system")))
        .chain(LANGUAGES.map(|(code, name, _)| (Some(code), name.into())))
        .collect();
    let mut language = settings.language.as_deref();
    choice(ui, &t!("language"), &mut language, &languages);
    settings.language = language.map(String::from);
    let searches = [
        (None, t!("search-by-size")),
        (Some(SearchKind::Prolog), "minimax.pl".into()),
        (Some(SearchKind::Compiled), t!("search-compiled")),
    ];
    choice(ui, &t!("search"), &mut settings.search, &searches);
    choice(ui, &t!("level-numbered"), &mut settings.level, &super::levels::numbered());
    let times = [200, 500, 1000, 2000, 5000]
        .map(|ms| (ms, if ms < 1000 { format!("{ms} ms") } else { format!("{} s", ms / 1000) }));
    choice(ui, &t!("thinking-time"), &mut settings.time_ms, &times);
    ui.horizontal_wrapped(|ui| {
        ui.label(t!("volume"));
        let slider = named(ui.add(Slider::new(&mut settings.volume, 0..=100).show_value(false)), &t!("volume"));
        if slider.drag_stopped() || (slider.changed() && !slider.dragged()) {
            actions.push(UiAction::TrySound);
        }
        ui.checkbox(&mut settings.muted, t!("mute"));
    });
    ui.checkbox(&mut settings.animate, t!("animate"));
    ui.checkbox(&mut settings.alternate_sides, t!("alternate-sides"));
    if !cfg!(web) {
        caption(ui, t!("site"));
        let mut site = settings.site.clone().unwrap_or_default();
        let field = TextEdit::singleline(&mut site).hint_text("https://").desired_width(f32::INFINITY);
        if named(ui.add(field), &t!("site")).changed() {
            settings.site = Some(site);
        }
    }
    actions.extend((settings != *before).then_some(UiAction::SetSettings(settings)));
}

/// A text field that has the focus from the start. True when Enter is pressed in it.
fn field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    caption(ui, name);
    let field = named(ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY).margin(8)), name);
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    entered
}

fn file(ui: &mut Ui, asked: &mut FileTask, path: &mut String, actions: &mut Vec<UiAction>) -> bool {
    let task = *asked;
    let title = match task {
        FileTask::Open => t!("open-game"),
        FileTask::Save | FileTask::HandOut => t!("save-game"),
        FileTask::Picture => t!("save-picture"),
        FileTask::Export(extension) => t!("export", extension = extension),
        FileTask::Archive => t!("save-archive"),
        FileTask::Restore => t!("restore-archive"),
    };
    subheading(ui, title);
    let entered = field(ui, &t!("file-path"), path);
    let mut has_rules = task == FileTask::HandOut;
    match task {
        FileTask::Save | FileTask::HandOut if ui.checkbox(&mut has_rules, t!("include-rules")).changed() => {
            *asked = if has_rules { FileTask::HandOut } else { FileTask::Save }
        }
        FileTask::Picture => _ = caption(ui, t!("picture-help")),
        _ => {}
    }
    let typed = with_home(path.trim());
    let replaces = !task.opens() && typed.exists();
    if replaces {
        ui.colored_label(Palette::of(ui).warning, t!("file-exists"));
    }
    let mut chosen = None;
    let buttons = ui.horizontal_wrapped(|ui| {
        let verb = if task.opens() {
            t!("open")
        } else if replaces {
            t!("replace")
        } else {
            t!("save")
        };
        if primary(ui, verb).clicked() || (entered && !replaces) {
            chosen = Some(typed.clone());
        }
        #[cfg(not(web))]
        if ui.button(t!("browse")).clicked() {
            actions.push(UiAction::Run(Errand::Browse(task, typed)));
        }
        ui.button(t!("cancel")).clicked()
    });
    let is_done = buttons.inner || chosen.is_some();
    actions.extend(chosen.map(|path| UiAction::for_file(task, path)));
    is_done
}

/// `~` as a shell reads it.
fn with_home(path: &str) -> PathBuf {
    let in_home = |rest| Some(std::env::home_dir()?.join(rest));
    Path::new(path).strip_prefix("~").ok().and_then(in_home).unwrap_or_else(|| path.into())
}

fn game_title(
    ui: &mut Ui,
    titled: &Titled,
    title: &mut String,
    problem: Option<&str>,
    actions: &mut Vec<UiAction>,
) -> bool {
    let (heading, verb) = match titled {
        Titled::Empty => (t!("empty-game"), t!("create")),
        Titled::Copy => (t!("copy-game"), t!("create")),
        Titled::Existing(_) => (t!("rename"), t!("save")),
    };
    subheading(ui, heading);
    let entered = field(ui, &t!("game-name"), title);
    problem.into_iter().for_each(|problem| announce(&ui.colored_label(Palette::of(ui).bad, problem)));
    let [agrees, cancels] = ui.horizontal(|ui| [primary(ui, verb).clicked(), ui.button(t!("cancel")).clicked()]).inner;
    actions.extend((agrees || entered).then(|| match titled {
        Titled::Existing(game) => UiAction::RenameGame { game: game.clone(), title: title.clone() },
        _ => UiAction::CreateGame { title: title.clone(), is_copy: *titled == Titled::Copy },
    }));
    cancels
}

fn choose_game(ui: &mut Ui, model: &Model, filter: &mut String, tallest: f32, actions: &mut Vec<UiAction>) -> bool {
    announce(&subheading(ui, t!("choose-game", count = model.listed.len())));
    let entered = field(ui, &t!("choose-game-filter"), filter);
    let (wanted, numbered) = (filter.to_lowercase(), model.listed.iter().enumerate());
    let titles = numbered.map(|(place, game)| (place, format!("{}. {}", place + 1, game.title)));
    let titles = Vec::from_iter(titles.filter(|(_, title)| title.to_lowercase().contains(&wanted)));
    let (mut chosen, height) =
        (titles.first().map(|&(place, _)| place).filter(|_| entered), ui.spacing().interact_size.y);
    ScrollArea::vertical().max_height(tallest - 70.0).auto_shrink([false, true]).show_rows(
        ui,
        height,
        titles.len(),
        |ui, rows| {
            for (place, title) in &titles[rows] {
                chosen = chosen.or(ui.add(Button::new(title).truncate()).clicked().then_some(*place));
            }
        },
    );
    actions.extend(chosen.map(UiAction::OpenListed));
    ui.button(t!("cancel")).clicked() || chosen.is_some()
}

fn reset_score(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) -> bool {
    let games = model.scores.of(model.table.record()).into_iter().fold(0, u64::saturating_add);
    announce(&subheading(ui, t!("reset-title")));
    ui.label(t!("reset-loses", count = games));
    let [stays, resets] =
        ui.horizontal_wrapped(|ui| [primary(ui, t!("cancel")).clicked(), ui.button(t!("reset")).clicked()]).inner;
    actions.extend(resets.then_some(UiAction::ResetScore));
    stays || resets
}

fn quit(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) -> bool {
    announce(&subheading(ui, t!("quit-title")));
    let text_problem = model.workshop.keep_problem.as_ref();
    ui.label(if text_problem.is_some() { t!("quit-loses-text") } else { t!("quit-loses-moves") });
    text_problem.or(model.save_problem.as_ref()).into_iter().for_each(|why| _ = code(ui, why));
    let buttons = ui.horizontal_wrapped(|ui| {
        let stays = primary(ui, t!("cancel")).clicked();
        actions.extend(ui.button(t!("try-again")).clicked().then_some(UiAction::Quit));
        if text_problem.is_some() {
            actions.extend(ui.button(t!("copy-text")).clicked().then_some(UiAction::CopyUnsavedText));
        }
        actions.extend(ui.button(t!("quit-anyway")).clicked().then_some(UiAction::QuitAnyway));
        stays
    });
    buttons.inner
}
