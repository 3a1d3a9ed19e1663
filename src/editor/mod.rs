//! A form without a browser: the draft, what the user does to it, and what to show.

mod act;
mod action;
mod draft;
mod echoes;
mod entries;
mod export;
mod history;
mod host;
mod import;
mod input;
mod notes;
mod picker;
mod rows;
mod submit;
mod text;
mod texts;
mod variants;
pub mod view;

pub use act::{Errand, Outcome};
pub use action::{Action, Control, Gesture, Tab};
use draft::Draft;
pub use echoes::Timing;
pub use host::{Checks, Mode, Setup};
use picker::Picker;
use serde_json::Value;

use crate::check::{Checker, Operation};
use crate::document::{Position, pointer};
use crate::engine::{Format, Quirk, QuirkKind};
use crate::message::Message;
use crate::provider::Provider;
use crate::providers::kubernetes::impact::Assessment;
use crate::report::{About, Cost, Effect, Estimate, Fate, Finding, Report};
use crate::rule::Subject;
use crate::source::Input;

enum Focus {
    Id(String),
    Path(String),
    Line(Position),
}

pub struct Editor {
    setup: Setup,
    mode: Mode,
    checks: Checks,
    checker: Checker,
    /// What the draft's text adds to the host's context.
    told: Value,
    operation: Operation,
    /// The draft before the user's first edit.
    start: Draft,
    /// The host gave the start, so it does not follow the context.
    is_given: bool,
    draft: Draft,
    history: Vec<history::Step>,
    echoes: echoes::Echoes,
    /// These four are those of the draft, after every change.
    findings: Vec<Finding>,
    effects: Vec<Effect>,
    assessment: Option<Assessment>,
    estimate: Option<Estimate>,
    refusals: Vec<Finding>,
    screen: Screen,
}

/// State of the page that undo leaves alone.
#[derive(Default)]
struct Screen {
    tab: Option<Format>,
    /// The box whose keys so far make one step of undo.
    typing: Option<String>,
    picker: Option<Picker>,
    export: Option<export::Choice>,
    /// The user has accepted the present destructive effects.
    is_confirmed: bool,
    shows_every_error: bool,
    submit_waits: bool,
    /// What came of the last button. It stays in view until the next action.
    answer: Option<Message>,
    /// The same, until the live region has taken it.
    announcement: Option<Message>,
    speech: view::Speech,
    focus: Option<Focus>,
    painted: view::Painted,
}

impl Editor {
    pub fn focus_field(&mut self, path: &str) {
        self.screen.tab = None;
        self.unfold(path);
        self.screen.focus = Some(Focus::Path(path.to_owned()));
    }

    fn unfold(&mut self, path: &str) {
        pointer::lineage(path).for_each(|place| self.draft.notes.at(place).open = Some(true));
    }

    /// Answers what the user has just done.
    pub fn tell(&mut self, answer: Message) {
        self.screen.answer = Some(answer.clone());
        self.screen.announcement = Some(answer);
    }

    /// Takes the last answer back.
    fn hush(&mut self) {
        (self.screen.answer, self.screen.announcement) = (None, None);
    }

    pub fn value(&self) -> &Value {
        &self.draft.value
    }

    pub fn is_dirty(&self) -> bool {
        self.draft.value != self.start.value || self.is_text_edited()
    }

    pub fn first_error(&self) -> Option<&Finding> {
        let broken = self.draft.texts.broken.as_ref().map(|broken| &broken.finding);
        broken.or(self.findings.iter().find(|finding| finding.is_error()))
    }

    /// With lines, if the draft is shown or was given as text.
    pub fn findings(&self) -> Vec<Finding> {
        if let Some(broken) = &self.draft.texts.broken {
            return vec![broken.finding.clone()];
        }
        let mut findings = self.findings.clone();
        if let Some(tab) = self.draft.texts.home.or(self.screen.tab) {
            self.locate(tab, &mut findings);
        }
        findings
    }

    /// The value that the report is about: none while the text cannot be read.
    pub fn checked_value(&self) -> &Value {
        if self.draft.texts.broken.is_some() { &Value::Null } else { &self.draft.value }
    }

    pub fn cost(&self) -> Option<&Cost> {
        self.estimate.as_ref().map(|estimate| &estimate.cost)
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

    /// Edits in the form would be lost as soon as a broken text is mended.
    fn is_form_locked(&self) -> bool {
        self.mode.read_only || self.draft.texts.broken.is_some()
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
        self.follow_text_context();
        let remarks = self.draft.texts.latest().map(|source| source.remarks(&self.setup.context)).unwrap_or_default();
        let input = Input { quirks: self.quirks(), remarks, ..Input::of(&self.draft.value) };
        self.findings = self.operation.findings(&input);
        self.estimate = self.operation.estimate(self.checked_value(), &self.findings);
        let (effects, assessment) =
            self.operation.consequences(&self.draft.value, self.first_error().cloned().as_slice());
        let hurt = |assessment: &Option<Assessment>| {
            assessment.as_ref().map(|it| [Fate::Lost, Fate::Stranded].map(|fate| it.amount(fate)))
        };
        self.screen.is_confirmed = self.screen.is_confirmed
            && effects.iter().filter(|effect| effect.destructive).eq(self.destructive())
            && hurt(&assessment) == hurt(&self.assessment);
        (self.effects, self.assessment) = (effects, assessment);
    }

    /// Whether the finding is only that the user has not come to a field yet.
    fn is_early(&self, finding: &Finding) -> bool {
        finding.about == About::Missing
            && !self.screen.shows_every_error
            && self.draft.notes.awaits_input(&finding.path)
    }
}
