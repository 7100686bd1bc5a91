//! Defines the `doubts!` macro, which turns the rows of the table of doubts into an enum that has
//! their weights and their messages.

use std::path::{Path, PathBuf};

/// A value, such as a path or a count, that a `Doubt` can hold and show in its warning or error
/// message.
pub(super) trait Detail {
    /// Returns the value as it appears in a message.
    fn text(&self) -> String;

    /// Returns the paths in the value, so that a caller can rewrite them.
    fn paths(&mut self) -> &mut [PathBuf] {
        &mut []
    }
}

impl Detail for PathBuf {
    fn text(&self) -> String {
        let short = self.strip_prefix(".").ok().filter(|short| *short != Path::new(""));
        short.unwrap_or(self).display().to_string()
    }

    fn paths(&mut self) -> &mut [PathBuf] {
        std::slice::from_mut(self)
    }
}

impl Detail for Vec<PathBuf> {
    fn text(&self) -> String {
        self.iter().map(Detail::text).collect::<Vec<_>>().join(", ")
    }

    fn paths(&mut self) -> &mut [PathBuf] {
        self
    }
}

/// Implements `Detail` for types that are shown with `Display` and hold no path.
macro_rules! plain_details {
    ($($type:ty),*) => {$(
        impl Detail for $type {
            fn text(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
plain_details!(String, &'static str, usize);

/// Declares the `Doubt` enum from rows of the form `Weight Name(fields) "message";`, in blocks that
/// are each headed by a variant of `About`.
macro_rules! doubts {
    ($($about:ident {$(
        $(#[doc = $doc:literal])*
        $weight:ident $name:ident $(($($field:ident: $type:ty),*))? $message:literal;
    )*})*) => {
        /// A reason not to trust a passing run fully: something was left out, guessed or found to
        /// be broken. Each doubt is later reported as a warning or an error.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Doubt {$($(
            $(#[doc = $doc])*
            $name $(($($type),*))?,
        )*)*}

        impl Doubt {
            pub fn weight(&self) -> Weight {
                match self {$($(Self::$name { .. } => Weight::$weight,)*)*}
            }

            pub fn about(&self) -> About {
                match self {$($(Self::$name { .. } => About::$about,)*)*}
            }

            /// Returns the files and folders that the doubt names, so that they can be rewritten.
            pub fn paths(&mut self) -> Vec<&mut PathBuf> {
                let lists: Vec<&mut [PathBuf]> = match self {$($(
                    Self::$name $(($($field),*))? => vec![$($($field.paths()),*)?],
                )*)*};
                lists.into_iter().flatten().collect()
            }
        }

        impl std::fmt::Display for Doubt {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {$($(
                    Self::$name $(($($field),*))? => {
                        $($(let $field = $field.text();)*)?
                        write!(f, $message)
                    }
                )*)*}
            }
        }
    };
}

pub(super) use doubts;
