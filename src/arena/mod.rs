//! Many games between players: matches, sequential tests, studies and their statistics.

pub mod matches;
pub mod sprt;
pub mod statistics;
pub mod study;
