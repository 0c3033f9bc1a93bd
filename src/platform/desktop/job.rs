//! Work on another thread, whose answer is dropped with it.

use std::sync::mpsc::{Receiver, channel};
use std::{panic, thread};

use super::slow::Audience;
use crate::game::Cancel;
use crate::platform::work::{Bug, Task, Waker};

pub struct Job<T, E> {
    answer: Receiver<Result<T, E>>,
    cancel: Cancel,
}

impl<T: Send + 'static, E: From<Bug> + Send + 'static> Job<T, E> {
    pub fn spawn(waker: &Waker, task: impl Task<Reply = T, Error = E>) -> Self {
        let (sender, answer) = channel();
        let cancel = Cancel::default();
        let (waker, token, audience) = (waker.clone(), cancel.clone(), Audience::of_this_thread());
        thread::spawn(move || {
            audience.join();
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
