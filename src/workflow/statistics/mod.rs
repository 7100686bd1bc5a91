//! This folder holds the statistics for comparing solutions. This module has ratios and a
//! sign test, which a few disturbed runs cannot move. `scores` compares two solutions' heuristic
//! scores, and `leaderboard` ranks many.

pub mod leaderboard;
pub mod scores;

use crate::model::{Ratio, sorted};

/// The values of Student's t for a two-sided 99% interval, for 1 to 10 degrees of freedom.
const T_99: [f64; 10] = [63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169];
/// Before two times are divided, a time below this many milliseconds is raised to it. That keeps a
/// time of zero from making the ratio zero or infinite.
const LEAST_TIME: f64 = 1e-3;

/// Estimates how many times larger `times` are than `base`, with a 99% confidence interval. The
/// values are paired by index, and at least two pairs are needed. The estimate is the geometric
/// mean of the pairs' ratios, without the highest and the lowest 20%. The interval is computed by
/// the Tukey–McLaughlin method.
pub fn ratio(times: &[f64], base: &[f64]) -> Ratio {
    let logs =
        sorted(times.iter().zip(base).map(|(a, b)| (a.max(LEAST_TIME) / b.max(LEAST_TIME)).ln()));
    let kept = &logs[logs.len() / 5..logs.len() - logs.len() / 5];
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let clamped: Vec<_> = logs.iter().map(|log| log.clamp(kept[0], kept[kept.len() - 1])).collect();
    let centre = mean(&clamped);
    let squares: f64 = clamped.iter().map(|log| (log - centre).powi(2)).sum();
    let freedom = kept.len() as f64 - 1.0;
    let t = T_99
        .get(kept.len() - 2)
        .copied()
        .unwrap_or(2.576 + 4.92 / freedom + 10.0 / freedom.powi(2));
    let reach = (t * (squares / (kept.len() as f64 * freedom)).sqrt()).min(1000f64.ln());
    let [estimate, low, high] = [0.0, -reach, reach].map(|offset| (mean(kept) + offset).exp());
    Ratio { estimate, low, high }
}

/// Whether the wins outnumber the losses by more than chance explains. It is true if
/// `wins + losses` tosses of a fair coin would give at least this many wins with a probability
/// below 1%. This is the one-sided sign test.
pub fn is_beyond_chance(wins: usize, losses: usize) -> bool {
    let tosses = (wins + losses) as f64;
    // The terms are kept as logarithms, since the first is too small for a float from 1,075 on.
    let (mut chance, mut term) = (0.0, -tosses * 2f64.ln());
    for lost in (0..=losses).map(|lost| lost as f64) {
        chance += term.exp();
        term += ((tosses - lost) / (lost + 1.0)).ln();
    }
    chance < 0.01
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_test_has_the_binomial_s_thresholds() {
        for (wins, losses) in [(7, 0), (16, 4), (1053, 947)] {
            assert!(is_beyond_chance(wins, losses) && !is_beyond_chance(wins - 1, losses + 1));
        }
        assert!(!is_beyond_chance(6, 0) && !is_beyond_chance(0, 0));
    }

    #[test]
    fn the_interval_is_tukey_mclaughlin_s() {
        // Trimmed mean 0.3; clamped squares 0.04; error √(0.04 / 6); t = 9.925.
        let times = [0.0, 0.2, 0.3, 0.4, 5.0].map(f64::exp);
        let Ratio { estimate, low, high } = ratio(&times, &[1.0; 5]);
        let rounded = [estimate, low, high].map(|ratio| (ratio.ln() * 1e3).round());
        assert_eq!(rounded, [300.0, -510.0, 1110.0]);
    }

    #[test]
    fn drift_and_outliers_do_not_hide_a_gap_or_make_one() {
        let base: Vec<f64> = (0..10).map(|round| 100.0 + 20.0 * f64::from(round)).collect();
        let scaled = |factor: f64| {
            let noise = [1.01, 0.99, 3.0, 1.02, 0.98, 1.0, 0.4, 1.01, 0.99, 1.0];
            base.iter().zip(noise).map(|(time, noise)| time * noise * factor).collect::<Vec<_>>()
        };
        let (same, slower) = (ratio(&scaled(1.0), &base), ratio(&scaled(1.2), &base));
        assert!(same.low < 1.0 && 1.0 < same.high, "{same:?}");
        assert!(1.15 < slower.low && slower.high < 1.25, "{slower:?}");
    }
}
