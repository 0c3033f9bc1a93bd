//! "What did my edit do?"

use std::sync::Arc;

use eframe::egui::{Ui, vec2};

use crate::engine::Rules;
use crate::game::{Move, Player};
use crate::table::verdict::{Verdict, solve};
use crate::table::{Job, Waker};
use crate::ui::widgets::{announce, caption, card};

struct Side {
    rules: Arc<Rules>,
    verdict: Option<Verdict>,
}

impl Side {
    fn patterns(&self) -> Option<usize> {
        let count =
            |player| Some(self.rules.patterns.as_ref().ok()?.iter().filter(|pattern| pattern.winner == player).count());
        count(Player::Cross).max(count(Player::Nought))
    }
}

pub struct Comparison {
    waker: Waker,
    before: Option<Side>,
    now: Option<Side>,
    solving: Option<Job<Verdict>>,
    cancelled: bool,
}

impl Comparison {
    pub fn new(waker: Waker) -> Self {
        Self { waker, before: None, now: None, solving: None, cancelled: false }
    }

    pub fn is_busy(&self) -> bool {
        self.solving.is_some()
    }

    pub fn compare(&mut self, before: Option<Arc<Rules>>, now: Arc<Rules>) {
        let known = self.now.take();
        self.before = before.map(|rules| {
            known.filter(|known| Arc::ptr_eq(&known.rules, &rules)).unwrap_or(Side { rules, verdict: None })
        });
        (self.now, self.solving, self.cancelled) = (Some(Side { rules: now, verdict: None }), None, false);
    }

    /// Solves one side after the other, and only while somebody is looking.
    pub fn tick(&mut self, is_shown: bool) {
        let mut open = [&mut self.now, &mut self.before].into_iter().flatten().filter(|side| side.verdict.is_none());
        if let Some(verdict) = Job::finish(&mut self.solving) {
            open.next().into_iter().for_each(|side| side.verdict = Some(verdict.clone().unwrap_or(Verdict::Failed)));
        }
        if let Some(side) = open.next().filter(|_| is_shown && !self.cancelled && self.solving.is_none()) {
            let rules = side.rules.clone();
            self.solving = Some(Job::spawn(&self.waker, move |cancel| solve(rules, cancel)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Some(now) = &self.now else { return };
        card(ui).inner_margin(12).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = vec2(8.0, 3.0);
            caption(
                ui,
                match (now.patterns(), self.before.as_ref().and_then(Side::patterns)) {
                    (None, _) => t!("patterns-unlisted"),
                    (Some(count), Some(before)) if before != count => {
                        t!("patterns-changed", count = count, before = before)
                    }
                    (Some(count), _) => t!("patterns", count = count),
                },
            );
            let summary = match (self.before.as_ref().map(|side| &side.verdict), &now.verdict) {
                _ if self.solving.is_some() => t!("solving"),
                (_, None) => t!("solving-cancelled"),
                (Some(Some(before)), Some(now)) if before != now => {
                    t!("verdict-changed", before = describe(before), now = describe(now))
                }
                (Some(Some(_)), Some(now)) => t!("verdict-same", now = describe(now)),
                (_, Some(now)) => t!("verdict", now = describe(now)),
            };
            ui.horizontal_wrapped(|ui| {
                announce(&ui.label(summary));
                if self.solving.is_some() && ui.small_button(t!("cancel")).clicked() {
                    (self.solving, self.cancelled) = (None, true);
                }
            });
        });
    }
}

fn describe(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Draw => t!("verdict-draw"),
        Verdict::Failed => t!("verdict-failed"),
        Verdict::Unsolved => t!("verdict-unsolved"),
        Verdict::Win { winner, plies, openings } if openings.is_empty() => {
            t!("verdict-win", player = *winner, plies = *plies)
        }
        Verdict::Win { winner, plies, openings } => {
            t!("verdict-win-from", player = *winner, plies = *plies, moves = Move::format_list(openings))
        }
    }
}
