//! What follows an upload: the command that plays it, what an update did, and the solution of a
//! duplicate.

use std::fmt::Display;

use sokoban_engine::Lurd;
use sokoban_program::{game_command, solution_report};

use crate::client::DEFAULT_SERVER;
use crate::keys::Subject;
use crate::{Client, Import, NewMap, Submitted};

impl Client {
    /// The shell command that plays a stored map, here or for whoever it is sent to.
    pub fn play_command(&self, id: u64) -> String {
        self.game_command(format_args!(
            "--remote {id}{}",
            self.key_flag(Subject::Map(id))
        ))
    }

    /// As [`Client::play_command`], for a collection.
    pub fn collection_command(&self, id: u64) -> String {
        let key = self.key_flag(Subject::Collection(id));
        self.game_command(format_args!("--remote-collection {id}{key}"))
    }

    fn key_flag(&self, subject: Subject) -> String {
        let key = self.escaped_key_of(subject);
        key.map(|key| format!(" --key {key}")).unwrap_or_default()
    }

    pub(crate) fn page_of(&self, subject: Subject) -> String {
        format!("{}{}", self.server(), self.keyed(&subject.path()))
    }

    pub(crate) fn game_command(&self, arguments: impl Display) -> String {
        let needs_flag = self.is_from_flag || self.server() != DEFAULT_SERVER;
        game_command(arguments, needs_flag.then_some(self.server()))
    }

    /// Submits the solution of a refused upload to map `id`, which the upload duplicates. Gives a
    /// sentence on what became of it, if there was one.
    pub fn pass_on_solution(&self, upload: &NewMap, id: u64) -> Option<String> {
        let submitted = self.submit_fitted(upload, upload.solution.as_deref()?, id);
        Some(solution_report(id, submitted))
    }

    fn submit_fitted(
        &self,
        upload: &NewMap,
        solution: &str,
        id: u64,
    ) -> Result<Submitted, Box<dyn std::error::Error>> {
        if !self.is_logged_in() {
            return Err("that needs a login. Run `sokoban login`, then upload again".into());
        }
        let (_, stored) = self.playable_map(id)?;
        let win = stored.fit(&solution.parse::<Lurd>()?, &upload.level()?);
        Ok(self.submit_solution(id, &win.ok_or("it does not fit the stored map")?)?)
    }
}

/// What the update of a collection did to its levels, like `1 revised, 2 new, 7 unchanged`.
pub fn update_summary(import: &Import) -> String {
    let revised = import.imported.iter().filter(|it| it.revises.is_some());
    let revised = revised.count();
    let stored = import.skipped.iter().filter(|it| it.existing_id.is_some());
    let stored = stored.count();
    let counts = [
        (revised, "revised"),
        (import.imported.len() - revised, "new"),
        (import.unchanged.len(), "unchanged"),
        (import.removed.len(), "taken out"),
        (stored, "stored before"),
        (import.skipped.len() - stored, "skipped"),
    ];
    let counts = counts.iter().filter(|(number, _)| *number > 0);
    let parts: Vec<_> = counts.map(|(n, fate)| format!("{n} {fate}")).collect();
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use super::{Client, DEFAULT_SERVER};

    #[test]
    fn the_command_names_the_service_unless_it_is_the_default() {
        let command = |url| Client::new(url).unwrap().play_command(7);
        assert_eq!(command(DEFAULT_SERVER), "my_sokoban --remote 7");
        assert_eq!(
            command("http://[::1]:9"),
            "my_sokoban --remote 7 --server 'http://[::1]:9'"
        );
        let mut flagged = Client::new(DEFAULT_SERVER).unwrap();
        flagged.is_from_flag = true;
        assert_eq!(
            flagged.play_command(7),
            "my_sokoban --remote 7 --server http://127.0.0.1:8080"
        );
    }
}
