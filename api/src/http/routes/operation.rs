//! The service itself: its settings, health and metrics.

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use sokoban_wire::{Health, Service};

use crate::app::App;
use crate::problem::Problem;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Describe this service
#[utoipa::path(get, path = "/service", tag = "operation",
    responses((status = 200, description = "What a client may need to know", body = Service)))]
pub(super) async fn service(State(app): State<App>) -> Result<Json<Service>, Problem> {
    Ok(Json(Service {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        require_login: app.config.require_login,
        invite_required: app.config.invite_code.is_some(),
        starter_collection_id: app.store.starter_collection_id().await?,
    }))
}

/// Check that the service can read its database
#[utoipa::path(get, path = "/healthz", tag = "operation",
    responses((status = 200, description = "It can", body = Health)))]
pub(super) async fn health(State(app): State<App>) -> Result<Json<Health>, Problem> {
    app.store.counts().await?;
    Ok(Json(Health {
        status: "ok".to_owned(),
    }))
}

/// Get metrics for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "operation", responses(
    (status = 200, description = "The metrics", body = String,
        content_type = "application/openmetrics-text"),
))]
pub(super) async fn metrics(State(app): State<App>) -> Result<impl IntoResponse, Problem> {
    let counts = app.store.counts().await?;
    app.metrics.maps.set(counts.maps);
    app.metrics.unverified_maps.set(counts.unverified);
    Ok(([(CONTENT_TYPE, OPEN_METRICS)], app.metrics.render()))
}
