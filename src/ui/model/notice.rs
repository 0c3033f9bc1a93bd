//! A message about something that has happened.

use crate::ui::cause::why;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    /// It stays until it is dismissed. Others go when the user plays on, or tries again.
    pub lasts: bool,
    pub remedy: Option<Remedy>,
}

/// What is offered beside a notice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Remedy {
    Backups,
    /// The link itself, to copy.
    Link(Copying),
    #[cfg(web)]
    Reload,
}

/// A text for the clipboard, and what to say once it is there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Copying {
    pub text: String,
    pub done: String,
    pub is_link: bool,
}

impl Notice {
    pub fn info(text: String) -> Self {
        Self { text, is_problem: false, lasts: false, remedy: None }
    }

    pub fn problem(text: String) -> Self {
        Self { is_problem: true, ..Self::info(text) }
    }

    pub fn lasting(self) -> Self {
        Self { lasts: true, ..self }
    }

    pub fn with_backups(self) -> Self {
        Self { remedy: Some(Remedy::Backups), ..self }
    }

    pub fn failure(error: &anyhow::Error) -> Self {
        Self::problem(t!("failed", why = why(error)))
    }

    pub fn of_copying(copying: Copying, is_copied: bool) -> Self {
        let notice = match is_copied {
            true => Self::info(copying.done.clone()),
            false => Self::problem(if copying.is_link { t!("link-not-copied") } else { t!("not-copied") }),
        };
        Self { remedy: copying.is_link.then_some(Remedy::Link(copying)), ..notice }
    }
}
