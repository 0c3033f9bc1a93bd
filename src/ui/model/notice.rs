//! A message about something that has happened.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    /// It stays until it is dismissed. Others go when the user plays on, or tries again.
    pub lasts: bool,
    pub leads_to_backups: bool,
}

impl Notice {
    pub fn info(text: String) -> Self {
        Self { text, is_problem: false, lasts: false, leads_to_backups: false }
    }

    pub fn problem(text: String) -> Self {
        Self { text, is_problem: true, lasts: false, leads_to_backups: false }
    }

    pub fn lasting(self) -> Self {
        Self { lasts: true, ..self }
    }

    pub fn with_backups(self) -> Self {
        Self { leads_to_backups: true, ..self }
    }

    pub fn failure(error: &anyhow::Error) -> Self {
        Self::problem(t!("failed", why = format!("{error:#}")))
    }
}
