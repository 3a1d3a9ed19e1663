//! What the nodes cost, in capacity units (CU) a month.

use serde::Serialize;

use crate::words::{self, number};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CostRange {
    /// With every pool at its lower bound.
    pub min: f64,
    pub max: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    pub min: f64,
    pub max: f64,
    /// For an update, what is stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<CostRange>,
    /// The pools that are left out of the sums.
    pub unpriced: Vec<String>,
    /// Where the prices come from, with their date.
    #[serde(skip)]
    pub(crate) prices: String,
}

/// A cost, and what it is made of.
pub struct Estimate {
    pub cost: Cost,
    /// The main pool first, each with its name and its place in the value.
    pub pools: Vec<(String, String, Option<CostRange>)>,
}

impl CostRange {
    /// Rounded to millionths, which hides what adding floats leaves over.
    pub(crate) fn new(min: f64, max: f64) -> CostRange {
        let [min, max] = [min, max].map(|amount| (amount * 1e6).round() / 1e6);
        CostRange { min, max }
    }

    pub(crate) fn plus(self, other: CostRange) -> CostRange {
        CostRange::new(self.min + other.min, self.max + other.max)
    }

    pub(crate) fn describe(self) -> String {
        words::range(self.min.round() as i64, self.max.round() as i64) + " CU"
    }
}

impl Cost {
    fn range(&self) -> CostRange {
        CostRange::new(self.min, self.max)
    }

    pub(crate) fn is_changed(&self) -> bool {
        self.before != Some(self.range())
    }

    /// The figures, in a sentence or two.
    pub(crate) fn summary(&self) -> String {
        let signed = |change: f64| match change.round() as i64 {
            0 => "the same".to_owned(),
            change => format!("{}{}", if change > 0 { "+" } else { "" }, number(change)),
        };
        let difference = self.before.map(|before| match before.describe() {
            _ if !self.is_changed() => ", as before".to_owned(),
            was => format!(
                ", from {was}: {} at the minimum, {} at the maximum",
                signed(self.min - before.min),
                signed(self.max - before.max)
            ),
        });
        let unpriced = (!self.unpriced.is_empty())
            .then(|| format!(" Without {}, for lack of a price.", words::quoted_list(&self.unpriced)));
        format!(
            "Estimated cost: {} a month{}.{}",
            self.range().describe(),
            difference.unwrap_or_default(),
            unpriced.unwrap_or_default()
        )
    }

    /// What goes with the figures wherever they are shown.
    pub(crate) fn caveat(&self) -> String {
        format!(
            "An estimate in capacity units, from {}. Volumes, backups and other services are not in it.",
            self.prices
        )
    }
}
