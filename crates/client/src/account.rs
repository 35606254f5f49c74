//! Logging in and out, and which token requests carry.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sokoban_wire::{Credentials, LoggedIn};
use ureq::http::Method;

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
        self.sign_in("/users", name, password)
    }

    /// Logs in, and stores the login for this service.
    pub fn log_in(&mut self, name: &str, password: &str) -> Result<(), Error> {
        self.sign_in("/tokens", name, password)
    }

    fn sign_in(&mut self, route: &str, name: &str, password: &str) -> Result<(), Error> {
        let body = Credentials {
            name: name.to_owned(),
            password: password.to_owned(),
        };
        let nobody = self.acting_as(Identity::Nobody);
        let LoggedIn { name, token, .. } = nobody.send_json(Method::POST, route, &body)?.json()?;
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
