/// Text that is not the cell, move, board, size or level it was meant to be.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct NotationError(pub String);

impl NotationError {
    pub fn new(text: &str, expected: &str) -> Self {
        let mut shown: String = text.chars().take(40).collect();
        if shown.len() < text.len() {
            shown.push_str("...");
        }
        Self(format!("`{}` is not {expected}", shown.escape_debug()))
    }
}
