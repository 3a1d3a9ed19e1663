//! Moving between the draft and its text.

use std::rc::Rc;

use serde_json::Value;

use super::source::{Broken, Source};
use super::{Checks, Editor};
use crate::check::ids;
use crate::check::text::Reading;
use crate::diagnostic::Finding;
use crate::document::limits;
use crate::engine::{Format, Position};
use crate::provider::Provider;
use crate::request::completed;

const TABS: [Format; 2] = [Format::Yaml, Format::Json];

/// The host's context, with what the text adds to it.
pub fn context_for(provider: &dyn Provider, context: &Value, text: Option<&str>, checks: &Checks) -> Value {
    let Checks::Ready(engine) = checks else { return context.clone() };
    let reading = text.and_then(|text| Reading::new(text, provider, context, engine.as_ref()).ok());
    reading.and_then(|reading| completed(context, &reading.resource().context)).unwrap_or_else(|| context.clone())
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
            self.draft = super::Draft::new(self.form.start(self.setup.current.as_ref()));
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
        match (&self.draft.texts.broken, self.engine(), self.draft.texts.source(tab)) {
            (Some(broken), ..) if broken.tab == tab => broken.text.clone(),
            (_, Some(engine), Some(source)) => source.text_for(&self.draft.value, engine).0,
            (_, Some(engine), None) => engine.write(&self.draft.value, tab),
            // JSON is YAML too, and needs no engine.
            (_, None, _) => self.draft.value.to_string(),
        }
    }

    /// Takes what was typed into a tab. A text box gives every line end as a line feed.
    pub(super) fn type_text(&mut self, tab: Format, typed: &str) {
        let source = self.draft.texts.source(tab).cloned();
        let has_crlf = source.as_ref().is_some_and(|source| source.reading.text.contains("\r\n"));
        let text = if has_crlf { typed.replace('\n', "\r\n") } else { typed.to_owned() };
        self.read(tab, &text, source.as_deref().map(|source| &source.reading));
    }

    pub(super) fn choose_resource(&mut self, index: usize) {
        let tab = self.text_format();
        let Some(source) = self.draft.texts.source(tab).filter(|source| index < source.reading.resources.len()) else {
            return;
        };
        let reading = Reading { chosen: index, ..source.reading.clone() };
        self.draft.texts.replace(TABS[1 - tab as usize], None);
        self.read(tab, &reading.text, Some(&reading));
    }

    /// Makes the text's value the draft. Text that cannot be read is kept beside the last good value.
    fn read(&mut self, tab: Format, text: &str, earlier: Option<&Reading>) {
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

    fn parse(&mut self, text: &str, earlier: Option<&Reading>) -> Result<Source, Box<Finding>> {
        let at_start = |finding| Box::new(Finding { position: Some(Position::START), ..finding });
        let Checks::Ready(engine) = self.checks.clone() else {
            return Err(at_start(ids::NOT_LOADED.error("", "Text cannot be read until the checks have loaded.")));
        };
        let mut reading = Reading::new(text, self.provider, &self.setup.context, engine.as_ref())?;
        if let Some(earlier) = earlier.filter(|earlier| earlier.resources.len() == reading.resources.len()) {
            reading.chosen = earlier.chosen;
        }
        if let Some(context) =
            completed(&self.setup.context, &reading.resource().context).filter(|context| *context != self.context)
        {
            let unusable =
                |reason| at_start(ids::NO_RESOURCE.error("", format!("The document cannot be checked: {reason}.")));
            self.reopen(context).map_err(unusable)?;
        }
        let (value, quirks) = reading.value(self.form.as_ref(), engine.as_ref())?;
        match limits::breach(&value) {
            Some((_, reason)) => Err(at_start(ids::LIMIT.error("", reason))),
            None => Ok(Source { reading, value, quirks }),
        }
    }

    /// Writes the form's edits into the texts. Until then a field that is cleared and typed again keeps its line.
    /// Returns whether a text changed. The draft has then been judged anew, since some findings are about the text.
    pub(super) fn commit_text(&mut self) -> bool {
        let Checks::Ready(engine) = self.checks.clone() else { return false };
        let mut is_written = false;
        for tab in TABS {
            let Some(source) = self.draft.texts.source(tab).filter(|source| source.value != *self.draft.value).cloned()
            else {
                continue;
            };
            let (text, loss) = source.text_for(&self.draft.value, engine.as_ref());
            let Ok(mut patched) = self.parse(&text, Some(&source.reading)) else { continue };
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
        let told = self
            .draft
            .texts
            .latest()
            .and_then(|source| completed(&self.setup.context, &source.reading.resource().context));
        let context = told.unwrap_or_else(|| self.setup.context.clone());
        if context != self.context {
            // It was open with this context before.
            drop(self.reopen(context));
        }
    }

    pub(super) fn locate(&self, tab: Format, findings: &mut [Finding]) {
        let Some(engine) = self.engine().filter(|_| !findings.is_empty()) else { return };
        let source = self.draft.texts.source(tab);
        let in_file = |finding: &Finding| match source {
            Some(source) => source.reading.resource().file_pointer(&finding.path),
            None => format!("/0{}", finding.path),
        };
        let positions = engine.locate(&self.text_in(tab), &findings.iter().map(in_file).collect::<Vec<_>>());
        findings.iter_mut().zip(positions).for_each(|(finding, position)| finding.position = Some(position));
    }
}
