use crate::game::Placement;
use crate::native::vm::term::Tagged;

/// Of a routine's answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    First,
    /// The only one.
    Sole,
}

/// What a move does, or a hook's answer as the one word of `state`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Found {
    pub changes: Vec<Placement>,
    pub state: Vec<Tagged>,
}
