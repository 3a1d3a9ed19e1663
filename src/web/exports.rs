//! The functions of the `core` module. Only the shell calls them.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::data::{error, from_js, to_js};
use super::patch::Mounted;
use super::remote::RemoteEngine;
use crate::check::ids::LIMIT;
use crate::check::text;
use crate::document::{empty_object, limits};
use crate::engine::Engine;
use crate::resource::documents_in;
use crate::{Report, RequestError, checker, node_pools, object, providers};

thread_local! {
    static ENGINE: RefCell<Option<Rc<dyn Engine>>> = const { RefCell::new(None) };
}

pub fn use_engine(engine: Rc<dyn Engine>) {
    ENGINE.set(Some(engine));
}

pub(super) fn loaded_engine() -> Option<Rc<dyn Engine>> {
    ENGINE.with_borrow(Clone::clone)
}

fn engine() -> Result<Rc<dyn Engine>, JsValue> {
    loaded_engine().ok_or_else(|| error("the checks have not loaded: await init() first"))
}

impl From<RequestError> for JsValue {
    fn from(refusal: RequestError) -> JsValue {
        error(&refusal.0)
    }
}

#[wasm_bindgen(js_name = setEngine)]
pub fn set_engine(engine: RemoteEngine) {
    use_engine(Rc::new(engine));
}

/// The shell cuts its copy of a value just past these, so that the refusal is quick and comes from here.
#[wasm_bindgen(js_name = limits, unchecked_return_type = "{ depth: number, string: number, text: number }")]
pub fn input_limits() -> Result<JsValue, JsValue> {
    to_js(&object! { "depth": limits::MAX_DEPTH, "string": limits::MAX_STRING_BYTES, "text": limits::MAX_TEXT_BYTES })
}

/// The report on a value that JSON cannot hold.
#[wasm_bindgen]
pub fn unreadable(path: &str, reason: &str) -> Result<JsValue, JsValue> {
    to_js(&Report::unreadable(LIMIT.error(path, reason)).into_json())
}

#[wasm_bindgen]
pub fn check(request: JsValue) -> Result<JsValue, JsValue> {
    to_js(&checker::check_with(&from_js(request)?, engine()?)?.into_json())
}

/// Every resource in a text, as `{ form, name, context, value }`. A document of no known shape has no `form`.
#[wasm_bindgen(js_name = readResources)]
pub fn read_resources(text: &str) -> Result<JsValue, JsValue> {
    let (engine, mut found) = (engine()?, Vec::new());
    let parsed = text::parse(text, engine.as_ref()).map_err(RequestError::from)?;
    for (path, document) in documents_in(&parsed.documents) {
        let resources = providers::recognise(&path, document);
        if resources.is_empty() {
            found.push(object! { "name": "", "context": empty_object(), "value": document.clone() });
        }
        for (provider, resource) in resources.into_iter().filter(|(_, resource)| !resource.vacant) {
            let value = text::extract(&resource, &parsed, engine.as_ref()).map_err(RequestError::from)?.value;
            found.push(
                object! { "form": provider.name(), "name": resource.name, "context": resource.context, "value": value },
            );
        }
    }
    let found = Value::Array(found);
    checker::within_limits("text", &found)?;
    to_js(&found)
}

/// The schema that a form is drawn from. The mock broker and the benchmark's peers get theirs here.
#[wasm_bindgen(js_name = schemaOf)]
pub fn schema_of(form: &str, context: JsValue, is_update: bool) -> Result<JsValue, JsValue> {
    let context = from_js(context)?;
    let form = providers::find(form).and_then(|provider| provider.open(&context, is_update));
    to_js(&form.map_err(RequestError)?.schema().json)
}

#[wasm_bindgen(js_name = drawNodePools)]
pub fn draw_node_pools(nodes: JsValue) -> Result<web_sys::Element, JsValue> {
    let nodes = from_js(nodes)?;
    let nodes = nodes.as_array().ok_or_else(|| error("nodes must be a list of Node objects"))?;
    Ok(Mounted::new(&Rc::new(node_pools::view(nodes)))?.element)
}

#[wasm_bindgen]
pub struct Checker(checker::Checker);

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new(form: &str, context: JsValue) -> Result<Checker, JsValue> {
        Ok(Checker(checker::Checker::with_engine(form, from_js(context)?, engine()?)?))
    }

    pub fn check(&self, input: JsValue) -> Result<JsValue, JsValue> {
        to_js(&self.0.check_input(&from_js(input)?)?.into_json())
    }
}
