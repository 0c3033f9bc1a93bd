//! Time as a worker had it, so that a busy or sleeping machine is not taken for a rule that loops.

use std::time::Duration;

use crate::platform::Instant;
use crate::platform::process::{Activity, Process};

/// The app looks many times a second. After a longer gap, it was itself suspended.
const LONGEST_GAP: Duration = Duration::from_millis(500);
const SAMPLE: Duration = Duration::from_millis(30);

pub struct Stopwatch {
    /// By the wall clock, while the app ran.
    pub awake: Duration,
    /// The part of that in which the worker had a processor, or chose to wait.
    pub worked: Duration,
    pub suspended: Duration,
    looked_at: Instant,
    sampled_at: Duration,
    processor_time: Option<Duration>,
}

impl Stopwatch {
    pub fn start() -> Self {
        let [awake, worked, suspended, sampled_at] = [Duration::ZERO; 4];
        Self { awake, worked, suspended, sampled_at, looked_at: Instant::now(), processor_time: None }
    }

    pub fn look(&mut self, worker: &Process) {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.looked_at, now);
        self.awake += if gap < LONGEST_GAP { gap } else { Duration::ZERO };
        let span = self.awake - self.sampled_at;
        if span >= SAMPLE {
            self.sampled_at = self.awake;
            let before = self.processor_time.take();
            match worker.usage().map(|(activity, _)| activity) {
                Some(Activity::Running(total)) => {
                    self.worked += before.map_or(Duration::ZERO, |before| total.saturating_sub(before));
                    self.processor_time = Some(total);
                }
                Some(Activity::Suspended) => self.suspended += span,
                Some(Activity::Waiting) | None => self.worked += span,
            }
        }
    }
}
