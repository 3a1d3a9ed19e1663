//! A form without a browser: the draft, what the user does to it, and what to show.

mod act;
mod action;
mod draft;
mod entries;
mod input;
mod notes;
mod picker;
mod rows;
mod text;
mod texts;
pub mod view;

use std::rc::Rc;

pub use act::{Errand, Outcome};
pub use action::{Action, Control, Gesture, Tab};
use draft::Draft;
use picker::Picker;
use serde::Deserialize;
use serde_json::Value;

use crate::check::{Checker, Operation, SetupError, stored_value};
use crate::document::{Fields, Position, limits, merge, plain_text, pointer};
use crate::engine::{Engine, Format, Quirk, QuirkKind};
use crate::provider::Provider;
use crate::report::{About, Effect, Finding, Report, Rule};
use crate::rule::{Origin, Subject};
use crate::source::Input;

/// Marks what the host passed to `showErrors`. It never appears in a report.
const REFUSAL: Rule = Rule("server");

/// What the host gives.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Setup {
    pub form: String,
    #[serde(default)]
    pub context: Value,
    pub current: Option<Value>,
}

#[derive(Clone)]
pub enum Checks {
    Loading,
    Failed(String),
    Ready(Rc<dyn Engine>),
}

impl Checks {
    fn engine(&self) -> Option<Rc<dyn Engine>> {
        match self {
            Checks::Ready(engine) => Some(engine.clone()),
            _ => None,
        }
    }
}

enum Focus {
    Id(String),
    Path(String),
    Line(Position),
}

/// A draft to go back to, and the place of the edit that followed it.
struct Step {
    draft: Draft,
    refusals: Vec<Finding>,
    path: String,
}

pub struct Editor {
    setup: Setup,
    checks: Checks,
    checker: Checker,
    /// What the loaded text adds to the host's context.
    told: Value,
    operation: Operation,
    /// The draft before the user's first edit.
    start: Draft,
    /// The host gave the start, so it does not follow the context.
    is_given: bool,
    draft: Draft,
    history: Vec<Step>,
    /// These two are those of the draft, after every change.
    findings: Vec<Finding>,
    effects: Vec<Effect>,
    refusals: Vec<Finding>,
    screen: Screen,
}

/// State of the page that undo leaves alone.
#[derive(Default)]
struct Screen {
    tab: Option<Format>,
    /// The format of `text`, once the host has given one.
    home: Option<Format>,
    /// The box whose keys so far make one step of undo.
    typing: Option<String>,
    picker: Option<Picker>,
    /// The place of the last removal, and what to say about it.
    removal: Option<(String, String)>,
    /// The destructive effects that the user has accepted.
    confirmed: Vec<Effect>,
    was_submitted: bool,
    submit_waits: bool,
    announcement: String,
    speech: view::Speech,
    focus: Option<Focus>,
    painted: view::Painted,
}

impl Editor {
    /// A `text` needs the engine, and may supply what the context lacks.
    pub fn new(setup: Setup, checks: Checks, text: Option<&str>) -> Result<Editor, SetupError> {
        let checker = Checker::unread(&setup.form, setup.context.clone(), checks.engine())?;
        let told = text::told_by(text, &checker);
        let operation = checker.operation(&told, stored_value(setup.current.clone())?, Origin::Form)?;
        let mut start = Draft::new(operation.provider.start(setup.current.as_ref()));
        start.notes.at("").fresh = setup.current.is_none();
        let mut editor = Editor {
            setup,
            checks,
            checker,
            told,
            operation,
            draft: start.clone(),
            start,
            is_given: false,
            history: Vec::new(),
            findings: Vec::new(),
            effects: Vec::new(),
            refusals: Vec::new(),
            screen: Screen::default(),
        };
        match text {
            Some(text) => editor.set_text(text),
            None => editor.recheck(),
        }
        Ok(editor)
    }

    /// Follows a new context or stored value, and keeps what the user has edited.
    pub fn set_up(&mut self, setup: Setup) -> Result<(), SetupError> {
        if setup == self.setup {
            return Ok(());
        }
        let text =
            self.draft.texts.latest().filter(|_| setup.form == self.setup.form).map(|source| source.text.as_str());
        let mut next = Editor::new(setup, self.checks.clone(), text)?;
        if next.setup.form == self.setup.form {
            let start = next.provider().start(next.setup.current.as_ref());
            next.draft = self.draft.clone();
            next.is_given = self.is_given && next.setup.current == self.setup.current;
            next.start = if next.is_given { self.start.clone() } else { Draft::new(start) };
            if !self.is_given {
                next.draft.value = Rc::new(merge(&self.start.value, &self.draft.value, &next.start.value));
            }
            // The edits have been saved, so what only a create request holds must not linger as a change.
            if next.setup.current != self.setup.current && next.provider().layout(next.subject()).nothing_to_send {
                next.draft.value = next.start.value.clone();
            }
            next.screen = Screen { typing: None, ..std::mem::take(&mut self.screen) };
            next.recheck();
        }
        *self = next;
        Ok(())
    }

    /// Replaces the draft, unless it is that value already, as it is when a host echoes a change.
    pub fn set_value(&mut self, value: Value) -> Result<(), SetupError> {
        limits::check(&value).map_err(SetupError::in_member("value"))?;
        if value != *self.draft.value || (self.draft.texts.broken.is_some() && self.history.is_empty()) {
            self.draft = Draft::new(value);
            self.screen.home = None;
            self.restart();
        }
        Ok(())
    }

