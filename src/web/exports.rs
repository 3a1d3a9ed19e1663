//! The functions of the `core` module. Only the shell calls them.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::data::{error, from_js, to_js};
use super::patch::Mounted;
use super::remote::RemoteEngine;
use crate::document::limits;
use crate::judge::LoadedEngine;
use crate::{RequestError, node_pools, object, providers};

thread_local! {
    static ENGINE: RefCell<Option<Rc<dyn LoadedEngine>>> = const { RefCell::new(None) };
}

pub fn use_engine(engine: Rc<dyn LoadedEngine>) {
    ENGINE.set(Some(engine));
}

pub(super) fn loaded_engine() -> Option<Rc<dyn LoadedEngine>> {
    ENGINE.with_borrow(Clone::clone)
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
