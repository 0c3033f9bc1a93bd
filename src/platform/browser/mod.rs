//! Web Workers, the browser's storage and the page. `web/site/` has the other half of each.

pub(super) mod disk;
pub mod host;
pub(super) mod job;
pub mod slow;
pub(super) mod watch;

pub use job::wake;
pub use watch::rules_changed;
