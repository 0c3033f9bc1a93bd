//! Where rule files come from.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::guess::meant_game;
use crate::platform::files::{self, is_rule_file, read_text};
use crate::syntax::{Finding, Source};

/// The name and text of each file embedded in the executable.
pub type BuiltIn = &'static [(&'static str, &'static str)];

/// A page and its workers run one executable, so its files need not be sent.
#[cfg(web)]
pub static EMBEDDED: std::sync::OnceLock<BuiltIn> = std::sync::OnceLock::new();

#[cfg(web)]
fn embedded() -> BuiltIn {
    EMBEDDED.get().copied().unwrap_or_default()
}

pub const CLASSIC: &str = "classic";
pub const MINIMAX: &str = "minimax.pl";
const SUBFOLDERS: [&str; 3] = ["games", "cpus", "lib"];

/// A game on the shelf, or a file that the user named on the command line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum GameId {
    Named(String),
    File(PathBuf),
}

impl GameId {
    pub fn classic() -> Self {
        Self::Named(CLASSIC.into())
    }

    pub fn from_argument(argument: &str) -> Self {
        if is_rule_file(Path::new(argument)) || argument.contains(std::path::is_separator) {
            Self::File(argument.into())
        } else {
            Self::Named(argument.into())
        }
    }

    /// The game's name, which is never a path.
    pub fn name(&self) -> String {
        match self {
            Self::Named(name) => name.clone(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// The file's place under a rules folder.
    pub fn file_name(&self) -> String {
        match self {
            Self::Named(name) if name == CLASSIC => "win.pl".into(),
            _ => format!("games/{}.pl", self.name()),
        }
    }
}

/// What a file is, by its place under a rules folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    Game(GameId),
    /// A copy of `minimax.pl` that plays this game alone.
    Cpu(GameId),
    Minimax,
}

impl Place {
    /// `None` for `lib/`, and any other. The game's name is whatever `file` says, so it is no safe part of a path.
    pub fn of(file: &str) -> Option<Self> {
        Some(match file.strip_suffix(".pl")?.split_once('/') {
            _ if file == MINIMAX => Self::Minimax,
            _ if file == GameId::classic().file_name() => Self::Game(GameId::classic()),
            Some(("games", name)) if name != CLASSIC => Self::Game(GameId::Named(name.into())),
            Some(("cpus", name)) => Self::Cpu(GameId::Named(name.into())),
            _ => return None,
        })
    }

    pub fn file(&self) -> String {
        match self {
            Self::Game(game) => game.file_name(),
            Self::Cpu(game) => format!("cpus/{}.pl", game.name()),
            Self::Minimax => MINIMAX.into(),
        }
    }

    pub fn game(&self) -> Option<&GameId> {
        match self {
            Self::Game(game) | Self::Cpu(game) => Some(game),
            Self::Minimax => None,
        }
    }
}

#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Library {
    /// Searched in order, before the built-in copies.
    folders: Vec<PathBuf>,
    /// The one of them that came with the executable. The files of `lib/` are not confined, so no other may have them.
    beside: Option<PathBuf>,
    /// Where a file that exists in no folder is created.
    home: Option<PathBuf>,
    /// Where the weights are that were trained for its games.
    pub weights_folder: Option<PathBuf>,
    #[cfg_attr(web, serde(skip, default = "embedded"))]
    built_in: BuiltIn,
}

impl Library {
    /// Looks in `chosen`, beside the executable, then in the user's data folder.
    pub fn discover(chosen: Option<PathBuf>, built_in: BuiltIn) -> Self {
        let personal = files::data_folder().map(|folder| folder.join("prolog"));
        let beside = std::env::current_exe().ok().and_then(|executable| folder_beside(&executable));
        let writable = beside.clone().filter(|folder| files::is_writable(folder));
        let home = chosen.clone().or(writable).or(personal.clone());
        let weights_folder = files::data_folder().map(|folder| folder.join("weights"));
        Self {
            folders: [chosen, beside.clone(), personal].into_iter().flatten().collect(),
            beside,
            home,
            weights_folder,
            built_in,
        }
    }

    #[cfg(web)]
    pub fn of_page() -> Self {
        Self::discover(None, embedded())
    }

    /// Looks in `folder` alone.
    pub fn at(folder: PathBuf, built_in: BuiltIn) -> Self {
        Self {
            folders: vec![folder.clone()],
            beside: None,
            weights_folder: Some(folder.join("weights")),
            home: Some(folder),
            built_in,
        }
    }

    pub fn only_built_in(&self) -> Self {
        Self { folders: vec![], beside: None, ..self.clone() }
    }

    /// Whether any rule file is not a built-in copy.
    pub fn has_files(&self) -> bool {
        self.files().iter().any(|path| is_rule_file(path))
    }

    /// All that is in its folders, in the order in which they are searched.
    pub fn files(&self) -> Vec<PathBuf> {
        let with_subfolders =
            |folder: &PathBuf| SUBFOLDERS.map(|name| folder.join(name)).into_iter().chain([folder.clone()]);
        self.folders.iter().flat_map(with_subfolders).flat_map(|folder| files::list(&folder)).collect()
    }

