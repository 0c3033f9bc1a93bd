//! A rule file being edited. Neither the editor's text nor the file's is ever silently lost.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::editing::{retitled, title_fact};
use crate::platform::files::{self, MAX_FILE_BYTES, read_text};
use crate::rules::{Library, MINIMAX, Place};
use crate::storage::backups::{self, Item, Text};
use crate::storage::claim::Claim;
use crate::storage::json;
use crate::syntax::Source;

/// Unsaved text, as it is kept between starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Kept {
    path: PathBuf,
    /// The file's text when the editing began.
    base: String,
    text: String,
}

/// The unsaved text of every window, and when each was last changed.
pub fn unsaved(library: &Library, data_folder: &Path) -> impl Iterator<Item = Result<(u64, Text)>> {
    json::list(&data_folder.join("drafts"), "").into_iter().filter_map(|path| {
        let kept = json::read::<Kept>(&path).transpose()?;
        Some(kept.map(|kept| (files::modified(&path), Text { file: library.name_of(&kept.path), text: kept.text })))
    })
}

/// Makes `text` its file's unsaved text, and gives whether it is new. `None` if the file has other unsaved text.
pub fn offer(text: &Text, library: &Library, data_folder: &Path) -> Result<Option<bool>> {
    if unsaved(library, data_folder).flatten().any(|(_, known)| known == *text) {
        return Ok(Some(false));
    }
    let path = library.path_to_edit(&text.file)?;
    let mut draft = Draft::open(&text.file, path, library.original(&text.file), data_folder)?;
    if draft.is_unsaved() {
        return Ok(None);
    }
    draft.text.clone_from(&text.text);
    draft.keep()?;
    Ok(Some(draft.is_unsaved()))
}

pub struct Draft {
    name: String,
    data_folder: PathBuf,
    path: PathBuf,
    original: Option<&'static str>,
    /// Each window that edits the file keeps its text apart.
    keep_at: Claim,
    kept: Option<Kept>,
    base: String,
    pub text: String,
    /// The file's text, if somebody else changed it while there was unsaved text here.
    conflict: Option<String>,
    /// Where a save put the old file, because it was in another encoding.
    pub encoding_backup: Option<PathBuf>,
}

impl Draft {
    /// `name` is the file's place under a rules folder, and `path` where it is or will be.
    pub fn open(name: &str, path: PathBuf, original: Option<&'static str>, data_folder: &Path) -> Result<Self> {
        let path = files::absolute(path)?;
        let key = Source::new(name, None, format!("{:?}", path.to_string_lossy())).fingerprint();
        let folder = data_folder.join("drafts");
        let keep_at = Claim::free(&folder, &key)
            .next()
            .unwrap_or_else(|| Claim::unused(|number| folder.join(format!("{key}-{number}.json"))));
        let kept = json::read::<Kept>(&keep_at.path)?;
        let (base, text) = kept.clone().map(|kept| (kept.base, kept.text)).unwrap_or_default();
        let mut draft = Self {
            name: name.into(),
            data_folder: data_folder.into(),
            path,
            original,
            keep_at,
            kept,
            base,
            text,
            conflict: None,
            encoding_backup: None,
        };
        draft.look_at_file()?;
        Ok(draft)
    }

