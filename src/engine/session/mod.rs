//! Putting questions to a worker, and finding the rule that is to blame when one goes wrong.

mod asking;
pub mod blame;
mod investigate;
mod locate;
mod recipe;
mod suspect;

pub use asking::{Question, Session};
pub use recipe::Recipe;
