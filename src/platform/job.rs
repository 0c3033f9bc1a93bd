//! Work on another thread, whose answer is dropped with it.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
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

static CORES: AtomicUsize = AtomicUsize::new(0);

/// Sets how many threads a search may use.
pub fn limit_cores(count: usize) {
    CORES.store(count, Ordering::Relaxed);
}

pub fn cores() -> usize {
    NonZero::new(CORES.load(Ordering::Relaxed)).or(thread::available_parallelism().ok()).map_or(1, usize::from)
}

/// Works on all the items at once, and gives them back.
pub fn on_each_core<T: Send>(mut items: Vec<T>, work: impl Fn(&mut T) + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let mut items = items.iter_mut();
        let first = items.next();
        items.for_each(|item| _ = scope.spawn(|| work(item)));
        first.into_iter().for_each(&work);
    });
    items
}

/// A thread that panicked has been reported already, and must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
