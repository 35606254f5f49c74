//! Choosing a file: by walking through folders, or by typing a path.

use std::path::PathBuf;
use std::{env, fs};

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;
use sokoban_console::Key;
use sokoban_files::file_name;

use super::Purpose;
use crate::app::{Context, Go, Input, Screen};
use crate::library::Playlist;
use crate::ui::{BACK, Busy, Canvas, Field, List, Row, row};

const MAX_ENTRIES: usize = 50_000;

struct Entry {
    name: String,
    path: PathBuf,
    is_folder: bool,
}

pub(super) struct Files {
    title: &'static str,
    choose: Box<dyn Fn(PathBuf) -> Go>,
    /// Where typed paths start.
    base: PathBuf,
    field: Field,
    /// The folder that the typed path leads to, and its entries or why it has none.
    folder: PathBuf,
    entries: Result<Vec<Entry>, String>,
    /// The entries that match the last part of the typed path.
    matches: Vec<usize>,
    list: List,
}

impl Files {
    /// For a file of levels.
    pub(super) fn new(purpose: Purpose) -> Self {
        Self::choosing("Open a file", move |path| {
            let load = move |_: &_| Playlist::load(&path);
            Go::push(Busy::new("Reading the file", load, move |list, cx| {
                purpose.browse(&list, cx)
            }))
        })
    }

    pub(super) fn choosing(title: &'static str, choose: impl Fn(PathBuf) -> Go + 'static) -> Self {
        let mut files = Self {
            title,
            choose: Box::new(choose),
            base: env::current_dir().unwrap_or_else(|_| ".".into()),
            field: Field::new(4096),
            folder: PathBuf::new(),
            entries: Ok(Vec::new()),
            matches: Vec::new(),
            list: List::default(),
        };
        files.refresh();
        files
    }

    fn refresh(&mut self) {
        let text = self.field.text();
        let (folder, name) = text.split_at(text.rfind('/').map_or(0, |slash| slash + 1));
        let folder = match (folder.strip_prefix("~/"), env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.base.join(folder),
        };
        let folder = folder.canonicalize().unwrap_or(folder);
        if folder != self.folder {
            self.entries = read_folder(&folder);
            self.folder = folder;
        }
        let (entries, wanted) = (self.entries.as_deref().unwrap_or(&[]), name.to_lowercase());
        let is_match = |entry: &Entry| {
            let is_hidden = entry.name.starts_with('.') && entry.name != "..";
            (!is_hidden || name.starts_with('.')) && entry.name.to_lowercase().contains(&wanted)
        };
        self.matches = (0..entries.len())
            .filter(|&i| is_match(&entries[i]))
            .collect();
        let exact = self.matches.iter().position(|&i| entries[i].name == name);
        self.list = List::at(exact.unwrap_or(0));
    }

    fn entry(&self, index: usize) -> Option<&Entry> {
        self.entries.as_ref().ok()?.get(*self.matches.get(index)?)
    }

    fn open(&mut self) -> Go {
        let Some(entry) = self.entry(self.list.focus) else {
            return Go::Stay;
        };
        let path = entry.path.clone();
        if entry.is_folder {
            self.base = path;
            self.field.clear();
            self.refresh();
            return Go::Stay;
        }
        (self.choose)(path)
    }
}

/// Folders first. Devices and pipes are left out, since reading one may never end.
fn read_folder(folder: &std::path::Path) -> Result<Vec<Entry>, String> {
    let listing =
        fs::read_dir(folder).map_err(|error| format!("Cannot list this folder: {error}"))?;
    let entry = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let kind = fs::metadata(entry.path()).ok()?;
        let is_folder = kind.is_dir();
        (is_folder || kind.is_file()).then(|| Entry {
            name,
            path: entry.path(),
            is_folder,
        })
    };
    let mut entries: Vec<_> = listing
        .flatten()
        .take(MAX_ENTRIES)
        .filter_map(entry)
        .collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    let parent = folder.parent().map(|parent| Entry {
        name: "..".to_owned(),
        path: parent.to_owned(),
        is_folder: true,
    });
    Ok(parent.into_iter().chain(entries).collect())
}

impl Screen for Files {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if self.field.update(&input) {
            self.refresh();
            return Ok(Go::Stay);
        }
        if input == Input::Resumed {
            // The editor may have saved a file here.
            let focus = self.list.focus;
            self.folder.clear();
            self.refresh();
            self.list.focus = focus;
        }
        Ok(
            match self.list.update(&input, self.matches.len(), &cx.keys) {
                true => self.open(),
                false => Go::Pass,
            },
        )
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        let buttons = [(Key::ENTER, "open"), (Field::CLEAR, "clear"), BACK];
        let body = canvas.page(self.title, &file_name(&self.folder), &buttons);
        let gap = u16::from(body.height > 12);
        let body = body.inner(Margin::new(1, gap));
        self.field.draw(canvas, row(body, 0), "  Name or path:");
        let rows = Rect::new(body.x, body.y + 1 + gap, body.width, body.height - 1 - gap);
        match &self.entries {
            Err(cause) => canvas.line(rows, Span::styled(format!("  {cause}"), canvas.theme.bad)),
            Ok(_) if self.matches.is_empty() => canvas.line(rows, "  No file matches."),
            Ok(entries) => {
                let accent = canvas.theme.accent;
                self.list.draw(canvas, rows, self.matches.len(), |index| {
                    let entry = &entries[self.matches[index]];
                    match entry.is_folder {
                        true => Row::new(Span::styled(format!("{}/", entry.name), accent), ""),
                        false => Row::new(entry.name.clone(), ""),
                    }
                });
            }
        }
    }
}
