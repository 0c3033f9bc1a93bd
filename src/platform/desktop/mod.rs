//! Threads, a disk and the system's dialogs.

#[cfg(windows)]
pub mod console;
pub(super) mod disk;
pub mod errands;
pub(super) mod job;
pub mod slow;
pub(super) mod watch;
