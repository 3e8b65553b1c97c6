//! Why work ends early.

use serde::{Deserialize, Serialize};

/// Why a search ended early.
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
    /// The flag of [`cancel_on`](crate::Search::cancel_on) was set.
    #[error("the search was interrupted")]
    Cancelled,
    /// The next step would have had more states than can be numbered: it expands at most 2^30, and
    /// counts at most 2^53.
    #[error("there are more states than can be numbered")]
    Capacity,
}

impl Stop {
    /// The limit that cut a write short, if it was one that gave this `error`.
    pub fn inside(error: &std::io::Error) -> Option<Self> {
        error.get_ref()?.downcast_ref().copied()
    }
}

/// Serialises an `Option<Stop>` as the keys `complete` and, if it is false, `stopped`.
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
