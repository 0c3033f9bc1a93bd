//! Games on all cores, whose results depend on a seed and not on the threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;

use crate::platform::{Deadline, cores, lock, on_each_core};

/// `work` for each of `count` seeds, in their order. None starts after the `deadline`.
pub fn for_seeds<T: Send>(rng: &mut Rng, count: usize, deadline: Deadline, work: impl Fn(Rng) -> T + Sync) -> Vec<T> {
    for_seeds_beside(|| {}, rng, count, deadline, work)
}

/// The same, while one core first does a `chore`.
pub fn for_seeds_beside<T: Send>(
    chore: impl FnOnce() + Send,
    rng: &mut Rng,
    count: usize,
    deadline: Deadline,
    work: impl Fn(Rng) -> T + Sync,
) -> Vec<T> {
    let (seeds, next, chore) =
        (Vec::from_iter((0..count).map(|_| rng.u64(..))), AtomicUsize::new(0), Mutex::new(Some(chore)));
    let shares = on_each_core((0..cores()).map(|_| vec![]).collect(), |done| {
        let chore = lock(&chore).take();
        chore.into_iter().for_each(|chore| chore());
        while let place = next.fetch_add(1, Relaxed)
            && place < count
            && !deadline.is_up()
        {
            done.push((place, work(Rng::with_seed(seeds[place]))));
        }
    });
    let mut all = Vec::from_iter(shares.into_iter().flatten());
    all.sort_by_key(|&(place, _)| place);
    all.into_iter().map(|(_, result)| result).collect()
}
