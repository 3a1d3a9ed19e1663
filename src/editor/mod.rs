//! A form without a browser: the draft, what the user does to it, and what to show.

mod act;
mod draft;
mod entries;
mod input;
mod notes;
mod paint;
mod picker;
mod rows;
mod source;
mod text;

use std::rc::Rc;

pub use act::{Errand, Outcome};
use draft::Draft;
pub use paint::View;
use picker::Picker;
use serde_json::Value;

use crate::check::{Report, ids};
use crate::diagnostic::{About, Finding, Rule};
use crate::document::{Fields, limits, merge, plain_text};
use crate::engine::{Engine, Format, Position, Quirk, QuirkKind};
use crate::judge::{Judge, LoadedEngine, Verdict};
use crate::provider::{Form, Provider};
use crate::request::{require_object, within_limits};
use crate::rule::{Origin, Subject};
use crate::view::Tab;

/// Marks what the host passed to `showErrors`. It never appears in a report.
const REFUSAL: Rule = Rule("server");

/// What the host gives.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub form: String,
    pub context: Value,
    pub current: Option<Value>,
}

#[derive(Clone)]
pub enum Checks {
    Loading,
    Failed(String),
    Ready(Rc<dyn LoadedEngine>),
}

impl Checks {
    fn judge(&self, setup: &Setup, context: &Value) -> Result<Option<Box<dyn Judge>>, String> {
        match self {
            Checks::Ready(engine) => engine.judge(&setup.form, context, setup.current.as_ref()).map(Some),
            _ => Ok(None),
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
    provider: &'static dyn Provider,
    /// The host's context, completed by what a loaded text tells.
    context: Value,
    form: Rc<dyn Form>,
    checks: Checks,
    /// Present once the engine has loaded.
    judge: Option<Box<dyn Judge>>,
    /// The draft before the user's first edit.
    start: Draft,
    /// The host gave the start, so it does not follow the context.
    is_given: bool,
    draft: Draft,
    history: Vec<Step>,
    verdict: Verdict,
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
    confirmed: Vec<String>,
    was_submitted: bool,
    submit_waits: bool,
    announcement: String,
    speech: paint::Speech,
    focus: Option<Focus>,
    kept: paint::Kept,
    unpainted: paint::Unpainted,
}

impl Editor {
    /// A `text` needs the engine, and may supply what the context lacks.
    pub fn new(setup: Setup, checks: Checks, text: Option<&str>) -> Result<Editor, String> {
        let provider = crate::providers::find(&setup.form)?;
        within_limits("context", &setup.context)
            .and_then(|()| require_object(setup.current.as_ref()))
            .map_err(|error| error.0)?;
        let context = text::context_for(provider, &setup.context, text, &checks);
        let form = provider.open(&context, setup.current.is_some())?;
        let judge = checks.judge(&setup, &context)?;
        let mut start = Draft::new(form.start(setup.current.as_ref()));
        start.notes.at("").fresh = setup.current.is_none();
        let mut editor = Editor {
            setup,
            provider,
            context,
            form,
            checks,
            judge,
            draft: start.clone(),
            start,
            is_given: false,
            history: Vec::new(),
            verdict: Verdict::default(),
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
    pub fn set_up(&mut self, setup: Setup) -> Result<(), String> {
        if setup == self.setup {
            return Ok(());
        }
        let text = self
            .draft
            .texts
            .latest()
            .filter(|_| setup.form == self.setup.form)
            .map(|source| source.reading.text.as_str());
        let mut next = Editor::new(setup, self.checks.clone(), text)?;
        if next.setup.form == self.setup.form {
            let start = next.form.start(next.setup.current.as_ref());
            next.draft = self.draft.clone();
            next.is_given = self.is_given && next.setup.current == self.setup.current;
            next.start = if next.is_given { self.start.clone() } else { Draft::new(start) };
            if !self.is_given {
                next.draft.value = Rc::new(merge(&self.start.value, &self.draft.value, &next.start.value));
            }
            // The edits have been saved, so what only a create request holds must not linger as a change.
            if next.setup.current != self.setup.current && next.form.layout(next.subject()).nothing_to_send {
                next.draft.value = next.start.value.clone();
            }
            next.screen = Screen { typing: None, ..std::mem::take(&mut self.screen) };
            next.recheck();
        }
        *self = next;
        Ok(())
    }

    /// Replaces the draft, unless it is that value already, as it is when a host echoes a change.
    pub fn set_value(&mut self, value: Value) -> Result<(), String> {
        if let Some((path, reason)) = limits::breach(&value) {
            return Err(format!("value{path}: {reason}"));
        }
        if value != *self.draft.value || (self.draft.texts.broken.is_some() && self.history.is_empty()) {
            self.draft = Draft::new(value);
            self.screen.home = None;
            self.restart();
        }
        Ok(())
    }

    /// Goes back to the defaults, or to what is stored.
    pub fn reset(&mut self) -> Result<(), String> {
        Editor::new(self.setup.clone(), self.checks.clone(), None).map(|fresh| *self = fresh)
    }

    fn restart(&mut self) {
        (self.start, self.is_given) = (self.draft.clone(), true);
        self.history.clear();
        self.refusals.clear();
        self.screen = Screen { tab: self.screen.tab, home: self.screen.home, ..Screen::default() };
        self.recheck();
    }

    /// Returns whether a submit that was waiting for the engine goes through now.
    pub fn set_checks(&mut self, checks: Checks) -> Result<bool, String> {
        self.judge = checks.judge(&self.setup, &self.context)?;
        self.checks = checks;
        self.recheck();
        Ok(std::mem::take(&mut self.screen.submit_waits) && self.submit())
    }

    /// Takes a list of `{ path?, message }`.
    pub fn show_errors(&mut self, errors: &Value) {
        let refusal = |error: &Value| {
            REFUSAL.error(error.text("path").unwrap_or_default(), plain_text(error.get("message").unwrap_or(error)))
        };
        self.screen.unpainted.add("");
        self.refusals = errors.items().iter().map(refusal).collect();
        for path in self.refusals.iter().map(|refusal| refusal.path.clone()).collect::<Vec<_>>() {
            self.unfold(&path);
        }
        self.screen.focus = (!self.refusals.is_empty()).then(|| Focus::Id(paint::SUMMARY.into()));
    }

    pub fn focus_field(&mut self, path: &str) {
        self.screen.tab = None;
        self.unfold(path);
        self.screen.focus = Some(Focus::Path(path.to_owned()));
    }

    fn unfold(&mut self, path: &str) {
        self.screen.unpainted.add(self.form.reach(path));
        crate::document::pointer::lineage(path).for_each(|place| self.draft.notes.at(place).open = Some(true));
    }

    pub fn value(&self) -> &Value {
        &self.draft.value
    }

    pub fn is_dirty(&self) -> bool {
        let differs_at = |path: &str| self.draft.value.pointer(path) != self.start.value.pointer(path);
        // The last edit usually settles it, and saves comparing a long list after each key.
        self.history.last().is_some_and(|step| differs_at(&step.path))
            || self.draft.value != self.start.value
            || self.draft.texts.broken.is_some()
    }

    /// The message of the first error, if there is one.
    pub fn first_error(&self) -> Option<&str> {
        let broken = self.draft.texts.broken.as_ref().map(|broken| &broken.finding);
        broken
            .or(self.verdict.findings.first())
            .filter(|finding| finding.is_error())
            .map(|finding| finding.message.as_str())
    }

    /// What stands in the way of sending the draft: an error, or a destructive effect that is not confirmed.
    pub fn obstacle(&self) -> Option<&str> {
        self.first_error().or_else(|| self.needs_confirmation().then_some(act::UNCONFIRMED))
    }

    pub fn submit_value(&self) -> Value {
        self.judge.as_ref().map(|judge| judge.submit(&self.draft.value)).unwrap_or_default()
    }

    pub fn report(&self) -> Report {
        let mut report = match (&self.draft.texts.broken, &self.judge) {
            (Some(broken), _) => return Report::unreadable(broken.finding.clone()),
            (None, None) => return Report::unreadable(not_loaded()),
            (None, Some(judge)) => judge.report(&self.draft.value, &self.quirks()),
        };
        report.findings.extend(self.remarks());
        if let Some(tab) = self.screen.home.or(self.screen.tab) {
            self.locate(tab, &mut report.findings);
        }
        report
    }

    fn engine(&self) -> Option<&dyn Engine> {
        match &self.checks {
            Checks::Ready(engine) => Some(engine.as_ref()),
            _ => None,
        }
    }

    fn tab(&self) -> Tab {
        self.screen.tab.map_or(Tab::Form, Tab::Text)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::new(&self.draft.value, self.setup.current.as_ref(), Origin::Form)
    }

    fn reopen(&mut self, context: Value) -> Result<(), String> {
        let form = self.provider.open(&context, self.setup.current.is_some())?;
        self.judge = self.checks.judge(&self.setup, &context)?;
        (self.form, self.context) = (form, context);
        self.screen.unpainted.add("");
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

    fn remarks(&self) -> Vec<Finding> {
        self.draft.texts.latest().map(|source| source.reading.remarks(&self.setup.context)).unwrap_or_default()
    }

    /// Judges the whole draft, and has all of it painted anew.
    pub fn recheck(&mut self) {
        self.recheck_at("");
    }

    fn recheck_at(&mut self, edited: &str) {
        self.screen.unpainted.add(edited);
        let quirks = self.quirks();
        self.verdict = match &mut self.judge {
            Some(judge) => judge.verdict(&self.draft.value, &quirks, edited),
            None => Verdict { findings: vec![not_loaded()], ..Verdict::default() },
        };
        self.verdict.findings.extend(self.remarks());
    }

    /// Whether the finding is only that the user has not come to a field yet.
    fn is_early(&self, finding: &Finding) -> bool {
        finding.about == About::Missing && !self.screen.was_submitted && self.draft.notes.awaits_input(&finding.path)
    }
}

fn not_loaded() -> Finding {
    ids::NOT_LOADED.error("", "The checks have not loaded yet.")
}
