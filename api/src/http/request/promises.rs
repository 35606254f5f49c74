//! Unknown names that are refused, because ignoring them would publish what was meant to be secret,
//! give one table for another, or drop a win's mark. Only names that the route does not take are
//! looked up here.

use crate::problem::Problem;

struct Promise {
    /// In lower case, without `_` and `-`.
    names: &'static [&'static str],
    /// The values, beside an empty one and null, that ask only for what the service does anyway.
    harmless: &'static [&'static str],
    remedy: &'static str,
}

const NO: &[&str] = &["false", "0", "no", "off"];
const YES: &[&str] = &["true", "1", "yes", "on"];

const MAKE_PRIVATE: &str = "to keep a map or a collection private, set `visibility` to `private` \
                            in its upload, import or PATCH";

const ANYWHERE: &[Promise] = &[
    Promise {
        names: &["private", "isprivate", "unlisted", "hidden", "draft"],
        harmless: NO,
        remedy: MAKE_PRIVATE,
    },
    Promise {
        names: &["public", "ispublic", "listed", "published"],
        harmless: YES,
        remedy: MAKE_PRIVATE,
    },
    Promise {
        names: &["visibility", "privacy"],
        harmless: &["public"],
        remedy: MAKE_PRIVATE,
    },
    Promise {
        names: &[
            "hidesolution",
            "hidesolutions",
            "solutionhidden",
            "hiddenuntil",
            "solutionhiddenuntil",
        ],
        harmless: NO,
        remedy: "to hide solutions, set `solution_hidden_until` to a time, in the upload or PATCH \
                 of a map or the PATCH of a collection",
    },
];

const ON_LEADERBOARDS: &[Promise] = &[
    Promise {
        names: &["collection", "collectionid"],
        harmless: &[],
        remedy: "a collection's table is at /collections/{id}/leaderboard",
    },
    Promise {
        names: &["map", "mapid"],
        harmless: &[],
        remedy: "a map's table is at /maps/{id}/leaderboard",
    },
    Promise {
        names: &["until", "since"],
        harmless: &[],
        remedy: "/collections/{id}/leaderboard?until=TIME gives a collection's table as it stood",
    },
];

const ON_A_WIN: &[Promise] = &[Promise {
    names: &["assisted"],
    harmless: NO,
    remedy: "to mark a win, put `\"assisted\": true` in the body, beside its `solution`",
}];

/// Whether [`check_field`] refuses this name with some value.
pub(super) fn is_promise(name: &str) -> bool {
    find(ANYWHERE, name).is_some()
}

pub(super) fn check_field(name: &str, value: &str) -> Result<(), Problem> {
    check(ANYWHERE, name, value)
}

/// The further names that are refused in the query of this route.
pub(super) fn check_parameter(route: &str, name: &str, value: &str) -> Result<(), Problem> {
    match route.rsplit('/').next() {
        Some("leaderboard") => check(ON_LEADERBOARDS, name, value),
        Some("solutions") => check(ON_A_WIN, name, value),
        _ => Ok(()),
    }
}

fn find(promises: &'static [Promise], name: &str) -> Option<&'static Promise> {
    let name = name.replace(['_', '-'], "").to_ascii_lowercase();
    promises.iter().find(|it| it.names.contains(&&*name))
}

fn check(promises: &'static [Promise], name: &str, value: &str) -> Result<(), Problem> {
    let Some(promise) = find(promises, name) else {
        return Ok(());
    };
    let value = value.trim().trim_matches('"').to_ascii_lowercase();
    // A form also sends the fields that were left blank.
    if ["", "null"].contains(&&*value) || promise.harmless.contains(&&*value) {
        return Ok(());
    }
    Err(Problem::bad_request(format!(
        "this route does not take `{name:.40}`: {}",
        promise.remedy
    )))
}
