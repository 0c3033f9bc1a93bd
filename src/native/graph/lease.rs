//! Graphs outlive the position that grew them, so each search starts with what the last has learnt.

use std::sync::{Arc, Mutex, PoisonError};

use super::walking::Graphs;
use crate::native::compiler::hooks::CompiledRules;
use crate::platform::lock;

/// The graphs that no position is using. Each thread needs its own.
pub type Stock = Arc<Mutex<Vec<Graphs>>>;

/// Takes graphs off the stock when they are first needed, and puts them back when it is dropped.
#[derive(Debug)]
pub struct Lease {
    stock: Stock,
    held: Mutex<Option<Graphs>>,
}

impl Lease {
    pub fn new(stock: Stock) -> Self {
        Self { stock, held: Mutex::default() }
    }

    #[inline(always)]
    pub fn get(&mut self, rules: &CompiledRules) -> &mut Graphs {
        let held = self.held.get_mut().unwrap_or_else(PoisonError::into_inner);
        held.get_or_insert_with(|| lock(&self.stock).pop().unwrap_or_else(|| Graphs::new(rules)))
    }

    fn give_back(&self) {
        let (mut held, mut stock) = (lock(&self.held).take(), lock(&self.stock));
        held.iter_mut().for_each(|graphs| graphs.unshown = u32::MAX);
        stock.extend(held);
        stock.sort_by_key(Graphs::size);
    }
}

/// It is the copy that will do the work.
impl Clone for Lease {
    fn clone(&self) -> Self {
        self.give_back();
        Self::new(self.stock.clone())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.give_back();
    }
}
