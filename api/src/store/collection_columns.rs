//! The SQL that reads a collection, with only the maps that the caller may see.

/// Whether a private member is shown. `$open` is true where the owner's private maps are.
macro_rules! is_shown {
    ($open:literal) => {
        concat!(
            "(",
            $open,
            " AND (SELECT author_id IS collections.author_id AND author_id IS NOT NULL
                   FROM maps WHERE id = collection_maps.map_id))"
        )
    };
}

macro_rules! count_private {
    ($($condition:tt)*) => {
        concat!(
            "(SELECT count(*) FROM collection_maps INDEXED BY private_members
              WHERE collection_id = collections.id AND private AND ",
            $($condition)*,
            ")"
        )
    };
}

macro_rules! select_remarks {
    ($kind:literal, $most:literal) => {
        concat!(
            "(SELECT json_group_array(json_object('level', number, 'title', title, 'reason', reason))
              FROM (SELECT number, title, reason FROM collection_remarks
                    WHERE collection_id = collections.id AND kind = '",
            $kind,
            "' ORDER BY number LIMIT ",
            $most,
            ") AS page) AS ",
            $kind
        )
    };
}

/// `$most` bounds the lists of maps and of remarks. `$rest` follows `FROM`.
macro_rules! select_collections {
    (ids $most:literal, open $open:literal, $rest:literal) => {
        concat!(
            "SELECT collections.id AS key, title, description, designer, share_key, created_at,
                    (SELECT name FROM users WHERE id = author_id) AS author, collections.maps - ",
            count_private!("NOT ", is_shown!($open)),
            " AS maps, ",
            count_private!(is_shown!($open)),
            " AS private_maps,
              (SELECT json_group_array(json_array(map_id, number)) FROM
                  (SELECT map_id, number FROM collection_maps
                   WHERE collection_id = collections.id AND (NOT private OR ",
            is_shown!($open),
            ") ORDER BY position LIMIT ",
            $most,
            ") AS page) AS members, ",
            select_remarks!("missing", $most),
            ", ",
            select_remarks!("replaced", $most),
            " FROM ",
            $rest
        )
    };
}
pub(super) use {count_private, is_shown, select_collections, select_remarks};
