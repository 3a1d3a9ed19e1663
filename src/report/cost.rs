//! What the nodes cost, in capacity units (CU) a month.

use serde::Serialize;

use crate::message::{Message, message, number, quoted_list, range};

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
}

/// A cost, and what it is made of.
pub struct Estimate {
    pub cost: Cost,
    /// The main pool first.
    pub pools: Vec<PoolCost>,
    /// What goes with the figures wherever they are shown: whose prices they are, and what is not in them.
    pub caveat: Message,
}

pub struct PoolCost {
    pub name: String,
    /// Its place in the value.
    pub path: String,
    pub range: Option<CostRange>,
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

    pub(crate) fn describe(self) -> Message {
        message!("{range} CU", range = range(self.min.round() as i64, self.max.round() as i64))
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
    pub(crate) fn summary(&self) -> Message {
        let cost = self.range().describe();
        let figures = match self.before {
            None => message!("Estimated cost: {cost} a month.", cost),
            Some(_) if !self.is_changed() => message!("Estimated cost: {cost} a month, as before.", cost),
            Some(before) => message!(
                "Estimated cost: {cost} a month, from {before}: {least} at the minimum, {most} at the maximum.",
                cost,
                before = before.describe(),
                least = difference(self.min - before.min),
                most = difference(self.max - before.max),
            ),
        };
        match &self.unpriced[..] {
            [] => figures,
            pools => figures.then(message!("Without {pools}, for lack of a price.", pools = quoted_list(pools))),
        }
    }
}

fn difference(change: f64) -> Message {
    match change.round() as i64 {
        0 => message!("the same"),
        rise @ 1.. => message!("+{rise}", rise = number(rise)),
        fall => number(fall).into(),
    }
}
