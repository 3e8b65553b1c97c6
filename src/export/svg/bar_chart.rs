//! Draws counts as labelled bars. A chart has one or more panels, one below the other.

use std::io::{self, Write};

use super::frame::{self, write_label};
use super::line_chart::tick_step;
use crate::export::palette::ThemeColors;
use crate::export::picture::{Caption, PictureStyle, Point, text_width};
use crate::export::sink::Sink;
use crate::numbers::{abbreviated, grouped};

/// The width of a chart in pixels. With its margins, the chart fits the column of a README.
const CHART_WIDTH: f64 = 720.0;
/// The height of a panel's title, including the space under the title.
const TITLE_HEIGHT: f64 = 34.0;
const SPACE_BETWEEN_PANELS: f64 = 22.0;
/// The height of the tallest possible vertical bar.
const PLOT_HEIGHT: f64 = 170.0;
/// The width of the labels of the count axis, to the left of vertical bars.
const COUNT_AXIS_WIDTH: f64 = 48.0;
/// The height of the labels and the axis label under vertical bars.
const BAR_LABELS_HEIGHT: f64 = 42.0;
/// The height of the row of one horizontal bar.
const ROW_HEIGHT: f64 = 32.0;
/// The least length of a bar whose count is not 0. It keeps a very small count visible.
const SHORTEST_BAR: f64 = 1.5;

/// A picture of counts as bars, which an [`Export`](crate::export::Export) writes as SVG or PNG.
///
/// ```
/// use slidegraph::export::{BarChart, BarPanel, Export, Format};
///
/// let bars = [("0".to_owned(), 22), ("1".to_owned(), 56), ("2".to_owned(), 2)];
/// let chart = BarChart::new("All 2×2 boards", "80 boards")
///     .panel(BarPanel::new("Boards by doublings", "doublings", bars));
/// assert!(Export::new(Format::Svg).to_bytes(&chart)?.starts_with(b"<svg"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BarChart {
    title: String,
    subtitle: String,
    panels: Vec<BarPanel>,
}

/// One set of bars in a [`BarChart`], with its own title and its own scale.
#[derive(Clone, Debug)]
#[must_use]
pub struct BarPanel {
    title: String,
    axis_label: String,
    /// The label and the count of each bar.
    bars: Vec<(String, u64)>,
    is_logarithmic: bool,
    is_horizontal: bool,
}

impl BarChart {
    /// Returns a chart with this caption and with no panels yet.
    pub fn new(title: impl Into<String>, subtitle: impl Into<String>) -> Self {
        Self { title: title.into(), subtitle: subtitle.into(), panels: Vec::new() }
    }

    /// Adds `panel` below the panels that the chart already has.
    pub fn panel(mut self, panel: BarPanel) -> Self {
        self.panels.push(panel);
        self
    }

    pub(in crate::export) fn write(&self, style: PictureStyle, out: &mut Sink) -> io::Result<()> {
        let (title, subtitle) = (escaped(&self.title), escaped(&self.subtitle));
        let caption = Caption { title, subtitle, ..Caption::default() };
        let heights = self.panels.iter().map(|panel| panel.height() + SPACE_BETWEEN_PANELS);
        let height = (heights.sum::<f64>() - SPACE_BETWEEN_PANELS).max(0.0);
        frame::write(&caption, Point::new(CHART_WIDTH, height), style, out, |out| {
            let mut top = 0.0;
            for panel in &self.panels {
                writeln!(out, r#"<g class="panel" transform="translate(0 {top})">"#)?;
                panel.write(style.theme.colors(), out)?;
                writeln!(out, "</g>")?;
                top += panel.height() + SPACE_BETWEEN_PANELS;
            }
            Ok(())
        })
    }
}

impl BarPanel {
    /// Returns a panel of vertical bars on a linear scale. Each bar has a label and a count.
    /// `axis_label` is written under the bars, and `title` may be empty. About 40 bars fit.
    pub fn new(
        title: impl Into<String>,
        axis_label: impl Into<String>,
        bars: impl IntoIterator<Item = (String, u64)>,
    ) -> Self {
        Self {
            title: title.into(),
            axis_label: axis_label.into(),
            bars: bars.into_iter().collect(),
            is_logarithmic: false,
            is_horizontal: false,
        }
    }