    /// Goes back to the defaults, or to what is stored.
    pub fn reset(&mut self) -> Result<(), SetupError> {
        Editor::new(self.setup.clone(), self.checks.clone(), None).map(|fresh| *self = fresh)
    }

    fn restart(&mut self) {
        self.start = self.draft.clone();
        self.is_given = true;
        self.history.clear();
        self.refusals.clear();
        self.screen = Screen { tab: self.screen.tab, home: self.screen.home, ..Screen::default() };
        self.recheck();
    }

    /// Returns whether a submit that was waiting for the engine goes through now.
    pub fn set_checks(&mut self, checks: Checks) -> Result<bool, SetupError> {
        self.checker.engine = checks.engine();
        self.reopen(self.told.clone())?;
        self.checks = checks;
        self.recheck();
        Ok(std::mem::take(&mut self.screen.submit_waits) && self.submit())
    }

    /// Takes a list of `{ path?, message }`.
    pub fn show_errors(&mut self, errors: &Value) {
        let refusal = |error: &Value| {
            REFUSAL.error(error.text("path").unwrap_or_default(), plain_text(error.get("message").unwrap_or(error)))
        };
        self.refusals = errors.items().iter().map(refusal).collect();
        for path in self.refusals.iter().map(|refusal| refusal.path.clone()).collect::<Vec<_>>() {
            self.unfold(&path);
        }
        self.screen.focus = (!self.refusals.is_empty()).then(|| Focus::Id(view::SUMMARY.into()));
    }

    pub fn focus_field(&mut self, path: &str) {
        self.screen.tab = None;
        self.unfold(path);
        self.screen.focus = Some(Focus::Path(path.to_owned()));
    }

    fn unfold(&mut self, path: &str) {
        pointer::lineage(path).for_each(|place| self.draft.notes.at(place).open = Some(true));
    }

    pub fn value(&self) -> &Value {
        &self.draft.value
    }

    pub fn is_dirty(&self) -> bool {
        self.draft.value != self.start.value || self.draft.texts.broken.is_some()
    }

    pub fn first_error(&self) -> Option<&Finding> {
        let broken = self.draft.texts.broken.as_ref().map(|broken| &broken.finding);
        broken.or(self.findings.iter().find(|finding| finding.is_error()))
    }

    /// What stands in the way of sending the draft: an error, or a destructive effect that is not confirmed.
    pub fn obstacle(&self) -> Option<&str> {
        self.first_error()
            .map(|error| error.message.as_str())
            .or_else(|| self.needs_confirmation().then_some(act::UNCONFIRMED))
    }

    /// With lines, if the draft is shown or was given as text.
    pub fn findings(&self) -> Vec<Finding> {
        if let Some(broken) = &self.draft.texts.broken {
            return vec![broken.finding.clone()];
        }
        let mut findings = self.findings.clone();
        if let Some(tab) = self.screen.home.or(self.screen.tab) {
            self.locate(tab, &mut findings);
        }
        findings
    }

    /// The value that the report is about: none while the text cannot be read.
    pub fn checked_value(&self) -> &Value {
        if self.draft.texts.broken.is_some() { &Value::Null } else { &self.draft.value }
    }

    pub fn operation(&self) -> &Operation {
        &self.operation
    }

    pub fn report(&self) -> Report {
        self.operation.report(self.checked_value(), self.findings())
    }

    fn provider(&self) -> &dyn Provider {
        self.operation.provider.as_ref()
    }

    fn tab(&self) -> Tab {
        self.screen.tab.map_or(Tab::Form, Tab::Text)
    }

    fn subject(&self) -> Subject<'_> {
        self.operation.subject(&self.draft.value)
    }

    fn reopen(&mut self, told: Value) -> Result<(), SetupError> {
        self.operation = self.checker.operation(&told, self.operation.current.clone(), Origin::Form)?;
        self.told = told;
        Ok(())
    }

    fn quirks(&self) -> Vec<Quirk> {
        let source = self.draft.texts.latest();
        let still_holds = |quirk: &&Quirk| match self.draft.value.pointer(&quirk.path) {
            // A new value leaves its key standing twice.
            Some(_) if quirk.kind == QuirkKind::DuplicateKey => true,
            value => source.is_some_and(|source| source.value.pointer(&quirk.path) == value),
        };
        let mut quirks: Vec<_> = source.iter().flat_map(|source| &source.quirks).filter(still_holds).cloned().collect();
        for quirk in entries::repeated_keys(&self.draft.notes, &self.draft.value) {
            quirks.insert(quirks.partition_point(|other| other.path < quirk.path), quirk);
        }
        quirks
    }

    /// Makes a full pass of the rules.
    fn recheck(&mut self) {
        let remarks = self.draft.texts.latest().map(|source| source.remarks.clone()).unwrap_or_default();
        let input = Input { quirks: self.quirks(), remarks, ..Input::of(&self.draft.value) };
        self.findings = self.operation.findings(&input);
        self.effects = self.operation.effects(&self.draft.value, &self.findings);
    }

    /// Whether the finding is only that the user has not come to a field yet.
    fn is_early(&self, finding: &Finding) -> bool {
        finding.about == About::Missing && !self.screen.was_submitted && self.draft.notes.awaits_input(&finding.path)
    }
}
