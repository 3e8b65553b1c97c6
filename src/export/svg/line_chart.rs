//! Draws counts by layer as lines, on a logarithmic scale.

use std::io::{self, Write};

use super::frame::{self, write_label};
use crate::export::palette::{Paint, Rgb, ThemeColors};
use crate::export::picture::{Caption, LegendEntry, LegendSymbol, PictureStyle, Point, text_width};
use crate::export::sink::Sink;

/// The size of the area that holds the lines. With its labels, the chart fits a README's column.
const PLOT_SIZE: Point = Point::new(640.0, 380.0);
/// The top left corner of the area that holds the lines.
const PLOT_CORNER: Point = Point::new(56.0, 8.0);
/// The colour and the width of each line. Colour-blind readers can tell these colours apart. Each
/// line is thinner than the one before, so both stay visible where they coincide.
const LINE_STYLES: [(Rgb, f64); 3] =
    [(Rgb(0xe6, 0x9f, 0x00), 6.0), (Rgb(0x56, 0xb4, 0xe9), 4.0), (Rgb(0xc2, 0x2f, 0x7a), 2.0)];

pub(in crate::export) struct LineChart {
    pub(in crate::export) title: String,
    pub(in crate::export) subtitle: String,
    pub(in crate::export) x_label: &'static str,
    /// The lines to draw. A chart has styles for at most three lines.
    pub(in crate::export) series: Vec<Series>,
}

/// One line of a [`LineChart`].
pub(in crate::export) struct Series {
    pub(in crate::export) name: &'static str,
    /// For each layer, the layer's number and the base-10 logarithm of the layer's count.
    pub(in crate::export) points: Vec<(u64, f64)>,
}

/// Returns the distance between the labelled values of an axis that covers `span` units. The distance
/// is 1, 2 or 5 times a power of ten, and is the smallest one that gives at most `most_steps` steps.
pub(super) fn tick_step(span: u64, most_steps: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|&step| span.div_ceil(step) <= most_steps).unwrap_or(span)
}

impl LineChart {
    pub(in crate::export) fn write(self, style: PictureStyle, out: &mut Sink) -> io::Result<()> {
        let Self { title, subtitle, x_label, series } = self;
        let axes = LineAxes::around(&series);
        let legend = series.iter().zip(LINE_STYLES).map(|(series, (color, width))| {
            LegendEntry::new(LegendSymbol::Line(Paint::Fixed(color), width), series.name)
        });
        let caption = Caption { title, subtitle, legend: legend.collect(), key: None };
        // A chart with no caption has no legend, so the lines are named to the right of the plot.
        let name_widths = series.iter().map(|series| text_width(series.name, 13.0).ceil());
        let names_width = if style.no_caption { name_widths.fold(0.0, f64::max) } else { 0.0 };
        let size = PLOT_CORNER + PLOT_SIZE + Point::new(20.0 + names_width, 44.0);

        frame::write(&caption, size, style, out, |out| {
            axes.write(x_label, style.theme.colors(), out)?;
            for (index, (series, (color, width))) in series.iter().zip(LINE_STYLES).enumerate() {
                let points: Vec<_> =
                    series.points.iter().map(|&(x, y)| axes.position(x, y).to_string()).collect();
                writeln!(
                    out,
                    r#"<path class="series" d="M{}h0" fill="none" stroke="{color}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"/>"#,
                    points.join("L")
                )?;
                if style.no_caption {
                    let attributes = format!(
                        r#"font-size="12" font-weight="bold" fill="{color}" text-anchor="start""#
                    );
                    let offset = Point::new(PLOT_SIZE.x + 14.0, 10.0 + 18.0 * index as f64);
                    write_label(out, PLOT_CORNER + offset, &attributes, series.name)?;
                }
            }
            Ok(())
        })
    }
}

/// The ranges of a line chart's two axes.
struct LineAxes {
    first_layer: u64,
    last_layer: u64,
    /// The vertical axis runs from 1 up to 10 to this power.
    top_power: u64,
}

impl LineAxes {
    /// Returns the smallest axes that hold every point of `series`.
    fn around(series: &[Series]) -> Self {
        let points = || series.iter().flat_map(|series| &series.points);
        let first_layer = points().map(|point| point.0).min().unwrap_or(0);
        let last_layer = points().map(|point| point.0).fold(first_layer + 1, u64::max);
        let top_power = points().map(|point| point.1.ceil() as u64).fold(1, u64::max);
        Self { first_layer, last_layer, top_power }
    }

    /// Returns the position in the picture of the count 10^`power` in `layer`.
    fn position(&self, layer: u64, power: f64) -> Point {
        let x = (layer - self.first_layer) as f64 / (self.last_layer - self.first_layer) as f64;
        let y = 1.0 - power / self.top_power as f64;
        PLOT_CORNER + Point::new(x * PLOT_SIZE.x, y * PLOT_SIZE.y)
    }

    /// Writes the horizontal grid lines and the labels of both axes.
    fn write(&self, x_label: &str, colors: ThemeColors, out: &mut Sink) -> io::Result<()> {
        let muted = frame::muted_text(colors);
        for power in (0..=self.top_power).step_by(tick_step(self.top_power, 10) as usize) {
            let left = self.position(self.first_layer, power as f64);
            let (width, color) = (PLOT_SIZE.x, colors.edge);
            writeln!(out, r#"<path d="M{left}h{width}" stroke="{color}" stroke-opacity=".4"/>"#)?;
            let label = if power <= 3 && self.top_power <= 30 {
                10_u64.pow(power as u32).to_string()
            } else {
                format!(r#"10<tspan dy="-5" font-size="9">{power}</tspan>"#)
            };
            let attributes = format!(r#"{muted} text-anchor="end""#);
            write_label(out, left - Point::new(8.0, 0.0), &attributes, &label)?;
        }
        let step = tick_step(self.last_layer - self.first_layer, 10);
        let first_labelled = self.first_layer.next_multiple_of(step);
        for layer in (first_labelled..=self.last_layer).step_by(step as usize) {
            let position = self.position(layer, 0.0) + Point::new(0.0, 14.0);
            write_label(out, position, &muted, &layer.to_string())?;
        }
        let below_axis = Point::new(PLOT_SIZE.x / 2.0, PLOT_SIZE.y + 34.0);
        write_label(out, PLOT_CORNER + below_axis, &muted, x_label)
    }
}
