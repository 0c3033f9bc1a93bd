//! Work on another thread, whose answer is dropped with it.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::game::Cancel;

/// Called from any thread when there is something new to look at.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// A question as a value: it holds all that its answer depends on.
pub trait Task: Send + 'static {
    type Reply: Send + 'static;
    type Error: From<Bug> + Send + 'static;

    fn run(self, cancel: &Cancel) -> Result<Self::Reply, Self::Error>;
}

/// A task panicked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("tictaclog met a bug of its own; please report it")]
pub struct Bug;

pub struct Job<T, E> {
    answer: Receiver<Result<T, E>>,
    cancel: Cancel,
}

impl<T: Send + 'static, E: From<Bug> + Send + 'static> Job<T, E> {
    pub fn spawn(waker: &Waker, task: impl Task<Reply = T, Error = E>) -> Self {
        let (sender, answer) = channel();
        let cancel = Cancel::default();
        let (waker, token) = (waker.clone(), cancel.clone());
        thread::spawn(move || {
            let reply = panic::catch_unwind(panic::AssertUnwindSafe(|| task.run(&token)));
            _ = sender.send(reply.unwrap_or_else(|_| Err(Bug.into())));
            waker();
        });
        Self { answer, cancel }
    }

    /// Empties `slot` and gives its job's answer, once there is one.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, E>> {
        let answer = slot.as_ref()?.answer.try_recv().ok()?;
        *slot = None;
        Some(answer)
    }
}

impl<T, E> Drop for Job<T, E> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// Does both, at once where there are threads.
pub fn side_by_side(first: impl FnOnce(), second: impl FnOnce() + Send) {
    thread::scope(|scope| {
        scope.spawn(second);
        first();
    });
}

/// A thread that panicked has been reported already, and must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
