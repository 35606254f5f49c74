//! The local players, ranked.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use sokoban_console::Key;

use super::{Levels, Purpose};
use crate::app::{Context, Go, Input, Screen};
use crate::library::Playlist;
use crate::progress::Standing;
use crate::ui::{BACK, Canvas, List, Row, centred, row};

pub(super) struct Leaderboard(List);

impl Leaderboard {
    pub(super) fn new(cx: &mut Context) -> Self {
        cx.refresh_progress();
        let standings = cx.progress().standings();
        let own = standings.iter().position(|line| line.name == cx.player());
        Self(List::at(own.unwrap_or(0)))
    }
}

/// Only the first column, where there is no room for all.
fn columns(cells: [String; 4], width: u16) -> String {
    let [points, solved, wins, duels] = cells;
    match width < 50 {
        true => points,
        false => format!("{points:>6}  {solved:>6}  {wins:>5}  {duels:>9}"),
    }
}

fn cells(line: &Standing) -> [String; 4] {
    let duels = format!("{}/{}", line.duels_won, line.duels_played);
    [
        line.points.to_string(),
        line.solved.to_string(),
        line.wins.to_string(),
        duels,
    ]
}

impl Screen for Leaderboard {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        let standings = cx.progress().standings();
        if !self.0.update(&input, standings.len(), &cx.keys) {
            return Ok(Go::Pass);
        }
        let name = standings[self.0.focus].name;
        let maps = Playlist::of(&format!("Played by {name}"), cx.progress().played(name));
        Ok(Go::push(Levels::new(&maps, Purpose::Play, cx)))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let body = canvas.page(
            "Leaderboard",
            cx.player(),
            &[(Key::ENTER, "records by map"), BACK],
        );
        let (standings, faint) = (cx.progress().standings(), canvas.theme.faint);
        if standings.is_empty() {
            let line = Line::from("Nobody has played yet.").centered();
            return canvas.line(centred(body, body.width, 1), line);
        }
        let rows = standings.len().min(body.height.into()) as u16;
        let area = centred(body, 68, rows + 3);
        let rows = rows.min(area.height - 1);
        let names = ["points", "solved", "wins", "duels won"].map(String::from);
        let heading = format!("{} ", columns(names, area.width));
        canvas.line(area, Span::styled("     player", faint));
        canvas.line(area, Span::styled(heading, faint).into_right_aligned_line());
        let table = Rect::new(area.x, area.y + 1, area.width, rows);
        self.0.draw(canvas, table, standings.len(), |index| {
            let line = &standings[index];
            let mark = match line.assisted {
                0 => String::new(),
                maps => format!(" ({maps} assisted)"),
            };
            Row::new(
                format!("{:<3}{}{mark}", index + 1, line.name),
                columns(cells(line), area.width),
            )
        });
        let rule = "A map gives 100 points for the fewest pushes known, less for more.";
        canvas.line(
            row(area, rows + 2),
            Span::styled(rule, faint).into_centered_line(),
        );
    }
}
