//! Rules that are taking long, for whoever waits on them to see and to stop.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Duration;

use crate::game::Cancel;
use crate::platform::{Instant, lock};

thread_local! {
    static AUDIENCE: RefCell<Audience> = RefCell::default();
}

/// Shows that the rule at a place is slow, until what it gives is dropped.
type Announcer = fn(&str) -> Box<dyn Any>;

static ANNOUNCER: OnceLock<Announcer> = OnceLock::new();

/// The slow rules of one thread, and of the jobs that it has started.
#[derive(Clone, Default)]
pub(super) struct Audience(Arc<Mutex<Vec<Weak<SlowRule>>>>);

impl Audience {
    pub fn of_this_thread() -> Self {
        AUDIENCE.with_borrow(Self::clone)
    }

    pub fn join(self) {
        AUDIENCE.set(self);
    }
}

struct SlowRule {
    place: String,
    since: Instant,
    stop: Cancel,
}

/// A rule counts as slow for as long as this lives.
pub struct Wait {
    rule: Arc<SlowRule>,
    _shown: Option<Box<dyn Any>>,
}

impl Wait {
    pub fn begin(place: &str) -> Self {
        let rule = Arc::new(SlowRule { place: place.into(), since: Instant::now(), stop: Cancel::default() });
        let Audience(rules) = Audience::of_this_thread();
        let mut rules = lock(&rules);
        rules.retain(|rule| rule.strong_count() > 0);
        rules.push(Arc::downgrade(&rule));
        Self { rule, _shown: ANNOUNCER.get().map(|announce| announce(place)) }
    }

    pub fn is_stopped(&self) -> bool {
        self.rule.stop.is_cancelled()
    }
}

fn slow_rules() -> Vec<Arc<SlowRule>> {
    lock(&Audience::of_this_thread().0).iter().filter_map(Weak::upgrade).collect()
}

/// For a command line, which is itself waiting and cannot ask.
pub fn announce_with(announcer: Announcer) {
    _ = ANNOUNCER.set(announcer);
}

/// The place of the rule that has been slow for longest, and for how long.
pub fn longest() -> Option<(String, Duration)> {
    slow_rules().first().map(|rule| (rule.place.clone(), rule.since.elapsed()))
}

/// Makes each rule that is slow now end with an error.
pub fn stop() {
    slow_rules().iter().for_each(|rule| rule.stop.cancel());
}
