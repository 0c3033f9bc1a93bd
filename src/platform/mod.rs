//! All that a browser would do otherwise: the clock, background work, files, processes and sound.

pub mod confine;
mod decode;
pub mod desktop;
pub mod files;
mod job;
pub mod process;
pub mod sound;
mod watch;

pub use decode::{decode, lines};
pub use job::{Bug, Job, Task, Waker, cores, limit_cores, lock, on_each_core};
pub use watch::Watch;
pub use web_time::Instant;
