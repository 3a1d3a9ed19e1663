//! Switching between the shapes that one field can have.

use serde_json::Value;

use super::Editor;
use crate::document::{Edit, diff};
use crate::schema::Kind;

/// Arrow keys pass through the variants, so coming back to one brings back what it held.
#[derive(Clone, Default)]
pub struct VariantMemory {
    /// What the present variant held when the user switched to it.
    arrived: Value,
    /// By variant; none stands for "not set".
    left: Vec<(Option<usize>, Value)>,
}

impl Editor {
    /// `converted` is what the variant starts with on a first visit.
    pub(super) fn switch_variant(
        &mut self,
        path: &str,
        from: Option<usize>,
        to: Option<usize>,
        converted: Value,
    ) -> bool {
        let leaving = self.draft.get(path).clone();
        let mut visits = self.draft.notes.at(path).visits.clone();
        if let Some(Kind::Variants(shapes)) =
            self.provider().schema().shape.at(&self.draft.value, path).map(|it| &it.kind)
        {
            for (variant, held) in &mut visits.left {
                if let Some(shape) = variant.and_then(|index| shapes.get(index)) {
                    carry_over(&shape.converted(&visits.arrived), &shape.converted(&leaving), held);
                }
            }
        }
        let earlier = visits.left.iter().position(|(variant, _)| *variant == to);
        visits.arrived = earlier.map_or(converted, |index| visits.left.remove(index).1);
        visits.left.push((from, leaving));
        let is_changed = self.enter(path, visits.arrived.clone());
        self.draft.notes.at(path).visits = visits;
        is_changed
    }
}

/// Makes in `held` the edits that led from `before` to `after`.
fn carry_over(before: &Value, after: &Value, held: &mut Value) {
    for edit in diff(before, after) {
        match edit {
            Edit::Replace { path, value } => Edit::set(held, &path, value).apply(held),
            other => other.apply(held),
        };
    }
}
