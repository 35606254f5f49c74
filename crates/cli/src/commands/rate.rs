//! `sokoban rate`.

use std::process::ExitCode;

use sokoban_client::Link;
use sokoban_engine::count;
use sokoban_program::print_line;

use crate::service::Service;

/// Give a map from 1 to 5 stars. It needs a login
#[derive(clap::Args)]
pub(crate) struct Rate {
    /// The map's id or link
    #[arg(value_parser = Link::to_map)]
    id: Link,
    /// From 1 to 5. It replaces your earlier rating
    #[arg(required_unless_present = "remove", value_parser = clap::value_parser!(u8).range(1..=5))]
    stars: Option<u8>,
    /// A few words to go with the stars
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    /// Take your rating back
    #[arg(long, conflicts_with_all = ["stars", "comment"])]
    remove: bool,
}

impl Rate {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let (client, id) = (service.client()?.follow(&self.id)?, self.id.id());
        let Some(stars) = self.stars else {
            client.remove_rating(id)?;
            print_line(format_args!("removed your rating of map {id}"))?;
            return Ok(ExitCode::SUCCESS);
        };
        let rating = client.rate(id, stars, self.comment.as_deref())?;
        print_line(format_args!(
            "gave map {id} {}: it now averages {:.1} from {}",
            count(stars.into(), "star", "stars"),
            rating.average.unwrap_or(stars.into()),
            count(rating.count as usize, "rating", "ratings"),
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}
