//! A worker with the rules loaded, replaced whenever it dies or has grown old.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::blame;
use super::recipe::Recipe;
use crate::engine::worker::Worker;
use crate::engine::worker::protocol::{MAX_OUTPUT_BYTES, Order};
use crate::engine::worker::timing::{Fault, Timing, Transcript};
use crate::engine::{Error, Result};
use crate::game::Cancel;
use crate::platform::lock;
use crate::prolog::{Module, Program, Term, USUAL_QUESTIONS, link};
use crate::rules::instrument::Origin;
use crate::rules::{Hook, RuleFile};
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Severity};

/// Scryer leaks a little at every query.
const QUESTIONS_PER_WORKER: usize = 4000;
/// How often a worker may be lost in answering one question.
const RETRIES: usize = 4;

#[derive(Clone)]
pub struct Question<'a> {
    pub term: Term,
    /// Who is at fault when the trace points at none of the game's predicates.
    pub suspect: Hook,
    pub timing: Timing,
    pub cancel: &'a Cancel,
}

impl<'a> Question<'a> {
    /// One that a sound rule answers at once.
    pub fn prompt(term: Term, suspect: Hook, cancel: &'a Cancel) -> Self {
        Self { term, suspect, timing: Timing::PROMPT, cancel }
    }
}

pub struct Answer {
    pub term: Term,
    pub positions: u64,
}

struct Running {
    worker: Worker,
    has_cpu: bool,
    questions: usize,
}

pub struct Session {
    pub recipe: Recipe,
    running: Option<Running>,
    all_questions: bool,
    /// The one question of a session that traces it.
    traced: Option<Term>,
    pub has_given_up: bool,
    output: Arc<Mutex<String>>,
    /// Directives that failed or threw.
    pub warnings: Vec<Finding>,
}

impl Session {
    pub fn new(recipe: Recipe) -> Self {
        let all_questions = recipe.query.is_some() || !recipe.game.features.is_plain();
        Self {
            recipe,
            all_questions,
            running: None,
            traced: None,
            has_given_up: false,
            output: Arc::default(),
            warnings: vec![],
        }
    }

    /// For asking `question` of copies of the files that tell which hook and which clause is running.
    pub fn tracing(recipe: &Recipe, question: &Term) -> Self {
        let game = Arc::new(recipe.game.seeking_loops(Origin::Game));
        let cpu = recipe.cpu.as_ref().map(|cpu| Arc::new(cpu.seeking_loops(Origin::Cpu)));
        Self {
            traced: Some(question.clone()),
            ..Self::new(Recipe { game, cpu, has_slow_directives: true, ..recipe.clone() })
        }
    }

    pub fn output(&self) -> Arc<Mutex<String>> {
        self.output.clone()
    }

    /// The CPU goes on without the patterns that it was given.
    pub fn forget_patterns(&mut self) {
        if !std::mem::take(&mut self.recipe.cpu_setup).is_empty() {
            self.running.take_if(|running| running.has_cpu);
        }
    }

    pub fn worker_id(&self) -> Option<u32> {
        self.running.as_ref().map(|running| running.worker.id())
    }

    /// Asks a question whose failure is no error, and leaves what the rules write unheard.
    pub fn try_ask(&mut self, question: &Question) -> Result<std::result::Result<Term, Fault>> {
        self.attempt(question, &mut Transcript::default())
    }

    /// The inner error is the rules' doing. A worker that is lost is replaced, and asked again.
    pub fn attempt(&mut self, question: &Question, heard: &mut Transcript) -> Result<std::result::Result<Term, Fault>> {
        self.attempt_with(question, None, heard)
    }

    /// The same, with overtime for the rule at that place.
    pub fn attempt_with(
        &mut self,
        question: &Question,
        overtime: Option<&str>,
        heard: &mut Transcript,
    ) -> Result<std::result::Result<Term, Fault>> {
        if !self.all_questions && !question.term.parts().is_some_and(|(name, _)| USUAL_QUESTIONS.contains(&name)) {
            (self.all_questions, self.running) = (true, None);
        }
        retrying(|| {
            *heard = Transcript::default();
            let is_traced = self.traced.is_some();
            let running = self.start(question.suspect.is_cpu(), question.cancel)?;
            running.questions += 1;
            if is_traced {
                let seek = Term::List(vec![Term::apply("-", ["$seeks_loops", "true"].map(Term::atom))]);
                let seek = Term::apply("configure", [seek]);
                _ = put(&mut running.worker, &seek, Timing::PROMPT, None, question.cancel, &mut Transcript::default());
            }
            let result = put(&mut running.worker, &question.term, question.timing, overtime, question.cancel, heard);
            if !matches!(result, Ok(_) | Err(Fault::Threw(_))) {
                self.running = None;
            }
            match result {
                _ if question.cancel.is_cancelled() => Err(Error::Cancelled),
                Err(Fault::Lost) => Err(Error::WorkerLost),
                result => Ok(result),
            }
        })
    }

    pub fn warm_up(&mut self, with_cpu: bool, cancel: &Cancel) -> Result<()> {
        retrying(|| self.start(with_cpu, cancel).map(drop))
    }

