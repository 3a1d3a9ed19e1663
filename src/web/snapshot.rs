//! The costly members of a report, for a host that reads them at any time after an event.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::data::{error, to_js};
use crate::check::Operation;
use crate::editor::Editor;
use crate::report::{Cost, Finding};

/// The shell keeps the draft for it, as JSON. The garbage collector does not feel wasm memory, so a copy here for each
/// key would pile up.
#[wasm_bindgen]
pub struct Snapshot {
    operation: Operation,
    first_error: Option<Finding>,
    cost: Option<Cost>,
}

impl Snapshot {
    pub fn of(editor: &Editor) -> Snapshot {
        Snapshot {
            operation: editor.operation().clone(),
            first_error: editor.first_error().cloned(),
            cost: editor.cost().cloned(),
        }
    }
}

fn read(draft: &str) -> Result<Value, JsValue> {
    serde_json::from_str(draft).map_err(error)
}

#[wasm_bindgen]
impl Snapshot {
    pub fn valid(&self) -> bool {
        self.first_error.is_none()
    }

    pub fn submit(&self, draft: &str) -> Result<JsValue, JsValue> {
        to_js(&self.operation.submit(&read(draft)?, self.first_error.as_slice()))
    }

    pub fn resolved(&self, draft: &str) -> Result<JsValue, JsValue> {
        to_js(&self.operation.resolved(&read(draft)?, self.first_error.as_slice()))
    }

    pub fn effects(&self, draft: &str) -> Result<JsValue, JsValue> {
        to_js(&self.operation.consequences(&read(draft)?, self.first_error.as_slice()).0)
    }

    pub fn impact(&self, draft: &str) -> Result<JsValue, JsValue> {
        let (_, assessment) = self.operation.consequences(&read(draft)?, self.first_error.as_slice());
        to_js(&assessment.map(|assessment| assessment.to_impact()))
    }

    pub fn cost(&self, _draft: &str) -> Result<JsValue, JsValue> {
        to_js(&self.cost)
    }

    pub fn preview(&self, draft: &str) -> Result<JsValue, JsValue> {
        to_js(&self.operation.preview(&read(draft)?, self.first_error.as_slice()))
    }
}
