//! The maps that a new service and the offline game start with.
//!
//! ```
//! let first = &sokoban_starter::MAPS[0];
//! assert_eq!(first.level().boxes().len(), 1);
//! ```

use sokoban_engine::Level;

/// The title of the collection.
pub const TITLE: &str = "Starter maps";

/// What the collection is, in one line.
pub const DESCRIPTION: &str = "One idea a map, from a first push to a real knot.";

/// One of the starter maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StarterMap {
    /// Its name, which no other starter map has.
    pub title: &'static str,
    /// Its idea, in one line.
    pub description: &'static str,
    /// XOP text that is valid without warnings.
    pub grid: &'static str,
}

impl StarterMap {
    /// The map, ready to play.
    pub fn level(&self) -> Level {
        Level::from_xop(self.grid).expect("the tests validate every starter map")
    }
}

macro_rules! maps {
    ($($file:literal, $title:literal, $description:literal;)*) => {
        &[$(StarterMap {
            title: $title,
            description: $description,
            grid: include_str!(concat!("../maps/", $file, ".txt")),
        }),*]
    };
}

/// Every starter map, the easiest first.
pub const MAPS: &[StarterMap] = maps! {
    "first-delivery", "First Delivery", "Walk into the box to push it onto the storage location.";
    "round-the-corner", "Round the Corner", "To turn a box, walk round it and push from another side.";
    "the-long-way-round", "The Long Way Round", "You cannot pull, so find a way to the other side.";
    "far-end-first", "Far End First", "A box left in the doorway shuts out the rest.";
    "turning-bay", "Turning Bay", "Push the box away until there is room to get behind it.";
};
