//! The options that every command has.

use crate::problem::PackedPackage;
use crate::render::{Console, When};
use clap::ColorChoice;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "General")]
pub struct Global {
    /// Act as if started in DIR, or judge a package's .kpp or .zip
    #[arg(short = 'C', value_name = "DIR", global = true, value_hint = clap::ValueHint::DirPath)]
    pub directory: Option<PathBuf>,
    /// When to use colour
    #[arg(long, value_name = "WHEN", global = true, default_value_t, hide_default_value = true)]
    color: ColorChoice,
    /// Show everything: all cases, expected failures, stderr and warnings
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

impl Global {
    /// The file that `-C` names in place of a folder. Other paths still start from here.
    pub fn archive(&self) -> Option<&Path> {
        self.directory.as_deref().filter(|path| PackedPackage::is_at(path))
    }

    fn colour(&self) -> When {
        match self.color {
            ColorChoice::Auto => When::Auto,
            ColorChoice::Always => When::Always,
            ColorChoice::Never => When::Never,
        }
    }

    pub fn stdout(&self) -> Console {
        Console::stdout(self.colour())
    }

    pub fn stderr(&self) -> Console {
        Console::stderr(self.colour())
    }
}
