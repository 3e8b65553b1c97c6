//! The text above a picture: its title, its legend and the key to its colours.

use crate::export::palette::{Paint, Rgb, SCALE_STEPS, scale};

/// The text above a picture.
#[derive(Default)]
pub(in crate::export) struct Caption {
    pub(in crate::export) title: String,
    pub(in crate::export) subtitle: String,
    pub(in crate::export) legend: Vec<LegendEntry>,
    /// The key to the picture's colours. It is drawn even if the user asks for no caption, because the
    /// colours cannot be understood without it.
    pub(in crate::export) key: Option<ColorKey>,
}

/// One entry of a legend: a symbol that occurs in the picture, and what that symbol means.
pub(in crate::export) struct LegendEntry {
    pub(in crate::export) symbol: LegendSymbol,
    pub(in crate::export) meaning: String,
}

impl LegendEntry {
    pub(in crate::export) fn new(symbol: LegendSymbol, meaning: &str) -> Self {
        Self { symbol, meaning: meaning.to_owned() }
    }
}

/// The small drawing at the start of a legend entry.
#[derive(Clone, Copy)]
pub(in crate::export) enum LegendSymbol {
    /// A line of this colour and of this width in pixels.
    Line(Paint, f64),
    /// A thin dashed line of this colour.
    DashedLine(Paint),
    /// A tile with an outline.
    MarkedTile,
    /// A round, dashed frame.
    RoundFrame,
    /// Bold text, such as a sign that occurs in labels.
    Text(&'static str),
}

/// A row of coloured boxes that says what each colour of a picture stands for.
pub(in crate::export) struct ColorKey {
    pub(in crate::export) heading: &'static str,
    /// Each colour with its label.
    pub(in crate::export) swatches: Vec<(Rgb, String)>,
}

impl ColorKey {
    /// Makes the key of a colour [`scale`] whose values have these `labels`, from least to greatest.
    /// The least values are left out if the scale has too few colours to tell them apart.
    pub(in crate::export) fn of_scale(heading: &'static str, labels: Vec<String>) -> Self {
        let left_out = labels.len().saturating_sub(SCALE_STEPS);
        let swatches = scale(labels.len()).into_iter().zip(labels).skip(left_out);
        Self { heading, swatches: swatches.collect() }
    }
}
