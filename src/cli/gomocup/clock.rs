//! How long the next move may take.

use std::time::Duration;

use crate::game::Limits;

/// Kept back from each move for Prolog's checks and for the pipe.
const OVERHEAD: Duration = Duration::from_millis(8);
/// For what comes before this program's first line.
const STARTING: Duration = Duration::from_millis(30);
/// A match's time is shared out as if this many moves were still to come.
const MOVES_TO_COME: u32 = 20;
/// The protocol's `time_left` in a match without a limit.
const ENDLESS: Duration = Duration::from_millis(i32::MAX as u64);

pub struct TimeControl {
    pub turn: Option<Duration>,
    pub left: Option<Duration>,
    pub has_match_limit: bool,
    /// What loading has taken since the last move. Some managers count it against the next.
    pub owed: Duration,
}

impl TimeControl {
    pub fn new(turn: Option<Duration>) -> Self {
        Self { turn, left: None, has_match_limit: true, owed: STARTING }
    }

    /// For the search, when the move has already taken `spent`.
    pub fn allowance(&self, spent: Duration) -> Duration {
        let left = self.left.filter(|&left| self.has_match_limit && left < ENDLESS);
        let share = left.map(|left| left.saturating_sub(self.owed) / MOVES_TO_COME);
        // Where loading has outlasted a turn, no manager that still waits has counted it.
        let turn = self.turn.map(|turn| turn.checked_sub(self.owed).unwrap_or(turn / 4));
        turn.into_iter().chain(share).min().unwrap_or(Limits::DEFAULT_TIME).saturating_sub(spent + OVERHEAD)
    }

    pub fn moved(&mut self, spent: Duration) {
        let spent = spent + std::mem::take(&mut self.owed);
        self.left = self.left.map(|left| if left < ENDLESS { left.saturating_sub(spent) } else { left });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loading_counts_against_the_first_move_and_a_match_is_shared_out() {
        let (ms, allowed) = (Duration::from_millis, |clock: &TimeControl| clock.allowance(Duration::ZERO).as_millis());
        let mut clock = TimeControl { owed: ms(700), ..TimeControl::new(Some(ms(5000))) };
        assert_eq!(allowed(&clock), 4292);
        clock.moved(ms(4300));
        assert_eq!(allowed(&clock), 4992);
        (clock.turn, clock.left) = (None, Some(ms(180_000)));
        assert_eq!(allowed(&clock), 8992);
        clock.left = Some(ENDLESS);
        assert_eq!(allowed(&clock), 992);
    }
}
