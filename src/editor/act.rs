//! Carries out what the user does.

use super::{Action, Checks, Draft, Editor, Focus, Gesture, Step, Tab, view};
use crate::document::{Edit, pointer};
use crate::engine::Format;
use crate::layout::find_offer;
use crate::report::Effect;

const MOST_UNDO_STEPS: usize = 50;
pub const UNCONFIRMED: &str = "Confirm the destructive changes first.";

#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub changed: bool,
    pub errand: Option<Errand>,
}

/// What only the page around the editor can do.
#[derive(Debug, PartialEq)]
pub enum Errand {
    Submit,
    Copy(String),
    Download { name: String, text: String },
    Retry,
}

impl Editor {
    pub fn act(&mut self, action: &Action, gesture: Gesture) -> Outcome {
        let mut errand = None;
        let changed = match (action, gesture) {
            (Action::Edit(control), _) => self.operate(control, gesture),
            (Action::EditEntry { map, index, is_key }, Gesture::Input(text)) => {
                self.edit_entry(map, *index, *is_key, text)
            }
            (Action::EditText, Gesture::Input(text)) => self.edit_text(text),
            (Action::ChooseResource, Gesture::Input(index)) => {
                self.begin_step("");
                self.choose_resource(index.parse().unwrap_or_default());
                true
            }
            (Action::Confirm, Gesture::Check(is_on)) => {
                self.screen.confirmed = if is_on { self.destructive() } else { Vec::new() };
                false
            }
            (_, Gesture::Click) => {
                errand = self.errand(action);
                self.press(action)
            }
            _ => false,
        };
        if gesture == Gesture::Blur {
            return self.leave();
        }
        let is_checked = self.screen.typing.is_none() && self.commit_text();
        if changed && !is_checked {
            self.recheck();
        }
        Outcome { changed, errand }
    }

    fn leave(&mut self) -> Outcome {
        self.screen.typing = None;
        self.screen.picker = None;
        self.commit_text();
        Outcome::default()
    }

    /// Opens a text that the user dropped or pasted.
    pub fn import(&mut self, text: &str) {
        self.begin_step("");
        self.draft.notes = Default::default();
        self.load_text(text);
        self.screen.announcement = "Text loaded.".into();
        self.recheck();
    }

    /// Takes back every edit, and leaves the focus where it is.
    pub fn revert(&mut self) {
        self.act(&Action::Revert, Gesture::Click);
        self.screen.focus = None;
    }

    fn edit_text(&mut self, text: &str) -> bool {
        let Some(tab) = self.screen.tab.filter(|tab| self.text_in(*tab).replace("\r\n", "\n") != text) else {
            return false;
        };
        self.begin_typing(view::TEXT, "");
        self.type_text(tab, text);
        true
    }

    fn errand(&mut self, action: &Action) -> Option<Errand> {
        let tab = self.screen.tab.unwrap_or(self.text_format());
        match action {
            Action::Submit => self.submit().then_some(Errand::Submit),
            Action::Copy(text) => {
                self.screen.announcement = "Copied.".into();
                Some(Errand::Copy(text.as_deref().map_or_else(|| self.text_in(tab), String::from)))
            }
            Action::Download => {
                let name = format!("{}.{}", self.setup.form, if tab == Format::Json { "json" } else { "yaml" });
                Some(Errand::Download { name, text: self.text_in(tab) })
            }
            Action::Retry => Some(Errand::Retry),
            _ => None,
        }
    }

    /// Returns whether the draft changed.
    fn press(&mut self, action: &Action) -> bool {
        match action {
            Action::Pick { path, value } => {
                self.screen.picker = None;
                return self.enter(path, value.clone());
            }
            Action::AddRow { list, copy_of } => self.add_row(list, *copy_of),
            Action::RemoveRow { list, index, name } => {
                self.remove_row(list, *index);
                self.tell_removal(list, name);
            }
            Action::AddEntry { map } => self.add_entry(map),
            Action::RemoveEntry { map, index, name } => {
                self.remove_entry(map, *index);
                self.tell_removal(map, name);
            }
            Action::Fix { path, patch } => self.apply(path, patch),
            Action::Offer { id, path } => {
                let edits = find_offer(&self.provider().layout(self.subject()).items, id).map(|offer| (offer.edits)());
                self.apply(path, &edits.unwrap_or_default());
            }
            Action::DiscardText => self.replace_draft(|draft, _| draft.texts.broken = None),
            Action::Revert => self.replace_draft(|draft, start| *draft = start.clone()),
            Action::Undo => return self.undo(),
            _ => {
                self.navigate(action);
                return false;
            }
        }
        true
    }

