//! Bringing in the solutions of a file, and the report on them.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use sokoban_console::wrap;
use sokoban_progress::{Fate, Import, ReportLine};
use sokoban_solver::Cancel;

use super::files::Files;
use crate::app::{Context, Go, Input, Screen};
use crate::ui::{BACK, Busy, Canvas, List, Row};
use crate::wording::effort;

/// Below the list, for the whole of the line in focus.
const DETAIL_ROWS: u16 = 3;

pub(super) fn choose_file(cx: &mut Context) -> anyhow::Result<Go> {
    // The import goes through the file, which must know the player by their present name.
    cx.refresh_progress();
    let (file, player) = (cx.progress_file()?, cx.player().to_owned());
    Ok(Go::push(Files::choosing("Import solutions", move |path| {
        let (file, player) = (file.clone(), player.clone());
        let work = move |cancel: &Cancel| {
            let import = Import::prepare(&path, &player, file.load()?)?;
            if !cancel.is_cancelled() {
                import.save(&file)?;
            }
            Ok(import)
        };
        Go::push(Busy::new("Replaying the solutions", work, |import, cx| {
            cx.refresh_progress();
            let list = List::default();
            Go::push(Report { import, list })
        }))
    })))
}

struct Report {
    import: Import,
    list: List,
}

fn row(line: &ReportLine, cx: &Context) -> Row {
    let theme = cx.theme();
    let fate = match line.fate {
        Fate::Record(_) => Span::styled("new best    ", theme.good),
        Fate::NotBetter => Span::styled("no better   ", theme.faint),
        Fate::Refused(_) => Span::styled("refused     ", theme.bad),
    };
    let level = format!(
        "{} {}",
        line.level,
        line.title.as_deref().unwrap_or_default()
    );
    let length = line.length.map(|(pushes, moves)| effort(moves, pushes));
    Row::new(vec![fate, level.into()], length.unwrap_or_default())
}

impl Screen for Report {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        self.list
            .update(&input, self.import.report().len(), &cx.keys);
        Ok(Go::Pass)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let report = self.import.report();
        let body = canvas.page("Imported", &self.import.summary(), &[BACK]);
        let body = body.inner(Margin::new(0, u16::from(body.height > 12)));
        let height = body.height.saturating_sub(DETAIL_ROWS);
        let rows = Rect { height, ..body };
        self.list
            .draw(canvas, rows, report.len(), |index| row(&report[index], cx));
        let Some(line) = report.get(self.list.focus) else {
            return;
        };
        let name = line.name.as_deref().unwrap_or("Saved game");
        let detail = wrap(&format!("{name}: {}", line.fate), body.width - 2);
        for (area, text) in body.rows().skip(height.into()).zip(detail) {
            canvas.line(area, Line::from(format!("  {text}")));
        }
    }
}
