//! Changing and deleting one's maps, by login or by a kept edit token.

use ureq::http::Method;

use crate::account::Identity;
use crate::{Client, Deletion, Error, Map, MapChanges};

impl Client {
    /// Changes a map's title, designer, description, tags or visibility.
    pub fn change_map(&self, id: u64, changes: &MapChanges) -> Result<Map, Error> {
        let route = format!("/maps/{id}");
        self.ensure_it_keeps(changes.visibility)?;
        let change = |owner: &Self| owner.send_json(Method::PATCH, &route, changes)?.map();
        self.as_owner(id, change)
            .map(|map| self.with_key_learnt(map))
    }

    /// A map that the user may delete, and what would go with it. An older service does not say.
    pub fn deletion(&self, id: u64) -> Result<(Map, Option<Deletion>), Error> {
        self.as_owner(id, |owner| {
            let deletion = match owner.get(&format!("/maps/{id}/deletion")) {
                Err(error) if error.is_not_found() => None,
                reply => Some(reply?.json()?),
            };
            Ok((owner.map(id)?, deletion))
        })
    }

    /// Deletes a map from the service, and what is kept of it here.
    pub fn delete_map(&self, id: u64) -> Result<(), Error> {
        self.as_owner(id, |owner| owner.delete(&format!("/maps/{id}")))?;
        self.drop_saved_map(id);
        // A token that cannot be removed does no harm, since its map is gone.
        let _ = self.data.remove(&item(id));
        Ok(())
    }

    /// Whether the edit token of a map is kept on this machine.
    pub fn has_edit_token(&self, id: u64) -> bool {
        self.edit_token(id).is_some()
    }

    /// The upload has succeeded and its reply shows the token, so failing here is no error.
    pub(crate) fn keep_edit_token(&self, map: &Map) {
        if let Some(token) = &map.edit_token {
            let _ = self.data.save(&item(map.id), token);
        }
    }

    fn edit_token(&self, id: u64) -> Option<String> {
        self.data.load(&item(id)).ok()?
    }

    pub(crate) fn as_owner<T>(
        &self,
        id: u64,
        request: impl Fn(&Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let is_overridden = matches!(self.identity, Identity::Token(_));
        let kept = self.edit_token(id).filter(|_| !is_overridden);
        let result = match kept.map(|token| request(&self.acting_as(Identity::Token(token)))) {
            // After a new database, the kept token may be that of an earlier map with this id.
            Some(Err(error)) if error.is_stale_token() && self.is_logged_in() => request(self),
            Some(result) => result,
            None => request(self),
        };
        result.map_err(|error| self.name_unknown_map(id, error))
    }
}

fn item(id: u64) -> String {
    format!("edit-tokens/{id}")
}
