//! Moving between the draft and its text.

use std::rc::Rc;

use serde_json::Value;

use super::Editor;
use super::texts::{Broken, Source};
use crate::check::Checker;
use crate::document::{Position, empty_object, limits};
use crate::engine::{self, Format, Syntax};
use crate::provider::Claim;
use crate::report::Finding;
use crate::rule::input;
use crate::source::{self, Places, Selection};

const TABS: [Format; 2] = [Format::Yaml, Format::Json];

/// What a text adds to the host's context.
pub fn told_by(text: Option<&str>, checker: &Checker) -> Value {
    let select = |(text, engine)| Selection::new(text, Syntax::Any, checker.form, &checker.context, engine).ok();
    let selection = text.zip(checker.engine.as_deref()).and_then(select);
    selection.map_or_else(empty_object, |selection| selection.told(&checker.context))
}

fn tab_for(text: &str) -> Format {
    if text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '[']) { Format::Json } else { Format::Yaml }
}

impl Editor {
    /// The draft as text, in the format that the host or the user last chose.
    pub fn text(&self) -> String {
        self.text_in(self.draft.texts.broken.as_ref().map_or(self.text_format(), |broken| broken.tab))
    }

    /// Whether someone's own text stands behind the draft.
    pub fn has_text(&self) -> bool {
        self.draft.texts.latest().is_some() || self.draft.texts.broken.is_some()
    }

    /// Starts anew from the host's text, unless the draft is that text already.
    pub fn set_text(&mut self, text: &str) {
        if self.history.is_empty() || text != self.text() {
            self.draft = super::Draft::new(self.provider().start(self.setup.current.as_ref()));
            self.load_text(text);
            self.restart();
        }
    }

    pub(super) fn load_text(&mut self, text: &str) {
        let tab = tab_for(text);
        self.read(tab, text, None);
        if self.draft.texts.broken.is_none() {
            self.draft.texts.replace(TABS[1 - tab as usize], None);
        }
        if self.draft.texts.broken.is_some() || self.screen.tab.is_some() {
            self.screen.tab = Some(tab);
        }
        self.screen.home = Some(tab);
    }

    pub(super) fn text_format(&self) -> Format {
        self.screen.home.or(self.screen.tab).unwrap_or(Format::Yaml)
    }

    pub(super) fn text_in(&self, tab: Format) -> String {
        match (&self.draft.texts.broken, self.checks.engine(), self.draft.texts.source(tab)) {
            (Some(broken), ..) if broken.tab == tab => broken.text.clone(),
            (_, Some(engine), Some(source)) => source.text_for(&self.draft.value, engine.as_ref()).0,
            _ => engine::write(&self.draft.value, tab),
        }
    }

    /// Takes what was typed into a tab. A text box gives every line end as a line feed.
    pub(super) fn type_text(&mut self, tab: Format, typed: &str) {
        let source = self.draft.texts.source(tab).cloned();
        let has_crlf = source.as_ref().is_some_and(|source| source.text.contains("\r\n"));
        let text = if has_crlf { typed.replace('\n', "\r\n") } else { typed.to_owned() };
        self.read(tab, &text, source.as_deref().map(|source| &source.selection));
    }

    pub(super) fn choose_resource(&mut self, index: usize) {
        let tab = self.text_format();
        let Some(source) =
            self.draft.texts.source(tab).filter(|source| index < source.selection.resources.len()).cloned()
        else {
            return;
        };
        self.draft.texts.replace(TABS[1 - tab as usize], None);
        self.read(tab, &source.text, Some(&Selection { chosen: index, ..source.selection.clone() }));
    }

    /// Makes the text's value the draft. Text that cannot be read is kept beside the last good value.
    fn read(&mut self, tab: Format, text: &str, earlier: Option<&Selection>) {
        match self.parse(text, earlier) {
            Ok(source) => {
                self.draft.value = Rc::new(source.value.clone());
                self.draft.notes.at("").fresh = false;
                self.draft.texts.adopt(tab, source);
            }
            Err(finding) => {
                self.draft.texts.broken = Some(Rc::new(Broken { tab, text: text.to_owned(), finding: *finding }))
            }
        }
    }

    fn parse(&mut self, text: &str, earlier: Option<&Selection>) -> Result<Source, Box<Finding>> {
        let at_start = |finding: Finding| Box::new(finding.at(Position::START));
        let Some(engine) = self.checks.engine() else {
            return Err(at_start(input::NOT_LOADED.error("", "Text cannot be read until the checks have loaded.")));
        };
        let mut selection = Selection::new(text, Syntax::Any, self.checker.form, &self.setup.context, engine.as_ref())?;
        if let Some(earlier) = earlier.filter(|earlier| earlier.resources.len() == selection.resources.len()) {
            selection.chosen = earlier.chosen;
        }
        let told = selection.told(&self.setup.context);
        if told != empty_object() {
            let unusable =
                |reason| at_start(input::NO_RESOURCE.error("", format!("The document cannot be checked: {reason}.")));
            self.reopen(told).map_err(unusable)?;
        }
        let read = self.operation.read(selection.resource(), engine.as_ref())?;
        limits::check(&read.value).map_err(|breach| at_start(input::LIMIT.error("", breach.limit.to_string())))?;
        let remarks = [read.remarks, selection.remarks(&self.setup.context)].concat();
        Ok(Source { text: text.to_owned(), selection, value: read.value.into_owned(), quirks: read.quirks, remarks })
    }

    /// Writes the form's edits into the texts. Until then a field that is cleared and typed again keeps its line.
    /// Returns whether a text changed. The draft has then been checked anew, since some findings are about the text.
    pub(super) fn commit_text(&mut self) -> bool {
        let Some(engine) = self.checks.engine() else { return false };
        let mut is_written = false;
        for tab in TABS {
            let Some(source) = self.draft.texts.source(tab).filter(|source| source.value != *self.draft.value).cloned()
            else {
                continue;
            };
            let (text, loss) = source.text_for(&self.draft.value, engine.as_ref());
            let Ok(mut patched) = self.parse(&text, Some(&source.selection)) else { continue };
            if source.can_hold(&self.draft.value) {
                patched.value = self.draft.value.as_ref().clone();
            }
            self.draft.texts.replace(tab, Some(patched));
            self.draft.texts.rewritten = loss.or(self.draft.texts.rewritten.take());
            is_written = true;
        }
        if is_written {
            self.recheck();
        }
        is_written
    }

    /// After undo, the form must again be the one for that draft's text.
    pub(super) fn follow_text_context(&mut self) {
        let told =
            self.draft.texts.latest().map_or_else(empty_object, |source| source.selection.told(&self.setup.context));
        // It was open with this context before.
        self.reopen(told).ok();
    }

    /// Gives the findings their lines in a tab's text.
    pub(super) fn locate(&self, tab: Format, findings: &mut [Finding]) {
        if let Some(places) = Some(tab).filter(|_| !findings.is_empty()).and_then(|tab| self.places(tab)) {
            findings.iter_mut().for_each(|finding| places.place(finding));
        }
    }

    fn places(&self, tab: Format) -> Option<Places> {
        let parse_anew = || source::parse(&self.text_in(tab), Syntax::Any, self.checks.engine()?.as_ref()).ok();
        let Some(source) = self.draft.texts.source(tab) else {
            return Some(Places::new(&Claim::new("", "/0").parts, &parse_anew()?));
        };
        let resource = source.selection.resource();
        let parsed = if source.value == *self.draft.value { resource.parsed.clone() } else { parse_anew()? };
        Some(Places::new(&resource.claim.parts, &parsed))
    }
}
