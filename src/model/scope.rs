//! The cases or groups that a rule is about.

use globset::{GlobBuilder, GlobMatcher};
use serde::{Deserialize, Serialize};

/// A glob over names. One that matches a folder covers everything in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Scope(GlobMatcher);

impl Scope {
    /// Of this very name, even if it has the signs of a glob in it.
    pub fn of(name: &str) -> Result<Self, globset::Error> {
        globset::escape(name).try_into()
    }

    pub fn names(&self, name: &str) -> bool {
        self.0.is_match(name)
    }

    pub fn covers(&self, name: &str) -> bool {
        let mut ends = name.match_indices('/').map(|(end, _)| end).chain([name.len()]);
        ends.any(|end| self.0.is_match(&name[..end]))
    }
}

impl TryFrom<String> for Scope {
    type Error = globset::Error;

    fn try_from(glob: String) -> Result<Self, Self::Error> {
        let glob = with_trimmed_alternatives(glob.trim_end_matches('/'));
        let glob =
            GlobBuilder::new(&glob).literal_separator(true).empty_alternates(true).build()?;
        Ok(Self(glob.compile_matcher()))
    }
}

/// `{a, b}` means `{a,b}`.
fn with_trimmed_alternatives(glob: &str) -> String {
    let mut trimmed = String::new();
    let mut rest = glob;
    while let Some((before, after)) = rest.split_once('{')
        && let Some((inside, after)) = after.split_once('}')
    {
        let alternatives: Vec<_> = inside.split(',').map(str::trim).collect();
        trimmed += &format!("{before}{{{}}}", alternatives.join(","));
        rest = after;
    }
    trimmed + rest
}

impl From<Scope> for String {
    fn from(scope: Scope) -> Self {
        scope.0.glob().glob().to_owned()
    }
}
