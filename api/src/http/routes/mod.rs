//! The API's routes, a file for each resource. Each route is registered once, here, for the router
//! and for the OpenAPI document alike.

mod accounts;
mod browse;
mod collections;
mod docs;
mod duels;
mod export;
mod guests;
mod hints;
mod imports;
mod leaderboards;
mod maps;
mod moderation;
mod operation;
mod plays;
mod ratings;
mod records;
mod sharing;
mod solutions;
mod upload;
mod users;
mod verification;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use sokoban_engine::MAX_FILE_BYTES;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::PREFIX;
use super::request::conditions::refuse_if_match;
use super::request::ignored;
use super::transport::buffers::{self, Buffers};
use crate::app::App;

const MAX_IMPORT_BYTES: usize = 8 << 20;

pub(super) fn router(app: &App) -> Router<App> {
    let buffers = Buffers::new(app);
    let body_limit = |bytes| from_fn_with_state((buffers.clone(), bytes), buffers::count);
    let imports = OpenApiRouter::new()
        .routes(routes!(imports::import))
        .routes(routes!(solutions::submit_file))
        .route_layer(from_fn(refuse_if_match))
        .route_layer(body_limit(MAX_IMPORT_BYTES));
    // Counting these replies would collect them in memory. They are streamed instead.
    let streamed = OpenApiRouter::new()
        .routes(routes!(solutions::own_solutions))
        .routes(routes!(accounts::export_account))
        .route_layer(from_fn(refuse_if_match));
    let api = without_etags()
        .route_layer(from_fn(refuse_if_match))
        .merge(with_etags())
        .route_layer(body_limit(MAX_FILE_BYTES))
        .merge(imports)
        .merge(streamed);
    let (router, document) = OpenApiRouter::with_openapi(docs::outline())
        .nest(PREFIX, api)
        .routes(routes!(operation::health))
        .routes(routes!(operation::metrics))
        .split_for_parts();
    let inputs = ignored::Routes::of(&document);
    router
        .route_layer(from_fn_with_state(inputs, ignored::report))
        .merge(docs::routes(document))
}

/// Their handlers take the request's `Conditions`.
fn with_etags() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(maps::map, maps::change_map, maps::delete_map))
        .routes(routes!(export::raw))
        .routes(routes!(maps::image))
        .routes(routes!(
            collections::collection,
            collections::change_collection,
            collections::delete_collection
        ))
}

fn without_etags() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(upload::upload, browse::browse))
        .routes(routes!(upload::revise))
        .routes(routes!(upload::validate))
        .routes(routes!(browse::tags))
        .routes(routes!(maps::relation))
        .routes(routes!(maps::deletion))
        .routes(routes!(sharing::private_maps))
        .routes(routes!(sharing::private_collections))
        .routes(routes!(sharing::replace_map_key))
        .routes(routes!(sharing::replace_collection_key))
        .routes(routes!(verification::verification, verification::retry))
        .routes(routes!(verification::solution))
        .routes(routes!(hints::hint))
        .routes(routes!(guests::prove))
        .routes(routes!(guests::claim))
        .routes(routes!(records::submit))
        .routes(routes!(leaderboards::map_leaderboard))
        .routes(routes!(leaderboards::leaderboard))
        .routes(routes!(leaderboards::collection_leaderboard))
        .routes(routes!(plays::count_play))
        .routes(routes!(ratings::rate, ratings::withdraw_rating))
        .routes(routes!(ratings::ratings))
        .routes(routes!(ratings::remove_rating))
        .routes(routes!(accounts::register, moderation::users))
        .routes(routes!(accounts::log_in, accounts::log_out_everywhere))
        .routes(routes!(accounts::log_out))
        .routes(routes!(accounts::me, accounts::delete_account))
        .routes(routes!(accounts::change_password))
        .routes(routes!(users::profile))
        .routes(routes!(users::solved))
        .routes(routes!(users::solved_ids))
        .routes(routes!(moderation::block, moderation::unblock))
        .routes(routes!(moderation::remove_posts))
        .routes(routes!(users::authors))
        .routes(routes!(
            collections::create_collection,
            collections::collections
        ))
        .routes(routes!(collections::members))
        .routes(routes!(export::export))
        .routes(routes!(duels::duel_socket))
        .routes(routes!(duels::duel_leaderboard))
        .routes(routes!(operation::service))
}
