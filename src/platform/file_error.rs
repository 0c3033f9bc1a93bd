//! What can be wrong with a file of any kind. The window says these in the user's language.

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("it is empty")]
    Empty,
    #[error("it is larger than the limit of {mebibytes} MiB")]
    TooLarge { mebibytes: usize },
    #[error("it is not an ordinary file")]
    NotOrdinary,
    #[error("it is damaged")]
    Damaged,
    #[error("it is not a tictaclog file")]
    Foreign,
    #[error("it is damaged, or not a tictaclog file")]
    DamagedOrForeign,
    #[error("a newer tictaclog wrote it, in format {format}; this one reads format {known}")]
    Newer { format: u64, known: u64 },
    #[error(
        "it is neither a game that tictaclog saved nor a record in SGF, PGN, PDN, GGF or .psq form, nor a list of moves"
    )]
    UnknownFormat,
    #[error("it holds no game")]
    NoGame,
    #[error("a game's name has from 1 to 60 letters or digits")]
    BadName,
    #[error("there is a game called `{0}` already")]
    NameTaken(String),
}
