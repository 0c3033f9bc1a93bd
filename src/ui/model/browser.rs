//! Errands to the page: uploads, downloads, the clipboard and the history.

use super::{Errand, Model, Notice, Remedy, Screen, UiAction};
use crate::platform::browser::host;
use crate::platform::files;

/// The page keeps them.
#[derive(Default)]
pub struct Errands {}

impl Model {
    pub fn run_errand(&mut self, errand: Errand) {
        match (errand, &self.workshop.drafts[self.workshop.tab]) {
            (Errand::Upload, _) => host::askForUpload(),
            (Errand::Paste, _) => host::askForPaste(),
            (Errand::DownloadDraft, Ok(draft)) => _ = files::export(draft.path(), &draft.text),
            (Errand::DownloadDraft, Err(_)) => {}
            (Errand::Reload, _) => host::reload(),
        }
    }

    pub fn finish_errands(&mut self) -> Option<UiAction> {
        self.workshop.output += &host::takeOutput();
        if host::takeUpdate() {
            self.notices.push(Notice { remedy: Some(Remedy::Reload), ..Notice::info(t!("new-build")).lasting() });
        }
        host::takeCopied().into_iter().for_each(|is_copied| self.tell_of_copying(is_copied));
        if let Some(&screen) = host::takeScreen().and_then(|place| Screen::ALL.get(place)) {
            (self.screen, self.dialog) = (screen, None);
        }
        host::takeUpload()
            .map(|path| UiAction::OpenFile(path.into()))
            .or_else(|| host::takePaste().map(UiAction::PasteMoves))
    }

    /// Where links lead.
    pub(super) fn site(&self) -> String {
        host::address()
    }
}
