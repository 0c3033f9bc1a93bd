//! Turns, and the arrival of rules.

use std::sync::Arc;
use std::time::Duration;

use super::loading::{Arrival, Load};
use crate::engine::{Error, Rules};
use crate::game::swap2::Step;
use crate::game::{IllegalMove, Move, Outcome, SearchKind, Side, Strength, Transcript};
use crate::platform::{Instant, Job, Waker};
use crate::players::requests::{Ask, Played, Ply, TakeSide, TakeTurn};
use crate::players::{Cpu, Thought};
use crate::rules::{GameId, Library, fingerprint};
use crate::storage::store::Left;
use crate::storage::{Changes, Record, Seat, Seats, Tally};

#[derive(Debug, Clone)]
pub enum Event {
    Moved {
        player: Side,
        played: Move,
        outcome: Outcome,
    },
    /// A finished game changed the score, perhaps in place of an earlier ending that was undone.
    Counted {
        add: Tally,
        remove: Option<(Tally, Seats)>,
    },
    /// Swap2 has settled who plays which side.
    SidesChosen,
    /// Rules came into force: a game's first, or edited ones in place of these.
    Reloaded(Option<Arc<Rules>>),
    /// A game was opened whole, but for any variations.
    Opened {
        had_variations: bool,
    },
    NotOpened(String),
    /// A game that was saved has been replayed for the first time.
    Replayed(Changes),
    /// Undo has brought back the game before.
    BroughtBack,
}

pub struct Table {
    library: Library,
    waker: Waker,
    /// The least time between a mark and the CPU's next.
    pace: Duration,
    pub(super) seed: u64,
    strength: Strength,
    pub(super) game: GameId,
    pub(super) record: Record,
    /// The game that the last new one replaced, which undo brings back.
    pub(super) replaced: Option<(GameId, Record)>,
    pub(super) left: Vec<Left>,
    pub(super) cpu: Option<Arc<Cpu>>,
    /// Shorter than the record where its moves no longer fit the rules.
    pub(super) plies: Vec<Ply>,
    misfit: Option<String>,
    loading: Option<Job<Arrival, Error>>,
    pub(super) opening: Option<Job<Arrival, Error>>,
    moving: Option<Job<Played, Error>>,
    choosing: Option<Job<Side, Error>>,
    /// The CPU's move, held back until its time.
    decided: Option<Played>,
    last_change: Instant,
    paused: bool,
    /// Counts every change of the position shown or of the rules.
    version: u64,
    pub(super) events: Vec<Event>,
    pub game_problem: Option<Error>,
    pub cpu_problem: Option<Error>,
    /// A rule that went wrong during a move. The CPU waits until something changes.
    pub fault: Option<Error>,
    /// Why the last move that a person tried here was not played.
    pub refusal: Option<IllegalMove>,
    pub last_thought: Option<Thought>,
}

impl Table {
    /// Starts loading `record`, whose moves need not all fit.
    pub fn new(
        library: Library,
        game: GameId,
        record: Record,
        strength: Strength,
        seed: u64,
        pace: Duration,
        waker: Waker,
    ) -> Self {
        let mut table = Self {
            library,
            waker,
            pace,
            seed,
            strength,
            game,
            record,
            replaced: None,
            left: vec![],
            cpu: None,
            plies: vec![],
            misfit: None,
            loading: None,
            opening: None,
            moving: None,
            choosing: None,
            decided: None,
            last_change: Instant::now(),
            paused: false,
            version: 0,
            events: vec![],
            game_problem: None,
            cpu_problem: None,
            fault: None,
            refusal: None,
            last_thought: None,
        };
        table.reload();
        table
    }

