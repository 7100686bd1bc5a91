//! Estimates the input size at which a solution would reach the time limit, from its times on
//! growing inputs, and puts the result into words.

use crate::model::{Millis, Point, ShapeResult, Step, Verdict};

/// Growth is estimated only from runs that take at least this many milliseconds longer than the
/// program's fastest run. A smaller difference may be noise.
const MEASURABLE_MS: f64 = 3.0;
/// The size at which a solution would reach the time limit is not reported if it is more than this
/// many times the largest size that was timed.
const FURTHEST: f64 = 16.0;

/// Estimates the input size at which a solution's time reaches `limit`. `steps` are the inputs that
/// were tried, and `points` are the solution's measurements on them. If the sizes go up by one, the
/// time is assumed to grow exponentially, and otherwise polynomially. `None` if the times allow no
/// estimate.
pub fn crossing(steps: &[Step], points: &[Point], limit: Millis) -> Option<f64> {
    let sized = steps.iter().zip(points).filter_map(|(step, point)| match step {
        Step::Size(size) => Some((*size as f64, point)),
        Step::MostTests => None,
    });
    let (passed, failed): (Vec<_>, Vec<_>) = sized.partition(|(_, point)| point.failure.is_none());
    let start_up = passed.iter().map(|(_, point)| point.time_ms.0).fold(f64::INFINITY, f64::min);
    let work = |point: &Point| point.time_ms.0 - start_up;
    let &(last_size, last) = passed.last()?;
    let &(earlier_size, earlier) = passed
        .iter()
        .rev()
        .skip(1)
        .find(|(size, _)| last_size - size == 1.0 || last_size >= 1.5 * size)?;
    if work(earlier) < MEASURABLE_MS || work(last) < 1.2 * work(earlier) {
        return None;
    }
    let further_steps =
        ((limit.0 - start_up) / work(last)).ln() / (work(last) / work(earlier)).ln();
    let guess = if last_size - earlier_size == 1.0 {
        last_size + further_steps
    } else {
        last_size * (last_size / earlier_size).powf(further_steps)
    };
    match failed.first() {
        Some((size, point)) => {
            (point.failure == Some(Verdict::Tle)).then(|| guess.max(last_size).min(*size))
        }
        None => (guess > last_size && guess <= FURTHEST * last_size).then_some(guess),
    }
}

/// Whether a solution fails on a hostile shape, or takes over twice as long on it as on the slowest
/// of the random inputs that gave `points`.
pub fn is_much_worse(shape: Option<&ShapeResult>, points: &[Point]) -> bool {
    let slowest = points.iter().map(|point| point.time_ms.0).fold(MEASURABLE_MS, f64::max);
    shape.is_some_and(|shape| shape.failure.is_some() || shape.cpu_ms.0 > 2.0 * slowest)
}

/// Sums up a solution's times in words that follow its name, such as `is too slow at n = 16384`.
/// `measure` is the name of the size, and `crossing` the size at which the limit is estimated to be
/// reached. `worst_shape` is its worst run on a hostile shape, if those were tried.
pub fn conclusion(
    measure: &str,
    steps: &[Step],
    points: &[Point],
    crossing: Option<f64>,
    worst_shape: Option<&ShapeResult>,
) -> String {
    if let Some(ShapeResult { shape, cpu_ms, failure, .. }) =
        worst_shape.filter(|_| is_much_worse(worst_shape, points))
    {
        return match failure {
            Some(Verdict::Tle) => format!("is too slow on the largest input ({shape})"),
            Some(verdict) => format!("gets {verdict} on the largest input ({shape})"),
            None => format!("takes at most {cpu_ms}, on the largest input ({shape})"),
        };
    }
    let at = |step: &Step| match step {
        Step::Size(size) => format!("at {measure} = {size}"),
        Step::MostTests => "with the most tests".into(),
    };
    let Some((step, last)) = steps.iter().zip(points).next_back() else {
        return "was not run".into();
    };
    let near = crossing.map(|size| format!("near {measure} = {}", two_digits(size.ceil())));
    match (last.failure, near) {
        (Some(Verdict::Tle), Some(near))
            if *step != Step::MostTests
                && crossing.map(|size| Step::Size(size.ceil() as i64)) != Some(*step) =>
        {
            format!("is too slow {}; it crosses the limit {near}", at(step))
        }
        (Some(Verdict::Tle), _) => format!("is too slow {}", at(step)),
        (Some(verdict), _) => format!("gets {verdict} {}", at(step)),
        (None, near) => {
            let times =
                points.iter().map(|point| point.time_ms).chain(worst_shape.map(|it| it.cpu_ms));
            let slowest = times.map(|time| time.0).fold(0.0, f64::max);
            let further =
                near.map(|near| format!("; it would cross the limit {near}")).unwrap_or_default();
            format!("takes at most {}{further}", Millis(slowest))
        }
    }
}

/// Rounds a size to two significant digits, as an estimate is no more exact than that.
fn two_digits(size: f64) -> f64 {
    let unit = 10_f64.powf((size.log10().floor() - 1.0).max(0.0));
    (size / unit).round() * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the crossing and the conclusion for a program that takes 5 ms to start and `cost`
    /// more for each size, under a limit of one second.
    fn found(sizes: impl Iterator<Item = i64>, cost: impl Fn(f64) -> f64) -> (Option<f64>, String) {
        let (steps, mut points): (Vec<_>, Vec<Point>) =
            (sizes.map(Step::Size).collect(), Vec::new());
        for step in &steps {
            let Step::Size(size) = step else { continue };
            let time = 5.0 + cost(*size as f64);
            let failure = (time > 1000.0).then_some(Verdict::Tle);
            points.push(Point { time_ms: Millis(time.min(1010.0)), memory_kib: 0, failure });
            if failure.is_some() {
                break;
            }
        }
        let crossing = crossing(&steps, &points, Millis(1000.0));
        (crossing.map(f64::round), conclusion("n", &steps, &points, crossing, None))
    }

    fn doubling(most: i64) -> impl Iterator<Item = i64> {
        (0..).map(|power| 1 << power).take_while(move |size| *size < most).chain([most])
    }

    #[test]
    fn a_crossing_is_found_within_the_sizes_and_beyond_them() {
        let within = "is too slow at n = 16384; it crosses the limit near n = 10000";
        assert_eq!(found(doubling(200_000), |n| n * n * 9.95e-6), (Some(10_000.0), within.into()));
        let beyond = "takes at most 104 ms; it would cross the limit near n = 1300000";
        assert_eq!(found(doubling(132_000), |n| n * 7.5e-4).1, beyond);
        assert_eq!(found(1..=10, |n| 4_f64.powf(n - 8.0) * 3.89).0, Some(12.0));
    }

    #[test]
    fn times_that_do_not_grow_give_no_guess() {
        assert_eq!(found(doubling(1000), |n| n * 1e-3), (None, "takes at most 6 ms".into()));
        assert_eq!(found(doubling(1000), |n| if n > 2.0 { 50.0 } else { 0.0 }).0, None);
        assert_eq!(found(doubling(1000), |_| 2000.0), (None, "is too slow at n = 1".into()));
    }
}