    /// Puts the counts on a logarithmic scale, on which small counts can be told apart.
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }

    /// Draws each bar as a row, which leaves room for a long label and for the exact count.
    pub fn horizontal(self) -> Self {
        Self { is_horizontal: true, ..self }
    }

    fn title_height(&self) -> f64 {
        if self.title.is_empty() { 0.0 } else { TITLE_HEIGHT }
    }

    fn height(&self) -> f64 {
        let body_height = if self.is_horizontal {
            self.bars.len() as f64 * ROW_HEIGHT + 24.0
        } else {
            10.0 + PLOT_HEIGHT + BAR_LABELS_HEIGHT
        };
        self.title_height() + body_height
    }

    fn write(&self, colors: ThemeColors, out: &mut Sink) -> io::Result<()> {
        if !self.title.is_empty() {
            let attributes = r#"font-size="14" font-weight="bold" text-anchor="start""#;
            write_label(out, Point::new(0.0, 12.0), attributes, &escaped(&self.title))?;
        }
        if self.is_horizontal {
            self.write_rows(colors, out)
        } else {
            self.write_columns(colors, out)
        }
    }

    fn write_rows(&self, colors: ThemeColors, out: &mut Sink) -> io::Result<()> {
        let scale = CountScale::around(self);
        let label_widths = self.bars.iter().map(|(label, _)| text_width(label, 13.0));
        let left = (label_widths.fold(0.0, f64::max) + 10.0).min(CHART_WIDTH / 2.0);
        let full_length =
            CHART_WIDTH - left - text_width(&grouped(self.largest_count()), 14.0) - 10.0;
        // No axis is drawn, so the longest bar can take the full length.
        let largest_share = scale.share(self.largest_count()).max(f64::MIN_POSITIVE);
        for (index, (label, count)) in self.bars.iter().enumerate() {
            let y = self.title_height() + (index as f64 + 0.5) * ROW_HEIGHT;
            let length = bar_length(*count, scale.share(*count) / largest_share * full_length);
            let label_attributes = r#"font-size="13" text-anchor="end""#;
            write_label(out, Point::new(left - 10.0, y), label_attributes, &escaped(label))?;
            write_bar(Point::new(left, y - 11.0), Point::new(length, 22.0), *count, colors, out)?;
            let count_attributes = r#"font-size="13" font-weight="bold" text-anchor="start""#;
            write_label(
                out,
                Point::new(left + length + 7.0, y),
                count_attributes,
                &grouped(*count),
            )?;
        }
        let note = if self.is_logarithmic { " (logarithmic scale)" } else { "" };
        let attributes = format!(r#"{} text-anchor="start""#, frame::muted_text(colors));
        let position = Point::new(left, self.height() - 8.0);
        write_label(out, position, &attributes, &(escaped(&self.axis_label) + note))
    }

    fn write_columns(&self, colors: ThemeColors, out: &mut Sink) -> io::Result<()> {
        let scale = CountScale::around(self);
        let muted = frame::muted_text(colors);
        let baseline = self.title_height() + 10.0 + PLOT_HEIGHT;
        let plot_width = CHART_WIDTH - COUNT_AXIS_WIDTH;
        for &tick in &scale.ticks {
            let left = Point::new(COUNT_AXIS_WIDTH, baseline - scale.share(tick) * PLOT_HEIGHT);
            let color = colors.edge;
            writeln!(
                out,
                r#"<path d="M{left}h{plot_width}" stroke="{color}" stroke-opacity=".4"/>"#
            )?;
            let attributes = format!(r#"{muted} text-anchor="end""#);
            write_label(out, left - Point::new(8.0, 0.0), &attributes, &abbreviated(tick))?;
        }

        let bar_distance = plot_width / self.bars.len().max(1) as f64;
        let width = (bar_distance * 0.8).min(64.0);
        let label_widths = self.bars.iter().map(|(label, _)| text_width(label, 12.0) + 6.0);
        let bars_per_label = (label_widths.fold(1.0, f64::max) / bar_distance).ceil() as usize;
        let count_texts = self.count_texts(bar_distance);
        for (index, (label, count)) in self.bars.iter().enumerate() {
            let x = COUNT_AXIS_WIDTH + (index as f64 + 0.5) * bar_distance;
            let height = bar_length(*count, scale.share(*count) * PLOT_HEIGHT);
            let top_left = Point::new(x - width / 2.0, baseline - height);
            write_bar(top_left, Point::new(width, height), *count, colors, out)?;
            if let Some(texts) = &count_texts {
                write_label(
                    out,
                    Point::new(x, top_left.y - 8.0),
                    r#"font-size="10""#,
                    &texts[index],
                )?;
            }
            if index % bars_per_label == 0 {
                write_label(out, Point::new(x, baseline + 13.0), &muted, &escaped(label))?;
            }
        }
        let below_labels = Point::new(COUNT_AXIS_WIDTH + plot_width / 2.0, baseline + 33.0);
        write_label(out, below_labels, &muted, &escaped(&self.axis_label))
    }

    /// Returns the counts to write above vertical bars that are `bar_distance` pixels apart. The counts
    /// are exact if they all fit, or else abbreviated. Returns `None` if even those do not fit.
    fn count_texts(&self, bar_distance: f64) -> Option<Vec<String>> {
        for format in [grouped, abbreviated] {
            let texts: Vec<_> = self.bars.iter().map(|&(_, count)| format(count)).collect();
            if texts.iter().all(|text| text_width(text, 10.0) <= bar_distance) {
                return Some(texts);
            }
        }
        None
    }

    fn largest_count(&self) -> u64 {
        self.bars.iter().map(|&(_, count)| count).max().unwrap_or(0)
    }
}

/// The axis along which a panel's counts are measured.
struct CountScale {
    /// The counts that get a grid line, in increasing order. The last one is the end of the axis.
    ticks: Vec<u64>,
    is_logarithmic: bool,
}

impl CountScale {
    /// Returns an axis with round ticks that is long enough for every bar of `panel`.
    fn around(panel: &BarPanel) -> Self {
        let largest = panel.largest_count().max(1);
        let ticks = if panel.is_logarithmic {
            let top_power = (largest - 1).max(1).ilog10() + 1;
            let step = top_power.div_ceil(5);
            (0..=top_power.div_ceil(step)).map(|tick| 10_u64.saturating_pow(tick * step)).collect()
        } else {
            let step = tick_step(largest, 5);
            (0..=largest.div_ceil(step)).map(|tick| tick.saturating_mul(step)).collect()
        };
        Self { ticks, is_logarithmic: panel.is_logarithmic }
    }

    /// Returns the length of the bar of `count`, as a share of the whole axis.
    fn share(&self, count: u64) -> f64 {
        /// A logarithmic axis starts this many powers of ten below 1, so that a count of 1 has a bar.
        const POWERS_BELOW_ONE: f64 = 0.5;
        let length = |count: u64| match count {
            1.. if self.is_logarithmic => libm::log10(count as f64) + POWERS_BELOW_ONE,
            _ => count as f64,
        };
        length(count) / length(self.ticks[self.ticks.len() - 1])
    }
}

/// Returns the length at which to draw a bar whose true length is `exact` pixels.
fn bar_length(count: u64, exact: f64) -> f64 {
    if count == 0 { 0.0 } else { exact.max(SHORTEST_BAR) }
}

/// Writes one bar. A browser shows the bar's exact count when the pointer rests on the bar.
fn write_bar(
    top_left: Point,
    size: Point,
    count: u64,
    colors: ThemeColors,
    out: &mut Sink,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<rect class="bar" x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="1.5" fill="{}"><title>{}</title></rect>"#,
        top_left.x,
        top_left.y,
        size.x,
        size.y,
        colors.path,
        grouped(count)
    )
}

/// Returns `text` in a form that XML reads as plain text. XML cannot hold control characters, so they
/// become spaces.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, " ")
}
