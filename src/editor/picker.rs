//! The list under a search box.

use serde_json::Value;

use super::Editor;
use crate::document::plain_text;
use crate::schema::Choice;

#[derive(Clone, PartialEq)]
pub struct Picker {
    pub path: String,
    /// What has been typed since it opened.
    pub search: String,
    pub active: Option<usize>,
    /// The value that Escape puts back.
    pub before: Value,
}

impl Picker {
    /// The choices that hold the search as a whole or, if there are none, every word of it.
    pub fn matches<'a>(&self, choices: &'a [Choice]) -> Vec<&'a Choice> {
        let search = self.search.to_ascii_lowercase();
        let holding = |words: &[&str]| -> Vec<&'a Choice> {
            choices.iter().filter(|choice| words.iter().all(|word| holds(choice, word))).collect()
        };
        let whole = holding(&[&search.replace(' ', "")]);
        if whole.is_empty() { holding(&search.split(' ').collect::<Vec<_>>()) } else { whole }
    }
}

/// Spaces do not count, and a number is not found inside a longer one: "8gb" finds "8 GB", but not "128 GB".
fn holds(choice: &Choice, word: &str) -> bool {
    let text = format!("{}|{}", plain_text(&choice.value), choice.label).to_ascii_lowercase().replace(' ', "");
    let is_digit = |character: char| character.is_ascii_digit();
    text.match_indices(word).any(|(start, _)| !(word.starts_with(is_digit) && text[..start].ends_with(is_digit)))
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
            ("Tab", active) => Some(active.and_then(|index| matches.get(index)).map_or(held, |it| it.value.clone())),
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
