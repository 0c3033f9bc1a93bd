//! Choosing the time for a move at which a game lasts as long as it may.

use std::time::Duration;

const LEAST: Duration = Duration::from_micros(100);
/// Until there are games to go by. Play that avoids losing lasts longer than random play.
const LONGER_THAN_RANDOM: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Pacer {
    random_length: f64,
    games: u32,
    /// Summed over those games.
    move_times: Duration,
    game_times: Duration,
}

impl Pacer {
    pub fn new(random_length: f64) -> Self {
        Self { random_length, games: 0, move_times: Duration::ZERO, game_times: Duration::ZERO }
    }

    pub fn note(&mut self, move_time: Duration, game_time: Duration) {
        (self.games, self.move_times, self.game_times) =
            (self.games + 1, self.move_times + move_time, self.game_times + game_time);
    }

    pub fn move_time(self, game_time: Duration) -> Duration {
        let moves = match self.games {
            0 => LONGER_THAN_RANDOM * self.random_length,
            _ => self.game_times.div_duration_f64(self.move_times),
        };
        game_time.div_f64(moves.max(1.0)).max(LEAST)
    }

    pub fn mean_move_time(self) -> Duration {
        self.move_times / self.games.max(1)
    }
}
