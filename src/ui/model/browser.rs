//! Errands to the page: uploads, downloads and shared links.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::{Action, Errand, Model, Notice};
use crate::platform::browser::host;
use crate::platform::files::{self, MAX_FILE_BYTES};
use crate::rules::{GameId, MINIMAX};
use crate::storage::json::{from_json, to_json};
use crate::storage::saved_game::SavedGame;

/// Lasts as long as the tab, and holds the `minimax.pl` of a link, so that the visitor's own is left alone.
pub const SHARED_FOLDER: &str = "/tab/shared";
/// In characters. Some browsers take no longer address.
const LONGEST_LINK: usize = 60_000;

/// The page keeps them.
#[derive(Default)]
pub struct Errands {}

#[derive(Serialize, Deserialize)]
struct Shared {
    #[serde(flatten)]
    game: SavedGame,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    minimax: Option<String>,
}

impl Model {
    pub fn run_errand(&mut self, errand: Errand) {
        match (errand, &self.workshop.drafts[self.workshop.tab]) {
            (Errand::Upload, _) => host::askForUpload(),
            (Errand::Paste, _) => host::askForPaste(),
            (Errand::DownloadDraft, Ok(draft)) => _ = files::export(draft.path(), &draft.text),
            (Errand::DownloadDraft, Err(_)) => {}
        }
    }

    pub fn finish_errands(&mut self) -> Option<Action> {
        self.workshop.output += &host::takeOutput();
        host::takeUpload()
            .map(|path| Action::OpenFile(path.into()))
            .or_else(|| host::takePaste().map(Action::PasteMoves))
    }

    /// A link to this page that holds the game and whichever of its files are not the shipped ones.
    pub fn link(&self) -> Result<String> {
        let rules = self.table.rules().context(t!("status-no-rules"))?;
        let rule_file = (self.is_edited != Some(false)).then(|| rules.game_file().source.text.clone());
        let minimax = rules
            .chosen_cpu
            .as_ref()
            .map(|cpu| cpu.text.clone())
            .filter(|text| self.library.original(MINIMAX) != Some(text));
        let json = to_json(&Shared { game: SavedGame { record: self.table.record().clone(), rule_file }, minimax })?;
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
        let mut game = SavedGame::from_json(&json)?;
        // The visitor's game of that name may be an edited one.
        let shipped = self.library.original(&GameId::Named(game.record.game.clone()).file_name());
        game.rule_file = game.rule_file.or(shipped.map(String::from));
        if let Some(text) = from_json::<Shared>(&json)?.minimax {
            let path = Path::new(SHARED_FOLDER).join(MINIMAX);
            // What an earlier link put there may have been edited since.
            if let Ok(earlier) = files::read_text(&path)
                && earlier != text
            {
                files::export(&path, earlier)?;
            }
            files::replace(&path, text)?;
            self.notices.push(Notice::info(t!("link-has-cpu")));
        }
        self.incoming.push(game);
        Ok(())
    }
}
