//! Who is calling. A handler's parameters show who may.

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use headers::{Authorization, HeaderMapExt, authorization};
use sokoban_wire::{Collection, Map, Rights};

use crate::app::App;
use crate::http::transport::client::Client;
use crate::problem::Problem;
use crate::secrets::{Token, TokenHash, hash_token};
use crate::spoilers::Asker;
use crate::store::{Bearer, Owner, User};

/// Anyone, but a token that is sent must be valid. A blocked user counts as a guest.
pub(crate) struct Caller(pub(crate) Option<Bearer>);

/// Someone with a login or an edit token.
pub(crate) struct TokenHolder(pub(crate) Caller);

/// A user who is logged in.
pub(crate) struct Login(pub(crate) User);

/// The token with which a user is logged in, even if they are blocked: they can still log out,
/// take their data and leave.
pub(crate) struct Session {
    pub(crate) user: User,
    pub(crate) token: TokenHash,
}

/// A moderator who is logged in.
pub(crate) struct Moderator;

/// Someone who may add maps and collections: anyone, unless the service requires a login.
pub(crate) struct Contributor {
    user: Option<User>,
    client: Client,
}

/// A [`Contributor`] who reports on their play, which a blocked user does as a guest.
pub(crate) struct Player(pub(crate) Contributor);

fn token(parts: &Parts) -> Option<String> {
    let header: Authorization<authorization::Bearer> = parts.headers.typed_get()?;
    Some(header.token().to_owned())
}

fn login_required(detail: &str) -> Problem {
    Problem::new(StatusCode::UNAUTHORIZED, "login_required", detail)
}

pub(crate) fn must_not_be_blocked(user: &User) -> Result<(), Problem> {
    let detail = match (user.blocked, &user.block_reason) {
        (false, _) => return Ok(()),
        (true, None) => "a moderator has blocked this account".to_owned(),
        (true, Some(reason)) => format!("a moderator has blocked this account: {reason}"),
    };
    Err(Problem::new(StatusCode::FORBIDDEN, "blocked", detail))
}

/// What the request's token stands for, if it has one.
async fn bearer(parts: &Parts, app: &App) -> Result<Option<Bearer>, Problem> {
    // A scheme other than Bearer, such as Basic, is for a proxy in front and is ignored.
    let Some(token) = token(parts) else {
        return Ok(None);
    };
    let bearer = app.store.bearer(&token).await?.map(Some);
    bearer.ok_or_else(|| {
        let detail = "the token is unknown or has been revoked: log in again";
        Problem::new(StatusCode::UNAUTHORIZED, "invalid_token", detail)
    })
}

/// Anyone, and a token that is not valid counts as none.
impl FromRequestParts<App> for Asker {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        Ok(Self(match token(parts) {
            Some(token) => app.store.bearer(&token).await?,
            None => None,
        }))
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let is_blocked = |bearer: &Bearer| matches!(bearer, Bearer::User(user) if user.blocked);
        Ok(Self(
            bearer(parts, app)
                .await?
                .filter(|bearer| !is_blocked(bearer)),
        ))
    }
}

impl Caller {
    /// For a request that changes something, which a blocked user is refused.
    async fn unblocked(parts: &Parts, app: &App) -> Result<Self, Problem> {
        let bearer = bearer(parts, app).await?;
        if let Some(Bearer::User(user)) = &bearer {
            must_not_be_blocked(user)?;
        }
        Ok(Self(bearer))
    }

    pub(crate) fn user(&self) -> Option<&User> {
        match &self.0 {
            Some(Bearer::User(user)) => Some(user),
            _ => None,
        }
    }

    pub(crate) fn rights_on_map(&self, map: &Map) -> Rights {
        self.rights(
            map.author.as_deref(),
            matches!(self.0, Some(Bearer::Map(id)) if id == map.id),
        )
    }

    pub(crate) fn rights_on_collection(&self, collection: &Collection) -> Rights {
        let has_token = matches!(self.0, Some(Bearer::Collection(id)) if id == collection.id);
        self.rights(collection.author.as_deref(), has_token)
    }

    fn rights(&self, author: Option<&str>, has_token: bool) -> Rights {
        let can_edit = has_token || self.user().is_some_and(|user| Some(&*user.name) == author);
        let can_delete = can_edit || self.user().is_some_and(|user| user.moderator);
        Rights {
            can_edit,
            can_delete,
        }
    }
}

pub(crate) fn must_edit(rights: Rights) -> Result<(), Problem> {
    let rule = "only its author, or its edit token, can change this";
    rights
        .can_edit
        .then_some(())
        .ok_or_else(|| Problem::forbidden(rule))
}

pub(crate) fn must_delete(rights: Rights) -> Result<(), Problem> {
    let rule = "only its author, its edit token or a moderator can delete this";
    rights
        .can_delete
        .then_some(())
        .ok_or_else(|| Problem::forbidden(rule))
}

impl FromRequestParts<App> for TokenHolder {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        match Caller::unblocked(parts, app).await? {
            Caller(None) => Err(login_required(
                "this needs a login or an edit token: send `Authorization: Bearer TOKEN`",
            )),
            caller => Ok(Self(caller)),
        }
    }
}

impl FromRequestParts<App> for Login {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let Session { user, .. } = Session::from_request_parts(parts, app).await?;
        must_not_be_blocked(&user)?;
        Ok(Self(user))
    }
}

impl FromRequestParts<App> for Session {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let token = hash_token(&token(parts).unwrap_or_default());
        match bearer(parts, app).await? {
            Some(Bearer::User(user)) => Ok(Self { user, token }),
            Some(_) => Err(login_required(
                "this needs a login, which an edit token is not",
            )),
            None => Err(login_required("this needs a login: log in first")),
        }
    }
}

impl FromRequestParts<App> for Moderator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let Login(user) = Login::from_request_parts(parts, app).await?;
        let moderator = user.moderator.then_some(Self);
        moderator.ok_or_else(|| Problem::forbidden("only a moderator can do this"))
    }
}

impl FromRequestParts<App> for Contributor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        Self::of(Caller::unblocked(parts, app).await?, parts, app).await
    }
}

impl FromRequestParts<App> for Player {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let caller = match app.config.require_login {
            true => Caller::unblocked(parts, app).await?,
            false => Caller::from_request_parts(parts, app).await?,
        };
        Contributor::of(caller, parts, app).await.map(Self)
    }
}

impl Contributor {
    async fn of(caller: Caller, parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let user = caller.user().cloned();
        if user.is_none() && app.config.require_login {
            return Err(login_required(
                "this service requires a login: log in first",
            ));
        }
        let client = Client::from_request_parts(parts, app).await?;
        Ok(Self { user, client })
    }

    /// The owner of something new and, without a login, the edit token that stands for them.
    pub(crate) fn owner(&self) -> (Owner, Option<String>) {
        match &self.user {
            Some(user) => (Owner::User(user.id), None),
            None => {
                let token = Token::new();
                (Owner::EditToken(token.hash), Some(token.text))
            }
        }
    }

    /// The key by which jobs are shared fairly: the user, or else the client's network.
    pub(crate) fn uploader(&self) -> String {
        self.user
            .as_ref()
            .map_or_else(|| self.client.to_string(), User::uploader)
    }
}
