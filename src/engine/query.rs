//! A user's own goal, run in a worker that is thrown away afterwards.

use std::time::Duration;

use super::blame::{describe, undefined};
use super::client::{Fault, Timing, Transcript};
use super::recipe::Recipe;
use super::session::{Question, Session};
use super::{Engine, Error, Result};
use crate::game::Layout;
use crate::game::{Cancel, State};
use crate::platform::lock;
use crate::prolog::{Term, ToTerm, goal_of};
use crate::rules::Hook;
use crate::syntax::lexer::{Token, tokenize};
use crate::syntax::{Finding, Node, Severity, Source, parse};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answers {
    pub layout: Layout,
    /// For each answer, the variables that it binds.
    pub bindings: Vec<Vec<(String, Term)>>,
    pub has_more: bool,
    pub output: String,
    /// Why the goal stopped early.
    pub error: Option<String>,
}

impl Engine {
    /// The first answers to `goal`, in which `Board` and `Player` stand for `state`.
    pub fn query(&self, goal: &str, state: &State, most: usize, time: Duration, cancel: &Cancel) -> Result<Answers> {
        let goal = self.read_goal(goal)?;
        let size = self.size();
        // In a game without a state, `State` is a variable like any other.
        let mut names = vec!["Board", "Player", if self.rules.features().has(Hook::GameMove) { "State" } else { "" }];
        let body = goal_of(self.rules.game_file(), &goal, &mut names);
        let variable = |place: usize| Term::Variable(format!("_V{place}"));
        let given = Term::apply(
            "=",
            [
                ((variable(0), variable(1)), variable(2)).to_term(size),
                ((state.board.clone(), state.turn), Term::Written(state.memory.clone())).to_term(size),
            ],
        );
        let shown: Vec<_> = names.iter().enumerate().skip(3).filter(|(_, name)| !name.starts_with('_')).collect();
        let variables = Term::List(shown.iter().map(|(place, _)| variable(*place)).collect());
        let term = Term::apply("query", [Term::apply(",", [given, body]), variables, Term::Integer(most as i64 + 1)]);

        let Recipe { mut game_setup, cpu_setup, .. } = self.rules.recipe.clone();
        game_setup.extend(cpu_setup);
        let mut session = Session::new(Recipe { query: Some(goal.clone()), game_setup, ..self.rules.recipe.clone() });
        session.warm_up(false, cancel)?;
        lock(&session.output()).clear();
        let timing = Timing { stop_after: None, patience: time, give_up_after: Some(time) };
        let mut heard = Transcript::default();
        let result = session.attempt(&Question { term, suspect: Hook::Win, timing, cancel }, false, &mut heard)?;
        session.keep_output(&heard.output);

        let mut answers = Answers {
            layout: self.rules.layout.clone(),
            bindings: vec![],
            has_more: false,
            output: lock(&session.output()).clone(),
            error: None,
        };
        let mut fault = result.as_ref().err().cloned();
        for reply in result.ok().and_then(|replies| replies.read::<Vec<Term>>(size).ok()).unwrap_or_default() {
            match reply.parts() {
                Some(("ok", _)) if answers.bindings.len() == most => answers.has_more = true,
                Some(("ok", [Term::List(values)])) => {
                    let pairs = shown.iter().map(|(_, name)| name.to_string()).zip(values.iter().cloned());
                    answers.bindings.push(pairs.filter(|(_, value)| !matches!(value, Term::Variable(_))).collect());
                }
                _ => fault = Some(Fault::Threw(reply.fields::<1>("thrown").map_or(&reply, |[ball]| ball).clone())),
            }
        }
        answers.error = fault.map(|fault| match fault {
            Fault::Looped => format!("the query did not finish within {} s", time.as_secs_f32()),
            _ => {
                let near =
                    undefined(&fault).and_then(|name| self.rules.toolkit().suggest(self.rules.game_file(), &name));
                format!("the query {}{}", describe(&fault), near.map(|near| format!("; {near}")).unwrap_or_default())
            }
        });
        Ok(answers)
    }

    /// Takes a goal as people type it: with or without `?-` and the full stop.
    fn read_goal(&self, text: &str) -> Result<Node> {
        let text = text.trim().trim_start_matches("?-");
        let last = tokenize(text).into_iter().rfind(|(token, _)| *token != Token::Comment);
        let text = match last {
            Some((Token::FullStop, _)) => text.to_owned(),
            Some((_, span)) => format!("{} .", &text[..span.end]),
            None => return Err(Error::EmptyQuery),
        };
        let (mut goals, errors) = parse(&text, &mut self.rules.game_file().operators.clone());
        if let Some(error) = errors.into_iter().next() {
            let source = Source::new("query", Some("query".into()), text);
            return Err(Finding::new(Severity::Error, &source, Some(error.span), error.message)
                .with_help(error.help)
                .into());
        }
        let goal = goals.pop().filter(|_| goals.is_empty());
        goal.ok_or(Error::SeveralGoals)
    }
}
