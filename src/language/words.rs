use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

/// A command or a part of one: a list, or a string that is split by shell rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Words(pub Vec<String>);

impl Words {
    /// Fills in `{name}` placeholders. A word that is just a placeholder may become several.
    /// Values are never searched for further placeholders, so any file name is safe.
    pub fn fill(&self, values: &[(&str, &[String])]) -> Vec<String> {
        let value = |name: &str| values.iter().find(|value| value.0 == name).map(|value| value.1);
        let expand = |word: &String| {
            if let Some(words) = word.strip_prefix('{').and_then(|w| value(w.strip_suffix('}')?)) {
                return words.to_vec();
            }
            let mut pieces = word.split('{');
            let start = pieces.next().unwrap_or_default().to_owned();
            vec![pieces.fold(start, |text, piece| {
                match piece.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
                    Some((words, rest)) => text + &words.join(" ") + rest,
                    None => text + "{" + piece,
                }
            })]
        };
        self.0.iter().flat_map(expand).collect()
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a string or a list of strings")]
        enum Written {
            Line(String),
            List(Vec<String>),
        }
        match Written::deserialize(deserializer)? {
            Written::List(words) => Ok(Self(words)),
            Written::Line(line) => {
                shlex::split(&line).map(Self).ok_or(D::Error::custom("a quote is not closed"))
            }
        }
    }
}
