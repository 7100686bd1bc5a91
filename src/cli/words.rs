//! Finds the command among the words, even after options, as in `cpjudge -C dir -j 1 bench`.

use crate::model::nearest;
use std::ffi::OsString;
use std::path::Path;

/// If the first word that is neither an option nor its value is a command, moves it to the front.
pub fn command_first(cli: &clap::Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let valued = || {
        cli.get_arguments()
            .filter(|option| option.get_action().takes_values() && !option.is_positional())
    };
    let awaits_value = |word: &str| match word.strip_prefix("--") {
        Some(long) => valued().any(|option| option.get_long() == Some(long)),
        None => {
            word.find(|c| valued().any(|option| option.get_short() == Some(c)))
                == Some(word.len() - 1)
        }
    };
    let mut index = 1;
    while let Some(word) =
        words.get(index).map(|word| word.to_string_lossy()).filter(|word| word != "--")
    {
        if !word.starts_with('-') {
            if cli.find_subcommand(&*word).is_some() {
                words[1..=index].rotate_right(1);
            }
            break;
        }
        index += 1 + usize::from(awaits_value(&word));
    }
    words
}

/// A first word that is no command is taken for a solution. If there is none, it may be a slip.
pub fn meant_command<'a>(cli: &'a clap::Command, words: &[OsString]) -> Option<&'a str> {
    let word = words.get(1)?.to_str()?;
    if cli.find_subcommand(word).is_some() || word.contains(['-', '.']) || Path::new(word).exists()
    {
        return None;
    }
    match word {
        "test" | "judge" | "check" => Some("run"),
        _ => nearest(word, cli.get_subcommands().map(clap::Command::get_name)),
    }
}
