//! An editor on the page: events in, patches out.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, EventTarget, HtmlElement, HtmlInputElement, KeyboardEvent, MouseEvent, ScrollIntoViewOptions,
    ScrollLogicalPosition, ShadowRoot,
};

use super::patch::Mounted;
use crate::editor::view::{FOOTER, SUBMIT, TEXT};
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
    /// The last click did something that the second half of a double click must not do again.
    has_acted: Cell<bool>,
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
            has_acted: Cell::new(false),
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
        if kind == "input" {
            // The element fires its own, once for each change of the draft.
            event.stop_propagation();
        }
        if self.is_repeat(kind, event, &target) {
            event.prevent_default();
            return Ok(());
        }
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
        if kind == "keydown" && !is_picker_key(event.unchecked_ref(), &target) {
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
                text = event.unchecked_ref::<KeyboardEvent>().key();
                if text != "Tab" {
                    event.prevent_default();
                }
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

    /// The second half of a double click, or a key that is held down on a button. After the first, something else may
    /// stand in that place.
    fn is_repeat(&self, kind: &str, event: &Event, target: &Element) -> bool {
        match kind {
            "mousedown" | "click" => {
                let is_further = event.unchecked_ref::<MouseEvent>().detail() > 1;
                self.has_acted.set(self.has_acted.get() && is_further);
                self.has_acted.get()
            }
            "keydown" => {
                let key: &KeyboardEvent = event.unchecked_ref();
                target.tag_name() == "BUTTON" && key.repeat() && key.key() == "Enter"
            }
            _ => false,
        }
    }

    fn perform(&self, action: &Action, gesture: Gesture, target: &Element) -> Result<(), JsValue> {
        let outcome = self.editor.borrow_mut().act(action, gesture);
        if gesture == Gesture::Click {
            self.has_acted.set((outcome.changed || outcome.errand.is_some()) && *action != Action::Undo);
        }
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
        let is_there = |id: &String| self.root.get_element_by_id(id).as_ref().is_some_and(is_shown);
        let successor = lost.and_then(|id| [id, SUBMIT.into(), FOOTER.into()].into_iter().find(is_there));
        self.focus(view.focus.or(successor), view.caret)
    }

    fn focus(&self, id: Option<String>, caret: Option<usize>) -> Result<(), JsValue> {
        let Some(element) = id.and_then(|id| self.root.get_element_by_id(&id)) else { return Ok(()) };
        if let Some(caret) = caret {
            element.unchecked_ref::<HtmlInputElement>().set_selection_range(caret as u32, caret as u32)?;
        }
        element.unchecked_ref::<HtmlElement>().focus()?;
        // The browser takes a field under the floating footer to be in view.
        if element.id() != TEXT {
            scroll_to(&element);
        }
        Ok(())
    }
}

fn is_picker_key(event: &KeyboardEvent, target: &Element) -> bool {
    if !target.has_attribute("aria-autocomplete") || event.is_composing() {
        return false;
    }
    let key = event.key();
    PICKER_KEYS.contains(&key.as_str()) || (key == "Tab" && target.has_attribute("aria-activedescendant"))
}

fn is_shown(element: &Element) -> bool {
    element.is_connected() && !element.matches(".held[hidden] *").unwrap_or_default()
}

fn scroll_to(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
