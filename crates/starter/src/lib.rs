//! The maps that a new service and the offline game start with.
//!
//! ```
//! let first = &sokoban_starter::MAPS[0];
//! assert_eq!(first.level().boxes().len(), 1);
//! ```

use sokoban_engine::Level;
use sokoban_formats::Collection;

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

/// Ten more levels for a new service, the easiest first. Each starts with a box or the player on a
/// storage location, which XOP cannot write, so they are a SOK file as the editor saved it.
pub fn second_set() -> Collection {
    let file = include_bytes!("../maps/already-in-place.sok");
    sokoban_formats::read(file).expect("the tests read the second set")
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
    "the-long-way-round", "The Long Way Round", "You cannot pull, so find a way to the other side.";
    "round-the-corner", "Round the Corner", "To turn a box, walk round it and push from another side.";
    "turning-bay", "Turning Bay", "Push the box away until there is room to get behind it.";
    "far-end-first", "Far End First", "A box left in the doorway shuts out the rest.";
    "pinwheel", "Pinwheel", "Every box you store closes a path, so mind the order.";
    "roundabout", "Roundabout", "Park a box halfway, and finish the job from the other side.";
    "moving-house", "Moving House", "Two boxes stay and two must leave, through a single door.";
    "trident", "Trident", "A stored box can be in the way. Do not be afraid to move it again.";
    "hourglass", "Hourglass", "The box nearest the neck has to go down before any can go up.";
    "change-of-heart", "Change of Heart", "Two boxes in a row will not budge. Split each pair.";
    "escalator", "Escalator", "Pass the boxes up the steps, one storage location at a time.";
    "windmill", "Windmill", "All four boxes share the hub, and must take turns.";
    "anchor", "Anchor", "Four boxes go up the shank, and you must get out again each time.";
    "treasury", "Treasury", "Eleven boxes jam the gallery. Open a way round before you fill the vault.";
    "butterfly", "Butterfly", "Each wing is too tight alone. Borrow room from the other.";
    "lighthouse", "Lighthouse", "Clear the stairs first, then carry everything back up.";
    "ferry", "Ferry", "Only one box fits in the channel, and you have to get back for the next.";
    "temple", "Temple", "It looks almost done, but you need room behind the altar first.";
    "crab", "Crab", "Make room inside the shell before you fill it.";
    "beehive", "Beehive", "Seven boxes and hardly a free cell: shuffle them into the comb.";
};
