//! Finding, reading and linting rule files, and the contract that they meet. Nothing here runs them.

mod about;
mod contract;
#[cfg(web)]
pub mod embedded_toolkit;
pub mod examples;
mod file;
pub mod fingerprint;
mod guess;
pub mod imports;
pub mod instrument;
mod library;
pub mod lint;
mod loops;
mod plain_style;
pub mod reference;
mod safe;
mod toolkit;

pub use about::{About, GameOption, fixed_size};
pub use contract::{Features, Hook};
pub use file::{Clause, RuleFile};
#[cfg(web)]
pub use library::EMBEDDED;
pub use library::{BuiltIn, CLASSIC, GameId, Library, MINIMAX, Place};
pub use safe::SafeList;
pub use toolkit::{Checked, RuleSet, Toolkit};
