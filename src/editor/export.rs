//! The draft, or something made from it, as text to copy or to download.

use super::{Editor, Errand};
use crate::engine::Format;

#[derive(Clone, Copy, PartialEq)]
pub struct Choice {
    pub id: &'static str,
    pub title: &'static str,
}

const YAML: Choice = Choice { id: "yaml", title: "Draft as YAML" };
const JSON: Choice = Choice { id: "json", title: "Draft as JSON" };

impl Editor {
    /// Until the user chooses, the text that is on show or that was given.
    pub(super) fn export_choice(&self) -> Choice {
        let format = self.screen.tab.unwrap_or(self.text_format());
        self.screen.export.unwrap_or(if format == Format::Json { JSON } else { YAML })
    }

    pub(super) fn export_choices(&self) -> Vec<Choice> {
        let outputs = self.provider().outputs(self.subject());
        let mut choices = vec![YAML, JSON];
        choices.extend(outputs.iter().map(|code| Choice { id: code.id, title: code.title }));
        choices.extend(self.screen.export.filter(|chosen| !choices.contains(chosen)));
        choices
    }

    pub(super) fn choose_export(&mut self, id: &str) {
        self.screen.export = self.export_choices().into_iter().find(|choice| choice.id == id);
    }

    /// The file's name and its text. Otherwise it says why there is none.
    fn export(&mut self) -> Option<(String, String)> {
        let (choice, form) = (self.export_choice(), &self.setup.form);
        if choice == YAML || choice == JSON {
            let text = self.text_in(if choice == JSON { Format::Json } else { Format::Yaml });
            return Some((format!("{form}.{}", choice.id), text));
        }
        let is_valid = self.first_error().is_none();
        let outputs = self.provider().outputs(self.subject());
        let content = outputs.into_iter().find(|code| is_valid && code.id == choice.id).map(|code| (code.content)());
        let file = content.map(|content| (format!("{form}-{}.{}", choice.id, content.extension()), content.written()));
        if file.is_none() {
            let reason = if is_valid { "this draft leads to none" } else { "correct the errors first" };
            self.tell(&format!("There is no {} yet: {reason}.", choice.title));
        }
        file
    }

    /// The page answers, once it knows whether the clipboard took it.
    pub(super) fn copy(&mut self) -> Option<Errand> {
        self.export().map(|(_, text)| Errand::Copy(text))
    }

    pub(super) fn download(&mut self) -> Option<Errand> {
        let (name, text) = self.export()?;
        self.tell(&format!("Downloading {name}."));
        Some(Errand::Download { name, text })
    }
}
