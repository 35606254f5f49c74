//! The HTTP interface. A request passes through `transport`, and then reaches a handler in `routes`
//! or the web `site`. `request` reads the handler's parameters.

mod request;
mod routes;
mod site;
mod transport;

use axum::Router;
use axum::http::{Method, StatusCode};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use tokio::net::TcpListener;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;

use crate::app::App;
use crate::config::Site;
use crate::problem::Problem;
use transport::{connections, cors, observe, rate_limits};

const PREFIX: &str = "/api/v1";

/// Serves until shutdown, and then until the requests in progress have their answers.
pub(crate) async fn serve(listener: TcpListener, app: App, site: Site) {
    let layers = ServiceBuilder::new()
        .layer(from_fn_with_state(app.clone(), observe::observe))
        .layer(axum::middleware::from_fn(cors::allow_reads))
        .layer(axum::middleware::from_fn(request::viewer::keep_private))
        .layer(from_fn_with_state(
            rate_limits::Limits::start(&app),
            rate_limits::enforce,
        ))
        .layer(CatchPanicLayer::custom(|_| {
            Problem::internal("a handler panicked").into_response()
        }));
    let router: Router = routes::router(&app)
        .fallback(site::fallback(site))
        .method_not_allowed_fallback(wrong_method)
        .layer(layers)
        .with_state(app.clone());
    connections::accept(listener, router, app).await;
}

async fn wrong_method(method: Method) -> Problem {
    let detail = format!("this route does not take {method}: the Allow header lists what it takes");
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", detail)
}
