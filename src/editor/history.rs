//! The steps of undo.

use super::{Draft, Editor, Focus, view};
use crate::document::pointer;
use crate::message::{Message, message};
use crate::report::Finding;

const MOST_UNDO_STEPS: usize = 50;

/// A draft to go back to, and the place of the edit that followed it.
#[derive(Clone)]
pub struct HistoryStep {
    draft: Draft,
    refusals: Vec<Finding>,
    path: String,
}

impl Editor {
    /// Remembers the draft before an edit at `path`.
    pub(super) fn remember(&mut self, path: &str) {
        self.commit_text();
        if self.history.len() == MOST_UNDO_STEPS {
            self.history.remove(0);
        }
        self.history.push(HistoryStep {
            draft: self.draft.clone(),
            refusals: self.refusals.clone(),
            path: path.to_owned(),
        });
        self.screen.typing = None;
        self.cancel_waiting_submit();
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
        self.cancel_waiting_submit();
    }

    pub(super) fn undo(&mut self) -> bool {
        let Some(step) = self.history.pop() else { return false };
        self.draft = step.draft;
        self.refusals = step.refusals;
        self.screen.typing = None;
        self.tell(message!("Undone."));
        self.return_to(&step.path);
        true
    }

    pub(super) fn replace_draft(&mut self, answer: Message, change: fn(&mut Draft, &Draft)) {
        self.begin_step("");
        change(&mut self.draft, &self.start);
        self.screen.is_confirmed = false;
        self.tell(answer);
        self.return_to("");
    }

    pub(super) fn return_to(&mut self, path: &str) {
        match self.screen.tab {
            Some(_) => self.screen.focus = Some(Focus::Id(view::TEXT.into())),
            None => self.focus_field(path),
        }
    }
}
