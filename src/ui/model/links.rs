//! Making and opening links: to show a game to someone, and to play a friend.

use anyhow::{Result, bail};

use super::opening::news;
use super::{Copying, Model, Notice, Screen};
use crate::storage::backups::{self, Item};
use crate::storage::friend::Continuity;
use crate::storage::{Correspondence, Record, Seats};
use crate::ui::cause::{Said, why};
use crate::workshop::handout::Handout;
use crate::workshop::link;

/// In characters. Some chat services cut a longer link.
const LONGEST_IN_A_CHAT: usize = 2000;

impl Model {
    /// It holds the game and whichever of its texts are not the shipped ones.
    pub fn share(&mut self) -> Option<Copying> {
        let handout = self.handout(Record { friend: None, ..self.table.record().clone() });
        self.offer_link(handout, self.site(), t!("link-copied"))
    }

    /// It holds only what the friend needs to answer. The game becomes one by link, if it is not yet.
    pub fn send_to_friend(&mut self) -> Option<Copying> {
        self.table.begin_correspondence(fastrand::u32(..));
        let Record { game, options, rules, start, friend, .. } = self.table.record().clone();
        let (moves, friend) = (self.table.record().standing_moves().into(), friend?);
        let address = Some(self.site()).filter(|site| link::is_site(site)).or(friend.address).unwrap_or_default();
        let friend = Some(Correspondence { address: None, ..friend });
        let record = Record { rules, start, moves, friend, ..Record::new(game, options, Seats::TWO_PLAYERS) };
        let handout = self.handout(record).map(|handout| handout.game.into());
        self.offer_link(handout, address, t!("friend-link-copied"))
    }

    fn offer_link(&mut self, handout: Result<Handout>, address: String, done: String) -> Option<Copying> {
        let link = handout.and_then(|handout| link::pack(&handout, &address));
        let text = link.map_err(|error| self.notices.push(Notice::failure(&error))).ok()?;
        let cautions = [
            (!link::is_site(&address)).then(|| t!("link-has-no-site")),
            (text.len() > LONGEST_IN_A_CHAT).then(|| t!("link-is-long", count = text.len())),
        ];
        let done = Vec::from_iter([done].into_iter().chain(cautions.into_iter().flatten())).join(" ");
        Some(Copying { text, done, is_link: true })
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
        let [Some(rules), Some(cpu)] = playing else { bail!(Said(t!("status-no-rules"))) };
        let shown = self.workshop.drafts.each_ref().map(|draft| draft.as_ref().ok().map(|draft| draft.text.clone()));
        Ok(Handout::new(record, [rules.text, cpu.text], shown, &self.library))
    }

    /// Puts its files on the shelf. Gives its game, and the screen that shows what it has brought.
    fn receive(&mut self, handout: Handout) -> Result<(Record, Screen)> {
        let edited = handout.unsaved.iter().position(Option::is_some);
        let received = handout.receive(&self.library, self.store.folder())?;
        if received.is_new {
            self.try_shelf();
        }
        self.notices.extend(news(&received));
        self.notices.extend(edited.map(|_| Notice::info(t!("link-has-unsaved"))));
        self.workshop.tab = edited.unwrap_or(self.workshop.tab);
        Ok((received.record, if edited.is_some() { Screen::Workshop } else { Screen::Play }))
    }

    pub fn open_link(&mut self, address: &str, packed: &str) {
        match link::unpack(packed).and_then(|handout| self.receive(handout)) {
            // As its sender has it, even with rules that do not load or moves that do not fit.
            Ok((record, screen)) if record.friend.is_none() => {
                self.resume(record);
                self.screen = screen;
            }
            Ok((record, _)) => self.take_friends_move(record, address),
            Err(error) => self.notices.push(Notice::problem(t!("link-not-opened", why = why(&error)))),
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
        self.screen = Screen::Play;
        self.notices.push(notice);
    }

    fn go_on_with(&mut self, record: Record, is_continuation: bool) {
        self.table.go_on_with(record, is_continuation);
        self.screen = Screen::Play;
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
