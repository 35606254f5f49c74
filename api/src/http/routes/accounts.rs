//! Registering, logging in and out, and passwords.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use sokoban_wire::{Credentials, LoggedIn, PasswordChange, Profile};

use super::users;
use crate::app::App;
use crate::fields;
use crate::http::request::auth::{Login, Session, blocked};
use crate::http::request::extract::{JsonBody, Name};
use crate::problem::Problem;
use crate::secrets::{Token, hash_password, is_password};
use crate::store::Account;

/// Register, and log in
#[utoipa::path(post, path = "/users", tag = "accounts", request_body = Credentials, responses(
    (status = 201, description = "Registered", body = LoggedIn),
    (status = 409, description = "`name_taken`"),
    (status = 422, description = "`invalid_field`"),
))]
pub(super) async fn register(
    State(app): State<App>,
    JsonBody(body): JsonBody<Credentials>,
) -> Result<(StatusCode, Json<LoggedIn>), Problem> {
    let Credentials { name, password } = body;
    fields::name(&name)?;
    let hash = hash(&app, password).await?;
    let token = Token::new();
    if !app.store.register(&name, &hash, token.hash).await? {
        let detail = format!("the name {name} is taken: choose another, or log in");
        return Err(Problem::new(StatusCode::CONFLICT, "name_taken", detail));
    }
    let (token, moderator) = (token.text, false);
    Ok((
        StatusCode::CREATED,
        Json(LoggedIn {
            token,
            name,
            moderator,
        }),
    ))
}

/// Log in
#[utoipa::path(post, path = "/tokens", tag = "accounts", request_body = Credentials, responses(
    (status = 201, description = "A new token", body = LoggedIn),
    (status = 401, description = "`invalid_credentials`"),
    (status = 403, description = "`blocked`"),
))]
pub(super) async fn log_in(
    State(app): State<App>,
    JsonBody(body): JsonBody<Credentials>,
) -> Result<(StatusCode, Json<LoggedIn>), Problem> {
    let Credentials { name, password } = body;
    let wrong = || {
        let detail = "the name or the password is wrong";
        Problem::new(StatusCode::UNAUTHORIZED, "invalid_credentials", detail)
    };
    let account = check(&app, &name, password).await?.ok_or_else(wrong)?;
    if account.user.blocked {
        return Err(blocked());
    }
    let token = Token::new();
    if !app.store.log_in(&account, token.hash).await? {
        return Err(wrong());
    }
    let (token, name, moderator) = (token.text, account.user.name, account.user.moderator);
    Ok((
        StatusCode::CREATED,
        Json(LoggedIn {
            token,
            name,
            moderator,
        }),
    ))
}

/// Log out
#[utoipa::path(delete, path = "/tokens/current", tag = "accounts", security(("token" = [])),
    responses((status = 204, description = "The token is revoked")))]
pub(super) async fn log_out(
    State(app): State<App>,
    session: Session,
) -> Result<StatusCode, Problem> {
    app.store.revoke(session.token).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Log out everywhere
#[utoipa::path(delete, path = "/tokens", tag = "accounts", security(("token" = [])),
    responses((status = 204, description = "All the user's tokens are revoked")))]
pub(super) async fn log_out_everywhere(
    State(app): State<App>,
    Login(user): Login,
) -> Result<StatusCode, Problem> {
    app.store.revoke_all(user.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Get the user who is logged in
#[utoipa::path(get, path = "/me", tag = "accounts", security(("token" = [])),
    responses((status = 200, description = "The user", body = Profile)))]
pub(super) async fn me(app: State<App>, Login(user): Login) -> Result<Json<Profile>, Problem> {
    users::profile(app, Name(user.name)).await
}

/// Change one's password
#[utoipa::path(put, path = "/me/password", tag = "accounts", request_body = PasswordChange,
    security(("token" = [])),
    responses(
        (status = 204, description = "Changed, and the user's other tokens are revoked"),
        (status = 403, description = "`wrong_password`"),
        (status = 422, description = "`invalid_field`"),
    ))]
pub(super) async fn change_password(
    State(app): State<App>,
    session: Session,
    JsonBody(change): JsonBody<PasswordChange>,
) -> Result<StatusCode, Problem> {
    // Not 401, which would tell a client to forget its token.
    let wrong = || {
        Problem::new(
            StatusCode::FORBIDDEN,
            "wrong_password",
            "the present password is wrong",
        )
    };
    let account = check(&app, &session.user.name, change.password)
        .await?
        .ok_or_else(wrong)?;
    let hash = hash(&app, change.new_password).await?;
    let changed = app
        .store
        .change_password(&account, &hash, session.token)
        .await?;
    changed.then_some(StatusCode::NO_CONTENT).ok_or_else(wrong)
}

async fn hash(app: &App, password: String) -> Result<String, Problem> {
    fields::password(&password)?;
    Ok(app.hashing.run(move || hash_password(&password)).await?)
}

/// The account, if the password is its own. Names are public, so an unknown one may fail faster.
async fn check(app: &App, name: &str, password: String) -> Result<Option<Account>, Problem> {
    let Some(account) = app.store.account(name).await? else {
        return Ok(None);
    };
    let check = move || is_password(&password, &account.password_hash).then_some(account);
    Ok(app.hashing.run(check).await?)
}
