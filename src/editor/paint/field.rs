//! A field: its label, its control and what stands below it.

use std::rc::Rc;

use super::{Painter, fold};
use crate::document::plain_text;
use crate::editor::input::option_text;
use crate::form::{Field, Widget};
use crate::schema::Choice;
use crate::view::{Action, Control, Node, element, id, with_links};

pub fn text_box() -> Node {
    let input = element("input", "").attribute("type", "text").attribute("autocomplete", "off");
    input.attribute("autocapitalize", "off").attribute("spellcheck", "false")
}

pub fn option(value: String, label: String) -> Node {
    element("option", "").keyed(&value).attribute("value", value).text(label)
}

impl Painter<'_> {
    pub(super) fn field(&mut self, field: &Field) -> Node {
        let path = field.path.as_str();
        let (own_id, is_locked) = (id("field", path), self.is_locked || field.lock.is_some());
        let messages = match field.widget {
            Widget::Variant { .. } => self.take_own_messages(path),
            _ => self.take_messages(path),
        };
        let (control, popup) = match &field.widget {
            Widget::Toggle { absent } => (switch(field, *absent), None),
            Widget::Select(choices) => {
                (select(field, choices, choices.iter().position(|choice| choice.value == field.value)), None)
            }
            Widget::Variant { choices, chosen } => (select(field, choices, *chosen), None),
            Widget::Search(choices) if !is_locked => self.search(field, choices),
            _ => (typed(field), None),
        };
        let hint = hint(field);
        let hint_id = if hint.is_empty() { String::new() } else { id("hint", path) };
        let is_toggle = control.checked.is_some();
        let is_required = field.required && !is_toggle && !is_locked;
        let control = messages.mark(control, &hint_id).attribute("data-path", path.to_owned());
        let control = match is_locked {
            true if control.tag == "select" || is_toggle => {
                control.attribute("id", own_id.clone()).attribute("disabled", "")
            }
            true => control.attribute("id", own_id.clone()).attribute("readonly", ""),
            false => control.acts(
                own_id.clone(),
                Action::Edit(Rc::new(Control { path: path.to_owned(), widget: field.widget.clone() })),
            ),
        };
        let label = element("label", "").attribute("for", own_id);
        let (about, description) = self.description(path, &field.label, field.description.as_deref());
        element("div", "field")
            .keyed(self.local(path))
            .child(
                element("div", if is_required { "label required" } else { "label" })
                    .child(label.text(field.label.clone()))
                    .maybe(about),
            )
            .maybe(description)
            .child(
                element("div", if control.get("role") == Some("combobox") { "control picker" } else { "control" })
                    .child(control.attribute_if(is_required, "aria-required", "true"))
                    .maybe(popup),
            )
            .maybe((!hint.is_empty()).then(|| element("p", "hint").attribute("id", hint_id).text(hint)))
            .maybe(messages.node)
    }

    /// The button that shows the longer help, and that help while it is shown.
    pub(super) fn description(&self, path: &str, label: &str, text: Option<&str>) -> (Option<Node>, Option<Node>) {
        let Some(text) = text else { return (None, None) };
        let key = [path, "/#about"].concat();
        let is_open = self.is_open(&key, false);
        let about = fold("about", &key, is_open).attribute("aria-label", format!("About {label}{}", self.owner));
        (Some(about), is_open.then(|| with_links(element("p", "description"), text)))
    }

    fn search(&self, field: &Field, choices: &[Choice]) -> (Node, Option<Node>) {
        let picker = self.editor.screen.picker.as_ref().filter(|picker| picker.path == field.path);
        let matches = picker.map(|picker| picker.matches(choices)).unwrap_or_default();
        let active = picker.and_then(|picker| picker.active).filter(|active| *active < matches.len());
        let mut input = typed(field).attribute("role", "combobox").attribute("aria-autocomplete", "list");
        input = input.state("aria-expanded", !matches.is_empty());
        if matches.is_empty() {
            return (input, None);
        }
        let mut list = element("div", "options").attribute("role", "listbox").attribute("id", "options");
        list = list.attribute("aria-label", field.label.clone()).attribute("tabindex", "-1");
        for (index, choice) in matches.iter().enumerate() {
            let pick = Action::Pick { path: field.path.clone(), value: choice.value.clone() };
            let option = element("div", "")
                .keyed(&choice.label)
                .attribute("role", "option")
                .acts(format!("option{index}"), pick);
            let option = option
                .state("aria-selected", active == Some(index))
                .child(element("span", "").text(choice.label.clone()));
            list = list
                .child(option.maybe(choice.unavailable.clone().map(|reason| element("span", "reason").text(reason))));
        }
        if let Some(active) = active {
            input = input.attribute("aria-activedescendant", format!("option{active}"));
        }
        (input.attribute("aria-controls", "options"), Some(list))
    }
}

fn hint(field: &Field) -> String {
    match (&field.lock, &field.widget) {
        (Some(reason), _) => reason.clone(),
        (None, Widget::Search(choices)) => match choices.iter().find(|choice| choice.value == field.value) {
            Some(choice) => {
                let size = choice.label.strip_prefix(&plain_text(&choice.value)).unwrap_or(&choice.label);
                size.trim_matches([' ', '(', ')']).to_owned()
            }
            None if field.value.is_null() => "Type to search by name or size.".to_owned(),
            None => "Not on the current list.".to_owned(),
        },
        _ => field.hint.clone(),
    }
}

fn typed(field: &Field) -> Node {
    let input = text_box().value(plain_text(&field.value));
    if field.placeholder.is_empty() { input } else { input.attribute("placeholder", field.placeholder.clone()) }
}

fn switch(field: &Field, absent: bool) -> Node {
    let is_on = field.value.as_bool().unwrap_or(absent && field.value.is_null());
    Node {
        checked: Some(is_on),
        ..element("input", "switch").attribute("type", "checkbox").attribute("role", "switch")
    }
}

fn select(field: &Field, choices: &[Choice], chosen: Option<usize>) -> Node {
    let held = chosen.map_or_else(|| plain_text(&field.value), |index| option_text(&choices[index]));
    let mut select = element("select", "");
    if !field.required || held.is_empty() {
        let label = match field.placeholder.as_str() {
            _ if field.required => "Select…".to_owned(),
            "" => "Not set".to_owned(),
            default => format!("Not set ({default})"),
        };
        select = select.child(option(String::new(), label));
    }
    if !held.is_empty() && choices.iter().all(|choice| option_text(choice) != held) {
        select = select.child(option(held.clone(), format!("{held} (not on the current list)")));
    }
    for choice in choices.iter().filter(|choice| choice.value != "") {
        select = select.child(option(option_text(choice), choice.label.clone()));
    }
    select.value(held)
}
