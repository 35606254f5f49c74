//! Registering, logging in and out, passwords, and the export and the end of an account.

use std::io;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use futures_util::{TryStreamExt, stream};
use sokoban_wire::{AccountDeletion, Credentials, LoggedIn, PasswordChange, Profile, Registration};

use super::users;
use crate::access::Viewer;
use crate::app::App;
use crate::fields;
use crate::http::request::auth::{Login, Session, must_not_be_blocked};
use crate::http::request::extract::{JsonBody, Name};
use crate::problem::Problem;
use crate::secrets::{Token, hash_password, hash_token, is_password};
use crate::store::{Account, Erasure, UserExport};

/// Register, and log in
#[utoipa::path(post, path = "/users", tag = "accounts", request_body = Registration, responses(
    (status = 201, description = "Registered", body = LoggedIn),
    (status = 403, description = "`invite_required` or `wrong_invite`"),
    (status = 409, description = "`name_taken`"),
    (status = 422, description = "`invalid_field`"),
))]
pub(super) async fn register(
    State(app): State<App>,
    JsonBody(body): JsonBody<Registration>,
) -> Result<(StatusCode, Json<LoggedIn>), Problem> {
    let Registration {
        name,
        password,
        invite,
    } = body;
    must_be_invited(&app, invite.as_deref().unwrap_or_default().trim())?;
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

fn must_be_invited(app: &App, invite: &str) -> Result<(), Problem> {
    let (code, detail) = match app.config.invite_code {
        Some(_) if invite.is_empty() => {
            ("invite_required", "registering here needs an invite code")
        }
        Some(hash) if hash != hash_token(invite) => ("wrong_invite", "the invite code is wrong"),
        _ => return Ok(()),
    };
    let detail = format!("{detail}: ask whoever runs this service for it");
    Err(Problem::new(StatusCode::FORBIDDEN, code, detail))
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
    must_not_be_blocked(&account.user)?;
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
    session: Session,
) -> Result<StatusCode, Problem> {
    app.store.revoke_all(session.user.id).await?;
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
    must_not_be_blocked(&session.user)?;
    let account = check(&app, &session.user.name, change.password)
        .await?
        .ok_or_else(wrong_password)?;
    let hash = hash(&app, change.new_password).await?;
    let changed = app
        .store
        .change_password(&account, &hash, session.token)
        .await?;
    changed
        .then_some(StatusCode::NO_CONTENT)
        .ok_or_else(wrong_password)
}

/// Download all that you have stored
#[utoipa::path(get, path = "/me/export", tag = "accounts", security(("token" = [])),
    responses((status = 200, body = Object,
        description = "`user`, and the lists `maps`, `uploaded_solutions`, `collections`, \
            `records`, `past_records`, `ratings` and `help_taken`")))]
pub(super) async fn export_account(
    State(app): State<App>,
    Session { user, .. }: Session,
    viewer: Viewer,
) -> impl IntoResponse {
    viewer.expose();
    // A name has only ASCII letters, digits, `_`, `.` and `-`.
    let attachment = format!("attachment; filename=\"{}.json\"", user.name);
    let headers = [
        (CONTENT_TYPE, "application/json".to_owned()),
        (CONTENT_DISPOSITION, attachment),
    ];
    let lines = stream::try_unfold((app, UserExport::of(user.id)), |(app, mut export)| async {
        let line = app.store.next_line(&mut export).await?;
        Ok::<_, Problem>(line.map(|line| (line + "\n", (app, export))))
    });
    // The status has been sent by then, so a failure breaks the connection.
    let lines = lines.map_err(|_| io::Error::other("the export failed"));
    (headers, Body::from_stream(lines))
}

/// Delete your account, with its records, ratings and private maps
#[utoipa::path(delete, path = "/me", tag = "accounts", request_body = AccountDeletion,
    security(("token" = [])),
    responses(
        (status = 204, description = "Deleted, and the name is free"),
        (status = 403, description = "`wrong_password`"),
    ))]
pub(super) async fn delete_account(
    State(app): State<App>,
    Session { user, .. }: Session,
    JsonBody(deletion): JsonBody<AccountDeletion>,
) -> Result<StatusCode, Problem> {
    let account = check(&app, &user.name, deletion.password).await?;
    account.ok_or_else(wrong_password)?;
    let erasure = Erasure::Account(deletion.maps.unwrap_or_default());
    app.store.erase(user.id, erasure).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Not 401, which would tell a client to forget its token.
fn wrong_password() -> Problem {
    let detail = "the present password is wrong";
    Problem::new(StatusCode::FORBIDDEN, "wrong_password", detail)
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
