//! Rules that are in force, and the worker that runs them.

use std::sync::OnceLock;
use std::sync::{Arc, Mutex, MutexGuard};

use super::patterns::Declined;
use super::session::{Recipe, Session};
use crate::game::{Layout, Notation, Options, Pattern, State};
use crate::native::Position;
use crate::platform::{OnceFinding, lock};
use crate::rules::{About, Checked, Features, RuleFile, RuleSet, Toolkit};
use crate::syntax::{Finding, Source};

#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Rules {
    pub layout: Layout,
    /// The options as they were asked for, without defaults.
    pub chosen_options: Options,
    /// The CPU that was asked for, which may have given way to the built-in one.
    pub chosen_cpu: Option<Source>,
    pub about: About,
    /// Not yet judged.
    pub start: State,
    pub(super) patterns: Result<Vec<Pattern>, Declined>,
    /// How the compiled rules have differed from Scryer.
    pub(super) difference: OnceFinding,
    pub warnings: Vec<Finding>,
    pub(super) recipe: Recipe,
}

impl Rules {
    pub fn game_file(&self) -> &RuleFile {
        &self.recipe.game
    }

    pub fn cpu_file(&self) -> Option<&RuleFile> {
        self.recipe.cpu.as_deref()
    }

    pub fn toolkit(&self) -> &Arc<Toolkit> {
        &self.recipe.toolkit
    }

    /// For loading the same game with other options.
    pub fn files(&self) -> RuleSet {
        let checked = |file: &Arc<RuleFile>| Checked { file: file.clone(), findings: vec![] };
        let Recipe { toolkit, game, cpu, .. } = &self.recipe;
        RuleSet { toolkit: toolkit.clone(), game: checked(game), cpu: cpu.as_ref().map(checked) }
    }

    pub fn notation(&self) -> &Notation {
        &self.layout.style.notation
    }

    pub fn features(&self) -> &Features {
        &self.recipe.game.features
    }
}

/// The compiled rules, which are trusted only for as long as Scryer agrees with them.
#[derive(Default)]
pub struct Compiled {
    /// Copied for each use. `None` if the rules do not compile.
    pub(super) position: Option<Position>,
    /// Why they cannot be run. That they differ from Scryer is noted in the game's `Rules`.
    pub(super) problem: OnceLock<Finding>,
}

/// One set of rules and a worker that runs them. Questions wait for each other.
pub struct Engine {
    pub(super) rules: Arc<Rules>,
    session: Mutex<Session>,
    /// What the rules have written since it was last taken.
    output: Arc<Mutex<String>>,
    /// The judged start, if it has so many moves that listing them again would be slow.
    pub(super) wide_start: OnceLock<State>,
    /// Made when it is first needed.
    pub(super) compiled: Arc<OnceLock<Compiled>>,
    pub(super) reference: OnceLock<Option<Box<Engine>>>,
}

impl Engine {
    pub(super) fn new(rules: Arc<Rules>, session: Session) -> Self {
        Self {
            rules,
            output: session.output(),
            session: Mutex::new(session),
            wide_start: OnceLock::new(),
            compiled: Arc::default(),
            reference: OnceLock::new(),
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Rules that are in force already, in a worker of their own that starts at the first question.
    pub fn for_rules(rules: Arc<Rules>) -> Self {
        let session = Session::new(rules.recipe.clone());
        Self::new(rules, session)
    }

    /// The same rules with a worker of their own, so that neither waits for the other.
    pub fn sibling(&self) -> Self {
        Self { compiled: self.compiled.clone(), ..Self::for_rules(self.rules.clone()) }
    }

    pub fn take_output(&self) -> String {
        std::mem::take(&mut lock(&self.output))
    }

    /// Whether a rule has been stopped, or has used up its overtime. Another would take as long.
    pub fn has_given_up(&self) -> bool {
        self.session().has_given_up
    }

    /// The worker's process id, while it runs.
    pub fn worker_id(&self) -> Option<u32> {
        self.session().worker_id()
    }

    pub(super) fn session(&self) -> MutexGuard<'_, Session> {
        let mut session = lock(&self.session);
        if self.rules.difference().is_some() {
            session.forget_patterns();
        }
        session
    }
}
