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
pub enum HookKind {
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

            fn entry(self) -> (HookKind, &'static str, &'static [&'static str]) {
                match self {
                    $(Self::$hook => (HookKind::$kind, stringify!($name), &[$(stringify!($argument)),*])),*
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
    Choice: Rule game_option(Name, Default, Choices);
    SubBoards: Rule sub_boards(Columns, Rows);
    SubBoardOwner: Rule sub_board_owner(Board, Index, Player);
    Start: Rule game_start(Cell, Piece);
    First: Rule game_first(Player);
    State: Rule game_state(State);
    GameMove: Rule game_move(Board, State, Player, Move, Next, NextState);
    Again: Rule game_again(Board, State, Player);
    Chance: Rule game_chance(Board, State, Outcome, Weight);
    Repetition: Rule game_repetition(Times, Result);
    Result: Rule game_result(Board, State, Mover, Winner);
    Stuck: Rule game_stuck(Board, State, Player, Winner);
    Score: Rule game_score(Board, State, Player, Score);
    Prompt: Rule game_prompt(Board, State, Player, Text);
    Refusal: Rule game_refusal(Board, State, Player, Move, Text);
    Remark: Rule game_remark(Board, State, Mover, Move, Text);
    Hand: Rule game_hand(Board, State, Player, Piece, Count);
    Highlight: Rule game_highlight(Board, State, Cell, Colour);
    Piece: Rule game_piece(Piece, Shape, Colour);
    Grid: Rule game_grid(Tiling);
    Cell: Rule game_cell(Cell, Look);
    Line: Rule game_line(From, To);
    Notation: Rule game_notation(Convention);
    Fen: Rule game_fen(Rooks, Passed, Plies, State);
    Edge: Rule game_edge(Edge, Player);
    SideName: Fact game_side(Player, Language, Name);
    Text: Fact game_text(Key, Language, Text);
    Shelf: Fact game_shelf(Group);
    Title: Fact game_title(Language, Text);
    RulesText: Fact game_rules(Language, Text);
    Picture: Fact game_picture(Crosses, Noughts);
    Example: Fact game_example(Moves, Result);
    BestMove: Cpu best_move(Position, Level, Move);
    MoveValues: Cpu move_values(Position, Level, Values);
}

impl Hook {
    pub fn all(kind: HookKind) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |hook| hook.entry().0 == kind)
    }

    /// It is about the start, the state, turns, results, words or looks, which the simplest games leave alone.
    pub fn is_advanced(self) -> bool {
        (Self::Start..=Self::Edge).contains(&self)
    }

    /// Whether the app calls a predicate of that name, in a game or in the CPU.
    pub fn is_called(predicate: &Predicate) -> bool {
        let is_it = |(kind, name, arguments): (HookKind, &str, &[&str])| {
            kind != HookKind::Fact && name == predicate.name && arguments.len() == predicate.arity
        };
        Self::ALL.iter().map(|hook| hook.entry()).any(is_it)
    }

    pub fn is_cpu(self) -> bool {
        self.entry().0 == HookKind::Cpu
    }

    pub fn predicate(self) -> Predicate {
        Predicate::new(self.entry().1, self.entry().2.len())
    }

    /// Its head, as the manual writes it.
    pub fn usage(self) -> String {
        format!("{}({})", self.entry().1, self.entry().2.join(", "))
    }

    pub fn takes_board_first(self) -> bool {
        self.entry().2.first() == Some(&"Board")
    }

    pub fn roles(self) -> Vec<Option<Role>> {
        let role = |argument: &&str| match *argument {
            "Board" | "Next" => Some(Role::Board),
            "Player" | "Mover" => Some(Role::Player),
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
        let hooks = Hook::all(HookKind::Rule).filter(|hook| defines(&hook.predicate())).collect();
        Self { hooks, slides, has_memory: false }
    }

    pub fn hooks(&self) -> impl Iterator<Item = Hook> {
        self.hooks.iter().copied()
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.hooks.contains(&hook)
    }

    /// The hook that lists the moves.
    pub fn mover(&self) -> Hook {
        self.first_of([Hook::GameMove, Hook::MoveAfter]).unwrap_or(Hook::Move)
    }

    /// Whether it has no advanced hook, and the default moves.
    pub fn is_plain(&self) -> bool {
        !self.has_own_moves() && !self.hooks().any(Hook::is_advanced)
    }

    pub fn has_own_moves(&self) -> bool {
        self.has(self.mover())
    }

    pub fn first_of<const N: usize>(&self, hooks: [Hook; N]) -> Option<Hook> {
        hooks.into_iter().find(|&hook| self.has(hook))
    }

    /// The first hook that needs more of a position than its board and whose turn it is.
    pub fn beyond_the_board(&self) -> Option<Hook> {
        self.beyond_turns().or(self.first_of([Hook::Score]))
    }

    /// The first hook, other than `move/4`, that makes the game more than its winning patterns.
    pub fn beyond_patterns(&self) -> Option<Hook> {
        self.beyond_turns().or(self.first_of([Hook::Draw]))
    }

    fn beyond_turns(&self) -> Option<Hook> {
        use Hook::{Again, Chance, GameMove, MoveAfter, Repetition, Result, Stuck};
        self.first_of([GameMove, MoveAfter, Again, Chance, Repetition, Result, Stuck])
    }

    /// Whether the number of each side's marks tells who is to move.
    pub fn counts_tell_the_turn(&self) -> bool {
        self.first_of([Hook::Start, Hook::First, Hook::GameMove, Hook::Again]).is_none()
            && !(self.has_own_moves()
                && self.hooks().any(|hook| matches!(hook, Hook::Result | Hook::Stuck | Hook::Piece)))
    }
}
