//! What every program does and says after an upload.

use sokoban_engine::Lurd;

use crate::client::DEFAULT_SERVER;
use crate::{Client, NewMap};

impl Client {
    /// The shell command that plays a stored map, here or for whoever it is sent to.
    pub fn play_command(&self, id: u64) -> String {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || ":/.-_".contains(c);
        let flag = match self.server() {
            DEFAULT_SERVER if !self.is_from_flag => String::new(),
            url if url.chars().all(is_plain) => format!(" --server {url}"),
            url => format!(" --server '{}'", url.replace('\'', r"'\''")),
        };
        format!("my_sokoban --remote {id}{flag}")
    }

    /// Submits the solution of a refused upload to map `id`, which the upload duplicates. Gives a
    /// sentence on what became of it, if there was one.
    pub fn pass_on_solution(&self, upload: &NewMap, id: u64) -> Option<String> {
        Some(
            match self.submit_to_duplicate(upload, upload.solution.as_deref()?, id) {
                Ok(outcome) => format!("Your solution was submitted to map {id}. {outcome}."),
                Err(cause) => format!("Your solution was not used: {cause}."),
            },
        )
    }

    fn submit_to_duplicate(
        &self,
        upload: &NewMap,
        solution: &str,
        id: u64,
    ) -> Result<String, String> {
        if !self.is_logged_in() {
            return Err("that needs a login. Run `sokoban login`, then upload again".to_owned());
        }
        let moves = solution
            .parse::<Lurd>()
            .map_err(|error| error.to_string())?;
        let (_, level) = self.playable_map(id).map_err(|error| error.to_string())?;
        let original = upload.level().map_err(|error| error.to_string())?;
        let win = level.fit(&moves, &original);
        let win = win.ok_or_else(|| format!("it does not fit map {id}"))?;
        let submitted = self
            .submit_solution(id, &win)
            .map_err(|error| error.to_string())?;
        Ok(submitted.to_string())
    }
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
