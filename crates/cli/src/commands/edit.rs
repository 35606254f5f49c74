//! `sokoban edit`.

use std::process::ExitCode;

use sokoban_client::MapChanges;
use sokoban_program::print_line;

use super::share::{link_label, visibility};
use crate::output::credited;
use crate::service::Service;

/// Change the title, designer, description, tags or visibility of a map of yours
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("changes").required(true).multiple(true))]
pub(crate) struct Edit {
    /// The map's id
    id: u64,
    /// The new title
    #[arg(long, group = "changes")]
    title: Option<String>,
    /// Who made the map; '' names nobody
    #[arg(long, group = "changes", value_name = "NAME")]
    designer: Option<String>,
    /// The new description
    #[arg(long, group = "changes", value_name = "TEXT")]
    description: Option<String>,
    /// A tag; repeat the flag for more. They replace the old ones, and '' leaves none
    #[arg(long = "tag", group = "changes", value_name = "TAG")]
    tags: Option<Vec<String>>,
    /// Make it private: only its link opens it
    #[arg(long, group = "changes")]
    private: bool,
    /// Make it public, unless its puzzle is stored already
    #[arg(long, group = "changes", conflicts_with = "private")]
    public: bool,
}

impl Edit {
    pub(crate) fn run(self, service: &Service) -> anyhow::Result<ExitCode> {
        let mut changes = MapChanges::default();
        (changes.title, changes.description) = (self.title, self.description);
        changes.designer = self.designer;
        changes.tags = self
            .tags
            .map(|tags| tags.into_iter().filter(|tag| !tag.is_empty()).collect());
        changes.visibility = visibility(self.private, self.public);
        let client = service.client()?;
        let map = client.change_map(self.id, &changes)?;
        print_line(format_args!("changed map {}: {}", map.id, credited(&map)))?;
        if changes.visibility.is_some() {
            let label = link_label(&map.share_key);
            print_line(format_args!("{label}: {}", client.map_page(map.id)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
