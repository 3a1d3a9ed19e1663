//! An editor on the page: events in, patches out.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, EventTarget, HtmlElement, HtmlInputElement, KeyboardEvent, ScrollIntoViewOptions,
    ScrollLogicalPosition, ShadowRoot,
};

use super::patch::Mounted;
use crate::editor::{Action, Editor, Errand, Gesture};

const PICKER_KEYS: [&str; 4] = ["ArrowDown", "ArrowUp", "Enter", "Escape"];

pub struct Page {
    editor: Rc<RefCell<Editor>>,
    root: ShadowRoot,
    /// Borrowed while patching, when the events that the patch itself causes are ignored.
    tree: RefCell<Mounted>,
    notify: Function,
    /// The mouse is down. Whatever moved now would make the click miss.
    is_pressed: Cell<bool>,
    listeners: RefCell<Vec<EventListener>>,
}

impl Page {
    pub fn mount(editor: Rc<RefCell<Editor>>, root: ShadowRoot, notify: Function) -> Result<Rc<Page>, JsValue> {
        let view = editor.borrow_mut().view();
        let tree = Mounted::new(&view.root)?;
        root.append_child(&tree.element)?;
        let page = Rc::new(Page {
            editor,
            root,
            tree: RefCell::new(tree),
            notify,
            is_pressed: Cell::new(false),
            listeners: RefCell::default(),
        });
        for kind in ["click", "input", "change", "keydown", "focusout", "mousedown"] {
            page.listen(&page.root, kind);
        }
        page.listen(&gloo::utils::document(), "mouseup");
        page.focus(view.focus, view.caret)?;
        Ok(page)
    }

    pub fn unmount(&self) {
        self.listeners.take();
        if let Ok(tree) = self.tree.try_borrow() {
            tree.element.remove();
        }
    }

    fn listen(self: &Rc<Page>, target: &EventTarget, kind: &'static str) {
        let page = Rc::downgrade(self);
        let handle = move |event: &Event| {
            if let Some(Err(error)) = page.upgrade().map(|page| page.handle(kind, event)) {
                wasm_bindgen::throw_val(error);
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        self.listeners.borrow_mut().push(EventListener::new_with_options(target, kind, options, handle));
    }

    fn handle(&self, kind: &str, event: &Event) -> Result<(), JsValue> {
        if kind == "mouseup" {
            return if self.is_pressed.take() { self.render(None) } else { Ok(()) };
        }
        let Some(target) = event.target().map(JsCast::unchecked_into::<Element>) else { return Ok(()) };
        if kind == "mousedown" {
            self.is_pressed.set(true);
            // The search box keeps the focus while an option is clicked.
            if target.closest("[role=listbox]")?.is_some() {
                event.prevent_default();
            }
            return Ok(());
        }
        if kind != "focusout" {
            self.is_pressed.set(false);
        }
        let is_picker_key = |key: &KeyboardEvent| {
            target.has_attribute("aria-autocomplete")
                && !key.is_composing()
                && PICKER_KEYS.contains(&key.key().as_str())
        };
        if kind == "keydown" && !is_picker_key(event.unchecked_ref()) {
            return Ok(());
        }
        let Some(action) = self.tree.try_borrow().ok().and_then(|tree| tree.action_at(&target)) else {
            return Ok(());
        };
        let input: &HtmlInputElement = target.unchecked_ref();
        let text;
        let gesture = match kind {
            "click" => Gesture::Click,
            "focusout" => Gesture::Blur,
            "keydown" => {
                event.prevent_default();
                text = event.unchecked_ref::<KeyboardEvent>().key();
                Gesture::Key(&text)
            }
            _ if input.type_() == "checkbox" => Gesture::Check(input.checked()),
            _ => {
                text = input.value();
                Gesture::Input(&text)
            }
        };
        // A patch now would put a checkbox back before its `input` event tells of the click.
        if gesture == Gesture::Click && target.matches("[type=checkbox]")? {
            return Ok(());
        }
        self.perform(&action, gesture, &target)
    }

    fn perform(&self, action: &Action, gesture: Gesture, target: &Element) -> Result<(), JsValue> {
        let outcome = self.editor.borrow_mut().act(action, gesture);
        if !self.is_pressed.get() {
            self.render(matches!(gesture, Gesture::Input(_)).then_some(target))?;
        }
        if let Gesture::Key(_) = gesture
            && let Some(option) = target.get_attribute("aria-activedescendant")
        {
            self.root.get_element_by_id(&option).inspect(scroll_to);
        }
        let notify = |kind: &str, text: &str, name: &str| {
            self.notify.call3(&JsValue::NULL, &kind.into(), &text.into(), &name.into()).map(drop)
        };
        if outcome.changed {
            notify("change", "", "")?;
        }
        match outcome.errand {
            Some(Errand::Submit) => notify("submit", "", ""),
            Some(Errand::Copy(text)) => notify("copy", &text, ""),
            Some(Errand::Download { name, text }) => notify("download", &text, &name),
            Some(Errand::Retry) => notify("retry", "", ""),
            None => Ok(()),
        }
    }

    pub fn render(&self, source: Option<&Element>) -> Result<(), JsValue> {
        let Ok(mut tree) = self.tree.try_borrow_mut() else { return Ok(()) };
        let (view, focused) = (self.editor.borrow_mut().view(), self.root.active_element());
        tree.update(&view.root, source)?;
        drop(tree);
        let lost = focused.filter(|element| !is_shown(element)).map(|element| element.id());
        let has_successor = |id: &str| self.root.get_element_by_id(id).as_ref().is_some_and(is_shown);
        let successor = lost.map(|id| if has_successor(&id) { id } else { "submit".to_owned() });
        self.focus(view.focus.or(successor), view.caret)
    }

    fn focus(&self, id: Option<String>, caret: Option<usize>) -> Result<(), JsValue> {
        let Some(element) = id.and_then(|id| self.root.get_element_by_id(&id)) else { return Ok(()) };
        if let Some(caret) = caret {
            element.unchecked_ref::<HtmlInputElement>().set_selection_range(caret as u32, caret as u32)?;
        }
        element.unchecked_ref::<HtmlElement>().focus()?;
        // The browser takes a field under the floating footer to be in view.
        if element.tag_name() != "TEXTAREA" {
            scroll_to(&element);
        }
        Ok(())
    }
}

fn is_shown(element: &Element) -> bool {
    element.is_connected() && !element.matches(".held[hidden] *").unwrap_or_default()
}

fn scroll_to(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