    /// The file, as findings name it.
    pub fn label(&self) -> String {
        self.path().display().to_string()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn source(&self) -> Source {
        let is_cpu = matches!(Place::of(&self.name), Some(Place::Cpu(_)));
        Source::new(if is_cpu { MINIMAX } else { &self.name }, Some(self.path.clone()), self.text.clone())
    }

    pub fn to_text(&self) -> Text {
        Text { file: self.name.clone(), text: self.text.clone() }
    }

    /// Whether the file will hold this text at the next start.
    pub fn is_kept(&self) -> bool {
        !self.is_unsaved() && files::is_kept(&self.path)
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.base
    }

    pub fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    pub fn can_restore(&self) -> bool {
        self.original.is_some_and(|original| original != self.text || original != self.base)
    }

    fn on_disk(&self) -> Result<String> {
        if !files::exists(&self.path) {
            return Ok(self.original.map_or_else(|| self.base.clone(), String::from));
        }
        read_text(&self.path).with_context(|| self.path.display().to_string())
    }

    /// Follows a change made outside, unless that would lose unsaved text.
    pub fn look_at_file(&mut self) -> Result<()> {
        let on_disk = self.on_disk()?;
        self.conflict = None;
        if !self.is_unsaved() || on_disk == self.text {
            (self.text, self.base) = (on_disk.clone(), on_disk);
        } else if on_disk != self.base {
            self.conflict = Some(on_disk);
        }
        Ok(())
    }

    /// Writes the file, unless it has changed outside. False in that case.
    pub fn save(&mut self) -> Result<bool> {
        self.look_at_file()?;
        if !self.has_conflict() {
            self.encoding_backup = self.foreign_bytes()?.map(|bytes| self.back_up(bytes)).transpose()?;
            let before = Text { file: self.name.clone(), text: self.base.clone() };
            self.write(self.text.clone())?;
            if before.text != self.text && self.original != Some(&before.text) {
                backups::add(&self.data_folder, Item::Text(before))
                    .context("the file is saved, but its earlier text could not be backed up")?;
            }
        }
        Ok(!self.has_conflict())
    }

    /// Puts other text in the editor, and gives the backup of any that was unsaved.
    pub fn replace_text(&mut self, text: String) -> Result<Option<PathBuf>> {
        let backup = (self.is_unsaved() && self.text != text).then(|| self.back_up(&self.text)).transpose()?;
        self.text = text;
        Ok(backup)
    }

    /// Ends a conflict in the editor's favour, and gives the backup of the other text.
    pub fn keep_mine(&mut self) -> Result<PathBuf> {
        let backup = self.back_up_file()?;
        self.write(self.text.clone())?;
        Ok(backup)
    }

    /// Ends a conflict in the file's favour, and gives the backup of the editor's text.
    pub fn take_theirs(&mut self) -> Result<PathBuf> {
        let backup = self.back_up(&self.text)?;
        self.text.clone_from(&self.base);
        self.look_at_file()?;
        Ok(backup)
    }

    /// Brings back the shipped text, and gives the backup of the editor's.
    pub fn restore(&mut self) -> Result<PathBuf> {
        let original = self.original.context("this file has no shipped original")?;
        let on_disk = self.on_disk()?;
        if (on_disk != self.text && on_disk != original) || self.foreign_bytes()?.is_some() {
            self.back_up_file()?;
        }
        let backup = self.back_up(&self.text)?;
        self.write(original.into())?;
        Ok(backup)
    }

    /// Puts unsaved text where the next start finds it.
    pub fn keep(&mut self) -> Result<()> {
        let wanted = self.is_unsaved().then(|| Kept {
            path: self.path.clone(),
            base: self.base.clone(),
            text: self.text.clone(),
        });
        if wanted != self.kept {
            match &wanted {
                Some(kept) => json::write(&self.keep_at.path, kept)?,
                None => files::remove(&self.keep_at.path),
            }
            self.kept = wanted;
        }
        Ok(())
    }

    /// Changes the title in the file. Other edits stay unsaved.
    pub fn retitle(&mut self, title: &str) -> Result<()> {
        let [on_disk, edited] = [&self.on_disk()?, &self.text].map(|text| retitled(text, &title_fact(title)));
        self.back_up_file()?;
        self.write(on_disk)?;
        self.text = edited;
        self.keep()
    }

    /// Leaves backups of the file and of any unsaved text.
    pub fn delete(mut self) -> Result<()> {
        self.back_up_file()?;
        self.replace_text(self.base.clone())?;
        files::remove(&self.path);
        ensure!(!files::exists(&self.path), "{}: it cannot be deleted", self.label());
        self.keep()
    }

    fn write(&mut self, text: String) -> Result<()> {
        files::require_size(text.len(), MAX_FILE_BYTES)
            .and_then(|()| files::replace(&self.path, &text))
            .with_context(|| self.path.display().to_string())?;
        (self.text, self.base, self.conflict) = (text.clone(), text, None);
        Ok(())
    }

    /// The file as it is, unless it is UTF-8. Its text would not give the same bytes again.
    fn foreign_bytes(&self) -> Result<Option<Vec<u8>>> {
        let bytes = files::exists(&self.path).then(|| files::read_bytes(&self.path, MAX_FILE_BYTES)).transpose();
        Ok(bytes.with_context(|| self.label())?.filter(|bytes| str::from_utf8(bytes).is_err()))
    }

    fn back_up_file(&self) -> Result<PathBuf> {
        self.back_up(self.foreign_bytes()?.unwrap_or(self.on_disk()?.into_bytes()))
    }

    fn back_up(&self, text: impl AsRef<[u8]>) -> Result<PathBuf> {
        let free =
            (1..).map(|number| self.path.with_extension(format!("pl.{number}.bak"))).find(|path| !files::exists(path));
        let path = free.context("no name is free for a backup")?;
        files::create_new(&path, text).with_context(|| path.display().to_string())?;
        Ok(path)
    }
}
