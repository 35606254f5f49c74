//! Whether a caller may see a map or collection. Every request reads them through here.
//!
//! A public one is open to all. A private one is open to its owner, to moderators and to whoever has
//! its share key, and to anyone else it does not exist. Only the owner is shown the key.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sokoban_wire::{Collection, Map};

use crate::secrets::hash_token;
use crate::store::{Bearer, Result, Scope, Store, User};

/// What a request brings that may open something private. The token is looked up only when
/// something is, and one that is not valid opens nothing.
#[derive(Clone, Default)]
pub(crate) struct Viewer {
    pub(crate) token: Option<String>,
    pub(crate) key: Option<String>,
    pub(crate) exposure: Option<Exposure>,
}

/// Whether a request has been shown anything private.
#[derive(Clone, Default)]
pub(crate) struct Exposure(Arc<AtomicBool>);

impl Exposure {
    pub(crate) fn happened(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(PartialEq)]
enum Role {
    Owner,
    Moderator,
    Stranger,
}

impl Viewer {
    /// Gives nothing if there is no such map, or none for this viewer.
    pub(crate) async fn map(&self, store: &Store, id: i64) -> Result<Option<Arc<Map>>> {
        let map = match store.map(id).await? {
            Some(map) if map.visibility.is_private() => map,
            public => return Ok(public),
        };
        let is_its_token = |bearer: &Bearer| matches!(*bearer, Bearer::Map(id) if id == map.id);
        let role = self.role(store, &map.author, is_its_token).await?;
        let is_open = match (&role, &self.key) {
            (Role::Stranger, Some(key)) => store.key_opens_map(id, key).await?,
            (Role::Stranger, None) => false,
            _ => true,
        };
        if !is_open {
            return Ok(None);
        }
        self.expose();
        Ok(Some(match role {
            Role::Owner => map,
            _ => Arc::new(Map {
                share_key: None,
                ..Map::clone(&map)
            }),
        }))
    }

    /// As [`Self::map`]. It holds only the maps that this viewer may see through it.
    pub(crate) async fn collection(&self, store: &Store, id: i64) -> Result<Option<Collection>> {
        let whole = match store.collection(id, Scope::Owners).await? {
            Some(whole) if whole.visibility.is_private() || whole.private_maps > 0 => whole,
            public => return Ok(public),
        };
        let is_its_token =
            |bearer: &Bearer| matches!(*bearer, Bearer::Collection(id) if id == whole.id);
        let role = self.role(store, &whole.author, is_its_token).await?;
        if role == Role::Stranger && !self.has_key(&whole.share_key) {
            let public = store.collection(id, Scope::Public).await?;
            return Ok(public.filter(|public| !public.visibility.is_private()));
        }
        self.expose();
        Ok(Some(Collection {
            share_key: whole.share_key.filter(|_| role == Role::Owner),
            ..whole
        }))
    }

    /// The map that `user`, who is this viewer, most likely means by a puzzle's hash.
    pub(crate) async fn map_of_puzzle(
        &self,
        store: &Store,
        user: &User,
        hash: &str,
    ) -> Result<Option<Arc<Map>>> {
        let key = self.key.as_deref();
        match store.map_of_puzzle(hash, key, user.id).await? {
            Some(id) => self.map(store, id).await,
            None => Ok(None),
        }
    }

    /// Notes that the reply holds something private, and so must not be cached.
    pub(crate) fn expose(&self) {
        if let Some(Exposure(flag)) = &self.exposure {
            flag.store(true, Ordering::Relaxed);
        }
    }

    /// Hashes are compared, so that the time taken says nothing about the key.
    fn has_key(&self, key: &Option<String>) -> bool {
        key.is_some() && key.as_deref().map(hash_token) == self.key.as_deref().map(hash_token)
    }

    async fn role(
        &self,
        store: &Store,
        author: &Option<String>,
        is_its_token: impl FnOnce(&Bearer) -> bool,
    ) -> Result<Role> {
        let Some(token) = &self.token else {
            return Ok(Role::Stranger);
        };
        Ok(match store.bearer(token).await? {
            Some(Bearer::User(user)) if user.blocked => Role::Stranger,
            Some(Bearer::User(user)) if author.as_ref() == Some(&user.name) => Role::Owner,
            Some(Bearer::User(user)) if user.moderator => Role::Moderator,
            Some(bearer) if is_its_token(&bearer) => Role::Owner,
            _ => Role::Stranger,
        })
    }
}
