//! What all screens share.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context as _;
use sokoban_client::Client;
use sokoban_config::{Config, ConfigError, warn_of_unknown_keys};
use sokoban_console::colour_allowed;
use sokoban_files::Folder;
use sokoban_progress::ProgressFile;

use crate::library::{Choice, SolvedOnline};
use crate::look::{Theme, ThemeName};
use crate::progress::{Change, Progress, Store};
use crate::settings::{Keymap, Settings};

const NOTICE_TIME: Duration = Duration::from_secs(4);
const LONGEST_EXIT_WAIT: Duration = Duration::from_secs(1);

pub(crate) struct Context {
    pub(crate) settings: Settings,
    pub(crate) keys: Keymap,
    /// The level opened last.
    pub(crate) chosen: Option<Choice>,
    /// Whether that level has been won since.
    pub(crate) chosen_won: bool,
    pub(crate) solved_online: SolvedOnline,
    /// The `--server` flag.
    pub(crate) server: Option<String>,
    open_config: fn() -> Result<Config, ConfigError>,
    store: Store,
    player: String,
    colour: bool,
    age: Duration,
    notice: Option<(String, Duration)>,
    bell: bool,
    exit_guards: Arc<()>,
    problems: Vec<anyhow::Error>,
}

impl Context {
    /// Default settings, and no config file, over `store`.
    pub(crate) fn new(store: Store) -> Self {
        Self {
            settings: Settings::default(),
            keys: Keymap::default(),
            chosen: None,
            chosen_won: false,
            solved_online: SolvedOnline::default(),
            server: None,
            player: store.progress().last_player().to_owned(),
            open_config: || Ok(Config::default()),
            store,
            colour: true,
            age: Duration::ZERO,
            notice: None,
            bell: false,
            exit_guards: Arc::default(),
            problems: Vec::new(),
        }
    }

    /// The user's settings and progress. What cannot be read is reported on the first screen.
    pub(crate) fn load(server: Option<String>) -> Self {
        let mut cx = Self::new(Store::open(Folder::Data.path()));
        cx.server = server;
        cx.open_config = Config::load;
        cx.colour = colour_allowed();
        if let Some(warning) = warn_of_unknown_keys().first() {
            cx.notify(format!("Warning: {warning}"));
        }
        if let Err(error) = cx.read_config() {
            cx.report(error.context("Some settings are at their defaults"));
        }
        cx
    }

    fn read_config(&mut self) -> anyhow::Result<()> {
        let config = (self.open_config)()?;
        self.settings = config.table("game")?;
        self.keys = config.table("keys")?;
        Ok(())
    }

    pub(crate) fn save_settings(&self) -> anyhow::Result<()> {
        let saved =
            (self.open_config)().and_then(|mut file| file.save_table("game", &self.settings));
        saved.context("The setting holds only until you quit")
    }

    pub(crate) fn theme(&self) -> &'static Theme {
        match self.colour {
            true => self.settings.theme.theme(),
            false => ThemeName::Ascii.theme(),
        }
    }

    pub(crate) fn client(&self) -> anyhow::Result<Client> {
        Ok(Client::find(self.server.as_deref())?)
    }

    pub(crate) fn take_solved_online(&mut self, fetched: anyhow::Result<SolvedOnline>) {
        match fetched {
            Ok(solved) => self.solved_online = solved,
            Err(_) => self.notify(" The service did not say which maps your account has solved. "),
        }
    }

    /// The game waits up to a second before it exits while background work holds this.
    pub(crate) fn exit_guard(&self) -> Arc<()> {
        self.exit_guards.clone()
    }

    pub(super) fn wait_for_exit_guards(&self) {
        let start = Instant::now();
        while Arc::strong_count(&self.exit_guards) > 1 && start.elapsed() < LONGEST_EXIT_WAIT {
            thread::sleep(Duration::from_millis(5));
        }
    }

    /// The name of the local player.
    pub(crate) fn player(&self) -> &str {
        &self.player
    }

    pub(crate) fn switch_player(&mut self, name: &str) {
        name.clone_into(&mut self.player);
        self.chosen = None;
        self.record(Change::Arrive);
    }

    pub(crate) fn rename_player(&mut self, name: &str) -> anyhow::Result<()> {
        self.refresh_progress();
        let is_taken = self
            .progress()
            .standings()
            .iter()
            .any(|line| line.name == name);
        anyhow::ensure!(
            !is_taken || name == self.player,
            "there is already a player called {name}"
        );
        self.record(Change::Rename(name.to_owned()));
        self.switch_player(name);
        Ok(())
    }

    pub(crate) fn progress(&self) -> &Progress {
        self.store.progress()
    }

    pub(crate) fn progress_file(&self) -> anyhow::Result<ProgressFile> {
        self.store.file()
    }

    /// Takes in what other running games have saved.
    pub(crate) fn refresh_progress(&mut self) {
        self.store.sync();
    }

    pub(crate) fn catch_up_on_progress(&mut self) {
        self.store.catch_up();
    }

    pub(super) fn flush_progress(&self) {
        self.store.flush();
    }

    /// Adds to the local player's progress and saves it.
    pub(crate) fn record(&mut self, change: Change) {
        self.store.record(&self.player, change);
    }

    /// Counts a finished duel in the local leaderboard.
    pub(crate) fn record_duel(&mut self, player: &str, won: bool) {
        self.store.record(player, Change::Duel { won });
    }

    /// Rings the bell, if sound is on.
    pub(crate) fn ring(&mut self) {
        self.bell |= self.settings.sound;
    }

    pub(super) fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.bell)
    }

    /// Shows a line for a few seconds, over any screen.
    pub(crate) fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), self.age + NOTICE_TIME));
    }

    pub(super) fn notice(&self) -> Option<&str> {
        let (text, until) = self.notice.as_ref()?;
        (self.age < *until).then_some(text)
    }

    /// Shows an error dialog as soon as possible.
    pub(crate) fn report(&mut self, problem: anyhow::Error) {
        self.problems.push(problem);
    }

    pub(super) fn take_problems(&mut self) -> Vec<anyhow::Error> {
        self.problems.extend(self.store.take_problems());
        std::mem::take(&mut self.problems)
    }

    pub(super) fn pass_time(&mut self, time: Duration) {
        self.age += time;
    }

    /// How long the game has run, whatever was on the screen.
    pub(crate) fn age(&self) -> Duration {
        self.age
    }

    /// A character that turns while something is awaited.
    pub(crate) fn spinner(&self) -> char {
        let turn = (self.age.as_millis() / 150 % 4) as usize;
        match self.settings.animations {
            true => ['|', '/', '-', '\\'][turn],
            false => '*',
        }
    }
}
