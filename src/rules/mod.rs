//! Finding, reading and linting rule files, and the contract that they meet. Nothing here runs them.

mod about;
mod contract;
mod file;
pub mod imports;
mod library;
pub mod lint;
mod toolkit;

pub use about::{About, GameOption, fixed_size};
pub use contract::{Features, Hook};
pub use file::RuleFile;
pub use library::{BuiltIn, CLASSIC, GameId, Library, MINIMAX};
pub use toolkit::{Checked, RuleSet, Toolkit};
