use std::time::Duration;

use web_time::Instant;

use crate::game::Cancel;

/// When to stop.
#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    pub at: Instant,
    pub cancel: &'a Cancel,
}

impl<'a> Deadline<'a> {
    /// Unless it is cancelled.
    pub fn never(cancel: &'a Cancel) -> Self {
        Self { at: Instant::now() + Duration::from_secs(1 << 30), cancel }
    }

    pub fn is_up(&self) -> bool {
        self.cancel.is_cancelled() || Instant::now() >= self.at
    }
}
