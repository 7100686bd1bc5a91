//! Shares a search's time among the kinds of input. One large input takes as long as hundreds of
//! small ones, so taking turns would leave no time for the small.

use crate::model::InputKind;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// The head start of the first kind in the weights, which is the generated inputs or else the small
/// ones. Their failures are the easiest to read, and they show how slow the reference is.
const HEAD_START: Duration = Duration::from_millis(20);
/// A kind is given up after this many turns in a row in which it made no new input.
const MOST_IDLE_TURNS: usize = 25;

/// The time that each kind of input has had so far.
#[derive(Default)]
pub struct Schedule(BTreeMap<InputKind, Account>);

/// What one kind of input has had of a search.
#[derive(Default)]
struct Account {
    turns: u64,
    /// The time of the turns that have ended.
    spent: Duration,
    /// That time, with each turn divided by the weight that the kind had then.
    weighted: Duration,
    /// The part of `spent` that went on runs with sanitizers.
    spent_on_sanitizers: Duration,
    /// When each turn that is still running began.
    running: Vec<Instant>,
    /// How many turns in a row have made no new input.
    idle_turns: usize,
}

/// The permission to make and try one input of a kind.
#[derive(Clone, Copy)]
pub struct Turn {
    pub kind: InputKind,
    /// How many turns this kind has had before.
    pub number: u64,
    /// The share of this kind's time that has gone on sanitizers so far.
    pub share_of_sanitizers: f64,
    weight: f64,
    began: Instant,
}

impl Schedule {
    /// Begins a turn for the kind that is furthest behind its share of the time. `weights` gives
    /// each kind that may have a turn, with its share. If `is_late`, only a kind that has had no turn
    /// may have one. Returns `None` if no kind is left.
    pub fn begin(
        &mut self,
        weights: &[(InputKind, f64)],
        is_late: bool,
        now: Instant,
    ) -> Option<Turn> {
        let mut best: Option<(InputKind, f64, Duration)> = None;
        for (index, &(kind, weight)) in weights.iter().enumerate() {
            let account = self.0.entry(kind).or_default();
            let running: Duration = account.running.iter().map(|began| now - *began).sum();
            let handicap = if index == 0 { Duration::ZERO } else { HEAD_START };
            let used = account.weighted + running.div_f64(weight) + handicap;
            let is_open = account.idle_turns < MOST_IDLE_TURNS && !(is_late && account.turns > 0);
            if is_open && best.is_none_or(|(.., least)| used < least) {
                best = Some((kind, weight, used));
            }
        }
        let (kind, weight, _) = best?;
        let account = self.0.entry(kind).or_default();
        account.running.push(now);
        account.turns += 1;
        let share_of_sanitizers =
            account.spent_on_sanitizers.div_duration_f64(account.spent.max(HEAD_START));
        Some(Turn { kind, number: account.turns - 1, share_of_sanitizers, weight, began: now })
    }

    /// Ends a turn. `on_sanitizers` is how much of it went on sanitizers, or `None` if it made no
    /// new input.
    pub fn end(&mut self, turn: Turn, on_sanitizers: Option<Duration>, now: Instant) {
        let account = self.0.entry(turn.kind).or_default();
        account.running.extract_if(.., |began| *began == turn.began).next();
        account.spent += now - turn.began;
        account.weighted += (now - turn.began).div_f64(turn.weight);
        account.spent_on_sanitizers += on_sanitizers.unwrap_or_default();
        account.idle_turns = if on_sanitizers.is_some() { 0 } else { account.idle_turns + 1 };
    }

    /// Returns how many turns a kind has had.
    pub fn turns_of(&self, kind: InputKind) -> u64 {
        self.0.get(&kind).map_or(0, |account| account.turns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use InputKind::{Largest, Small};

    const WEIGHTS: [(InputKind, f64); 2] = [(Small, 1.0), (Largest, 3.0)];

    #[test]
    fn the_time_is_shared_by_weight_however_long_a_turn_takes() {
        let (mut schedule, start) = (Schedule::default(), Instant::now());
        let mut now = start;
        while now - start < Duration::from_secs(40) {
            let turn = schedule.begin(&WEIGHTS, false, now).unwrap();
            now += Duration::from_millis(if turn.kind == Small { 10 } else { 1000 });
            schedule.end(turn, Some(Duration::ZERO), now);
        }
        assert_eq!(schedule.turns_of(Largest), 30);
        assert_eq!(schedule.turns_of(Small), 1000);
    }

    #[test]
    fn when_time_is_up_each_kind_still_gets_one_turn() {
        let (mut schedule, now) = (Schedule::default(), Instant::now());
        let kinds = [(); 3].map(|()| schedule.begin(&WEIGHTS, true, now).map(|turn| turn.kind));
        assert_eq!(kinds, [Some(Small), Some(Largest), None]);
    }

    #[test]
    fn a_kind_that_makes_nothing_new_is_given_up() {
        let (mut schedule, now) = (Schedule::default(), Instant::now());
        while let Some(turn) = schedule.begin(&WEIGHTS[..1], false, now) {
            schedule.end(turn, None, now);
        }
        assert_eq!(schedule.turns_of(Small), MOST_IDLE_TURNS as u64);
    }
}
