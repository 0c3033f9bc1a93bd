//! In a browser `lib/` cannot be edited, so a toolkit crosses as nothing, and each side reads its own once.

use std::cell::OnceCell;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serializer};

use super::library::Library;
use super::toolkit::Toolkit;

thread_local! {
    static OWN: OnceCell<Option<Arc<Toolkit>>> = const { OnceCell::new() };
}

fn get() -> Option<Arc<Toolkit>> {
    OWN.with(|own| own.get_or_init(|| Toolkit::load(&Library::of_page()).ok().map(Arc::new)).clone())
}

pub fn serialize<S: Serializer>(_: &Arc<Toolkit>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_unit()
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Toolkit>, D::Error> {
    <()>::deserialize(deserializer)?;
    get().ok_or_else(|| D::Error::custom("lib/ does not load"))
}
