use web_time::Instant;

use crate::game::Cancel;

/// When to stop.
#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    pub at: Instant,
    pub cancel: &'a Cancel,
}

impl Deadline<'_> {
    pub fn is_up(&self) -> bool {
        self.cancel.is_cancelled() || Instant::now() >= self.at
    }
}
