//! Keys for what can be described.

/// Of its `Debug` text, which may change with cpjudge's version.
pub fn hash_of(facts: &impl std::fmt::Debug) -> blake3::Hash {
    blake3::hash(format!("{facts:?}").as_bytes())
}
