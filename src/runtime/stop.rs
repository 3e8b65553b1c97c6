//! The reasons why work can end before it is complete.

use serde::{Deserialize, Serialize};

/// The reason why a search, or other long work, ended before it was complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stop {
    /// The next step would have needed more memory than allowed.
    #[error("the memory limit was reached")]
    Memory,
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// The flag that was given to [`Limits::cancel_on`](crate::Limits::cancel_on) was set.
    #[error("the search was interrupted")]
    Cancelled,
    /// The next step would have had too many states to number. A search can expand at most 2^30
    /// states, and can count at most 2^53.
    #[error("there are more states than can be numbered")]
    Capacity,
}

impl Stop {
    /// Returns the limit that caused `error`, or `None` if the error has another cause. An export that
    /// reaches a limit reports it as an I/O error with the `Stop` inside.
    pub fn inside(error: &std::io::Error) -> Option<Self> {
        error.get_ref()?.downcast_ref().copied()
    }
}

/// Serialises a result's `Option<Stop>` as two JSON keys. `None` becomes `"complete": true`, and
/// `Some(Stop::Time)` becomes `"complete": false, "stopped": "time"`.
pub(crate) mod completion {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Stop;

    #[derive(Serialize, Deserialize)]
    struct Keys {
        complete: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        stopped: Option<Stop>,
    }

    pub(crate) fn serialize<S: Serializer>(
        stopped: &Option<Stop>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        Keys { complete: stopped.is_none(), stopped: *stopped }.serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Stop>, D::Error> {
        let Keys { complete, stopped } = Keys::deserialize(from)?;
        if complete != stopped.is_none() {
            return Err(serde::de::Error::custom("`complete` and `stopped` disagree"));
        }
        Ok(stopped)
    }
}
