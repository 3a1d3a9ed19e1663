//! What the `engine` module offers the shell: checks without a page.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::data::{from_js, to_js};
use crate::check::ids::LIMIT;
use crate::check::text;
use crate::document::empty_object;
use crate::engine::Local;
use crate::request::within_limits;
use crate::resource::documents_in;
use crate::{Report, RequestError, checker, object, providers};

/// The report on a value that JSON cannot hold.
#[wasm_bindgen]
pub fn unreadable(path: &str, reason: &str) -> Result<JsValue, JsValue> {
    to_js(&Report::unreadable(LIMIT.error(path, reason)).into_json())
}

#[wasm_bindgen]
pub fn check(request: JsValue) -> Result<JsValue, JsValue> {
    to_js(&checker::check(&from_js(request)?)?.into_json())
}

/// Every resource in a text, as `{ form, name, context, value }`. A document of no known shape has no `form`.
#[wasm_bindgen(js_name = readResources)]
pub fn read_resources(text: &str) -> Result<JsValue, JsValue> {
    let mut found = Vec::new();
    let parsed = text::parse(text, &Local).map_err(RequestError::from)?;
    for (path, document) in documents_in(&parsed.documents) {
        let resources = providers::recognise(&path, document);
        if resources.is_empty() {
            found.push(object! { "name": "", "context": empty_object(), "value": document.clone() });
        }
        for (provider, resource) in resources.into_iter().filter(|(_, resource)| !resource.vacant) {
            let value = text::extract(&resource, &parsed, &Local).map_err(RequestError::from)?.value;
            found.push(
                object! { "form": provider.name(), "name": resource.name, "context": resource.context, "value": value },
            );
        }
    }
    let found = Value::Array(found);
    within_limits("text", &found)?;
    to_js(&found)
}

#[wasm_bindgen]
pub struct Checker(checker::Checker);

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new(form: &str, context: JsValue) -> Result<Checker, JsValue> {
        Ok(Checker(checker::Checker::new(form, from_js(context)?)?))
    }

    pub fn check(&self, input: JsValue) -> Result<JsValue, JsValue> {
        to_js(&self.0.check_input(&from_js(input)?)?.into_json())
    }
}
