//! The handle that the element holds: an editor, which keeps its draft whether or not it is on a page.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::ShadowRoot;

use super::data::{error, from_js, to_js, to_text};
use super::exports::loaded_engine;
use super::page::Page;
use super::snapshot::Snapshot;
use crate::editor::{Checks, Editor};

#[wasm_bindgen]
pub struct Form {
    editor: Rc<RefCell<Editor>>,
    page: RefCell<Option<Rc<Page>>>,
}

fn checks(failure: Option<String>) -> Checks {
    loaded_engine().map_or_else(|| failure.map_or(Checks::Loading, Checks::Failed), Checks::Ready)
}

/// No method draws but `render`, so that the shell can set several things for one patch.
#[wasm_bindgen]
impl Form {
    /// `setup` is `{ form, context, current }`.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: JsValue, text: Option<String>) -> Result<Form, JsValue> {
        let editor = Editor::new(from_js(setup)?, checks(None), text.as_deref()).map_err(error)?;
        Ok(Form { editor: Rc::new(RefCell::new(editor)), page: RefCell::default() })
    }

    /// Draws the form into `root`, or brings it up to date. `notify` gets a kind, a text and a file name.
    pub fn render(&self, root: ShadowRoot, notify: Function) -> Result<(), JsValue> {
        let page = self.page.borrow().clone();
        match page {
            Some(page) => page.render(None),
            None => {
                self.page.replace(Some(Page::mount(self.editor.clone(), root, notify)?));
                Ok(())
            }
        }
    }

    pub fn unmount(&self) {
        if let Some(page) = self.page.take() {
            page.unmount();
        }
    }

    #[wasm_bindgen(js_name = setUp)]
    pub fn set_up(&self, setup: JsValue) -> Result<(), JsValue> {
        self.editor.borrow_mut().set_up(from_js(setup)?).map_err(error)
    }

    #[wasm_bindgen(js_name = setValue)]
    pub fn set_value(&self, value: JsValue) -> Result<(), JsValue> {
        self.editor.borrow_mut().set_value(from_js(value)?).map_err(error)
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&self, text: &str) {
        self.editor.borrow_mut().set_text(text);
    }

    pub fn reset(&self) -> Result<(), JsValue> {
        self.editor.borrow_mut().reset().map_err(error)
    }

    pub fn revert(&self) {
        self.editor.borrow_mut().revert();
    }

    /// Takes up the engine if it has loaded. Returns whether a waiting submit goes through.
    #[wasm_bindgen(js_name = followEngine)]
    pub fn follow_engine(&self, failure: Option<String>) -> Result<bool, JsValue> {
        self.editor.borrow_mut().set_checks(checks(failure)).map_err(error)
    }

    #[wasm_bindgen(js_name = showErrors)]
    pub fn show_errors(&self, errors: JsValue) -> Result<(), JsValue> {
        self.editor.borrow_mut().show_errors(&from_js(errors)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = focusField)]
    pub fn focus_field(&self, path: &str) {
        self.editor.borrow_mut().focus_field(path);
    }

    #[wasm_bindgen(js_name = importText)]
    pub fn import_text(&self, text: &str) {
        self.editor.borrow_mut().import(text);
    }

    pub fn value(&self) -> Result<JsValue, JsValue> {
        to_js(self.editor.borrow().value())
    }

    pub fn text(&self) -> String {
        self.editor.borrow().text()
    }

    #[wasm_bindgen(js_name = hasText)]
    pub fn has_text(&self) -> bool {
        self.editor.borrow().has_text()
    }

    #[wasm_bindgen(js_name = isDirty)]
    pub fn is_dirty(&self) -> bool {
        self.editor.borrow().is_dirty()
    }

    /// Why a surrounding form must not send the draft yet.
    pub fn obstacle(&self) -> Option<String> {
        self.editor.borrow().obstacle().map(String::from)
    }

    pub fn findings(&self) -> Result<JsValue, JsValue> {
        to_js(&self.editor.borrow().findings())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.editor.borrow())
    }

    /// What a snapshot's methods take.
    #[wasm_bindgen(js_name = draftJson)]
    pub fn draft_json(&self) -> Result<String, JsValue> {
        to_text(self.editor.borrow().checked_value())
    }

    pub fn report(&self) -> Result<JsValue, JsValue> {
        to_js(&self.editor.borrow().report())
    }
}