    /// A file's place under a rules folder. One that lies elsewhere is a game.
    pub fn name_of(&self, path: &Path) -> String {
        let within = |folder: &PathBuf| {
            let (path, folder) = (files::absolute(path).ok()?, files::absolute(folder).ok()?);
            let parts: Vec<_> = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy()).collect();
            Some(parts.join("/"))
        };
        self.folders.iter().find_map(within).unwrap_or_else(|| GameId::File(path.into()).file_name())
    }

    /// Whether the workshop opens that file. A name that passes cannot lead out of the folders.
    pub fn can_edit(&self, name: &str) -> bool {
        match Place::of(name) {
            Some(Place::Game(game)) => self.games().contains(&game.name()),
            Some(Place::Cpu(game)) => self.games().contains(&game.name()) && self.cpu_file(&game) == name,
            Some(Place::Minimax) => true,
            None => false,
        }
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub fn home(&self) -> io::Result<&Path> {
        self.home.as_deref().ok_or_else(|| io::Error::other("this account has no home folder"))
    }

    pub fn original(&self, name: &str) -> Option<&'static str> {
        self.built_in.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
    }

    fn path_of(&self, name: &str) -> Option<PathBuf> {
        let folders = if name.starts_with("lib/") { self.beside.as_slice() } else { &self.folders };
        folders.iter().map(|folder| folder.join(name)).find(|path| files::exists(path))
    }

    /// The file to write so that an edit of `name` takes effect.
    pub fn path_to_edit(&self, name: &str) -> io::Result<PathBuf> {
        self.path_of(name).map_or_else(|| Ok(self.home()?.join(name)), Ok)
    }

    pub fn source(&self, name: &str) -> Result<Source, Finding> {
        match (self.path_of(name), self.original(name)) {
            (Some(path), _) => read(name, &path),
            (None, Some(text)) => Ok(Source::new(name, None, text.into())),
            (None, None) => Err(Finding::error(name.into(), "there is no such rule file")),
        }
    }

    /// The place of the game's own CPU, if it has one, or else `minimax.pl`.
    pub fn cpu_file(&self, game: &GameId) -> String {
        let own = Place::Cpu(game.clone()).file();
        let is_named = matches!(game, GameId::Named(name) if files::is_plain_name(name));
        if is_named && self.path_of(&own).is_some() { own } else { MINIMAX.into() }
    }

    pub fn cpu_source(&self, game: &GameId) -> Result<Source, Finding> {
        self.source(&self.cpu_file(game)).map(|source| Source::new(MINIMAX, source.path, source.text))
    }

    pub fn game_source(&self, game: &GameId) -> Result<Source, Finding> {
        let name = match game {
            GameId::File(path) => return read(&game.file_name(), path),
            GameId::Named(name) => name,
        };
        // Only a listed name becomes a path, so a saved game cannot point outside the folders.
        let games = self.games();
        if games.contains(name) {
            return self.source(&game.file_name());
        }
        let help = meant_game(name, &games, |game| self.source(&GameId::Named(game.into()).file_name()).ok())
            .map_or_else(|| format!("the games are {}", games.join(", ")), |near| format!("did you mean `{near}`?"));
        Err(Finding::error(game.file_name(), format!("there is no game called `{name}`")).with_help(help))
    }

    /// The name of every game: classic, the other shipped ones, then the user's.
    pub fn games(&self) -> Vec<String> {
        let shipped = self.built_in.iter().filter_map(|(name, _)| name.strip_prefix("games/")?.strip_suffix(".pl"));
        let mut games: Vec<String> = std::iter::once(CLASSIC).chain(shipped).map(String::from).collect();
        let added: BTreeSet<String> = self
            .folders
            .iter()
            .flat_map(|folder| files::list(&folder.join("games")))
            .filter(|path| is_rule_file(path))
            .filter_map(|path| Some(path.file_name()?.to_str()?.strip_suffix(".pl")?.to_owned()))
            .filter(|name| !games.contains(name))
            .collect();
        games.extend(added);
        games
    }

    /// Writes out the games and the CPU where they exist only inside the executable.
    /// The files of `lib/` stay built in, because they must match the release.
    pub fn create_editable_files(&self) -> io::Result<()> {
        let home = self.home()?;
        self.built_in
            .iter()
            .filter(|(name, _)| !name.starts_with("lib/") && self.path_of(name).is_none())
            .try_for_each(|(name, text)| files::create_new(&home.join(name), text))
    }
}

fn read(name: &str, path: &Path) -> Result<Source, Finding> {
    read_text(path)
        .map(|text| Source::new(name, Some(path.to_owned()), text))
        .map_err(|error| Finding::error(path.display().to_string(), format!("the file cannot be read: {error}")))
}

/// The `prolog/` folder beside the executable, or of the checkout whose `target/` holds it.
fn folder_beside(executable: &Path) -> Option<PathBuf> {
    let checkout = executable
        .ancestors()
        .filter(|folder| folder.ends_with("target"))
        .filter_map(Path::parent)
        .find(|folder| folder.join("Cargo.toml").is_file());
    executable.parent().into_iter().chain(checkout).map(|folder| folder.join("prolog")).find(|folder| folder.is_dir())
}
