//! The range of a column of integers: its numbers, and the earlier values that it stays within.

use super::evidence::{Doubts, Evidence, every_time, is_sure, round_up, short, with_offset};
use super::shape::Slot;
use super::sightings::{Known, Seen, groups};
use std::collections::BTreeSet;

/// Samples are tiny, but hardly any problem's limit is below this.
const LEAST_LIMIT: i64 = 10;
/// A small number is below many others by chance.
const MOST_CEILINGS: usize = 3;
/// The largest value below the usual modulus.
const LARGEST_RESIDUE: i64 = 998_244_352;

pub struct Column<'a> {
    pub name: &'a str,
    pub values: &'a [Seen<i64>],
    pub role: Role,
    /// The size of the array or of the rows that it is in.
    pub own_count: Option<Slot>,
    pub known: &'a [Known],
    /// A graph before it has shown that things are numbered from 0.
    pub counts_from_zero: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// With the least value that leaves its lists a round.
    Size {
        least: i64,
    },
    Header,
    InRow,
    InArray,
}

/// A bound that names an earlier value.
struct Relation<'a> {
    to: &'a Known,
    offset: i64,
    chance: f64,
}

impl Column<'_> {
    pub fn extremes(&self) -> (i64, i64) {
        let values = self.values.iter().map(|seen| seen.value);
        (values.clone().min().unwrap_or(1), values.max().unwrap_or(1))
    }

    /// Such as `l..n != u`.
    pub fn range(&self, doubts: &mut Doubts) -> String {
        let (min, max) = self.extremes();
        let evidence = doubts.evidence;
        if let Some(values) = self.few_values(evidence) {
            return values;
        }
        let (low, high) = (self.low(evidence), self.high(evidence));
        let ceilings = self.ceilings();
        let mut kept = |relation: Relation, sign: &str| {
            let bound = with_offset(&relation.to.name, relation.offset);
            doubts
                .keeps(relation.chance, || format!("{} {sign} {bound}", self.name))
                .then_some(bound)
        };
        let peak = ceilings
            .iter()
            .map(|ceiling| ceiling.to.values.iter().map(|seen| seen.value).max().unwrap_or(0))
            .min();
        let floors = self.floors(&ceilings);
        let mirrored =
            ceilings.iter().find(|ceiling| min < -1 && self.stays_above_minus(ceiling.to));
        let mirrored = mirrored.map(|ceiling| format!("-{}", ceiling.to.name));
        let is_index = !ceilings.is_empty();
        let other = self.other_index(&ceilings).filter(|_| floors.is_empty());
        let mut highs: Vec<_> =
            ceilings.into_iter().filter_map(|ceiling| kept(ceiling, "<=")).collect();
        let mut lows: Vec<_> = floors.into_iter().filter_map(|floor| kept(floor, ">=")).collect();
        let mut unlike = other.and_then(|other| kept(other, "!="));
        highs.extend(self.round_ceiling(doubts));
        if highs.is_empty()
            || (evidence.is_ample() && peak.is_some_and(|peak| high < peak / 2))
            || matches!(self.role, Role::Size { .. })
        {
            highs.push(short(high));
        }
        if let Some(mirrored) = mirrored.filter(|_| lows.is_empty()) {
            lows.push(mirrored);
        } else if lows.is_empty() || self.role != Role::InRow {
            lows.push(short(low));
        }
        if is_index && unlike.is_none() {
            unlike = self.own_place(doubts);
        }
        let never_zero = min < 0 && max > 0 && self.values.iter().all(|seen| seen.value != 0);
        if never_zero
            && (min == -1
                || is_sure(every_time(1.0 - 1.0 / (max as f64 - min as f64), self.values.len())))
        {
            unlike.get_or_insert("0".into());
        }
        let unlike = unlike.map(|other| format!(" != {other}")).unwrap_or_default();
        let parity = if evidence.is_bold { "" } else { self.parity() };
        format!("{}..{}{unlike}{parity}", joined("max", &lows), joined("min", &highs))
    }

    /// A constant, or a handful of values with gaps between them.
    fn few_values(&self, evidence: Evidence) -> Option<String> {
        let mut distinct = BTreeSet::new();
        for seen in self.values {
            if distinct.insert(seen.value) && distinct.len() > 3 {
                return None;
            }
        }
        let (min, max) = self.extremes();
        // A lone 1 may be a count of tests that nothing shows to be one.
        let may_be_a_count =
            self.role == Role::Header && (min == 0 || min == 1) && !evidence.is_bold;
        if min == max && (may_be_a_count || evidence.shows_limits()) {
            return Some(short(min));
        }
        let has_gaps = max.abs_diff(min) >= distinct.len() as u64;
        let is_common = matches!(self.role, Role::InRow | Role::InArray)
            && self.values.len() >= 10 * distinct.len();
        (has_gaps && is_common)
            .then(|| distinct.iter().map(i64::to_string).collect::<Vec<_>>().join("|"))
    }

    fn low(&self, evidence: Evidence) -> i64 {
        let (min, max) = self.extremes();
        let natural = match self.role {
            _ if evidence.is_bold => 0,
            Role::Size { least } => least,
            _ => 1,
        };
        let is_met_again = || {
            self.values
                .iter()
                .filter(|seen| seen.value == min)
                .map(|seen| seen.place)
                .collect::<BTreeSet<_>>()
                .len()
                > 1
        };
        match min {
            ..=-2 if evidence.is_ample() => -self.limit_near(min),
            ..=-2 => -round_up(min.saturating_neg().max(max).max(LEAST_LIMIT)),
            _ if evidence.shows_limits() && (min <= 4 || is_met_again()) => min,
            _ => min.min(natural),
        }
    }

    fn high(&self, evidence: Evidence) -> i64 {
        let (min, max) = self.extremes();
        let is_a_code = max <= 3
            && self.values.len() as u64 / 3 > max.abs_diff(min)
            && !matches!(self.role, Role::Size { .. });
        match max {
            ..0 => -1,
            _ if is_a_code => max,
            _ if evidence.is_ample() => self.limit_near(max),
            _ if nearly_round(max) == LARGEST_RESIDUE => LARGEST_RESIDUE,
            _ => round_up(max.max(LEAST_LIMIT)),
        }
    }

    /// The size of an extreme value, or of the round number that random values stopped short of.
    fn limit_near(&self, extreme: i64) -> i64 {
        let size = extreme.saturating_abs();
        let round = nearly_round(size);
        let is_met_again = self.values.iter().filter(|seen| seen.value == extreme).count() > 1;
        let is_by_chance = (round - size) as f64 * self.values.len() as f64 <= 5.0 * round as f64;
        if is_by_chance && !is_met_again { round } else { size }
    }

    fn parity(&self) -> &str {
        let mut distinct = BTreeSet::new();
        for seen in self.values {
            if seen.value & 1 != self.values[0].value & 1 {
                return "";
            }
            distinct.extend((distinct.len() < 20).then_some(seen.value));
        }
        match distinct.first().filter(|_| is_sure(every_time(0.5, distinct.len() - 1))) {
            Some(value) if value & 1 == 0 => " even",
            Some(_) => " odd",
            None => "",
        }
    }

    /// The earlier values that it never exceeds, and that it comes near enough to be bounded by.
    fn ceilings(&self) -> Vec<Relation<'_>> {
        let mut ceilings: Vec<Relation> = Vec::new();
        for known in self.known {
            let pairs = known.beside(self.values);
            let Some(slack) =
                least(pairs.clone().map(|(value, bound)| bound.saturating_sub(value)))
            else {
                continue;
            };
            let nearness = pairs
                .clone()
                .map(|(value, bound)| (value as f64 + 1.0) / bound.max(1) as f64)
                .fold(0.0, f64::max);
            let is_near = !is_sure(every_time(nearness, self.values.len()));
            let is_same_as_earlier = ceilings
                .iter()
                .any(|earlier| earlier.to.beside(&known.values).all(|(a, b)| a == b));
            let is_in_same_row = !known.is_header;
            let varies = known.values.iter().any(|seen| seen.value != known.values[0].value);
            let is_wanted = match self.role {
                Role::Header => true,
                // Two sizes that a generator makes alike still have nothing to do with each other.
                Role::Size { .. } => is_near && varies,
                Role::InRow | Role::InArray => {
                    is_near && (!is_in_same_row || self.values.len() >= 7)
                }
            };
            if is_wanted && !is_same_as_earlier {
                let is_strict = slack >= 1
                    && (self.counts_from_zero
                        || self.extremes().0 == 0
                        || (slack == 1 && self.values.len() >= 20));
                let chance = if varies || self.role == Role::InRow {
                    every_time(0.6, self.values.len())
                } else {
                    1.0
                };
                // The edges of a tree, numbered from 0, end at n - 2.
                let is_one_fewer = is_strict && slack == 2 && self.values.len() >= 20;
                let offset = -i64::from(is_strict) - i64::from(is_one_fewer);
                ceilings.push(Relation { to: known, offset, chance });
            }
        }
        ceilings.truncate(MOST_CEILINGS);
        // The number of queries has no say in what they ask about.
        let is_own = |ceiling: &Relation| {
            self.role == Role::InRow
                && ceiling.to.slot.is_some()
                && ceiling.to.slot == self.own_count
        };
        if ceilings.iter().any(|ceiling| ceiling.to.is_header && !is_own(ceiling)) {
            ceilings.retain(|ceiling| !is_own(ceiling));
        }
        ceilings
    }

    fn stays_above_minus(&self, bound: &Known) -> bool {
        bound.is_header
            && bound.beside(self.values).all(|(value, bound)| value >= bound.saturating_neg())
    }

    /// As for links, none of which leads to where it starts.
    fn own_place(&self, doubts: &mut Doubts) -> Option<String> {
        let (offset, lists) = (self.extremes().0.clamp(0, 1) - 1, groups(self.values).count());
        let never_own = self.values.iter().all(|seen| seen.value != seen.index + offset);
        let has_later = self.values.iter().any(|seen| seen.value > seen.index + 1);
        // A random list has none in about one case of three.
        let chance = every_time(0.37, lists);
        let place = with_offset("i", offset);
        let is_likely = self.role == Role::InArray && never_own && has_later && is_sure(chance);
        (is_likely && doubts.keeps(chance, || format!("{} != {place}", self.name))).then_some(place)
    }

    /// As for parents, each of which comes before its child.
    fn round_ceiling(&self, doubts: &mut Doubts) -> Option<String> {
        let slack =
            least(self.values.iter().map(|seen| (seen.index + 1).saturating_sub(seen.value)))?;
        let max = self.extremes().1;
        let telling = self.values.iter().filter(|seen| seen.index < max).count();
        let is_identity = self.values.iter().all(|seen| {
            seen.value.wrapping_sub(seen.index) == self.values[0].value.wrapping_sub(1)
        });
        let chance = every_time(0.5, telling);
        let bound = with_offset("i", 1 - slack.min(3));
        let is_likely = self.role == Role::InArray && slack > 0 && !is_identity && telling >= 2;
        let is_plausible =
            matches!(self.role, Role::InArray | Role::InRow) && (is_likely || is_sure(chance));
        (is_plausible && doubts.keeps(chance, || format!("{} <= {bound}", self.name)))
            .then_some(bound)
    }

    /// The earlier values that it is never below: in a row, the start of a range.
    fn floors(&self, ceilings: &[Relation]) -> Vec<Relation<'_>> {
        let mut floors = Vec::new();
        for known in self
            .known
            .iter()
            .rev()
            .filter(|known| known.is_header != (self.role == Role::InRow))
            .take(2)
        {
            let gaps = known
                .beside(self.values)
                .map(|(value, bound)| value.saturating_sub(bound).saturating_add(1));
            let Some(slack) = least(gaps).map(|slack| slack - 1) else { continue };
            let chance = every_time(0.5, self.values.len());
            let is_wanted = match self.role {
                // A position and a value have nothing to do with each other.
                Role::InRow => slack >= 0 && (!ceilings.is_empty() || !self.is_index(known)),
                _ => {
                    slack <= 0
                        && is_sure(chance)
                        && known.beside(self.values).any(|(value, bound)| value != bound)
                }
            };
            if is_wanted {
                let is_strict = slack > 0 && self.values.len() >= 3;
                floors.push(Relation {
                    to: known,
                    offset: if is_strict { 1 } else { slack.min(0) },
                    chance,
                });
            }
        }
        floors
    }

    fn is_index(&self, known: &Known) -> bool {
        let column = Column { name: "", values: &known.values, role: Role::InRow, ..*self };
        column.ceilings().iter().any(|ceiling| ceiling.to.is_header)
    }

    /// The index just before it, if the two are never equal.
    fn other_index(&self, ceilings: &[Relation]) -> Option<Relation<'_>> {
        let known =
            self.known.last().filter(|known| !ceilings.is_empty() && self.is_index(known))?;
        let is_beside = known
            .values
            .iter()
            .map(|seen| seen.place)
            .eq(self.values.iter().map(|seen| seen.place));
        let chance = every_time(1.0 - 1.0 / self.extremes().1.max(1) as f64, self.values.len());
        let is_its_bound = ceilings.iter().any(|ceiling| ceiling.to.name == known.name);
        let differs = is_beside
            && (is_sure(chance) || !is_its_bound)
            && self.role != Role::InArray
            && known.beside(self.values).all(|(a, b)| a != b);
        differs.then_some(Relation { to: known, offset: 0, chance })
    }
}

/// `None` as soon as one is negative.
fn least(numbers: impl Iterator<Item = i64>) -> Option<i64> {
    let mut least = None;
    for number in numbers {
        least = Some(least.unwrap_or(number).min(number)).filter(|least| *least >= 0);
        least?;
    }
    least
}

/// Random values stop just short of their limit.
pub fn nearly_round(number: i64) -> i64 {
    let is_just_below = |limit: &i64| (limit - limit / 50..=*limit).contains(&number);
    [LARGEST_RESIDUE, round_up(number)].into_iter().find(is_just_below).unwrap_or(number)
}

fn joined(function: &str, terms: &[String]) -> String {
    if let [term] = terms { term.clone() } else { format!("{function}({})", terms.join(", ")) }
}
