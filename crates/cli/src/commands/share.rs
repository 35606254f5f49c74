//! `sokoban share`.

use std::process::ExitCode;

use anyhow::ensure;
use sokoban_client::{Client, MapChanges, Visibility};
use sokoban_program::{note, print_line};

use crate::service::Service;

/// Show the link to a map or collection of yours, replace it, or change who may see it
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject"))]
#[command(after_help = "With no id, it lists your private collections and maps with their links.")]
pub(crate) struct Share {
    /// The map's id
    #[arg(group = "subject")]
    id: Option<u64>,
    /// A collection instead. A change also applies to the maps that were imported with it
    #[arg(long, value_name = "ID", group = "subject")]
    collection: Option<u64>,
    /// Make it private: only its link opens it
    #[arg(long, requires = "subject", group = "change")]
    private: bool,
    /// Make it public, unless its puzzle is stored already
    #[arg(long, requires = "subject", group = "change")]
    public: bool,
    /// Replace a private one's link. The old link then opens nothing
    #[arg(long, requires = "subject", group = "change")]
    replace: bool,
}

/// What the flags `--private` and `--public` ask for.
pub(super) fn visibility(private: bool, public: bool) -> Option<Visibility> {
    let public = public.then_some(Visibility::Public);
    private.then_some(Visibility::Private).or(public)
}

/// What to call the address of a page.
pub(super) fn link_label(share_key: &Option<String>) -> &'static str {
    match share_key {
        Some(_) => "private, share link",
        None => "web page",
    }
}

impl Share {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let client = service.client()?;
        match (self.id, self.collection) {
            (Some(id), _) => self.map(&client, id)?,
            (_, Some(id)) => self.collection(&client, id)?,
            _ => list(&client)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn map(&self, client: &Client, id: u64) -> anyhow::Result<()> {
        let mut changes = MapChanges::default();
        changes.visibility = visibility(self.private, self.public);
        let map = match changes.visibility {
            Some(_) => client.change_map(id, &changes)?,
            None if self.replace => client.replace_key_of_map(id)?,
            None => client.own_map(id)?,
        };
        let ways = [client.play_command(id), client.map_page(id)];
        show(
            &format!("map {id}"),
            &map.title,
            map.visibility,
            &map.share_key,
            ways,
        )
    }

    fn collection(&self, client: &Client, id: u64) -> anyhow::Result<()> {
        let set = match visibility(self.private, self.public) {
            Some(visibility) => client.set_visibility_of_collection(id, visibility)?,
            None if self.replace => client.replace_key_of_collection(id)?,
            None => client.own_collection(id)?,
        };
        let public_maps = set.map_ids.len().saturating_sub(set.private_maps as usize);
        if set.visibility.is_private() && public_maps > 0 {
            note(format_args!(
                "warning: it holds maps that are public: {public_maps}"
            ));
        } else if !set.visibility.is_private() && set.private_maps > 0 {
            let private_maps = set.private_maps;
            note(format_args!(
                "warning: it holds maps that are private: {private_maps}"
            ));
        }
        let ways = [client.collection_command(id), client.collection_page(id)];
        show(
            &format!("collection {id}"),
            &set.title,
            set.visibility,
            &set.share_key,
            ways,
        )
    }
}

fn show(
    name: &str,
    title: &str,
    visibility: Visibility,
    share_key: &Option<String>,
    [command, page]: [String; 2],
) -> anyhow::Result<()> {
    ensure!(
        share_key.is_some() || !visibility.is_private(),
        "{name} is private, and only its owner is shown its link"
    );
    let (visibility, label) = (visibility.as_str(), link_label(share_key));
    Ok(print_line(format_args!(
        "{name} is {visibility}: {title}\nplay it: {command}\n{label}: {page}"
    ))?)
}

fn list(client: &Client) -> anyhow::Result<()> {
    let with_key = |key: Option<String>| client.clone().with_key(key.as_deref());
    let collections = client.private_collections()?;
    let maps = client.private_maps()?;
    if collections.is_empty() && maps.is_empty() {
        note("you have no private map or collection");
    }
    for set in collections {
        let link = with_key(set.share_key).collection_page(set.id);
        print_line(format_args!("collection {}  {link}  {}", set.id, set.title))?;
    }
    for map in maps {
        let link = with_key(map.share_key).map_page(map.id);
        print_line(format_args!("map {}  {link}  {}", map.id, map.title))?;
    }
    Ok(())
}
