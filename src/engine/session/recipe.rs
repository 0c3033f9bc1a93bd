use std::sync::Arc;

use crate::game::Size;
use crate::prolog::Term;
use crate::rules::lint::rename_help;
use crate::rules::{Clause, Hook, RuleFile, Toolkit};
use crate::syntax::{Finding, Node, Severity};

/// All that it takes to bring a new worker to where the last one was.
#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Recipe {
    #[cfg_attr(web, serde(with = "crate::rules::embedded_toolkit"))]
    pub toolkit: Arc<Toolkit>,
    pub game: Arc<RuleFile>,
    pub cpu: Option<Arc<RuleFile>>,
    #[cfg_attr(web, serde(skip))]
    pub query: Option<Node>,
    pub size: Size,
    /// Questions to put after loading the game, and after loading the CPU.
    pub game_setup: Vec<Term>,
    pub cpu_setup: Vec<Term>,
    /// One has needed overtime and finished, so the next gets it without being searched for loops.
    pub has_slow_rules: bool,
    pub has_slow_directives: bool,
}

impl Recipe {
    pub fn file_of(&self, hook: Hook) -> &RuleFile {
        self.cpu.as_ref().filter(|_| hook.is_cpu()).unwrap_or(&self.game)
    }

    /// An error in whichever file should have the hook: at the first of its clauses that holds the value which
    /// the deed quotes, or else at its first.
    pub fn accuse(&self, hook: Hook, deed: impl std::fmt::Display) -> Finding {
        let (file, deed) = (self.file_of(hook), deed.to_string());
        let (quoted, message) =
            (deed.strip_prefix("gave `").and_then(|rest| rest.split('`').next()), format!("`{hook}` {deed}"));
        let holds = |clause: &&Clause| {
            let mut holds = false;
            clause.0.walk(&mut |node| holds |= Some(&*file.source.excerpt(&node.span).replace(' ', "")) == quoted);
            holds
        };
        let finding = match quoted.and_then(|_| file.clauses(hook).iter().find(holds)) {
            Some(clause) => file.finding(Severity::Error, &clause.head().span, message),
            None => file.finding_about(Severity::Error, &hook.predicate(), message),
        };
        Finding { help: rename_help(file, hook), ..finding }
    }
}
