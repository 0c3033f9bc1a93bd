//! Winning patterns as lookup tables, and a position that keeps every cell's threats up to date with them.

pub mod bitboard;
pub mod compile;
pub mod position;
pub mod tables;
pub mod threat;
