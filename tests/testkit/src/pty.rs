//! A program in a real pseudo-terminal, with an emulator that shows what a user would see.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::num::NonZeroU16;
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, thread};

use filedescriptor::{FileDescriptor, POLLIN, poll, pollfd};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::termios::{Winsize, tcgetattr, tcsetwinsize};
use tempfile::TempDir;
use vt100::{MouseProtocolMode, Parser, Screen};

use crate::DEADLINE;

/// A running program and its terminal. Dropping it kills the program.
pub struct Pty {
    /// The only handle on the master side, so that dropping it hangs up.
    master: Option<File>,
    first_modes: String,
    emulator: Parser,
    output: Vec<u8>,
    pid: Pid,
    status: Option<ExitStatus>,
    _home: TempDir,
}

impl Pty {
    /// Runs `command` in a terminal of that size. Unless the command sets them, it has an empty
    /// home, empty XDG folders, and no `SOKOBAN_*` or `NO_COLOR` variable.
    pub fn spawn(command: &Command, columns: u16, rows: u16) -> Self {
        let size = PtySize {
            rows,
            cols: columns,
            ..PtySize::default()
        };
        let pair = native_pty_system().openpty(size).expect("a terminal");
        let master = pair.master.as_raw_fd().expect("a Unix terminal");
        let master = FileDescriptor::dup(&master).and_then(|copy| copy.as_file());
        let master = master.expect("a copy of the master side");
        rustix::io::ioctl_fionbio(&master, true).expect("reads that do not block");
        let first_modes = modes(&master);

        let home = TempDir::new().expect("a temporary folder");
        let child = pair.slave.spawn_command(isolated(command, &home));
        let pid = child.expect("the program").process_id().expect("its id");
        Self {
            master: Some(master),
            first_modes,
            // A terminal that reports no size still has one.
            emulator: match (columns, rows) {
                (0, 0) => Parser::default(),
                _ => Parser::new(side(rows), side(columns), 0),
            },
            output: Vec::new(),
            pid: Pid::from_raw(pid as i32).expect("a positive id"),
            status: None,
            _home: home,
        }
    }

    /// Types `keys`. Give escape sequences whole: a lone escape byte is the Esc key.
    pub fn send(&mut self, keys: impl AsRef<[u8]>) {
        let mut rest = keys.as_ref();
        self.wait("the keys to be taken", |pty| {
            match pty.master().write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) => assert_eq!(error.kind(), ErrorKind::WouldBlock),
            }
            rest.is_empty()
        });
    }

    /// Clicks on `text` once it shows.
    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.wait_for(text);
        let (x, y) = self.find(text).expect("text on one row");
        let (x, y) = (x + 1, y + 1);
        self.send(format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
    }

    /// Changes the size of the window.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.read_output();
        self.emulator
            .screen_mut()
            .set_size(side(rows), side(columns));
        let size = Winsize {
            ws_row: rows,
            ws_col: columns,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        tcsetwinsize(self.master(), size).expect("a resize");
    }

    /// Sends the program a signal.
    pub fn signal(&self, signal: Signal) {
        assert!(self.status.is_none(), "the program has already ended");
        kill_process(self.pid, signal).expect("a running program");
    }

    /// Closes the window.
    pub fn hang_up(&mut self) {
        self.master = None;
    }

    /// The screen as the last wait left it.
    pub fn screen(&self) -> &Screen {
        self.emulator.screen()
    }

    /// The screen's rows, without trailing spaces.
    pub fn lines(&self) -> Vec<String> {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.map(|row| row.trim_end().to_owned()).collect()
    }

    /// The screen's rows as one text.
    pub fn text(&self) -> String {
        self.lines().join("\n")
    }

    /// The column and row, from 0, at which `text` first shows, if no wide character precedes it.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        self.lines().iter().zip(0..).find_map(|(line, row)| {
            let column = line[..line.find(text)?].chars().count();
            Some((column as u16, row))
        })
    }

    /// Every byte that the program has written so far.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Whether the terminal is as the program found it: line modes, screen, cursor, mouse, paste.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        modes(self.master()) == self.first_modes
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == MouseProtocolMode::None
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |pty| pty.text().contains(text));
    }

    /// Waits until `condition` holds. `what` names it if it never does.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        self.wait(what, |pty| {
            let met = condition(pty);
            if let (false, Some(status)) = (met, pty.status) {
                panic!("ended ({status}) before {what:?}:\n{}", pty.text());
            }
            met
        });
    }

    /// Waits for the program to end, and reads the last of its output.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.wait("the exit", |pty| pty.status.is_some());
        self.status.expect("an exit status")
    }

    #[track_caller]
    fn wait(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        loop {
            // In this order, so that a known exit means that all output has been read.
            if self.status.is_none() {
                let ended = waitpid(Some(self.pid), WaitOptions::NOHANG).expect("a child");
                self.status = ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw()));
            }
            self.read_output();
            if done(self) {
                return;
            }
            let in_time = start.elapsed() < DEADLINE;
            assert!(in_time, "waited in vain for {what:?}:\n{}", self.text());
            self.pause();
        }
    }

    /// Ends as soon as there is output, so that a benchmark can time a wait.
    fn pause(&self) {
        let longest = Duration::from_millis(5);
        let Some(master) = &self.master else {
            return thread::sleep(longest);
        };
        let mut watched = [pollfd {
            fd: master.as_raw_fd(),
            events: POLLIN,
            revents: 0,
        }];
        let _ = poll(&mut watched, Some(longest));
    }

    fn read_output(&mut self) {
        let known = self.output.len();
        if let Some(master) = &mut self.master {
            // It ends in an error either way: nothing more for now, or nothing more ever.
            let _ = master.read_to_end(&mut self.output);
        }
        self.emulator.process(&self.output[known..]);
    }

    fn master(&self) -> &File {
        self.master.as_ref().expect("the terminal has hung up")
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.status.is_none() {
            let _ = kill_process(self.pid, Signal::KILL);
            let _ = waitpid(Some(self.pid), WaitOptions::empty());
        }
    }
}

fn side(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap_or(NonZeroU16::MIN)
}

fn modes(master: &File) -> String {
    format!("{:?}", tcgetattr(master).expect("the terminal's modes"))
}

fn isolated(command: &Command, home: &TempDir) -> CommandBuilder {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    builder.cwd(command.get_current_dir().unwrap_or(home.path()));
    let is_setting = |name: &OsStr| {
        let prefixes = ["SOKOBAN_", "XDG_", "NO_COLOR"];
        prefixes
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
    };
    for (name, _) in env::vars_os().filter(|(name, _)| is_setting(name)) {
        builder.env_remove(name);
    }
    builder.env("HOME", home.path());
    builder.env("TERM", "xterm-256color");
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => builder.env(name, value),
            None => builder.env_remove(name),
        }
    }
    builder
}
