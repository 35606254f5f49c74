//! What an owner does with private maps and collections.

use serde_json::json;
use ureq::http::Method;

use crate::account::Identity;
use crate::keys::Subject;
use crate::{Client, Collection, Error, Map, Visibility};

impl Client {
    /// Makes every new map and collection that this client stores private.
    #[must_use]
    pub fn uploading_privately(self) -> Self {
        Self {
            new_visibility: Some(Visibility::Private),
            ..self
        }
    }

    /// An older service would ignore `visibility`, and publish what was meant to be private.
    pub(crate) fn ensure_it_keeps(&self, visibility: Option<Visibility>) -> Result<(), Error> {
        if !visibility.is_some_and(Visibility::is_private) {
            return Ok(());
        }
        let nobody = self.acting_as(Identity::Nobody);
        match nobody.get("/me/private/maps") {
            Err(error) if error.has_code("login_required") => Ok(()),
            Err(error) if !error.is_not_found() => Err(error),
            _ => Err(self.too_old_to("keep anything private")),
        }
    }

    /// A map of the user's, by login or by a kept edit token. If it is private, it has its
    /// `share_key`, which [`Client::map_page`] and [`Client::play_command`] then show.
    pub fn own_map(&self, id: u64) -> Result<Map, Error> {
        self.as_owner(id, |owner| owner.map(id))
            .map(|map| self.with_key_learnt(map))
    }

    /// Gives a private map a new share key. The old one then opens nothing.
    pub fn replace_key_of_map(&self, id: u64) -> Result<Map, Error> {
        let route = format!("/maps/{id}/share_key");
        let replace = |owner: &Self| owner.send_json(Method::POST, &route, &json!({}))?.map();
        self.as_owner(id, replace)
            .map(|map| self.with_key_learnt(map))
    }

    /// As [`Client::own_map`], for a collection.
    pub fn own_collection(&self, id: u64) -> Result<Collection, Error> {
        self.collection(id)
            .map(|it| self.with_collection_key_learnt(it))
    }

    /// As [`Client::replace_key_of_map`], for a collection.
    pub fn replace_key_of_collection(&self, id: u64) -> Result<Collection, Error> {
        let route = format!("/collections/{id}/share_key");
        let collection = self.send_json(Method::POST, &route, &json!({}))?.json()?;
        Ok(self.with_collection_key_learnt(collection))
    }

    /// Makes a collection public or private, with the maps that were imported with it.
    pub fn set_visibility_of_collection(
        &self,
        id: u64,
        visibility: Visibility,
    ) -> Result<Collection, Error> {
        self.ensure_it_keeps(Some(visibility))?;
        let (route, change) = (
            format!("/collections/{id}"),
            json!({"visibility": visibility}),
        );
        let collection = self.send_json(Method::PATCH, &route, &change)?.json()?;
        Ok(self.with_collection_key_learnt(collection))
    }

    /// The user's private maps. It needs a login.
    pub fn private_maps(&self) -> Result<Vec<Map>, Error> {
        self.ensure_it_keeps(Some(Visibility::Private))?;
        self.whole_list("/me/private/maps")
    }

    /// The user's private collections. It needs a login.
    pub fn private_collections(&self) -> Result<Vec<Collection>, Error> {
        self.ensure_it_keeps(Some(Visibility::Private))?;
        self.whole_list("/me/private/collections")
    }

    pub(crate) fn with_key_learnt(&self, map: Map) -> Map {
        self.learn_key(Subject::Map(map.id), map.share_key.as_deref());
        map
    }

    fn with_collection_key_learnt(&self, collection: Collection) -> Collection {
        let key = collection.share_key.as_deref();
        self.learn_key(Subject::Collection(collection.id), key);
        collection
    }
}
