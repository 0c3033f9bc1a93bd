//! The pages of `docs/`, inside the app.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Color32, FontId, Label, RichText, Ui};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::rules::reference::CONTRACT;
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{card, code};

pub fn pages() -> [(String, &'static str); 9] {
    [
        (t!("manual-tutorial"), include_str!("../../../docs/tutorial.md")),
        (t!("manual-window"), include_str!("../../../docs/window.md")),
        (t!("manual-contract"), CONTRACT),
        (t!("manual-swi"), include_str!("../../../docs/swi-prolog.md")),
        (t!("manual-terminal"), include_str!("../../../docs/command-line.md")),
        (t!("manual-files"), include_str!("../../../docs/files.md")),
        (t!("manual-records"), include_str!("../../../docs/records.md")),
        (t!("manual-training"), include_str!("../../../docs/training.md")),
        (t!("manual-glossary"), include_str!("../../../docs/glossary.md")),
    ]
}

/// Gives the page that a link was followed to.
pub fn show(ui: &mut Ui, markdown: &str) -> Option<usize> {
    let palette = Palette::of(ui);
    let (mut job, mut row, mut font) = (LayoutJob::default(), vec![], FontId::proportional(14.0));
    let (mut links, mut followed) = (vec![], None);
    // What a page folds away is for a terminal.
    let shown: String = markdown.split("</details>").filter_map(|part| part.split("<details>").next()).collect();
    for event in Parser::new_ext(&shown, Options::ENABLE_TABLES) {
        let mut add = |text: &str, font: &FontId, colour: Color32| {
            job.append(text, 0.0, TextFormat::simple(font.clone(), colour))
        };
        match event {
            Event::Text(text) => add(&text, &font, palette.text),
            Event::Code(text) => add(&text, &FontId::monospace(font.size - 1.0), palette.accent),
            Event::SoftBreak => add(" ", &font, palette.text),
            Event::Start(Tag::Item) => add("•  ", &font, palette.muted),
            Event::Start(Tag::Heading { level, .. }) => font = bold(30.0 - 4.5 * (level as u8 as f32).min(3.0)),
            Event::Start(Tag::Strong | Tag::TableHead) => font = bold(14.0),
            Event::Start(Tag::Link { dest_url, .. }) => {
                links.extend(FILES.iter().position(|file| dest_url.starts_with(file)))
            }
            Event::End(TagEnd::Strong) => font = FontId::proportional(14.0),
            Event::End(TagEnd::TableCell) => row.push(std::mem::take(&mut job)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                ui.columns(row.len(), |columns| {
                    columns
                        .iter_mut()
                        .zip(row.drain(..))
                        .for_each(|(ui, cell)| _ = ui.vertical(|ui| selectable(ui, cell)))
                });
                ui.separator();
                font = FontId::proportional(14.0);
            }
            Event::End(TagEnd::CodeBlock) => {
                card(ui).inner_margin(10).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    code(ui, std::mem::take(&mut job).text.trim_end());
                });
            }
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::Table) => {
                ui.add_space(if font.size > 14.0 { 10.0 } else { 0.0 });
                selectable(ui, std::mem::take(&mut job));
                font = FontId::proportional(14.0);
                links.dedup();
                for page in links.drain(..) {
                    followed = followed.or(ui.link(RichText::new(&pages()[page].0).small()).clicked().then_some(page));
                }
            }
            _ => {}
        }
    }
    followed
}

/// In the order of [`pages`].
const FILES: [&str; 9] = [
    "tutorial.md",
    "window.md",
    "rule-contract.md",
    "swi-prolog.md",
    "command-line.md",
    "files.md",
    "records.md",
    "training.md",
    "glossary.md",
];

fn selectable(ui: &mut Ui, text: LayoutJob) {
    if !text.is_empty() {
        ui.add(Label::new(text).selectable(true).wrap());
    }
}
