//! Work that is done in the background, and on several cores.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::game::Cancel;

/// Called from any thread when there is something new to look at.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What can cross to another thread.
#[cfg(not(web))]
pub trait Portable: Send + 'static {}
#[cfg(not(web))]
impl<T: Send + 'static> Portable for T {}

/// What can cross to a Web Worker.
#[cfg(web)]
pub trait Portable: serde::Serialize + serde::de::DeserializeOwned + 'static {}
#[cfg(web)]
impl<T: serde::Serialize + serde::de::DeserializeOwned + 'static> Portable for T {}

/// What several cores can use at once. A Web Worker has only one.
#[cfg(not(web))]
pub trait Shareable: Send + Sync {}
#[cfg(not(web))]
impl<T: Send + Sync> Shareable for T {}
#[cfg(web)]
pub trait Shareable {}
#[cfg(web)]
impl<T> Shareable for T {}

/// A question as a value: it holds all that its answer depends on.
pub trait Task: Portable {
    type Reply: Portable;
    type Error: From<Bug> + Portable;

    fn run(self, cancel: &Cancel) -> Result<Self::Reply, Self::Error>;
}

/// A task panicked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("tictaclog met a bug of its own; please report it")]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Bug;

static CORES: AtomicUsize = AtomicUsize::new(0);

/// Sets how many threads a search may use.
pub fn limit_cores(count: usize) {
    CORES.store(count, Ordering::Relaxed);
}

thread_local! {
    static HAS_ONE_CORE: Cell<bool> = const { Cell::new(false) };
}

/// Within work that is already shared out, there is only one.
pub fn cores() -> usize {
    if HAS_ONE_CORE.get() {
        return 1;
    }
    NonZero::new(CORES.load(Ordering::Relaxed)).or(thread::available_parallelism().ok()).map_or(1, usize::from)
}

/// Works on all the items at once, and gives them back.
#[cfg(not(web))]
pub fn on_each_core<T: Send>(mut items: Vec<T>, work: impl Fn(&mut T) + Sync) -> Vec<T> {
    let is_shared = items.len() > 1 || HAS_ONE_CORE.get();
    let work = |item: &mut T| {
        let before = HAS_ONE_CORE.replace(is_shared);
        work(item);
        HAS_ONE_CORE.set(before);
    };
    thread::scope(|scope| {
        let mut items = items.iter_mut();
        let first = items.next();
        items.for_each(|item| _ = scope.spawn(|| work(item)));
        first.into_iter().for_each(&work);
    });
    items
}

#[cfg(web)]
pub fn on_each_core<T>(mut items: Vec<T>, work: impl Fn(&mut T)) -> Vec<T> {
    items.iter_mut().for_each(work);
    items
}

/// A thread that panicked has been reported already, and must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
