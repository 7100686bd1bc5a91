//! What a mistyped word may have been meant to be.

/// Allows one slip for every three letters, and any in their case.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slips =
        |known: &&str| strsim::damerau_levenshtein(&known.to_lowercase(), &word.to_lowercase());
    known.into_iter().min_by_key(slips).filter(|known| slips(known) <= word.len() / 3)
}
