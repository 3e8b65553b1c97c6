//! Looks up the messages of a report in the English or the Korean catalogue.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::board::Move;
use crate::check::mistake::MistakeWording;

/// A human language in which a report can be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Lang {
    /// English
    #[default]
    En,
    /// Korean
    Ko,
}

impl Lang {
    /// Returns Korean for a Korean locale such as `ko-KR` or `ko_KR.UTF-8`, and English for any other.
    pub fn of_locale(locale: &str) -> Self {
        if locale.split(['-', '_', '.']).next() == Some("ko") { Self::Ko } else { Self::En }
    }

    fn messages(self) -> &'static str {
        match self {
            Self::En => include_str!("en.ftl"),
            Self::Ko => include_str!("ko.ftl"),
        }
    }
}

/// The parsed messages of one language.
pub(in crate::check) struct Catalogue(FluentBundle<FluentResource>);

impl Catalogue {
    pub(in crate::check) fn new(lang: Lang) -> Self {
        let mut bundle = FluentBundle::default();
        // By default, Fluent wraps each value in Unicode marks for right-to-left text. Some terminals
        // print those marks as visible characters, so they are turned off.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(lang.messages().to_owned())
                .expect("a test parses each catalogue"),
        );
        Self(bundle)
    }

    /// Returns the message `id`, with its variables replaced by `values`.
    pub(super) fn say<const N: usize>(&self, id: &str, values: [(&str, FluentValue); N]) -> String {
        let pattern = self
            .0
            .get_message(id)
            .and_then(|message| message.value())
            .expect("a test finds every message");
        let mut errors = Vec::new();
        let text = self
            .0
            .format_pattern(pattern, Some(&FluentArgs::from_iter(values)), &mut errors)
            .into_owned();
        debug_assert_eq!(errors, [], "in {id}");
        text
    }

    pub(super) fn direction(&self, direction: Move) -> String {
        self.say(direction.name(), [])
    }

    /// Returns the names of `moves` joined into one phrase, such as `up or left`.
    pub(super) fn directions(&self, moves: &[Move]) -> String {
        let names = moves.iter().map(|&direction| self.direction(direction));
        names
            .reduce(|first, second| {
                self.say("either", [("first", first.into()), ("second", second.into())])
            })
            .unwrap_or_default()
    }

    /// Returns the sentence that tells the user what a program with this mistake does wrong.
    pub(in crate::check) fn describe(&self, wording: &MistakeWording) -> String {
        let detail = wording.detail_id.map(|id| self.say(id, [])).unwrap_or_default();
        let what = self.say(wording.message_id, [("detail", detail.into())]);
        if wording.directions.is_empty() {
            return what;
        }
        self.say(
            "when-moving",
            [("directions", self.directions(&wording.directions).into()), ("what", what.into())],
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::check::bugs::SimulatedBug;

    /// Returns a map from the id of each message in `lang` to the variables that the message uses.
    fn outline(lang: Lang) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let mut outline = BTreeMap::<_, BTreeSet<_>>::new();
        let mut id = "";
        for line in
            lang.messages().lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            if !line.starts_with(' ') {
                id = line.split(' ').next().unwrap();
            }
            let variables = line.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap());
            outline.entry(id).or_default().extend(variables);
        }
        outline
    }

    #[test]
    fn no_message_or_value_is_missing_in_either_language() {
        assert_eq!(outline(Lang::En), outline(Lang::Ko));
        // Every lower-case string with a hyphen in `passages.rs` is the id of a message.
        let (_, code) = include_str!("passages.rs").split_once("impl Report").unwrap();
        let quoted = code.split('"').skip(1).step_by(2);
        let ids: Vec<_> = quoted
            .filter(|text| {
                text.contains('-') && text.chars().all(|c| c == '-' || c.is_ascii_lowercase())
            })
            .collect();
        assert!(ids.len() > 30);
        for id in ids {
            assert!(outline(Lang::En).contains_key(id), "{id}");
        }
        let korean = Catalogue::new(Lang::Ko);
        for explanation in SimulatedBug::all().into_iter().filter_map(SimulatedBug::explain) {
            assert!(!korean.describe(&explanation.wording).is_ascii());
        }
    }
}
