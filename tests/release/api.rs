//! Requests to a service, in JSON.

use serde_json::Value;
use sokoban_testkit::Server;
use ureq::http::Request;

pub(crate) struct Api<'a> {
    server: &'a Server,
    token: Option<&'a str>,
}

impl<'a> Api<'a> {
    pub(crate) fn of(server: &'a Server) -> Self {
        Self {
            server,
            token: None,
        }
    }

    pub(crate) fn with_token(self, token: &'a str) -> Self {
        let token = Some(token);
        Self { token, ..self }
    }

    #[track_caller]
    pub(crate) fn get(&self, route: &str) -> Value {
        self.send("GET", route, Value::Null)
    }

    #[track_caller]
    pub(crate) fn send(&self, method: &str, route: &str, body: Value) -> Value {
        let (status, reply) = self.try_send(method, route, body);
        assert!(status < 300, "{method} {route}: {reply}");
        reply
    }

    pub(crate) fn try_send(&self, method: &str, route: &str, body: Value) -> (u16, Value) {
        let url = format!("{}/api/v1{route}", self.server.url());
        let mut request = Request::builder().method(method).uri(url);
        if let Some(token) = self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let body = if body.is_null() {
            String::new()
        } else {
            body.to_string()
        };
        let request = request
            .header("content-type", "application/json")
            .body(body);
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None);
        let mut reply = config.build().new_agent().run(request.unwrap()).unwrap();
        let text = reply.body_mut().read_to_string().unwrap();
        (
            reply.status().as_u16(),
            serde_json::from_str(&text).unwrap_or(Value::String(text)),
        )
    }
}
