//! The child process that holds the Scryer machine.

use std::cell::RefCell;
use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use crate::platform::Instant;

use super::protocol::{MAX_OUTPUT_BYTES, Order, WorkerMessage};
use crate::platform::confine;
use crate::prolog::{Listener, Machine, Stopped, Term};

const HEARTBEAT: Duration = Duration::from_millis(100);

static STOP: AtomicBool = AtomicBool::new(false);

pub fn serve() -> ExitCode {
    confine::limit_memory();
    confine::hide_files();
    let orders = listen();
    let progress = Rc::new(RefCell::new(Reporter::new()));
    let mut machine = Machine::new(progress.clone());
    confine::forbid_system_calls();
    send(&WorkerMessage::Ready);
    for order in orders {
        progress.replace(Reporter::new());
        let reply = match order {
            Order::Load { name, text } => machine.load(&name, text).map(|()| Term::atom("loaded")),
            Order::Ask(question) => machine.ask(&question),
            Order::Stop => continue,
        };
        match reply {
            Ok(reply) => send(&WorkerMessage::Done { reply, positions: progress.borrow().positions }),
            Err(Stopped::Halted) => send(&WorkerMessage::Halted),
            Err(Stopped::Confused(why)) => {
                eprintln!("{why}");
                process::exit(3);
            }
        }
    }
    ExitCode::SUCCESS
}

/// Reads orders on a thread of its own, which ends the process when the app's end of the pipe
/// closes. That happens however the app dies, and whatever Prolog is doing.
fn listen() -> Receiver<Order> {
    let (sender, orders) = channel();
    let (started, has_started) = channel();
    thread::spawn(move || {
        _ = started.send(());
        for order in io::stdin().lines().map_while(|line| serde_json::from_str(&line.ok()?).ok()) {
            STOP.store(matches!(order, Order::Stop), Ordering::Relaxed);
            _ = sender.send(order);
        }
        process::exit(0);
    });
    // Starting a thread takes system calls that are about to be forbidden.
    _ = has_started.recv();
    orders
}

fn send(report: &WorkerMessage) {
    let line = serde_json::to_string(report).map(|json| json + "\n");
    if !line.is_ok_and(|line| io::stderr().write_all(line.as_bytes()).is_ok()) {
        process::exit(3);
    }
}

struct Reporter {
    positions: u64,
    written: usize,
    last_heartbeat: Option<Instant>,
}

impl Reporter {
    fn new() -> Self {
        Self { positions: 0, written: 0, last_heartbeat: None }
    }
}

impl Listener for Reporter {
    fn time_is_up(&mut self) -> bool {
        self.positions += 1;
        if self.last_heartbeat.is_none_or(|last| last.elapsed() > HEARTBEAT) {
            self.last_heartbeat = Some(Instant::now());
            send(&WorkerMessage::Alive);
        }
        STOP.load(Ordering::Relaxed)
    }

    fn note(&mut self, text: String) {
        send(&WorkerMessage::Note(text));
    }

    fn event(&mut self, text: String) {
        send(&WorkerMessage::Event(text));
    }

    fn output(&mut self, bytes: &[u8]) {
        let Some(room) = MAX_OUTPUT_BYTES.checked_sub(self.written) else { return };
        self.written += bytes.len();
        send(&WorkerMessage::Output(String::from_utf8_lossy(&bytes[..bytes.len().min(room + 1)]).into_owned()));
    }
}
