//! Describes languages and sources: how each language is built and run, which language a source is
//! in, what it includes, imports and defines, and what mistakes it could have. All of this is read
//! from text, without running a compiler.

mod build_options;
pub mod c_lexer;
mod definition;
mod imports;
pub mod mistakes;
mod pattern;
mod source;
mod symbols;
mod table;
mod words;

pub use build_options::{BuildOptions, ExtraFlags, FlagGroup, JUDGE_MARK};
pub use definition::Language;
pub use imports::{FileMap, ImportCertainty, Modules, imported_modules, imported_names};
pub use pattern::Pattern;
pub use source::{Source, SourceFiles, Unusable};
pub use symbols::Symbols;
pub use table::{Languages, Overrides, anchor};
pub use words::Words;
