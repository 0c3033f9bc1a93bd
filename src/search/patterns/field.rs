//! A board under search, with every cell's threats kept up to date as marks come and go.

use super::compile::{CROWDED, Compiled, Spot};
use super::threat::{Code, RANKS, Rank, Threat};
use super::weights::{EMPTY_LEAD, RANK_BONUS, TEMPO};
use super::worth::Worth;
use crate::game::{Board, Side};

const WORDS: usize = 11;
const TURN_KEY: u64 = 0x9e37_79b9_7f4a_7c15;

/// A set of cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spots([u64; WORDS]);

impl Spots {
    fn toggle(&mut self, spot: Spot) {
        self.0[usize::from(spot / 64)] ^= 1 << (spot % 64);
    }

    pub fn insert(&mut self, spot: Spot) {
        self.0[usize::from(spot / 64)] |= 1 << (spot % 64);
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.0[usize::from(spot / 64)] >> (spot % 64) & 1 == 1
    }

    pub fn union(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn intersection(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn iter(self) -> impl Iterator<Item = Spot> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let spot = (word as u32 * 64 + bits.trailing_zeros()) as Spot;
            bits &= bits - 1;
            Some(spot)
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct LaneState {
    index: u16,
    threats: u8,
}

/// Sides are 0 for X and 1 for O. What is kept for a taken cell is stale until it is free again.
#[derive(Clone)]
pub struct Field<'a> {
    pub game: &'a Compiled,
    pub mover: usize,
    pub key: u64,
    pub empties: usize,
    free: Spots,
    lanes: Vec<LaneState>,
    codes: Vec<[Code; 2]>,
    ranked: [[Spots; RANKS]; 2],
    counts: [[u16; RANKS]; 2],
    scores: [[i32; 2]; 2],
    /// What each empty cell adds to the mover's lead by its mere being there, in 256ths.
    bias: i32,
}

impl<'a> Field<'a> {
    pub fn new(game: &'a Compiled, board: &Board, turn: Side) -> Self {
        let mut field = Self {
            game,
            mover: 0,
            key: 0,
            empties: 0,
            free: Spots::default(),
            lanes: game
                .lanes
                .iter()
                .map(|lane| LaneState { index: 0, threats: game.tables[lane.table as usize] })
                .collect(),
            codes: vec![[0; 2]; game.size.area()],
            ranked: Default::default(),
            counts: Default::default(),
            scores: Default::default(),
            bias: 0,
        };
        for spot in 0..game.size.area() as Spot {
            field.codes[usize::from(spot)] = field.gather(spot);
            field.set_free::<true>(spot);
        }
        let empty_lead = (field.lead(0) + field.lead(1)) / 2;
        field.bias = (empty_lead - EMPTY_LEAD) * 256 / field.empties as i32;
        for (spot, mark) in (0..).zip(board.marks()) {
            if let Some(player) = mark.player() {
                field.turn_to(player.index());
                field.play(spot);
            }
        }
        field.turn_to(turn.index());
        field
    }

    fn turn_to(&mut self, side: usize) {
        if self.mover != side {
            self.pass();
        }
    }

    pub fn pass(&mut self) {
        self.mover ^= 1;
        self.key ^= TURN_KEY;
    }

    pub fn play(&mut self, spot: Spot) {
        self.set_free::<false>(spot);
        self.shift::<true>(spot);
        self.pass();
    }

    /// Takes back the last move.
    pub fn undo(&mut self, spot: Spot) {
        self.pass();
        self.shift::<false>(spot);
        self.set_free::<true>(spot);
    }

    fn set_free<const FREE: bool>(&mut self, spot: Spot) {
        self.free.toggle(spot);
        self.empties = if FREE { self.empties + 1 } else { self.empties - 1 };
        for side in 0..2 {
            let worth = self.worth(spot, side);
            self.tally::<FREE>(spot, side, worth);
        }
    }

    #[inline(always)]
    fn tally<const ADD: bool>(&mut self, spot: Spot, side: usize, worth: Worth) {
        let sign = if ADD { 1 } else { -1 };
        let count = &mut self.counts[side][worth.rank as usize];
        *count = count.wrapping_add_signed(sign);
        self.ranked[side][worth.rank as usize].toggle(spot);
        for (total, score) in self.scores[side].iter_mut().zip(worth.score) {
            *total += i32::from(sign * score);
        }
    }

    fn shift<const ADD: bool>(&mut self, spot: Spot) {
        let (game, mover) = (self.game, self.mover & 1);
        self.key ^= game.keys[usize::from(spot)][mover];
        for link in &game.links[usize::from(spot)] {
            if !self.free.contains(link.centre) {
                continue;
            }
            let lane = &mut self.lanes[link.lane as usize];
            lane.index = if ADD { lane.index + link.steps[mover] } else { lane.index - link.steps[mover] };
            let threats = game.tables[link.table as usize + usize::from(lane.index)];
            let change = std::mem::replace(&mut lane.threats, threats) ^ threats;
            let old = self.codes[usize::from(link.centre)];
            let new = match link.shift {
                _ if change == 0 => continue,
                CROWDED => self.gather(link.centre),
                shift => [old[0] ^ Code::from(change & 15) << shift, old[1] ^ Code::from(change >> 4) << shift],
            };
            self.codes[usize::from(link.centre)] = new;
            for side in 0..2 {
                let (before, after) = (game.worths[usize::from(old[side])], game.worths[usize::from(new[side])]);
                if before.rank == after.rank {
                    self.scores[side][0] += i32::from(after.score[0] - before.score[0]);
                    self.scores[side][1] += i32::from(after.score[1] - before.score[1]);
                } else {
                    self.tally::<false>(link.centre, side, before);
                    self.tally::<true>(link.centre, side, after);
                }
            }
        }
    }

    /// A cell's codes from its lanes: in their order if they fit, else the four strongest.
    fn gather(&self, spot: Spot) -> [Code; 2] {
        let lanes = &self.lanes[self.game.lanes_of[usize::from(spot)].clone()];
        [0, 4].map(|shift| {
            let mut kept = [0; 4];
            for (slot, lane) in lanes.iter().enumerate() {
                let mut threat = lane.threats >> shift & 15;
                if lanes.len() <= 4 {
                    kept[slot] = threat;
                } else {
                    kept.iter_mut().for_each(|strong| (*strong, threat) = (threat.max(*strong), threat.min(*strong)));
                }
            }
            kept.iter().rev().fold(0, |code, &threat| code << 4 | Code::from(threat))
        })
    }

    pub fn worth(&self, spot: Spot, side: usize) -> Worth {
        self.game.worths[usize::from(self.codes[usize::from(spot)][side & 1])]
    }

    pub fn has(&self, side: usize, rank: Rank) -> bool {
        self.counts[side & 1][rank as usize] > 0
    }

    pub fn ranked(&self, side: usize, rank: Rank) -> Spots {
        self.ranked[side & 1][rank as usize]
    }

    /// Whether any pattern is still open to `side`.
    pub fn can_still_win(&self, side: usize) -> bool {
        usize::from(self.counts[side][Rank::Dead as usize]) < self.empties
    }

    /// A guess at how far the mover is ahead.
    pub fn evaluate(&self) -> i32 {
        self.lead(self.mover & 1) - self.bias * self.empties as i32 / 256
    }

    fn lead(&self, mover: usize) -> i32 {
        let standing = |side: usize, role: usize| {
            let bonuses = self.counts[side].iter().zip(RANK_BONUS[role]);
            self.scores[side][role] + bonuses.map(|(&count, bonus)| i32::from(count > 0) * bonus).sum::<i32>()
        };
        TEMPO + standing(mover, 0) - standing(mover ^ 1, 1)
    }

    /// How early the mover should try `spot`: for what it makes, and for what it takes away.
    pub fn order(&self, spot: Spot) -> i32 {
        i32::from(self.worth(spot, self.mover).order[0]) + i32::from(self.worth(spot, self.mover ^ 1).order[1])
    }

    pub fn playable(&self) -> Spots {
        if !self.game.gravity {
            return self.free;
        }
        let (columns, area) = (usize::from(self.game.size.columns()), self.codes.len());
        let mut lowest = Spots::default();
        for bottom in area - columns..area {
            (0..=bottom as Spot)
                .rev()
                .step_by(columns)
                .find(|&spot| self.free.contains(spot))
                .into_iter()
                .for_each(|spot| lowest.insert(spot));
        }
        lowest
    }

    /// A cell on which `side` could win at once.
    pub fn winning_spot(&self, side: usize) -> Option<Spot> {
        self.has(side, Rank::Win).then(|| self.ranked(side, Rank::Win).intersection(&self.playable()).iter().next())?
    }

    /// Whether `side` has a move that leaves two ways to win. Where marks fall, those may be out of reach.
    pub fn has_unstoppable(&self, side: usize) -> bool {
        self.has(side, Rank::Unstoppable) && !self.game.gravity
    }

    /// The mover's marks that take `spot`, or that lower a threat there of `least` or more.
    fn spoilers(&self, spot: Spot, least: Threat) -> Spots {
        let (game, shift) = (self.game, 4 * (self.mover ^ 1));
        let mut found = Spots::default();
        found.insert(spot);
        for place in game.lanes_of[usize::from(spot)].clone() {
            let (lane, state) = (&game.lanes[place], self.lanes[place]);
            let threat = state.threats >> shift & 15;
            for &(cell, steps) in
                lane.cells.iter().filter(|(cell, _)| threat >= least as u8 && self.free.contains(*cell))
            {
                if game.tables[lane.table as usize + usize::from(state.index + steps[self.mover])] >> shift & 15
                    < threat
                {
                    found.insert(cell);
                }
            }
        }
        found
    }

    /// Every move that may stop the opponent's win on `spot`. Any other loses at once.
    pub fn stops(&self, spot: Spot) -> Spots {
        if !self.game.has_bans {
            let mut only = Spots::default();
            only.insert(spot);
            return only;
        }
        self.spoilers(spot, Threat::Wins).intersection(&self.playable())
    }

    /// The mover's moves that leave a win in one, from `least` up.
    pub fn forcing(&self, least: Rank) -> Spots {
        let ranked = &self.ranked[self.mover & 1][least as usize..=Rank::Unstoppable as usize];
        ranked.iter().fold(Spots::default(), Spots::union)
    }

    /// Every move that may answer the opponent's unstoppable ones. Any other loses in four plies.
    pub fn defences(&self) -> Spots {
        let threats = self.ranked(self.mover ^ 1, Rank::Unstoppable).iter();
        threats
            .fold(self.free, |common, spot| common.intersection(&self.spoilers(spot, Threat::Away1)))
            .union(&self.forcing(Rank::Forcing))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Cell, Mark, Pattern, Size};
    use crate::search::patterns::compile::compile;

    fn random_patterns(size: Size, rng: &mut fastrand::Rng) -> Vec<Pattern> {
        let mut patterns = vec![];
        for _ in 0..rng.usize(1..7) {
            let length = if rng.u8(..8) == 0 { 16 } else { rng.usize(1..6) };
            let bans = rng.usize(..3);
            let mut offsets = |count| (0..count).map(|_| (rng.u8(..4), rng.u8(..4), rng.bool())).collect::<Vec<_>>();
            let (needs, bans) = (offsets(length), offsets(bans));
            for (corner, winner) in size.cells().flat_map(|corner| Side::BOTH.map(|winner| (corner, winner))) {
                let at = |x, y| {
                    Some(Cell { column: corner.column + x, row: corner.row + y })
                        .filter(|&cell| size.index(cell).is_some())
                };
                let needs: Option<Vec<_>> = needs.iter().map(|&(x, y, _)| Some((at(x, y)?, winner))).collect();
                let bans =
                    bans.iter().filter_map(|&(x, y, own)| Some((at(x, y)?, if own { winner } else { winner.other() })));
                patterns.extend(needs.and_then(|needs| Pattern::new(winner, needs, bans.collect())));
            }
        }
        patterns
    }

    #[test]
    fn an_empty_board_is_worth_the_same_at_any_size() {
        for side in [7, 15, 26] {
            let size = Size::new(side, side).unwrap();
            let game = compile(&random_patterns(size, &mut fastrand::Rng::with_seed(1)), size, false).unwrap();
            let guess = Field::new(&game, &Board::empty(size), Side::Cross).evaluate();
            assert!((guess - EMPTY_LEAD).abs() < 4, "{guess} on {side}x{side}");
        }
    }

    #[test]
    fn incremental_state_equals_state_rebuilt_and_wins_are_the_patterns_own() {
        let (mut rng, size, mut wins_seen) = (fastrand::Rng::with_seed(3), Size::new(7, 6).unwrap(), 0);
        for _ in 0..40 {
            let patterns = random_patterns(size, &mut rng);
            let game = compile(&patterns, size, false).unwrap();
            let (mut board, mut played) = (Board::empty(size), vec![]);
            let mut field = Field::new(&game, &board, Side::Cross);
            for _ in 0..70 {
                let free: Vec<Spot> = field.playable().iter().collect();
                if let Some(spot) = played.pop_if(|_| free.is_empty() || rng.u8(..4) == 0) {
                    field.undo(spot);
                    board.set(size.cell(spot.into()).unwrap(), Mark::Empty);
                } else {
                    let spot = rng.choice(free).unwrap();
                    board.set(size.cell(spot.into()).unwrap(), Mark::Of(Side::BOTH[field.mover]));
                    field.play(spot);
                    played.push(spot);
                }
                let rebuilt = Field::new(&game, &board, Side::BOTH[field.mover]);
                assert_eq!(
                    (field.key, field.free, field.ranked, field.counts, field.scores),
                    (rebuilt.key, rebuilt.free, rebuilt.ranked, rebuilt.counts, rebuilt.scores)
                );
                for (spot, player) in field.playable().iter().flat_map(|spot| Side::BOTH.map(|player| (spot, player))) {
                    let (cell, mut next) = (size.cell(spot.into()).unwrap(), board.clone());
                    next.set(cell, Mark::Of(player));
                    let wins = patterns
                        .iter()
                        .any(|pattern| pattern.needs.contains(&(cell, player)) && pattern.matches(&next));
                    assert_eq!(field.worth(spot, player.index()).rank == Rank::Win, wins);
                    wins_seen += usize::from(wins);
                }
            }
        }
        assert!(wins_seen > 1000);
    }
}
