//! The steps of a trace, a proof or a failure, as `lib/ports.pl` tells of them.

use crate::engine::Rules;
use crate::engine::worker::timing::Transcript;
use crate::game::{Board, Layout};
use crate::prolog::Term;
use crate::rules::instrument::Origin;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum PortKind {
    Call,
    Exit,
    Redo,
    Fail,
    /// The head of a clause has matched.
    Clause,
}

/// Where a goal or a clause is written.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct GoalPlace {
    /// The file's place under a rules folder, or else its path.
    pub file: String,
    pub offset: usize,
    pub line: usize,
    pub written: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Port {
    pub kind: PortKind,
    /// How many goals it is inside.
    pub level: usize,
    /// With its variables' values, and boards in notation.
    pub goal: Term,
    pub spot: Option<GoalPlace>,
}

impl Port {
    /// `board` is called `Board` wherever it stands.
    pub(crate) fn all(heard: &Transcript, rules: &Rules, board: &Board) -> Vec<Self> {
        heard.events().filter_map(|event| Self::read(&event, rules, board)).collect()
    }

    fn read(event: &Term, rules: &Rules, board: &Board) -> Option<Self> {
        let [kind, level, place, goal] = event.fields("port").ok()?;
        let count = |term: &Term| term.read::<u32>(board.size()).ok().map(|count| count as usize);
        let spot = || {
            let [origin, start, end, _] = place.fields("at").ok()?.each_ref().map(count);
            let files = [(Origin::Game, Some(rules.game_file())), (Origin::Cpu, rules.cpu_file())];
            let source = &files.into_iter().find(|(known, _)| Some(*known as usize) == origin)?.1?.source;
            let span = Some(start?..end?).filter(|span| source.text.get(span.clone()).is_some())?;
            let is_elsewhere = source.path.as_ref().is_some_and(|path| !path.ends_with(&source.name));
            let file = if is_elsewhere { source.label() } else { source.name.clone() };
            let line = source.line_at(span.start).0;
            Some(GoalPlace { file, offset: span.start, line, written: source.excerpt(&span) })
        };
        let kind = match kind.parts()?.0 {
            "call" => PortKind::Call,
            "exit" => PortKind::Exit,
            "redo" => PortKind::Redo,
            "fail" => PortKind::Fail,
            _ => PortKind::Clause,
        };
        let mut goal = shortened(goal, &rules.layout, board);
        Term::name_variables(std::slice::from_mut(&mut goal), Default::default());
        Some(Self { kind, level: count(level)?, goal, spot: spot() })
    }
}

fn shortened(term: &Term, layout: &Layout, known: &Board) -> Term {
    let all = |terms: &[Term]| terms.iter().map(|term| shortened(term, layout, known)).collect::<Vec<_>>();
    match term {
        Term::List(items) => {
            match term.as_picture(layout).filter(|_| !items.iter().any(|item| matches!(item, Term::Variable(_)))) {
                Some(board) => Term::Written(if board == *known { "Board".into() } else { board.to_string() }),
                None => Term::List(all(items)),
            }
        }
        Term::Compound(name, parts) => match (name.as_str(), &parts[..]) {
            ("[|]", [Term::List(items), tail]) => Term::OpenList(all(items), Box::new(shortened(tail, layout, known))),
            (":", [_, goal]) if goal.parts().is_some() => shortened(goal, layout, known),
            _ => Term::apply(name, all(parts)),
        },
        other => other.clone(),
    }
}
