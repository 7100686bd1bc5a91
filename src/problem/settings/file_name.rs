//! The name of a file in a solution's working folder.

use super::value::Value;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub struct FileName(pub String);

impl FromStr for FileName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if matches!(text, "" | "." | "..") || text.contains(['/', '\0']) || text.len() > 255 {
            return Err(format!("`{text}` is not the bare name of a file, such as input.txt"));
        }
        Ok(Self(text.into()))
    }
}

impl Value for FileName {
    fn parse(text: &str) -> Result<Self, String> {
        text.parse()
    }

    fn spelled(&self) -> Vec<String> {
        vec![self.0.clone()]
    }
}
