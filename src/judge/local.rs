//! The judge that calls the rules directly.

use serde_json::Value;

use super::{Judge, LoadedEngine, Verdict};
use crate::check::{self, Report};
use crate::diagnostic::Finding;
use crate::engine::{Local, Quirk};
use crate::provider::Opened;
use crate::providers;
use crate::rule::{Origin, Subject};

const MOST_HARMLESS_EFFECTS: usize = 12;

struct LocalJudge {
    rules: Opened,
    current: Option<Value>,
}

impl LoadedEngine for Local {
    fn judge(&self, form: &str, context: &Value, current: Option<&Value>) -> Result<Box<dyn Judge>, String> {
        let rules = providers::find(form)?.open(context, current.is_some())?;
        rules.schema().validator(self)?;
        Ok(Box::new(LocalJudge { rules, current: current.cloned() }))
    }
}

impl LocalJudge {
    fn subject<'a>(&'a self, value: &'a Value) -> Subject<'a> {
        Subject { value, current: self.current.as_ref(), origin: Origin::Form }
    }

    fn findings(&self, value: &Value, quirks: &[Quirk]) -> Vec<Finding> {
        check::judge(self.rules.as_ref(), self.subject(value), quirks, &Local)
    }
}

impl Judge for LocalJudge {
    fn verdict(&self, value: &Value, quirks: &[Quirk]) -> Verdict {
        let findings = self.findings(value, quirks);
        if !check::is_valid(&findings) {
            return Verdict { findings, ..Verdict::default() };
        }
        let (mut effects, mut harmless) = (self.rules.effects(self.subject(value)), 0);
        effects.retain(|effect| {
            harmless += usize::from(!effect.destructive);
            effect.destructive || harmless <= MOST_HARMLESS_EFFECTS
        });
        let outputs = self.rules.outputs(self.subject(value)).iter().map(|code| (code.title, code.note)).collect();
        Verdict { findings, effects, unlisted_effects: harmless.saturating_sub(MOST_HARMLESS_EFFECTS), outputs }
    }

    fn report(&self, value: &Value, quirks: &[Quirk]) -> Report {
        Report::new(self.rules.as_ref(), self.subject(value), self.findings(value, quirks))
    }

    fn submit(&self, value: &Value) -> Value {
        self.rules.submit(self.subject(value))
    }

    fn output(&self, value: &Value, title: &str) -> String {
        let output = self.rules.outputs(self.subject(value)).into_iter().find(|code| code.title == title);
        output.map(|code| (code.content)().written(Some(&Local))).unwrap_or_default()
    }
}
