//! Errands to the page: uploads, downloads and shared links.

use anyhow::{Context, Result, bail, ensure};
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};

use super::{Errand, Model, Notice, UiAction};
use crate::platform::browser::host;
use crate::platform::files::{self, MAX_FILE_BYTES};
use crate::storage::json::to_json;
use crate::workshop::handout::Handout;

/// In characters. Some browsers take no longer address.
const LONGEST_LINK: usize = 60_000;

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

    /// A link to this page that holds the game and whichever of its texts are not the shipped ones.
    pub fn link(&mut self) -> Result<String> {
        let game = self.table.game();
        self.workshop.follow(game);
        // Just after a save, the rules in force are still the old ones.
        let rules = self.table.rules().filter(|_| !self.table.is_loading());
        let saved = self.library.game_source(game).ok();
        let playing = [
            rules.map(|rules| rules.game_file().source.clone()).or(saved),
            rules.and_then(|rules| rules.chosen_cpu.clone()).or(self.library.cpu_source(game).ok()),
        ];
        let [Some(rules), Some(cpu)] = playing else { bail!(t!("status-no-rules")) };
        let shown = self.workshop.drafts.each_ref().map(|draft| draft.as_ref().ok().map(|draft| draft.text.clone()));
        let json = to_json(&Handout::new(self.table.record().clone(), [rules.text, cpu.text], shown, &self.library))?;
        let packed = URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(json.as_bytes(), 9));
        ensure!(packed.len() <= LONGEST_LINK && json.len() <= MAX_FILE_BYTES, t!("link-too-long"));
        Ok(format!("{}#share={packed}", host::address()))
    }

    pub fn open_link(&mut self, packed: &str) {
        if let Err(error) = self.unpack(packed) {
            self.notices.push(Notice::problem(t!("link-not-opened", why = format!("{error:#}"))));
        }
    }

    fn unpack(&mut self, packed: &str) -> Result<()> {
        ensure!(packed.len() <= LONGEST_LINK, t!("link-too-long"));
        let bytes = URL_SAFE_NO_PAD.decode(packed).ok().context(t!("link-damaged"))?;
        let json = inflate::decompress_to_vec_zlib_with_limit(&bytes, MAX_FILE_BYTES).map_err(|error| {
            anyhow::anyhow!(if error.status == inflate::TINFLStatus::HasMoreOutput {
                t!("link-too-long")
            } else {
                t!("link-damaged")
            })
        })?;
        let json = String::from_utf8(json).ok().context(t!("link-damaged"))?;
        // As its sender has it, even with rules that do not load or moves that do not fit.
        let (record, screen) = self.receive(Handout::from_json(&json)?)?;
        self.resume(record);
        self.screen = screen;
        self.save();
        Ok(())
    }
}
