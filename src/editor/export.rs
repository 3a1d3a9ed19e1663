//! The draft, or something made from it, as text to copy or to download.

use super::{Editor, Errand};
use crate::engine::Format;
use crate::message::{Message, message};

#[derive(Clone, PartialEq)]
pub struct ExportFormat {
    pub id: &'static str,
    pub title: Message,
}

const YAML: ExportFormat = ExportFormat { id: "yaml", title: message!("Draft as YAML") };
const JSON: ExportFormat = ExportFormat { id: "json", title: message!("Draft as JSON") };

impl Editor {
    /// Until the user chooses, the text that is on show or that was given.
    pub(super) fn export_choice(&self) -> ExportFormat {
        let format = self.screen.tab.unwrap_or(self.text_format());
        self.screen.export.clone().unwrap_or(if format == Format::Json { JSON } else { YAML })
    }

    pub(super) fn export_choices(&self) -> Vec<ExportFormat> {
        let outputs = self.outputs();
        let mut choices = vec![YAML, JSON];
        choices.extend(outputs.iter().map(|code| ExportFormat { id: code.id, title: code.title.clone() }));
        choices.extend(self.screen.export.clone().filter(|chosen| !choices.contains(chosen)));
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
        let is_valid = self.verdict().is_valid();
        let outputs = self.outputs();
        let content = outputs.into_iter().find(|code| is_valid && code.id == choice.id).map(|code| (code.content)());
        let file = content.map(|content| (format!("{form}-{}.{}", choice.id, content.extension()), content.written()));
        if file.is_none() {
            self.tell(if is_valid {
                message!("There is no {export} yet: this draft leads to none.", export = choice.title)
            } else {
                message!("There is no {export} yet: correct the errors first.", export = choice.title)
            });
        }
        file
    }

    /// The page answers, once it knows whether the clipboard took it.
    pub(super) fn copy(&mut self) -> Option<Errand> {
        self.export().map(|(_, text)| Errand::Copy(text))
    }

    pub(super) fn download(&mut self) -> Option<Errand> {
        let (name, text) = self.export()?;
        self.tell(message!("Downloading {name}.", name));
        Some(Errand::Download { name, text })
    }
}
