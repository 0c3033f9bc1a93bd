//! Work in a Web Worker, whose answer is dropped with it.

use std::cell::RefCell;
use std::marker::PhantomData;

use super::host;
use crate::platform::once::crossing::{hear, news};
use crate::platform::work::{Bug, Portable, Task, Waker};

thread_local! {
    /// A page has one window to wake.
    static WAKER: RefCell<Option<Waker>> = const { RefCell::new(None) };
}

pub fn wake() {
    WAKER.with_borrow(|waker| waker.iter().for_each(|waker| waker()));
}

pub struct Job<T, E>(u32, PhantomData<(T, E)>);

impl<T: Portable, E: From<Bug> + Portable> Job<T, E> {
    pub fn spawn(waker: &Waker, task: impl Task<Reply = T, Error = E>) -> Self {
        WAKER.set(Some(waker.clone()));
        let json = serde_json::to_string(&(news(), &task)).unwrap_or_default();
        Self(host::submit(std::any::type_name_of_val(&task), &json), PhantomData)
    }

    /// Empties `slot` and gives its job's answer, once there is one.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, E>> {
        let reply = host::takeReply(slot.as_ref()?.0)?;
        *slot = None;
        let (found, answer) = serde_json::from_str(&reply).unwrap_or_else(|_| (vec![], Err(Bug.into())));
        hear(found);
        Some(answer)
    }
}

impl<T, E> Drop for Job<T, E> {
    fn drop(&mut self) {
        host::cancel(self.0);
    }
}
