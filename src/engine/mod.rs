//! One typed method for each question that the app asks of the rules.

mod blame;
mod confine;
mod cpu;
mod graph;
mod idle_clauses;
mod load;
mod patterns;
mod process;
mod protocol;
mod query;
mod session;
mod state;
pub mod worker;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use cpu::{Effort, Limits};
pub use load::{Layout, Options, Rules};
pub use process::{is_confined, set_worker_program};
pub use query::Answers;
pub use state::State;

use self::session::Session;
use crate::rules::Finding;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A mistake in a rule file.
    #[error("{}", .0.iter().filter(|finding| finding.is_error()).map(Finding::to_string).collect::<Vec<_>>().join("\n"))]
    Rules(Vec<Finding>),
    /// A move, position or option that the rules do not allow.
    #[error("{0}")]
    Input(String),
    #[error("Prolog could not be started: {0}")]
    NoWorker(String),
    #[error("cancelled")]
    Cancelled,
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self::Rules(vec![finding])
    }
}

impl From<Vec<Finding>> for Error {
    fn from(findings: Vec<Finding>) -> Self {
        Self::Rules(findings)
    }
}

impl From<crate::game::NotationError> for Error {
    fn from(error: crate::game::NotationError) -> Self {
        Self::Input(error.to_string())
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// Lets one thread end another's question.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// One set of rules and a worker that runs them. Questions wait for each other.
pub struct Engine {
    rules: Arc<Rules>,
    session: Mutex<Session>,
    /// What the rules have written since it was last taken.
    output: Arc<Mutex<String>>,
}

impl Engine {
    fn new(rules: Arc<Rules>, session: Session) -> Self {
        Self { rules, output: session.output(), session: Mutex::new(session) }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Rules that are in force already, in a worker of their own that starts at the first question.
    pub fn for_rules(rules: Arc<Rules>) -> Self {
        let session = Session::new(rules.recipe.clone());
        Self::new(rules, session)
    }

    pub fn take_output(&self) -> String {
        std::mem::take(&mut lock(&self.output))
    }

    /// The worker's process id, while it runs.
    pub fn worker_id(&self) -> Option<u32> {
        self.session().worker_id()
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        lock(&self.session)
    }
}

/// A thread that panicked has been reported already, and must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
