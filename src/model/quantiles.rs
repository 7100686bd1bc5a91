//! Summarises repeated measurements by their median and their quartiles.

/// Returns the values in ascending order.
pub fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

/// Returns the value below which `share` of the values lie, interpolating between neighbours. It is
/// 0 if there are no values.
fn quantile(values: &[f64], share: f64) -> f64 {
    let values = sorted(values.iter().copied());
    let place = share * values.len().saturating_sub(1) as f64;
    let at = |place: f64| values.get(place as usize).copied().unwrap_or(0.0);
    at(place.floor()) + place.fract() * (at(place.ceil()) - at(place.floor()))
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// Returns how widely the values vary, as half the distance between their quartiles.
pub fn spread(values: &[f64]) -> f64 {
    (quantile(values, 0.75) - quantile(values, 0.25)) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_interpolate() {
        assert_eq!((median(&[4.0, 1.0, 2.0, 3.0]), spread(&[4.0, 1.0, 2.0, 3.0])), (2.5, 0.75));
    }
}
