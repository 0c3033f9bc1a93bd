//! One Scryer machine, used in the few ways that are safe.

use std::cell::RefCell;
use std::io::{Cursor, Write};
use std::rc::Rc;

use scryer_prolog::{InputStreamConfig, LeafAnswer, MachineBuilder, OutputStreamConfig, StreamConfig};

use super::letters::Letters;
use super::term::{OWN_PREFIX, Term};

/// The control characters of `lib/app.pl`.
const ASK_TIME: u8 = 1;
const NOTE_START: u8 = 2;
const NOTE_END: u8 = 3;
const EVENT_START: u8 = 4;
const LONGEST_EVENT: usize = 4 << 20;
/// In place of Scryer's REPL, which takes as long to compile as all the rest. Its loader asks for `started/0`.
const TOPLEVEL: &str = ":- module('$toplevel', []).\n:- dynamic(started/0).\n";

/// Hears from a query while it runs.
pub trait Listener {
    fn time_is_up(&mut self) -> bool;
    fn note(&mut self, text: String);
    fn event(&mut self, text: String);
    /// What the rules wrote.
    fn output(&mut self, bytes: &[u8]);
}

/// The machine is no longer fit for use.
#[derive(Debug, PartialEq, Eq)]
pub enum Stopped {
    Halted,
    Confused(String),
}

pub struct Machine(scryer_prolog::Machine);

impl Machine {
    pub fn new(listener: Rc<RefCell<dyn Listener>>) -> Self {
        let (replies, input) = InputStreamConfig::channel();
        let replies = Rc::new(RefCell::new(replies));
        let stream = || {
            let (listener, replies, mut event) = (listener.clone(), replies.clone(), None);
            OutputStreamConfig::callback(Box::new(move |buffer: &mut Cursor<Vec<u8>>| {
                hear(buffer.get_ref(), &mut event, &mut *listener.borrow_mut(), &mut *replies.borrow_mut());
                buffer.get_mut().clear();
                buffer.set_position(0);
            }))
        };
        let streams =
            StreamConfig::in_memory().with_user_input(input).with_user_output(stream()).with_user_error(stream());
        Self(MachineBuilder::default().with_streams(streams).with_toplevel(TOPLEVEL).build())
    }

    /// Scryer reports a module that it cannot compile only by writing to the listener.
    pub fn load(&mut self, name: &str, text: String) -> Result<(), Stopped> {
        self.0.load_module_string(name, text);
        self.run("flush_output, Reply = loaded.".into()).map(drop)
    }

    /// Asks `lib/host.pl` a question in canonical form, and gives `ok(Answer)` or `thrown(Error)`.
    pub fn ask(&mut self, question: &str) -> Result<Term, Stopped> {
        let mut letters = Letters::default();
        let answer = Term::apply("answer", [letters.take_from(question), Term::Variable("_R".into())]);
        let goal = letters.bound_before(Term::apply(":", [Term::atom("host"), answer]));
        // findall/3 leaves no choice point behind, and keeps the question's variables unbound.
        self.run(format!("findall(_R, {}, [Reply]).", goal.canonical()))
    }

    fn run(&mut self, query: String) -> Result<Term, Stopped> {
        let mut answers = self.0.run_query(query);
        let reply = match answers.next() {
            // `halt` looks like a success that binds nothing. Going on after it can panic.
            Some(Ok(LeafAnswer::LeafAnswer { mut bindings, .. })) => bindings.remove("Reply").ok_or(Stopped::Halted),
            other => Err(Stopped::Confused(format!("{other:?}"))),
        };
        match reply {
            Ok(_) => answers.for_each(drop),
            Err(_) => std::mem::forget(answers),
        }
        reply.map(from_scryer)
    }
}

/// `event` is the one that is being written, which takes several flushes.
fn hear(mut bytes: &[u8], event: &mut Option<Vec<u8>>, listener: &mut dyn Listener, replies: &mut impl Write) {
    if let Some(start) = bytes.iter().position(|&byte| byte == EVENT_START) {
        hear(&bytes[..start], event, listener, replies);
        (*event, bytes) = (Some(vec![]), &bytes[start + 1..]);
    }
    if let Some(mut text) = event.take().filter(|text| text.len() < LONGEST_EVENT && !bytes.ends_with(&[ASK_TIME])) {
        text.extend(bytes);
        match text.pop_if(|last| *last == NOTE_END) {
            Some(_) => listener.event(String::from_utf8_lossy(&text).into_owned()),
            None => *event = Some(text),
        }
        return;
    }
    let written = match bytes {
        [written @ .., ASK_TIME] => {
            _ = replies.write(if listener.time_is_up() { b"y" } else { b"n" });
            written
        }
        [rest @ .., NOTE_END] if let Some(start) = rest.iter().rposition(|&byte| byte == NOTE_START) => {
            listener.note(String::from_utf8_lossy(&rest[start + 1..]).into_owned());
            &rest[..start]
        }
        _ => bytes,
    };
    if !written.is_empty() {
        listener.output(written);
    }
}

fn from_scryer(term: scryer_prolog::Term) -> Term {
    use scryer_prolog::Term as Scryer;
    let all = |terms: Vec<Scryer>| terms.into_iter().map(from_scryer).collect::<Vec<_>>();
    match term {
        Scryer::Integer(number) => {
            i64::try_from(&number).map_or_else(|_| Term::Number(number.to_string()), Term::Integer)
        }
        Scryer::Rational(number) => Term::Number(number.to_string()),
        Scryer::Float(number) => Term::Number(format!("{number:?}")),
        Scryer::Atom(name) => Term::atom_or_string(name.trim_start_matches(OWN_PREFIX)),
        Scryer::String(text) => Term::List(text.chars().map(|c| Term::Atom(c.into())).collect()),
        Scryer::List(items) => Term::List(all(items)),
        Scryer::Compound(name, arguments) => match (name.as_str(), &mut all(arguments)[..]) {
            ("[|]", [Term::List(items), tail]) => Term::OpenList(std::mem::take(items), Box::new(tail.clone())),
            ("$parts", [Term::List(first), Term::List(rest)]) => {
                first.append(rest);
                Term::List(std::mem::take(first))
            }
            ("$free", [Term::Integer(number)]) => Term::Variable(format!("_V{number}")),
            (name, arguments) => Term::Compound(name.trim_start_matches(OWN_PREFIX).into(), arguments.to_vec()),
        },
        _ => Term::Variable("_".into()),
    }
}
