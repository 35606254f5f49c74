//! The three forms in which a map is sent: JSON, multipart, or the file itself.

use std::collections::HashSet;

use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Multipart, Request};
use axum::http::header::CONTENT_TYPE;
use serde::Deserialize;
use serde::de::{IgnoredAny, IntoDeserializer, value};
use sokoban_wire::{NewMap, Visibility};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Params, read_json};
use super::ignored::Ignored;
use crate::fields;
use crate::files::Submission;
use crate::http::transport::body::{read_body, refuse_archive};
use crate::problem::Problem;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct UploadParams {
    /// The title, unless the body has one.
    #[param(max_length = 200)]
    title: Option<String>,
    /// Who made it, unless the body says so.
    #[param(max_length = 200)]
    designer: Option<String>,
    /// `public` by default.
    #[param(inline)]
    visibility: Option<Visibility>,
    /// Until then only the owner gets solutions and hints, unless the body has another time.
    #[param(format = DateTime)]
    solution_hidden_until: Option<String>,
}

/// A map as a form.
#[derive(ToSchema)]
#[expect(
    dead_code,
    reason = "it only describes the form in the OpenAPI document"
)]
pub(crate) struct FormUpload {
    /// The map file.
    #[schema(format = Binary)]
    file: String,
    /// As in a JSON upload, and written as JSON.
    #[schema(example = "[]")]
    covered_storages: Option<String>,
    #[schema(max_length = 200)]
    designer: Option<String>,
    #[schema(max_length = 200)]
    title: Option<String>,
    #[schema(max_length = 5000)]
    description: Option<String>,
    /// Separated by commas.
    tags: Option<String>,
    /// LURD text that wins the map.
    #[schema(example = "")]
    solution: Option<String>,
    visibility: Option<Visibility>,
    #[schema(format = DateTime)]
    solution_hidden_until: Option<String>,
}

impl<S: Send + Sync> FromRequest<S> for Submission {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let (mut parts, body) = request.into_parts();
        let body = read_body(&parts, body).await?;
        let Params(UploadParams {
            title,
            designer,
            visibility,
            solution_hidden_until,
        }) = Params::from_request_parts(&mut parts, &()).await?;
        // Checked here, since the body may replace them, and a bad one must not pass in silence.
        designer.as_deref().map(fields::designer).transpose()?;
        title.as_deref().map(fields::title).transpose()?;
        let hiding = fields::hiding(&solution_hidden_until.map(Some))?;
        let content_type = parts.headers.get(CONTENT_TYPE);
        let content_type = content_type.and_then(|value| value.to_str().ok());
        let media_type = content_type.and_then(|value| value.split(';').next());
        let media_type = media_type.unwrap_or_default().trim().to_ascii_lowercase();
        let ignored = Ignored::of(&parts);
        let mut submission = match media_type.as_str() {
            "application/json" => Self::from_json(&body, &ignored)?,
            "multipart/form-data" => {
                Self::from_form(Request::from_parts(parts, body.into()), &ignored).await?
            }
            "application/x-www-form-urlencoded" if lacks_newlines(&body) => {
                return Err(Problem::unprocessable(
                    "newlines_stripped",
                    "the file has no newline, as happens with `curl -d @map`: \
                     use `curl --data-binary @map`",
                ));
            }
            _ => Self {
                file: body,
                ..Self::default()
            },
        };
        submission.title = submission.title.or(title);
        submission.designer = submission.designer.or(designer);
        let in_body = fields::hiding(&submission.solution_hidden_until)?;
        // A null in the body does not undo a time in the query.
        submission.solution_hidden_until = in_body
            .clone()
            .filter(Option::is_some)
            .or(hiding)
            .or(in_body);
        if visibility.is_some_and(|asked| *submission.visibility.get_or_insert(asked) != asked) {
            let detail = "the query and the body differ in `visibility`: give it once";
            return Err(fields::invalid(detail.to_owned()));
        }
        Ok(submission)
    }
}

impl Submission {
    fn from_json(body: &[u8], ignored: &Ignored) -> Result<Self, Problem> {
        let upload: NewMap = read_json(body, ignored)?;
        Ok(Self {
            file: upload.grid.into(),
            covered_storages: upload.covered_storages,
            title: upload.title,
            designer: upload.designer,
            description: upload.description,
            tags: (!upload.tags.is_empty() || has_tags(body)).then_some(upload.tags),
            visibility: upload.visibility,
            solution_hidden_until: upload.solution_hidden_until,
            solution: upload.solution,
        })
    }

    async fn from_form(mut request: Request, ignored: &Ignored) -> Result<Self, Problem> {
        // The body has been bounded already.
        DefaultBodyLimit::disable().apply(&mut request);
        let malformed = |error: MultipartError| {
            Problem::bad_request(format!("the form is not valid: {}", error.body_text()))
        };
        let form = Multipart::from_request(request, &()).await;
        let mut form = form.map_err(|rejection| Problem::bad_request(rejection.body_text()))?;
        let mut submission = Self::default();
        let (mut file, mut seen) = (None, HashSet::new());
        while let Some(field) = form.next_field().await.map_err(malformed)? {
            let name = field.name().unwrap_or_default().to_owned();
            let value = field.bytes().await.map_err(malformed)?;
            let text = || {
                String::from_utf8(value.to_vec())
                    .map_err(|_| Problem::bad_request(format!("`{name}` is not UTF-8 text")))
            };
            // Tags add up. Any other field replaces an earlier one of its name.
            if name != "tags" && !seen.insert(name.clone()) {
                ignored.note(&name);
            }
            match name.as_str() {
                "file" if file.is_some() => {
                    return Err(Problem::bad_request(
                        "the form has two files: send one at a time",
                    ));
                }
                "file" => file = Some(value),
                "visibility" => {
                    let word = Visibility::deserialize(text()?.into_deserializer());
                    submission.visibility = Some(word.map_err(|cause: value::Error| {
                        Problem::bad_request(format!("`{name}` is not valid: {cause}"))
                    })?);
                }
                "solution_hidden_until" => submission.solution_hidden_until = Some(Some(text()?)),
                "title" => submission.title = Some(text()?),
                "designer" => submission.designer = Some(text()?),
                "covered_storages" if value.is_empty() => {}
                "covered_storages" => {
                    submission.covered_storages =
                        serde_json::from_slice(&value).map_err(|cause| {
                            Problem::bad_request(format!(
                                "`{name}` is not a list of cells: {cause}"
                            ))
                        })?;
                }
                "description" => submission.description = Some(text()?),
                "tags" => submission
                    .tags
                    .get_or_insert_default()
                    .extend(text()?.split(',').map(str::to_owned)),
                "solution" => submission.solution = Some(text()?),
                _ => ignored.field(&name, &String::from_utf8_lossy(&value))?,
            }
        }
        submission.file = file.ok_or_else(|| {
            Problem::bad_request("the form has no `file` field: use `curl -F file=@map`")
        })?;
        refuse_archive(&submission.file)?;
        Ok(submission)
    }
}

/// Whether a JSON upload gives a list of tags, even an empty one.
fn has_tags(body: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Fields {
        tags: Option<IgnoredAny>,
    }
    serde_json::from_slice(body).is_ok_and(|Fields { tags }| tags.is_some())
}

/// An empty body is reported as an empty map instead. XML, and rows parted by `|`, need no newline.
fn lacks_newlines(body: &[u8]) -> bool {
    let has_newline = body.iter().any(|byte| b"\n\r|".contains(byte));
    !body.is_empty() && !has_newline && !body.starts_with(b"<")
}
