//! The rules as gates over the cells, where they can be put so.

pub mod gates;
pub mod grounding;
