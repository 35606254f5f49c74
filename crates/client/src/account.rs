//! Making, exporting and deleting an account, logging in and out, and which token requests carry.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use sokoban_wire::{AccountDeletion, Credentials, LoggedIn, PublicMaps, Registration};
use ureq::http::Method;

use crate::imports::FILE_TIME;
use crate::storage::JsonFolder;
use crate::{Client, Error};

const LOGIN: &str = "login";

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Login {
    name: String,
    token: String,
}

#[derive(Clone)]
pub(crate) enum Identity {
    Nobody,
    /// From `SOKOBAN_TOKEN` or the program.
    Token(String),
    Stored(Login),
    /// The stored login is damaged, for this reason. Reads go without it, and writes fail.
    Unreadable(String),
}

impl Identity {
    pub(crate) fn stored(data: &JsonFolder) -> Self {
        match data.load(LOGIN) {
            Ok(login) => login.map_or(Self::Nobody, Self::Stored),
            Err(error) => Self::Unreadable(error.to_string()),
        }
    }
}

impl Client {
    /// The name under which the stored login was made, unless another token overrides it.
    pub fn user(&self) -> Option<&str> {
        match &self.identity {
            Identity::Stored(login) => Some(&login.name),
            _ => None,
        }
    }

    /// Tells apart the tokens that override the stored login, and does not reveal them.
    pub fn token_fingerprint(&self) -> Option<String> {
        let Identity::Token(token) = &self.identity else {
            return None;
        };
        // Not the bare token's hash, which is what the service stores.
        let digest = Sha256::digest(format!("fingerprint {token}"));
        Some(digest.iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Whether requests carry a token. The service may still refuse it.
    pub fn is_logged_in(&self) -> bool {
        self.bearer().is_some()
    }

    pub(crate) fn bearer(&self) -> Option<&str> {
        match &self.identity {
            Identity::Token(token) | Identity::Stored(Login { token, .. }) => Some(token),
            Identity::Nobody | Identity::Unreadable(_) => None,
        }
    }

    /// Makes an account, and stores its login for this service.
    pub fn register(&mut self, name: &str, password: &str) -> Result<(), Error> {
        self.sign_in("/users", &credentials(name, password))
    }

    /// As [`Client::register`], on a service that asks for an invite code.
    pub fn register_invited(
        &mut self,
        name: &str,
        password: &str,
        invite: &str,
    ) -> Result<(), Error> {
        let invite = Some(invite.to_owned());
        self.sign_in(
            "/users",
            &Registration::new(credentials(name, password), invite),
        )
    }

    /// Logs in, and stores the login for this service.
    pub fn log_in(&mut self, name: &str, password: &str) -> Result<(), Error> {
        self.sign_in("/tokens", &credentials(name, password))
    }

    fn sign_in(&mut self, route: &str, body: &impl Serialize) -> Result<(), Error> {
        let nobody = self.acting_as(Identity::Nobody);
        let LoggedIn { name, token, .. } = nobody.send_json(Method::POST, route, body)?.json()?;
        let login = Login { name, token };
        self.identity = Identity::Stored(login.clone());
        self.data.save(LOGIN, login)
    }

    /// Forgets the stored login and has the service revoke it. Gives its name, if there was one.
    /// On [`Error::NotRevoked`] it is forgotten all the same.
    pub fn log_out(&mut self) -> Result<Option<String>, Error> {
        let stored = self.acting_as(Identity::stored(&self.data));
        self.forget_login()?;
        if stored.is_logged_in()
            && let Err(error) = stored.delete("/tokens/current")
            && !error.is_stale_token()
        {
            return Err(Error::NotRevoked(Box::new(error)));
        }
        Ok(stored.user().map(str::to_owned))
    }

    /// Has the service revoke every login of this user, then forgets the stored one.
    pub fn log_out_everywhere(&mut self) -> Result<(), Error> {
        self.delete("/tokens")?;
        self.forget_login_in_use()
    }

    /// All that the user has stored, as the service's own JSON, which is not safe to print as it is.
    pub fn export_account(&self) -> Result<String, Error> {
        let reply = self.send(Method::GET, "/me/export", None, self.timeout + FILE_TIME);
        let reply = reply.map_err(|error| self.too_old(error, "export an account"))?;
        Ok(reply.verbatim::<Box<RawValue>>()?.get().to_owned())
    }

    /// Deletes the user's account for good, then forgets the stored login.
    pub fn delete_account(&mut self, password: &str, maps: PublicMaps) -> Result<(), Error> {
        let patient = self.clone().with_timeout(self.timeout + FILE_TIME);
        let body = AccountDeletion::new(password.to_owned(), maps);
        match patient.send_json(Method::DELETE, "/me", &body) {
            Err(error) if error.has_code("method_not_allowed") => {
                Err(self.too_old_to("delete an account"))
            }
            Err(error) => Err(error),
            Ok(_) => self.forget_login_in_use(),
        }
    }

    fn forget_login_in_use(&mut self) -> Result<(), Error> {
        match self.identity {
            Identity::Stored(_) => self.forget_login(),
            _ => Ok(()),
        }
    }

    fn forget_login(&mut self) -> Result<(), Error> {
        self.data.remove(LOGIN)?;
        if !matches!(self.identity, Identity::Token(_)) {
            self.identity = Identity::Nobody;
        }
        Ok(())
    }
}

fn credentials(name: &str, password: &str) -> Credentials {
    let (name, password) = (name.to_owned(), password.to_owned());
    Credentials { name, password }
}