    pub fn game(&self) -> &GameId {
        &self.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn cpu(&self) -> Option<&Arc<Cpu>> {
        self.cpu.as_ref()
    }

    pub fn rules(&self) -> Option<&Arc<Rules>> {
        self.cpu.as_ref().map(|cpu| cpu.rules())
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The number of moves that lead to the position shown.
    pub fn cursor(&self) -> usize {
        self.record.moves.len().saturating_sub(self.record.undone).min(self.plies.len().saturating_sub(1))
    }

    pub fn ply(&self) -> Option<&Ply> {
        self.plies.get(self.cursor())
    }

    /// The number of the first move that the rules in force do not allow, and why.
    pub fn misfit(&self) -> Option<(usize, &str)> {
        Some((self.plies.len(), self.misfit.as_deref()?))
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn strength(&self) -> Strength {
        self.strength
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some() || self.opening.is_some()
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Whether the table will change without anybody's doing.
    pub fn is_busy(&self) -> bool {
        self.is_loading() || self.moving.is_some() || self.choosing.is_some() || self.decided.is_some()
    }

    pub fn awaits_human(&self) -> bool {
        self.is_persons_turn() && self.moving.is_none()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Plays for the person whose turn it is. At any other time the move is dropped.
    pub fn play(&mut self, played: Move) {
        let (true, Some(cpu), Some(ply)) = (self.awaits_human(), self.cpu.clone(), self.ply().cloned()) else { return };
        (self.fault, self.refusal) = (None, None);
        self.moving = Some(Job::spawn(&self.waker, Ask(cpu, TakeTurn::Given(ply.state, played))));
    }

    /// Takes effect at once: a CPU that is thinking starts again.
    pub fn set_strength(&mut self, strength: Strength) {
        if std::mem::replace(&mut self.strength, strength) != strength {
            self.interrupt_cpu();
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        if !std::mem::replace(&mut self.paused, paused) && paused {
            self.interrupt_cpu();
        }
    }

    /// Reads the rule files again.
    pub fn reload(&mut self) {
        self.load(false);
    }

    /// Plays on with the built-in copy of each file that is broken.
    pub fn use_built_in(&mut self) {
        self.load(true);
    }

    /// Replaces the game on the table once every move of `record` has proved legal.
    pub fn open(&mut self, record: Record) {
        self.open_as_told(record, None);
    }

    /// The same, with the moves of the `transcript` if there is one.
    pub fn open_as_told(&mut self, record: Record, transcript: Option<Transcript>) {
        let is_current = record.game == self.record.game;
        let game = self.game_named(&record.game);
        let current = self.cpu.clone().filter(|_| is_current && record.options == self.record.options);
        let request = Load { library: self.library.clone(), game, record, transcript, current, or_built_in: false };
        self.opening = Some(Job::spawn(&self.waker, request));
    }

    /// Takes in finished work and starts the CPU. Gives the time at which to call again, if any.
    pub fn tick(&mut self, now: Instant) -> Option<Instant> {
        match Job::finish(&mut self.moving) {
            Some(Ok(played)) if self.seat_to_move() == Some(Seat::Cpu) => self.decided = Some(played),
            Some(Ok(played)) => self.commit(played, now),
            Some(Err(Error::Illegal(refusal))) => self.refusal = Some(*refusal),
            Some(Err(fault)) => self.fault = Some(fault),
            None => {}
        }
        match Job::finish(&mut self.choosing) {
            Some(Ok(side)) => self.commit_choice(side.into()),
            Some(Err(fault)) => self.fault = Some(fault),
            None => {}
        }
        // A person's move is never lost to a reload: it is made first, and replayed with the others.
        if self.moving.is_none() || self.seat_to_move() != Some(Seat::Human) {
            self.finish_loading(now);
            self.finish_opening(now);
        }
        let due = self.last_change + self.pace;
        if let Some(played) = self.decided.take_if(|_| now >= due) {
            self.commit(played, now);
        }
        self.start_cpu();
        self.decided.as_ref().map(|_| due)
    }

    fn load(&mut self, or_built_in: bool) {
        self.load_with(self.cpu.clone(), or_built_in);
    }

    fn load_with(&mut self, current: Option<Arc<Cpu>>, or_built_in: bool) {
        self.interrupt_cpu();
        let request = Load {
            library: self.library.clone(),
            game: self.game.clone(),
            record: self.record.clone(),
            transcript: None,
            current,
            or_built_in,
        };
        self.loading = Some(Job::spawn(&self.waker, request));
    }

    fn finish_loading(&mut self, now: Instant) {
        match Job::finish(&mut self.loading) {
            Some(Ok(arrival)) if arrival.record.transcript() != self.record.transcript() => {
                self.load_with(Some(arrival.cpu), false)
            }
            Some(Ok(arrival)) => {
                let before = self.rules().cloned();
                if before.as_ref().is_none_or(|before| !Arc::ptr_eq(before, arrival.cpu.rules())) {
                    self.events.push(Event::Reloaded(before));
                }
                if self.plies.is_empty() && self.record.has_begun() {
                    self.events.push(Event::Replayed(arrival.changes()));
                }
                self.install(arrival, now);
            }
            Some(Err(problem)) => self.game_problem = Some(problem),
            None => {}
        }
    }

    fn finish_opening(&mut self, now: Instant) {
        let arrival = match Job::finish(&mut self.opening) {
            Some(Ok(arrival)) => arrival,
            Some(Err(error)) => return self.events.push(Event::NotOpened(error.to_string())),
            None => return,
        };
        let replayed = Event::Replayed(arrival.changes());
        if let Some(why) = &arrival.misfit {
            let why = format!("{why}, under the rules of {}", arrival.record.game);
            return self.events.extend([Event::NotOpened(why), replayed]);
        }
        self.loading = None;
        self.leave();
        self.replace_game(arrival.game.clone(), Record { counted: None, ..arrival.record.clone() });
        self.events.extend([Event::Opened { had_variations: arrival.has_variations }, replayed]);
        self.install(arrival, now);
    }

    fn install(&mut self, arrival: Arrival, now: Instant) {
        if arrival.misfit.is_none() {
            self.record.rules = Some(fingerprint::of(&arrival.cpu.rules().game_file().source));
        }
        self.misfit = arrival.misfit.map(|illegal| IllegalMove { number: None, ..illegal }.to_string());
        (self.cpu, self.plies) = (Some(arrival.cpu), arrival.plies);
        (self.game_problem, self.cpu_problem) = (arrival.game_problem, arrival.cpu_problem);
        self.note_turns();
        self.changed();
        self.last_change = now;
    }

    pub(super) fn note_turns(&mut self) {
        let seats: Vec<Seat> = (0..self.plies.len()).map(|cursor| self.seat_at(cursor)).collect();
        self.record.note_turns(seats.into_iter());
        self.note_luck();
        self.note_result();
    }

    fn note_result(&mut self) {
        if let Some(last) = self.plies.get(self.record.moves.len()) {
            self.record.result = Some(last.state.outcome.into());
        }
    }

    pub(super) fn drop_later_moves(&mut self) {
        let cursor = self.cursor();
        if cursor < self.record.moves.len() && self.record.has_begun() {
            // The result that was counted stays with the game that goes on.
            self.left.push(Left::Line(Record { undone: 0, counted: None, played_on: false, ..self.record.clone() }));
        }
        if self.misfit.take().is_some() {
            self.replaced = Some((self.game.clone(), self.record.clone()));
            self.record.rules = self.rules().map(|rules| fingerprint::of(&rules.game_file().source));
        }
        self.drop_later_choices(cursor);
        self.record.moves.truncate(cursor);
        (self.record.undone, self.record.ruling) = (0, None);
        self.plies.truncate(cursor + 1);
        self.note_result();
    }

    pub(super) fn replace_game(&mut self, game: GameId, record: Record) {
        let old = (std::mem::replace(&mut self.game, game), std::mem::replace(&mut self.record, record));
        // Or undo would make a second copy of a game that is back.
        self.replaced.take_if(|(_, record)| *record == self.record);
        // A game in which no person has moved is not worth the place of one in which somebody has.
        let is_watched = |(_, record): &(GameId, Record)| record.seats == Seats::WATCH;
        if old.1.has_begun() && (!is_watched(&old) || self.replaced.as_ref().is_none_or(is_watched)) {
            self.replaced = Some(old);
        }
        (self.misfit, self.last_thought) = (None, None);
        self.changed();
    }

    fn interrupt_cpu(&mut self) {
        if self.seat_to_move() == Some(Seat::Cpu) {
            (self.moving, self.choosing, self.decided) = (None, None, None);
        }
    }

    /// Whatever was being worked out for the old position no longer applies.
    pub(super) fn changed(&mut self) {
        (self.moving, self.choosing, self.decided, self.fault, self.refusal) = (None, None, None, None, None);
        self.version += 1;
    }

    fn start_cpu(&mut self) {
        let is_due = self.seat_to_move() == Some(Seat::Cpu) && self.cursor() == self.record.moves.len();
        if !is_due || self.paused || self.is_busy() || self.fault.is_some() {
            return;
        }
        let (Some(cpu), Some(ply)) = (self.cpu.clone(), self.ply().cloned()) else { return };
        if let Some(outcome) = self.roll() {
            self.moving = Some(Job::spawn(&self.waker, Ask(cpu, TakeTurn::Given(ply.state, outcome))));
            return;
        }
        if cpu.search(self.strength.search) == SearchKind::Prolog && cpu.rules().cpu_file().is_none() {
            return;
        }
        let seed = self.seed.wrapping_add(self.cursor() as u64);
        let turn = match self.swap2_step() {
            None => TakeTurn::Cpu,
            Some(Step::Place { .. }) => TakeTurn::Opening,
            Some(Step::Choose { .. }) => {
                self.choosing = Some(Job::spawn(&self.waker, Ask(cpu, TakeSide(ply.state, self.strength))));
                return;
            }
        };
        self.moving = Some(Job::spawn(&self.waker, Ask(cpu, turn(ply.state, self.strength, seed))));
    }

    fn commit(&mut self, Played { played, ply, thought }: Played, now: Instant) {
        // Whoever moves instead of choosing has taken the side that was to move.
        self.commit_choice(ply.state.mover.into());
        self.drop_later_moves();
        let (player, outcome) = (ply.state.mover, ply.state.outcome);
        self.record.moves.push(played);
        self.plies.push(ply);
        self.note_turns();
        self.last_thought = thought.or(self.last_thought);
        self.changed();
        self.last_change = now;
        self.events.push(Event::Moved { player, played, outcome });
        self.record.played_on = self.record.counted.is_some() && !outcome.is_over();
        let add = match outcome {
            _ if !self.record.counts() => return,
            Outcome::Ongoing => return,
            Outcome::Draw => Tally::Draw,
            Outcome::Won(winner) if winner == self.record.seats.lone_human().unwrap_or(Side::Cross) => Tally::First,
            Outcome::Won(_) => Tally::Second,
        };
        let remove = self.record.counted.replace(add).map(|tally| (tally, self.record.seats_at_end()));
        self.record.ended_with = None;
        self.events.push(Event::Counted { add, remove });
    }
}
