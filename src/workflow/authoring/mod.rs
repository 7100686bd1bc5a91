//! Making problems and cases: `init`, `add`, `accept` and `listen`.

mod accept;
mod add;
mod companion;
mod init;
mod listener;

pub use accept::accept;
pub use add::new_case;
pub use init::{TEMPLATES, init};
pub use listener::{Arrival, Listener};
