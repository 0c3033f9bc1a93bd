//! All that a browser does otherwise than a desktop: the clock, background work, files, processes and sound.

#[cfg(not(target_os = "linux"))]
mod allocator;
#[cfg(web)]
pub mod browser;
pub mod confine;
mod deadline;
mod decode;
#[cfg(not(web))]
pub mod desktop;
mod file_error;
pub mod files;
mod mailbox;
pub mod once;
pub mod process;
pub mod sound;
mod vectors;
mod work;

#[cfg(web)]
use browser as system;
pub use deadline::Deadline;
pub use decode::{decode, decode_as, lines};
#[cfg(not(web))]
use desktop as system;
pub use file_error::FileError;
pub use mailbox::Mailbox;
pub use once::OnceFinding;
pub use system::job::Job;
pub use system::slow;
pub use system::watch::Watch;
pub use vectors::vectorised;
pub use web_time::Instant;
pub use work::{Bug, Portable, Shareable, Task, Waker, cores, limit_cores, lock, on_each_core};
