use crate::game::Cancel;
use crate::platform::Instant;

/// When to stop.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    pub deadline: Instant,
    pub cancel: &'a Cancel,
}

impl Clock<'_> {
    pub fn is_up(&self) -> bool {
        self.cancel.is_cancelled() || Instant::now() >= self.deadline
    }
}
