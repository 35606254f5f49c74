//! The places that a map can be chosen from.

use std::path::PathBuf;
use std::sync::Arc;

use sokoban_engine::Game;

use super::files::Files;
use super::generate::{Generate, Recipe};
use super::online::Online;
use super::{Levels, Playing, actions, import};
use crate::app::{Context, Go};
use crate::library::{Choice, Playlist, Puzzle, Source};
use crate::ui::{Busy, Menu};

/// Why a map is being chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Play,
    Edit,
}

impl Purpose {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Edit => "edit",
        }
    }

    /// Opens the map, or says why it cannot be opened.
    pub(super) fn open(self, choice: Choice, cx: &mut Context) -> Go {
        let go = match self {
            Self::Play => Playing::open(choice, cx).map(Go::push),
            Self::Edit => choice.puzzle().and_then(|puzzle| actions::edit(puzzle, cx)),
        };
        go.unwrap_or_else(|error| Go::error(&error))
    }

    /// Lists the levels, or opens the only one.
    pub(super) fn browse(self, list: &Arc<Playlist>, cx: &mut Context) -> Go {
        match list.len() {
            1 => self.open(Choice::new(list, 0), cx),
            _ => Go::push(Levels::new(list, self, cx)),
        }
    }
}

pub(super) fn page(cx: &Context, purpose: Purpose) -> Menu {
    Menu::page(cx, move |cx| {
        let mut menu = match purpose {
            Purpose::Play => play_menu(cx),
            Purpose::Edit => editor_menu(cx),
        };
        let starter = Playlist::starter();
        let last = cx.progress().last_puzzle(cx.player());
        if let Some(puzzle) = last.as_ref().or(starter.get(0).ok()) {
            let left = cx
                .progress()
                .unfinished(cx.player(), puzzle.key())
                .filter(|_| purpose == Purpose::Play);
            let position = left.and_then(|effort| effort.played_on(&puzzle.level));
            menu = menu.picture(position.unwrap_or_else(|| Game::new(&puzzle.level)));
        }
        let solved = format!(
            "{} of {} solved",
            Levels::solved(&starter, cx),
            starter.len()
        );
        menu = menu
            .item("Starter maps", move |cx| Ok(purpose.browse(&starter, cx)))
            .detail(solved)
            .item("A file or collection", move |_| {
                Ok(Go::push(Files::new(purpose)))
            })
            .detail("XOP, XSB, SOK, SLC")
            .item("The service's maps", move |cx| Online::open(purpose, cx))
            .detail("online")
            .item("A new map", move |cx| {
                Ok(Go::push(Generate::new(purpose, cx)))
            })
            .detail("generated for you");
        if last.is_some() || cx.progress().has_won(cx.player()) {
            menu = menu.item("Played before", move |cx| {
                let played = Playlist::of("Played before", cx.progress().played(cx.player()));
                Ok(Go::push(Levels::new(&played, purpose, cx)))
            });
        }
        if purpose == Purpose::Play {
            menu = menu
                .item("Import solutions", import::choose_file)
                .detail("from a SOK file");
        }
        menu
    })
}

fn editor_menu(cx: &Context) -> Menu {
    let mut menu = Menu::new("Editor").item("A blank map", |_| Ok(Go::Edit(None)));
    if let Some(puzzle) = cx.progress().last_puzzle(cx.player()) {
        let title = puzzle.title.clone();
        let edit = move |cx: &mut Context| actions::edit(&puzzle, cx);
        menu = menu.item("The map played last", edit).detail(title);
    }
    menu
}

fn play_menu(cx: &Context) -> Menu {
    let menu = Menu::new("Play");
    let Some(puzzle) = cx.progress().last_puzzle(cx.player()) else {
        return menu;
    };
    let detail = match is_finished(&puzzle, cx) {
        true => format!("after {}", puzzle.title),
        false => puzzle.title.clone(),
    };
    menu.item("Continue", move |cx| Ok(resume(puzzle.clone(), cx)))
        .detail(detail)
}

fn is_finished(puzzle: &Puzzle, cx: &Context) -> bool {
    let (progress, name, key) = (cx.progress(), cx.player(), puzzle.key());
    progress.is_solved(name, key) && progress.unfinished(name, key).is_none()
}

/// Opens the puzzle among its neighbours if they can still be found, and else alone.
fn resume(puzzle: Puzzle, cx: &mut Context) -> Go {
    let path = match &puzzle.source {
        Source::File { path } => PathBuf::from(path),
        Source::Starter => return open_or_next(locate(puzzle, Some(Playlist::starter())), cx),
        _ => return open_or_next(Choice::single(puzzle), cx),
    };
    let find = move |_: &_| {
        // A pipe, or standard input, cannot be read twice.
        let list = path.is_file().then(|| Playlist::load(&path).ok());
        Ok(locate(puzzle, list.flatten()))
    };
    Go::push(Busy::new("Reading the file", find, open_or_next))
}

fn locate(puzzle: Puzzle, list: Option<Arc<Playlist>>) -> Choice {
    let found = list.and_then(|list| {
        let index = list.find(0..list.len(), |other| other.level == puzzle.level)?;
        Some(Choice::new(&list, index))
    });
    found.unwrap_or_else(|| Choice::single(puzzle))
}

fn open_or_next(choice: Choice, cx: &mut Context) -> Go {
    let is_done = choice.puzzle().is_ok_and(|puzzle| is_finished(puzzle, cx));
    let next = choice.next().filter(|_| is_done);
    match choice
        .puzzle()
        .ok()
        .and_then(Recipe::of)
        .filter(|_| is_done)
    {
        Some(recipe) => recipe.generate(|choice, cx| Purpose::Play.open(choice, cx)),
        None => Purpose::Play.open(next.unwrap_or(choice), cx),
    }
}
