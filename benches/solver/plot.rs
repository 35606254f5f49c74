//! Levels solved against time.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use plotters::prelude::*;

use crate::Row;
use crate::report::COLUMNS;

const FIRST_SECOND: f64 = 0.001;
const COLOURS: [RGBColor; 3] = [
    RGBColor(0x2F, 0x5D, 0x73),
    RGBColor(0xE8, 0x91, 0x3A),
    RGBColor(0x99, 0x99, 0x99),
];

pub(crate) fn draw(path: &Path, rows: &[Row], limit: Duration) -> Result<()> {
    let limit = limit.as_secs_f64();
    let area = SVGBackend::new(path, (720, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(format!("{} levels", rows.len()), ("sans-serif", 20))
        .margin(16)
        .x_label_area_size(40)
        .y_label_area_size(50)
        .build_cartesian_2d((FIRST_SECOND..limit).log_scale(), 0..rows.len())?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .x_desc("CPU seconds for a level")
        .y_desc("levels solved")
        .label_style(("sans-serif", 16))
        .draw()?;
    for ((who, pick), colour) in COLUMNS.into_iter().zip(COLOURS) {
        if rows.iter().find_map(pick).is_none() {
            continue;
        }
        let solved = rows.iter().filter_map(pick).filter(|run| run.is_solved());
        let mut times: Vec<_> = solved
            .map(|run| run.seconds().clamp(FIRST_SECOND, limit))
            .collect();
        times.sort_by(f64::total_cmp);
        let steps = times
            .iter()
            .zip(0..)
            .flat_map(|(&time, before)| [(time, before), (time, before + 1)]);
        let style = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(steps.chain([(limit, times.len())]), style))?
            .label(format!("{who}: {}", times.len()))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font(("sans-serif", 16))
        .background_style(WHITE)
        .draw()?;
    Ok(area.present()?)
}
