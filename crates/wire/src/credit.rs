//! How a map or collection is credited.

/// `by DESIGNER, uploaded by UPLOADER`, or `by NAME` if there is only one name.
pub fn credit(designer: Option<&str>, uploader: Option<&str>) -> Option<String> {
    match (designer, uploader) {
        (Some(designer), Some(uploader)) if designer != uploader => {
            Some(format!("by {designer}, uploaded by {uploader}"))
        }
        _ => designer.or(uploader).map(|name| format!("by {name}")),
    }
}
