//! The list under a search box.

use serde_json::Value;

use super::Editor;
use crate::document::plain_text;
use crate::schema::Choice;

pub struct Picker {
    pub path: String,
    /// What has been typed since it opened.
    pub search: String,
    pub active: Option<usize>,
    /// The value that Escape puts back.
    pub before: Value,
}

impl Picker {
    /// The choices that hold every word of the search.
    pub fn matches<'a>(&self, choices: &'a [Choice]) -> Vec<&'a Choice> {
        let search = self.search.to_ascii_lowercase();
        let holds_all = |choice: &&Choice| {
            let text = format!("{} {}", plain_text(&choice.value), choice.label).to_ascii_lowercase();
            // Without its spaces, "32 GB" is found by "32gb" too.
            let text = text.replace(' ', "");
            search.split(' ').all(|word| text.contains(word))
        };
        choices.iter().filter(holds_all).collect()
    }
}

impl Editor {
    pub(super) fn open_picker(&mut self, path: &str) -> &mut Picker {
        let open = self.screen.picker.take().filter(|picker| picker.path == path);
        let new = || Picker {
            path: path.to_owned(),
            search: String::new(),
            active: None,
            before: self.draft.get(path).clone(),
        };
        let picker = open.unwrap_or_else(new);
        self.screen.picker.insert(picker)
    }

    /// Returns the value that the key chooses, if it chooses one.
    pub(super) fn press_in_picker(&mut self, path: &str, choices: &[Choice], key: &str) -> Option<Value> {
        let held = self.draft.get(path).clone();
        let picker = self.open_picker(path);
        let matches = picker.matches(choices);
        let last = matches.len().saturating_sub(1);
        let chosen = match (key, picker.active) {
            ("Escape", _) => Some(picker.before.clone()),
            ("Enter", active) => {
                let only = (matches.len() == 1).then_some(0);
                Some(active.or(only).and_then(|index| matches.get(index)).map_or(held, |choice| choice.value.clone()))
            }
            (_, active) => {
                picker.active = match (key, active) {
                    ("ArrowDown", Some(active)) => Some((active + 1).min(last)),
                    (_, Some(active)) => Some(active.saturating_sub(1)),
                    (_, None) => Some(matches.iter().position(|choice| choice.value == held).unwrap_or_default()),
                };
                None
            }
        };
        chosen.inspect(|_| self.screen.picker = None)
    }
}
