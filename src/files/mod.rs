//! Reading text as users save it, writing without loss, and a place for what is temporary.

mod atomic;
mod ignore;
mod line_ends;
mod paths;
mod scratch;
mod text;
mod tree;

pub use atomic::{create_new, replace};
pub use paths::{extension, name_of, relative_to, repository_of, stem_of};
pub use scratch::{Scratch, remove_scratch_root, remove_tree, scratch_root};
pub use text::{Decoding, Stream, TextFile, read_text};
pub use tree::{copy_file, entries, files_below, is_litter};
