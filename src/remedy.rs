//! Describes which option a user should change in order to fix an error.

use std::fmt;

/// Advice on how to fix an error by changing one option.
///
/// The advice is data and not a sentence, because each front end spells an option differently. For
/// example, `never_merge` is a method in Rust, a keyword argument in Python, and `--never-merge` on the
/// command line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// The name of the option, as the Rust method spells it, such as `never_merge`.
    pub option: &'static str,
    /// The values that would fix the error. The list is empty if the library cannot suggest a value.
    pub values: Vec<String>,
    /// True if the user should remove the option, and not give it another value.
    pub unset: bool,
}

/// The error for options that cannot be used together, such as a colour theme for a JSON file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}")]
#[non_exhaustive]
pub struct OptionError {
    /// A sentence that tells the user what is wrong.
    pub why: String,
    /// The option that the user should change in order to fix the error.
    pub remedy: Remedy,
}

impl Remedy {
    /// Advises the user to change `option`, without suggesting a value.
    pub(crate) fn change(option: &'static str) -> Self {
        Self { option, values: Vec::new(), unset: false }
    }

    /// Advises the user to set `option` to `value`.
    pub(crate) fn set(option: &'static str, value: impl fmt::Display) -> Self {
        Self { values: vec![value.to_string()], ..Self::change(option) }
    }

    /// Advises the user to remove `option`.
    pub(crate) fn unset(option: &'static str) -> Self {
        Self { unset: true, ..Self::change(option) }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unset {
            write!(f, "drop the option {}", self.option)
        } else if self.values.is_empty() {
            write!(f, "change the option {}", self.option)
        } else {
            write!(f, "set the option {} to {}", self.option, self.values.join(" or "))
        }
    }
}
