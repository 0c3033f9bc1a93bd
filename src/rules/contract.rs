//! The predicates that the app calls or reads. docs/rule-contract.md explains them.

use std::collections::BTreeSet;
use std::fmt;

use crate::syntax::Predicate;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Board,
    Player,
}

/// Who defines a hook, and whether it is run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rule,
    /// A fact of the game's file, which is only read.
    Fact,
    Cpu,
}

macro_rules! hooks {
    ($($hook:ident: $kind:ident $name:ident($($argument:ident),*);)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Hook {
            $($hook),*
        }

        impl Hook {
            const ALL: &[Self] = &[$(Self::$hook),*];

            fn entry(self) -> (Kind, &'static str, &'static [&'static str]) {
                match self {
                    $(Self::$hook => (Kind::$kind, stringify!($name), &[$(stringify!($argument)),*])),*
                }
            }
        }
    };
}

hooks! {
    Win: Rule win(Board, Player);
    Size: Rule size(Columns, Rows);
    Move: Rule move(Board, Player, Move, Next);
    MoveAfter: Rule move_after(Previous, Board, Player, Move, Next);
    Draw: Rule draw(Board);
    Evaluate: Rule evaluate(Board, Player, Score);
    Gravity: Rule gravity();
    Option: Rule game_option(Name, Default, Least, Most);
    SubBoards: Rule sub_boards(Columns, Rows);
    SubBoardOwner: Rule sub_board_owner(Board, Index, Player);
    Title: Fact game_title(Language, Text);
    RulesText: Fact game_rules(Language, Text);
    Picture: Fact game_picture(Crosses, Noughts);
    BestMove: Cpu best_move(Position, Level, Move);
    MoveValues: Cpu move_values(Position, Level, Values);
}

impl Hook {
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |hook| hook.entry().0 == kind)
    }

    pub fn is_cpu(self) -> bool {
        self.entry().0 == Kind::Cpu
    }

    pub fn predicate(self) -> Predicate {
        Predicate::new(self.entry().1, self.entry().2.len())
    }

    /// Its head, as the manual writes it.
    pub fn usage(self) -> String {
        format!("{}({})", self.entry().1, self.entry().2.join(", "))
    }

    pub fn roles(self) -> Vec<Option<Role>> {
        let role = |argument: &&str| match *argument {
            "Board" | "Next" => Some(Role::Board),
            "Player" => Some(Role::Player),
            _ => None,
        };
        self.entry().2.iter().map(role).collect()
    }
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.predicate().fmt(f)
    }
}

/// How a game's file differs from the defaults.
#[derive(Debug, Clone, Default)]
pub struct Features {
    hooks: BTreeSet<Hook>,
    /// It mentions slides, which can be taken back.
    pub slides: bool,
    /// Its answers can depend on earlier questions or on chance, so nothing about it can be proved.
    pub has_memory: bool,
}

impl Features {
    pub fn new(defines: impl Fn(&Predicate) -> bool, slides: bool) -> Self {
        Self {
            hooks: Hook::all(Kind::Rule).filter(|hook| defines(&hook.predicate())).collect(),
            slides,
            has_memory: false,
        }
    }

    pub fn hooks(&self) -> impl Iterator<Item = Hook> {
        self.hooks.iter().copied()
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.hooks.contains(&hook)
    }

    /// The hook that lists the moves.
    pub fn mover(&self) -> Hook {
        if self.has(Hook::MoveAfter) { Hook::MoveAfter } else { Hook::Move }
    }

    pub fn has_own_moves(&self) -> bool {
        self.has(self.mover())
    }

    /// The first hook that makes the game more than its winning patterns.
    pub fn beyond_patterns(&self) -> Option<Hook> {
        [Hook::Move, Hook::MoveAfter, Hook::Draw, Hook::Evaluate].into_iter().find(|&hook| self.has(hook))
    }
}
