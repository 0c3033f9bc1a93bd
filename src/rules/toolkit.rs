//! The files of `lib/`, and checking a game or a CPU against what they offer.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::file::RuleFile;
use super::library::{GameId, Library, MINIMAX};
use super::lint::{Duty, built_ins, lint, memory, suggest};
use super::safe::{SafeList, safe_list};
use crate::syntax::{Finding, Predicate, Source};

/// Loaded in this order, with the game between the two. Each file sees the exports of those before it.
const BEFORE_GAME: &[&str] = &[
    "prelude",
    "swi",
    "numbers",
    "text",
    "output",
    "order",
    "sets",
    "assocs",
    "solutions",
    "sicstus",
    "late",
    "store",
    "database",
    "grid",
    "cells",
    "app",
    "ports",
    "loops",
    "shapes",
    "progress",
    "defaults",
];
const AFTER_GAME: [&str; 4] = ["traced", "position", "watch", "host"];

/// A file with all that the linter found in it.
#[derive(Debug, Clone)]
pub struct Checked {
    pub file: Arc<RuleFile>,
    pub findings: Vec<Finding>,
}

impl Checked {
    /// Itself, unless it has errors.
    pub fn sound(self) -> Result<Self, Vec<Finding>> {
        if self.findings.iter().any(Finding::is_error) { Err(self.findings) } else { Ok(self) }
    }
}

/// All the files of one game, read and linted.
#[derive(Debug, Clone)]
pub struct RuleSet {
    pub toolkit: Arc<Toolkit>,
    pub game: Checked,
    pub cpu: Option<Checked>,
}

impl RuleSet {
    pub fn new(toolkit: Arc<Toolkit>, game: Source, cpu: Option<Source>) -> Self {
        Self { game: toolkit.check_game(game), cpu: cpu.map(|cpu| toolkit.check_cpu(cpu)), toolkit }
    }

    pub fn read(library: &Library, id: &GameId, with_cpu: bool) -> Result<Self, Vec<Finding>> {
        let toolkit = Arc::new(Toolkit::load(library)?);
        let game = library.game_source(id).map_err(|finding| vec![finding])?;
        let cpu = with_cpu.then(|| library.cpu_source(id)).transpose().map_err(|finding| vec![finding])?;
        Ok(Self::new(toolkit, game, cpu))
    }

    pub fn with_cpu(&self, cpu: Option<Checked>) -> Self {
        Self { cpu, ..self.clone() }
    }

    /// Without its CPU, if that has errors.
    pub fn with_sound_cpu(&self) -> Self {
        self.with_cpu(self.cpu.clone().and_then(|cpu| cpu.sound().ok()))
    }

    /// What the linter found in the game and the CPU.
    pub fn findings(&self) -> Vec<Finding> {
        [&self.game].into_iter().chain(&self.cpu).flat_map(|file| file.findings.clone()).collect()
    }
}

#[derive(Debug)]
pub struct Toolkit {
    pub before_game: Vec<RuleFile>,
    pub after_game: Vec<RuleFile>,
    /// What the compiler has in place of Scryer's libraries.
    pub native: RuleFile,
    pub shipped_cpu: Arc<RuleFile>,
    /// That of its library.
    pub weights_folder: Option<std::path::PathBuf>,
}

impl Toolkit {
    pub fn load(library: &Library) -> Result<Self, Vec<Finding>> {
        let read = |name: &&str| {
            library.source(&format!("lib/{name}.pl")).map(RuleFile::parse).map_err(|finding| vec![finding])
        };
        let before_game: Vec<_> = BEFORE_GAME.iter().map(read).collect::<Result<_, _>>()?;
        let after_game: Vec<_> = AFTER_GAME.iter().map(read).collect::<Result<_, _>>()?;
        let shipped_cpu =
            library.only_built_in().source(MINIMAX).map(RuleFile::parse).map_err(|finding| vec![finding])?;
        let toolkit = Self {
            before_game,
            after_game,
            native: read(&"native")?,
            shipped_cpu: Arc::new(shipped_cpu),
            weights_folder: library.weights_folder.clone(),
        };
        // A test lints the built-in copies, which saves every start the time.
        let is_edited = |file: &RuleFile| library.original(&file.source.name) != Some(&file.source.text);
        let findings = if toolkit.files().any(is_edited) { toolkit.findings() } else { vec![] };
        let errors: Vec<Finding> = findings.into_iter().filter(Finding::is_error).collect();
        if errors.is_empty() { Ok(toolkit) } else { Err(errors) }
    }

    pub fn files(&self) -> impl Iterator<Item = &RuleFile> {
        self.before_game.iter().chain(&self.after_game)
    }

    /// Where the predicates are that a game or a CPU can call without defining them.
    pub fn definitions(&self) -> impl Iterator<Item = &RuleFile> {
        let is_for_users = |file: &&RuleFile| {
            !["lib/traced.pl", "lib/host.pl", "lib/ports.pl", "lib/loops.pl", "lib/watch.pl"]
                .contains(&file.source.name.as_str())
        };
        self.files().filter(is_for_users).chain([&self.native])
    }

    pub fn findings(&self) -> Vec<Finding> {
        let mut visible = built_ins::PREDICATES.clone();
        let mut findings = Vec::new();
        for file in self.files() {
            findings.extend(lint(file, &Duty::Library, &visible));
            visible.extend(file.offered());
        }
        findings
    }

    pub fn check_game(&self, source: Source) -> Checked {
        let file = RuleFile::parse(source);
        let safe = self.safe_for_game(&file);
        check(file, &Duty::Game, safe)
    }

    pub fn safe_for_game(&self, game: &RuleFile) -> SafeList {
        safe_list(&self.before_game, game)
    }

    pub fn safe_for_cpu(&self, cpu: &RuleFile) -> SafeList {
        let is_offered = |file: &&RuleFile| ["lib/position.pl", "lib/watch.pl"].contains(&file.source.name.as_str());
        safe_list(self.before_game.iter().chain(self.after_game.iter().filter(is_offered)), cpu)
    }

    /// What `lib/position.pl` offers to a CPU.
    pub fn about_positions(&self) -> impl Iterator<Item = &Predicate> {
        self.after_game.iter().filter(|file| file.source.name == "lib/position.pl").flat_map(|file| &file.exports)
    }

    /// "Did you mean", for a goal in `game`'s module that names no predicate.
    pub fn suggest(&self, game: &RuleFile, wanted: &Predicate) -> Option<String> {
        suggest(wanted, &self.safe_for_game(game).into_keys().chain(game.predicates.keys().cloned()).collect())
    }

    pub fn check_cpu(&self, source: Source) -> Checked {
        let file = RuleFile::parse(source);
        let safe = self.safe_for_cpu(&file);
        check(file, &Duty::Cpu, safe)
    }
}

fn check(mut file: RuleFile, duty: &Duty, safe: SafeList) -> Checked {
    let visible: &BTreeSet<Predicate> = &safe.into_keys().collect();
    // What a file asserts is its own, as what it defines is, even where the library has that name.
    let own: Vec<_> = file.changed().into_iter().filter(|name| visible.contains(name) && !file.defines(name)).collect();
    file.dynamic.extend(own);
    file.features.has_memory = matches!(duty, Duty::Game) && memory(&file).is_some();
    Checked { findings: lint(&file, duty, visible), file: Arc::new(file) }
}
