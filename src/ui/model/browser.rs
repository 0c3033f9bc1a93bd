//! Errands to the page: uploads and downloads.

use super::{Errand, Model, UiAction};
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
        }
    }

    pub fn finish_errands(&mut self) -> Option<UiAction> {
        self.workshop.output += &host::takeOutput();
        host::takeUpload()
            .map(|path| UiAction::OpenFile(path.into()))
            .or_else(|| host::takePaste().map(UiAction::PasteMoves))
    }

    /// Where links lead.
    pub(super) fn site(&self) -> String {
        host::address()
    }
}
