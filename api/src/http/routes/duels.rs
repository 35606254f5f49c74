//! The routes of duels.

use axum::Json;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::response::Response;
use sokoban_duel::protocol::MAX_MESSAGE_BYTES;
use sokoban_wire::{DuelStanding, Page};

use crate::app::App;
use crate::duels::{self, Visitor};
use crate::http::request::auth::Caller;
use crate::http::request::page::Paging;
use crate::http::transport::client::Client;
use crate::problem::Problem;

/// Host or join a duel
///
/// A WebSocket, whose messages the manual's page on duels describes. With a login, a win counts on
/// the duel leaderboard.
#[utoipa::path(get, path = "/duels/socket", tag = "duels", responses(
    (status = 101, description = "The connection is now a WebSocket"),
    (status = 400, description = "The request is not a WebSocket handshake"),
    (status = 503, description = "Too many connections are open"),
))]
pub(super) async fn duel_socket(
    State(app): State<App>,
    caller: Caller,
    client: Client,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Problem> {
    let upgrade = upgrade.map_err(|cause| {
        Problem::bad_request(format!(
            "this route takes only a WebSocket: {}",
            cause.body_text()
        ))
    })?;
    let visitor = Visitor {
        user: caller.user().cloned(),
        client: (!app.config.no_rate_limit).then(|| client.address()),
    };
    let permit = app
        .duels
        .sockets
        .take(visitor.client, 1)
        .ok_or_else(|| Problem::unavailable("too many duel connections are open"))?;
    let upgrade = upgrade
        .read_buffer_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(move |socket| async move {
        duels::serve(app, visitor, socket).await;
        drop(permit);
    }))
}

/// Get the duel leaderboard
#[utoipa::path(get, path = "/duels/leaderboard", tag = "duels", params(Paging), responses(
    (status = 200, description = "The most wins first", body = Page<DuelStanding>),
))]
pub(super) async fn duel_leaderboard(
    State(app): State<App>,
    paging: Paging,
) -> Result<Json<Page<DuelStanding>>, Problem> {
    paging
        .page("duels", |window| app.store.duelists(window))
        .await
}
