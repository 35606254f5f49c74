//! A map's best known solutions.

use serde::{Deserialize, Serialize};

/// The best known solution by each measure, which is often the same one. The other count breaks
/// ties.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct BestSolutions {
    pub pushes: Best,
    pub moves: Best,
}

/// The length of a best known solution, and who holds it: the first to reach that length.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Best {
    pub pushes: u32,
    pub moves: u32,
    /// Whether it is proved that no solution is lower in the measured count.
    pub optimal: bool,
    /// Null for a solution stored by release 0.1.0, which did not keep this.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<crate::Prover>))]
    pub found_by: Option<String>,
    /// The player who submitted it as their unassisted record, unless they are blocked.
    pub user: Option<String>,
}
