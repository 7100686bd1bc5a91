use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Each takes a path, joined to it or as the next word.
const PATH_FLAGS: [&str; 5] = ["-I", "-L", "-isystem", "-iquote", "-include"];

/// A command or a part of one: a list, or a string that is split by shell rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Words(pub Vec<String>);

impl Words {
    /// Each word that holds a flag's path, and where in the word the path starts.
    fn path_places(&self) -> Vec<(usize, usize)> {
        let place = |(index, word): (usize, &String)| match PATH_FLAGS
            .iter()
            .find(|flag| word.starts_with(**flag))?
        {
            flag if flag == word => (index + 1 < self.0.len()).then_some((index + 1, 0)),
            flag => Some((index, flag.len())),
        };
        self.0.iter().enumerate().filter_map(place).collect()
    }

    pub fn searched_paths(&self) -> Vec<PathBuf> {
        self.path_places().into_iter().map(|(index, start)| self.0[index][start..].into()).collect()
    }

    pub(super) fn anchored(mut self, folder: &Path, is_command: bool) -> Self {
        let program =
            self.0.first().filter(|word| is_command && word.contains('/')).map(|_| (0, 0));
        for (index, start) in self.path_places().into_iter().chain(program) {
            let (flag, path) = self.0[index].split_at(start);
            if let Some(path) =
                std::path::absolute(folder.join(path)).ok().filter(|path| path.exists())
            {
                self.0[index] = format!("{flag}{}", path.display());
            }
        }
        self
    }

    /// Fills in `{name}` placeholders. A word that is just a placeholder may become several.
    /// Values are never searched for further placeholders, so any file name is safe.
    pub fn fill(&self, values: &[(&str, &[String])]) -> Vec<String> {
        let mut filled = Vec::new();
        for word in &self.0 {
            let name = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            match name.and_then(|name| value_of(name, values)) {
                Some(words) => filled.extend_from_slice(words),
                None => filled.push(fill_within(word, values)),
            }
        }
        filled
    }
}

fn value_of<'a>(name: &str, values: &[(&str, &'a [String])]) -> Option<&'a [String]> {
    values.iter().find(|(known, _)| *known == name).map(|(_, words)| *words)
}

fn fill_within(word: &str, values: &[(&str, &[String])]) -> String {
    let mut pieces = word.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((name, rest)) = piece.split_once('}')
            && let Some(words) = value_of(name, values)
        {
            text += &(words.join(" ") + rest);
        } else {
            text += &format!("{{{piece}");
        }
    }
    text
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