    /// The CPU is loaded only when it is needed, so that it cannot spoil a game between people.
    fn start(&mut self, with_cpu: bool, cancel: &Cancel) -> Result<&mut Running> {
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let usable = self.running.take().filter(|running| running.questions < QUESTIONS_PER_WORKER);
        let running = match usable {
            Some(running) if running.has_cpu || !with_cpu => running,
            usable => {
                let recipe = self.recipe.clone();
                let Recipe { toolkit, game, cpu, query, .. } = &recipe;
                let mut modules = link(&Program {
                    toolkit,
                    game,
                    cpu: cpu.as_deref(),
                    query: query.as_ref(),
                    traced: self.traced.is_some(),
                    all_questions: self.all_questions,
                });
                let cpu = cpu.as_ref().and_then(|_| modules.pop());
                let mut running = match usable {
                    Some(running) => running,
                    None => {
                        let mut worker = Worker::spawn().map_err(|error| Error::NoWorker(error.to_string()))?;
                        self.load(&mut worker, &modules, &recipe.game_setup, cancel)?;
                        Running { worker, has_cpu: false, questions: 0 }
                    }
                };
                if with_cpu {
                    self.load(&mut running.worker, cpu.as_slice(), &recipe.cpu_setup, cancel)?;
                    running.has_cpu = true;
                }
                running
            }
        };
        Ok(self.running.insert(running))
    }

    fn load(&mut self, worker: &mut Worker, modules: &[Module], setup: &[Term], cancel: &Cancel) -> Result<()> {
        let slow = Timing { patience: Duration::from_secs(30), ..Timing::PROMPT };
        for Module { name, file, text, .. } in modules {
            let mut heard = Transcript::default();
            let order = Order::Load { name: name.clone(), text: text.clone() };
            worker
                .run(&order, slow, None, cancel, &mut heard)
                .map_err(|fault| failure(file, None, "compiling the file", fault))?;
            if let Some(line) =
                heard.output.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('%'))
            {
                return Err(Finding::error(
                    file.source.label(),
                    format!("Scryer Prolog cannot compile the file: {line}"),
                )
                .into());
            }
        }
        for term in setup {
            let result = put(worker, term, slow, None, cancel, &mut Transcript::default());
            result.map_err(|fault| failure(&self.recipe.game, None, "setting up the game", fault))?;
        }
        self.run_directives(worker, modules, cancel)
    }

    fn run_directives(&mut self, worker: &mut Worker, modules: &[Module], cancel: &Cancel) -> Result<()> {
        for Module { name, file, directives, .. } in modules {
            for (goal, linked) in directives {
                let term = Term::apply("run_directive", [linked.clone()]);
                if self.traced.as_ref() == Some(&term) {
                    return Ok(());
                }
                let (mut heard, line) = (Transcript::default(), file.source.line_at(goal.span.start).0);
                let overtime = self.recipe.has_slow_directives.then(|| format!("{}:{line}", file.source.short_label()));
                let result = put(worker, &term, Timing::PROMPT, overtime.as_deref(), cancel, &mut heard);
                if let Err(fault) = &result
                    && blame::is_unfinished(fault)
                    && self.traced.is_none()
                {
                    let hook = if name == "minimax" { Hook::BestMove } else { Hook::Win };
                    match self.trace_directive(&term, hook, cancel)? {
                        Some(suspect) if suspect.is_proved() || *fault != Fault::TimedOut => {
                            return Err(suspect.explain(&format!("the directive on line {line}"), fault, None).into());
                        }
                        _ if *fault == Fault::TimedOut => {
                            // The worker is still busy with it, so another starts again, with overtime.
                            self.recipe.has_slow_directives = true;
                            return Err(Error::WorkerLost);
                        }
                        _ => {}
                    }
                }
                self.keep_output(&heard.output);
                let problem = match result {
                    Ok(succeeded) if succeeded == Term::atom("true") => continue,
                    Ok(_) => "failed".to_owned(),
                    Err(fault @ Fault::Threw(_)) => blame::describe(&fault),
                    Err(fault) => return Err(failure(file, Some(goal.span.clone()), "this directive", fault)),
                };
                let warning = file.finding(Severity::Warning, &goal.span, format!("this directive {problem}"));
                if !self.warnings.contains(&warning) {
                    self.warnings.push(warning);
                }
            }
        }
        Ok(())
    }

    pub fn keep_output(&self, text: &str) {
        let mut output = lock(&self.output);
        if let Some(room) = MAX_OUTPUT_BYTES.checked_sub(output.len()) {
            *output += &text[..text.floor_char_boundary(room)];
            if text.len() > room {
                *output += "\n[further output was cut]\n";
            }
        }
    }
}

fn failure(file: &RuleFile, span: Option<Span>, subject: &str, fault: Fault) -> Error {
    match fault {
        Fault::Cancelled => Error::Cancelled,
        Fault::Lost => Error::WorkerLost,
        _ => Finding::new(Severity::Error, &file.source, span, format!("{subject} {}", blame::describe(&fault))).into(),
    }
}

fn retrying<T>(mut work: impl FnMut() -> Result<T>) -> Result<T> {
    for _ in 0..RETRIES {
        match work() {
            Err(Error::WorkerLost | Error::NoWorker(_)) => {}
            result => return result,
        }
    }
    work()
}

fn put(
    worker: &mut Worker,
    question: &Term,
    timing: Timing,
    overtime: Option<&str>,
    cancel: &Cancel,
    heard: &mut Transcript,
) -> std::result::Result<Term, Fault> {
    match worker.run(&Order::Ask(question.canonical().to_string()), timing, overtime, cancel, heard)? {
        Term::Compound(name, mut arguments) if arguments.len() == 1 => {
            let term = arguments.remove(0);
            if name == "ok" { Ok(term) } else { Err(Fault::Threw(term)) }
        }
        other => Err(Fault::Crashed(format!("lib/host.pl answered {}", other.brief()))),
    }
}
