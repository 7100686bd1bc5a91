//! The command that fetches the cases of a library's problem.

use super::value::Value;
use crate::language::Words;

#[derive(Clone, Debug)]
pub struct Download(pub Words);

impl Value for Download {
    fn parse(text: &str) -> Result<Self, String> {
        if !["{url}", "{dir}"].iter().all(|placeholder| text.contains(placeholder)) {
            return Err(
                "it needs {url} and {dir}, as in `oj download --system -d {dir} {url}`".into()
            );
        }
        Ok(Self(Words(shlex::split(text).ok_or("a quote is not closed")?)))
    }

    fn spelled(&self) -> Vec<String> {
        Vec::from_iter(shlex::try_join(self.0.0.iter().map(String::as_str)))
    }
}