    fn navigate(&mut self, action: &Action) {
        match action {
            Action::Fold { key, open } => self.draft.notes.at(key).open = Some(*open),
            Action::Reveal { path } => self.focus_field(path),
            Action::ShowSummary => self.screen.focus = Some(Focus::Id(view::SUMMARY.into())),
            Action::GoTo(position) => {
                self.screen.tab = self.draft.texts.broken.as_ref().map(|broken| broken.tab).or(self.screen.tab);
                self.screen.focus = Some(Focus::Line(*position));
            }
            Action::Show(tab) => {
                self.screen.typing = None;
                self.screen.tab = if let Tab::Text(format) = tab { Some(*format) } else { None };
            }
            _ => {}
        }
    }

    /// Remembers the draft before an edit at `path`.
    pub(super) fn remember(&mut self, path: &str) {
        self.commit_text();
        if self.history.len() == MOST_UNDO_STEPS {
            self.history.remove(0);
        }
        self.history.push(Step { draft: self.draft.clone(), refusals: self.refusals.clone(), path: path.to_owned() });
        self.screen.typing = None;
        self.screen.removal = None;
        self.screen.submit_waits = false;
    }

    /// The same for an edit that answers the server's refusals at `path`.
    pub(super) fn begin_step(&mut self, path: &str) {
        self.remember(path);
        let is_edited = |refused: &str| {
            !refused.is_empty() && (pointer::is_within(path, refused) || pointer::is_within(refused, path))
        };
        self.refusals.retain(|refusal| !is_edited(&refusal.path));
    }

    /// Keys in one box make one step.
    pub(super) fn begin_typing(&mut self, control: &str, path: &str) {
        if self.screen.typing.as_deref() != Some(control) {
            self.begin_step(path);
            self.screen.typing = Some(control.to_owned());
            // A group that is open only because it holds something must not close as it is emptied.
            self.unfold(path);
        }
        self.screen.submit_waits = false;
    }

    fn undo(&mut self) -> bool {
        let Some(step) = self.history.pop() else { return false };
        self.draft = step.draft;
        self.refusals = step.refusals;
        self.follow_text_context();
        self.screen.typing = None;
        self.screen.removal = None;
        self.screen.announcement = "Undone.".into();
        self.return_to(&step.path);
        true
    }

    fn replace_draft(&mut self, change: fn(&mut Draft, &Draft)) {
        self.begin_step("");
        change(&mut self.draft, &self.start);
        self.follow_text_context();
        self.return_to("");
    }

    fn return_to(&mut self, path: &str) {
        match self.screen.tab {
            Some(_) => self.screen.focus = Some(Focus::Id(view::TEXT.into())),
            None => self.focus_field(path),
        }
    }

    fn apply(&mut self, path: &str, edits: &[Edit]) {
        self.begin_step(path);
        edits.iter().for_each(|edit| self.draft.apply(edit));
        self.return_to(match edits {
            [Edit::Move { path, .. }] => path,
            _ => path,
        });
    }

    fn tell_removal(&mut self, path: &str, name: &str) {
        self.screen.announcement = format!("Removed {name}.");
        self.screen.removal = Some((path.to_owned(), self.screen.announcement.clone()));
    }

    pub(super) fn destructive(&self) -> Vec<Effect> {
        let is_readable = self.draft.texts.broken.is_none();
        self.effects.iter().filter(|effect| is_readable && effect.destructive).cloned().collect()
    }

    pub(super) fn needs_confirmation(&self) -> bool {
        let destructive = self.destructive();
        !destructive.is_empty() && destructive != self.screen.confirmed
    }

    /// Whether the draft may be sent. Otherwise it leads the user to what stands in the way.
    pub(super) fn submit(&mut self) -> bool {
        self.screen.was_submitted = true;
        self.refusals.clear();
        let (message, focus) = match &self.checks {
            Checks::Loading => {
                self.screen.submit_waits = true;
                ("Waiting for the checks to load.", None)
            }
            Checks::Failed(_) => ("The checks have not loaded.", Some(view::RETRY.to_owned())),
            _ if self.first_error().is_some() => ("Not sent: there are errors.", Some(view::SUMMARY.to_owned())),
            _ if self.provider().layout(self.subject()).nothing_to_send => (view::NOTHING_TO_SEND, None),
            _ if self.needs_confirmation() => (UNCONFIRMED, Some(view::CONFIRM.to_owned())),
            _ => return true,
        };
        self.screen.announcement = message.to_owned();
        self.screen.focus = focus.map(Focus::Id);
        false
    }
}
