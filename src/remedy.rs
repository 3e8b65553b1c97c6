//! The option that would mend an error.

use std::fmt;

/// An option to set. Errors leave its spelling to the program that shows them: the option
/// `never_merge` is a method in Rust, a keyword in Python and `--never-merge` on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// The option's name.
    pub option: &'static str,
    /// The values to choose from. There are none if only the user can know the right one.
    pub values: Vec<String>,
    /// Whether the option is to be left out instead.
    pub unset: bool,
}

/// Options that do not go together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}")]
#[non_exhaustive]
pub struct OptionError {
    /// What is wrong.
    pub why: String,
    /// The option at fault.
    pub remedy: Remedy,
}

impl Remedy {
    pub(crate) fn change(option: &'static str) -> Self {
        Self { option, values: Vec::new(), unset: false }
    }

    pub(crate) fn set(option: &'static str, value: impl fmt::Display) -> Self {
        Self { values: vec![value.to_string()], ..Self::change(option) }
    }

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
