use crate::game::{IllegalMove, NotationError, OptionRange, OptionValue};
use crate::platform::Bug;
use crate::syntax::Finding;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Error {
    /// A mistake in a rule file.
    #[error("{}", .0.iter().filter(|finding| finding.is_error()).map(Finding::to_string).collect::<Vec<_>>().join("\n"))]
    Rules(Vec<Finding>),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Illegal(Box<IllegalMove>),
    #[error("{}: {range}", impossible(name, value))]
    OptionOutOfRange { name: String, value: OptionValue, range: OptionRange },
    #[error("the query is empty; try win(Board, Who)")]
    EmptyQuery,
    #[error("a query is one goal: join its parts with commas, not full stops")]
    SeveralGoals,
    #[error("this board does not tell who is to move: write x or o after it")]
    TurnUnknown,
    #[error("the game is over")]
    GameOver,
    #[error("Prolog could not be started: {0}")]
    NoWorker(String),
    #[error("Prolog's process keeps being stopped from outside; the rules are not at fault")]
    WorkerLost,
    #[error("{0}")]
    Study(String),
    #[error("puzzles cannot be made of this game: {0}")]
    NoPuzzles(String),
    #[error("the compiled rules cannot play this position")]
    NotCompiled,
    #[error(transparent)]
    Bug(#[from] Bug),
    #[error("cancelled")]
    Cancelled,
}

fn impossible(option: &str, value: &OptionValue) -> String {
    match value {
        OptionValue::Name(name) => format!("`{option}` cannot be `{name}`"),
        number => format!("{number} {} is impossible", option.replace('_', " ")),
    }
}

impl From<IllegalMove> for Error {
    fn from(illegal: IllegalMove) -> Self {
        Self::Illegal(Box::new(illegal))
    }
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self::Rules(vec![finding])
    }
}

impl From<Vec<Finding>> for Error {
    fn from(findings: Vec<Finding>) -> Self {
        Self::Rules(findings)
    }
}

pub type Result<T> = std::result::Result<T, Error>;
