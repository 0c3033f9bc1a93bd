//! Making and opening links: to show a game to someone, and to play a friend.

use anyhow::{Result, bail};

use super::{Model, Notice};
use crate::storage::backups::{self, Item};
use crate::storage::friend::Continuity;
use crate::storage::{Correspondence, Record, Seats};
use crate::workshop::handout::Handout;
use crate::workshop::link::{self, LinkError};

fn in_words(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(LinkError::Damaged) => t!("link-damaged"),
        Some(LinkError::TooLong) => t!("link-too-long"),
        None => format!("{error:#}"),
    }
}

impl Model {
    /// It holds the game and whichever of its texts are not the shipped ones.
    pub fn share(&mut self) -> Option<String> {
        let handout = self.handout(Record { friend: None, ..self.table.record().clone() });
        self.offer_link(handout, self.site(), t!("link-copied"))
    }

    /// It holds only what the friend needs to answer. The game becomes one by link, if it is not yet.
    pub fn send_to_friend(&mut self) -> Option<String> {
        self.table.begin_correspondence(fastrand::u32(..));
        let Record { game, options, rules, start, friend, .. } = self.table.record().clone();
        let (moves, friend) = (self.table.record().standing_moves().into(), friend?);
        let address = Some(self.site()).filter(|site| link::is_site(site)).or(friend.address).unwrap_or_default();
        let friend = Some(Correspondence { address: None, ..friend });
        let record = Record { rules, start, moves, friend, ..Record::new(game, options, Seats::TWO_PLAYERS) };
        let handout = self.handout(record).map(|handout| handout.game.into());
        self.offer_link(handout, address, t!("friend-link-copied"))
    }

    fn offer_link(&mut self, handout: Result<Handout>, address: String, done: String) -> Option<String> {
        let link = handout.and_then(|handout| link::pack(&handout, &address));
        self.notices.push(match &link {
            Ok(_) if link::is_site(&address) => Notice::info(done),
            Ok(_) => Notice::info(format!("{done} {}", t!("link-has-no-site"))),
            Err(error) => Notice::problem(t!("failed", why = in_words(error))),
        });
        link.ok()
    }

    fn handout(&mut self, record: Record) -> Result<Handout> {
        let game = self.table.game();
        self.workshop.follow(game);
        // Just after a save, the rules in force are still the old ones.
        let rules = self.table.rules().filter(|_| !self.table.is_loading());
        let saved = self.library.game_source(game).ok();
        let playing = [
            rules.map(|rules| rules.game_file().source.clone()).or(saved),
            rules.and_then(|rules| rules.chosen_cpu.clone()).or(self.library.cpu_source(game).ok()),
        ];
        let [Some(rules), Some(cpu)] = playing else { bail!(t!("status-no-rules")) };
        let shown = self.workshop.drafts.each_ref().map(|draft| draft.as_ref().ok().map(|draft| draft.text.clone()));
        Ok(Handout::new(record, [rules.text, cpu.text], shown, &self.library))
    }

    pub fn open_link(&mut self, address: &str, packed: &str) {
        match link::unpack(packed).and_then(|handout| self.receive(handout)) {
            // As its sender has it, even with rules that do not load or moves that do not fit.
            Ok((record, screen)) if record.friend.is_none() => {
                self.resume(record);
                self.screen = screen;
            }
            Ok((record, _)) => self.take_friends_move(record, address),
            Err(error) => self.notices.push(Notice::problem(t!("link-not-opened", why = in_words(&error)))),
        }
        self.save();
    }

    fn take_friends_move(&mut self, mut record: Record, address: &str) {
        let (address, sender) = (Some(address.into()).filter(|_| link::is_site(address)), record.friend.clone());
        record.friend = sender.clone().map(|sender| Correspondence { side: sender.side.other(), address, ..sender });
        let Some(kept) = self.kept_copy(&record) else { return self.resume(record) };
        if self.table.record() != &kept {
            self.resume(kept.clone());
            self.save();
        }
        let is_own = kept.friend.as_ref().map(|own| own.side) == sender.map(|sender| sender.side);
        let notice = match record.continuity(&kept) {
            _ if is_own => Notice::info(t!("friend-link-own")),
            Continuity::Known => Notice::info(t!("friend-link-known")),
            Continuity::GoesOn => {
                self.friends_moves_from = Some(kept.moves.len());
                return self.go_on_with(record, true);
            }
            Continuity::Changed(number) => {
                self.go_on_with(record, false);
                Notice::problem(t!("friend-changed", number = number)).lasting().with_backups()
            }
        };
        self.screen = super::Screen::Play;
        self.notices.push(notice);
    }

    fn go_on_with(&mut self, record: Record, is_continuation: bool) {
        self.table.go_on_with(record, is_continuation);
        self.screen = super::Screen::Play;
    }

    /// On the table, among the games that wait, or in the backups.
    fn kept_copy(&mut self, sent: &Record) -> Option<Record> {
        self.save();
        let closed = backups::list(self.store.folder()).flatten();
        let closed = closed.filter_map(|backup| if let Item::Game(record) = backup.item { Some(record) } else { None });
        let mut all = [self.table.record().clone()].into_iter().chain(self.store.unfinished()).chain(closed);
        all.find(|kept| kept.is_same_correspondence(sent))
    }

    /// Once the rules have replayed a friend's moves, tells if any of them was made for our side.
    pub(super) fn check_friends_moves(&mut self) {
        let (Some(first), Some(friend)) = (self.friends_moves_from.take(), &self.table.record().friend) else { return };
        let before = self.table.plies().windows(2).map(|pair| &pair[0].state);
        let forged = before.enumerate().skip(first).find(|(_, state)| state.turn == friend.side && !state.is_chance());
        self.notices
            .extend(forged.map(|(place, _)| Notice::problem(t!("friend-moved-for-you", number = place + 1)).lasting()));
    }
}
