//! Counts by layer, on a logarithmic scale.

use std::io::{self, Write};

use super::frame::{self, write_label};
use crate::export::out::Out;
use crate::export::palette::Rgb;
use crate::export::picture::{Caption, Pen, Point, Sample, Style};

/// With its labels, it fits the column of a README.
const PLOT: Point = Point::new(640.0, 380.0);
/// The plot's top left corner.
const ORIGIN: Point = Point::new(56.0, 8.0);
/// Colours that the colour-blind tell apart. Later lines are thinner, so that one which lies on
/// another leaves it in view.
const LINES: [(Rgb, f64); 3] =
    [(Rgb(0xe6, 0x9f, 0x00), 6.0), (Rgb(0x56, 0xb4, 0xe9), 4.0), (Rgb(0xc2, 0x2f, 0x7a), 2.0)];

pub(in crate::export) struct Chart {
    pub(in crate::export) title: String,
    pub(in crate::export) subtitle: String,
    pub(in crate::export) x_label: &'static str,
    /// At most three.
    pub(in crate::export) series: Vec<Series>,
}

pub(in crate::export) struct Series {
    pub(in crate::export) name: &'static str,
    /// Each layer's number, and the logarithm to base 10 of its count.
    pub(in crate::export) points: Vec<(u64, f64)>,
}

/// The least step of 1, 2 or 5 times a power of ten that cuts `span` into at most ten.
fn tick_step(span: u64) -> u64 {
    let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.into_iter().find(|step| span <= 10 * step).unwrap_or(span)
}

impl Chart {
    pub(in crate::export) fn write(self, style: Style, out: &mut Out) -> io::Result<()> {
        let Self { title, subtitle, x_label, series } = self;
        let points = || series.iter().flat_map(|series| &series.points);
        let first = points().map(|point| point.0).min().unwrap_or(0);
        let last = points().map(|point| point.0).max().unwrap_or(0).max(first + 1);
        let top = points().map(|point| point.1.ceil() as u64).max().unwrap_or(0).max(1);
        let at = |x: u64, y: f64| {
            ORIGIN
                + Point::new(
                    (x - first) as f64 / (last - first) as f64 * PLOT.x,
                    (1.0 - y / top as f64) * PLOT.y,
                )
        };
        let legend = series.iter().zip(LINES).map(|(series, (color, width))| {
            (Sample::Line(Pen::Fixed(color), width), series.name.to_owned())
        });
        let caption = Caption { title, subtitle, legend: legend.collect(), key: None };
        let colors = style.theme.colors();
        let muted = format!(r#"font-size="12" fill="{}""#, colors.muted);

        let mut size = ORIGIN + PLOT + Point::new(20.0, 44.0);
        size.x += if style.no_caption { 90.0 } else { 0.0 };
        frame::write(&caption, size, style, out, |out| {
            for power in (0..=top).step_by(tick_step(top) as usize) {
                let left = at(first, power as f64);
                writeln!(
                    out,
                    r#"<path d="M{left}h{}" stroke="{}" stroke-opacity=".4"/>"#,
                    PLOT.x, colors.edge
                )?;
                let label = match power {
                    ..=3 if top <= 30 => 10_u64.pow(power as u32).to_string(),
                    _ => format!(r#"10<tspan dy="-5" font-size="9">{power}</tspan>"#),
                };
                write_label(
                    out,
                    left - Point::new(8.0, 0.0),
                    &format!(r#"{muted} text-anchor="end""#),
                    &label,
                )?;
            }
            let step = tick_step(last - first);
            for x in (first.next_multiple_of(step)..=last).step_by(step as usize) {
                write_label(out, at(x, 0.0) + Point::new(0.0, 14.0), &muted, &x.to_string())?;
            }
            write_label(out, ORIGIN + Point::new(PLOT.x / 2.0, PLOT.y + 34.0), &muted, x_label)?;
            for (place, (series, (color, width))) in series.iter().zip(LINES).enumerate() {
                let line: Vec<_> =
                    series.points.iter().map(|&(x, y)| at(x, y).to_string()).collect();
                writeln!(
                    out,
                    r#"<path class="series" d="M{}h0" fill="none" stroke="{color}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"/>"#,
                    line.join("L")
                )?;
                // With no legend, the lines still need their names.
                if style.no_caption {
                    let attributes = format!(
                        r#"font-size="12" font-weight="bold" fill="{color}" text-anchor="start""#
                    );
                    write_label(
                        out,
                        ORIGIN + Point::new(PLOT.x + 14.0, 10.0 + 18.0 * place as f64),
                        &attributes,
                        series.name,
                    )?;
                }
            }
            Ok(())
        })
    }
}
