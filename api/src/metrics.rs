//! What the service counts, for Prometheus.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Labels<const N: usize> = [(&'static str, String); N];

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<Labels<3>, Counter>,
    request_seconds: Histogram,
    jobs: Family<Labels<1>, Counter>,
    job_seconds: Histogram,
    searches: Family<Labels<1>, Counter>,
    pub(crate) running_jobs: Gauge,
    pub(crate) connections: Gauge,
    pub(crate) maps: Gauge,
    pub(crate) unverified_maps: Gauge,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut registry = Registry::with_prefix("sokoban");
        let seconds = || Histogram::new(exponential_buckets(0.000_25, 4.0, 10));
        let names = &mut registry;
        Self {
            requests: add(
                names,
                "http_requests",
                "Requests answered",
                Family::default(),
            ),
            request_seconds: add(names, "http_request_seconds", "Time to answer", seconds()),
            jobs: add(
                names,
                "jobs",
                "Rounds of jobs, by outcome",
                Family::default(),
            ),
            job_seconds: add(names, "job_seconds", "Time of a round", seconds()),
            searches: add(
                names,
                "quick_searches",
                "Searches for hints and quick verdicts, by outcome",
                Family::default(),
            ),
            running_jobs: add(names, "running_jobs", "Jobs in progress", Gauge::default()),
            connections: add(
                names,
                "connections",
                "Open HTTP connections",
                Gauge::default(),
            ),
            maps: add(names, "maps", "Stored maps", Gauge::default()),
            unverified_maps: add(
                names,
                "unverified_maps",
                "Maps in the queue",
                Gauge::default(),
            ),
            registry,
        }
    }

    /// Neither `method` nor `route` may be a client's own text, since each value is kept for good.
    pub(crate) fn count_request(&self, method: &str, route: &str, status: &str, took: Duration) {
        let labels = [("method", method), ("route", route), ("status", status)];
        let labels = labels.map(|(name, value)| (name, value.to_owned()));
        self.requests.get_or_create(&labels).inc();
        self.request_seconds.observe(took.as_secs_f64());
    }

    pub(crate) fn count_job(&self, outcome: &str, took: Duration) {
        self.jobs
            .get_or_create(&[("outcome", outcome.to_owned())])
            .inc();
        self.job_seconds.observe(took.as_secs_f64());
    }

    pub(crate) fn count_search(&self, outcome: &str) {
        let labels = [("outcome", outcome.to_owned())];
        self.searches.get_or_create(&labels).inc();
    }

    /// In the OpenMetrics text format.
    pub(crate) fn render(&self) -> String {
        let mut text = String::new();
        let written = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        written.expect("a string takes any text");
        text
    }
}

fn add<M>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M
where
    M: prometheus_client::registry::Metric + Clone,
{
    registry.register(name, help, metric.clone());
    metric
}
