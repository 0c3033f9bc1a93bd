//! Work on another thread, whose answer is dropped with it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;

use crate::engine::{Cancel, Error, Result};

/// Called from any thread when there is something new to look at.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct Job<T> {
    answer: Receiver<Result<T>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Cancel) -> Result<T> + Send + 'static) -> Self {
        let (sender, answer) = channel();
        let cancel = Cancel::default();
        let (waker, token) = (waker.clone(), cancel.clone());
        thread::spawn(move || {
            _ = sender.send(work(&token));
            waker();
        });
        Self { answer, cancel }
    }

    /// Empties `slot` and gives its job's answer, once there is one.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T>> {
        let answer = match slot.as_ref()?.answer.try_recv() {
            Ok(answer) => answer,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => {
                Err(Error::Input("tictaclog met a bug of its own; please report it".into()))
            }
        };
        *slot = None;
        Some(answer)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
