//! From a pointer into a value to its lines and columns.

use std::rc::Rc;

use crate::document::pointer;
use crate::engine::Parsed;
use crate::provider::Part;
use crate::report::Finding;

/// Each part of a value names its own text, so the parts need not come from one file.
#[derive(Default)]
pub struct Places(Vec<(Part, Rc<Parsed>)>);

impl Places {
    pub fn new(parts: &[Part], parsed: &Rc<Parsed>) -> Places {
        Places(parts.iter().map(|part| (part.clone(), parsed.clone())).collect())
    }

    /// A later part lies over an earlier one. Within a string that holds JSON, a finding stands at that string.
    pub fn place(&self, finding: &mut Finding) {
        let holder =
            self.0.iter().rev().find_map(|place| Some((place, pointer::below(&finding.path, &place.0.mount())?)));
        if let Some(((part, parsed), rest)) = holder.or(self.0.first().map(|place| (place, ""))) {
            let rest = if part.is_encoded { "" } else { rest };
            finding.range = Some(parsed.spans.range(&format!("{}{rest}", part.path)));
        }
    }
}
