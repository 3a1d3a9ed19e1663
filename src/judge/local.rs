//! The judge that calls the rules directly.

use serde_json::Value;

use super::{Judge, LoadedEngine, Verdict};
use crate::check::{self, Report, ids};
use crate::document::Stale;
use crate::engine::{Local, Quirk};
use crate::provider::Opened;
use crate::providers;
use crate::rule::{Origin, Subject};

const MOST_HARMLESS_EFFECTS: usize = 12;

struct LocalJudge {
    rules: Opened,
    current: Option<Value>,
    /// Where the last verdict had findings, if the rules came to see the draft.
    flagged: Option<Vec<String>>,
}

impl LoadedEngine for Local {
    fn judge(&self, form: &str, context: &Value, current: Option<&Value>) -> Result<Box<dyn Judge>, String> {
        let rules = providers::find(form)?.open(context, current.is_some())?;
        rules.schema().validator(self)?;
        Ok(Box::new(LocalJudge { rules, current: current.cloned(), flagged: None }))
    }
}

impl LocalJudge {
    fn subject<'a>(&'a self, value: &'a Value) -> Subject<'a> {
        Subject::new(value, self.current.as_ref(), Origin::Form)
    }

    fn verdict_on(&self, subject: Subject, quirks: &[Quirk]) -> Verdict {
        let findings = check::judge(self.rules.as_ref(), subject, quirks, &Local);
        if !check::is_valid(&findings) {
            return Verdict { findings, ..Verdict::default() };
        }
        let (effects, mut unlisted_effects) = self.rules.first_effects(subject, MOST_HARMLESS_EFFECTS);
        let (mut destructive, mut harmless) = (Vec::new(), Vec::new());
        for effect in effects {
            match effect.destructive {
                true => destructive.push(effect.message),
                false if harmless.len() < MOST_HARMLESS_EFFECTS => harmless.push(effect.message),
                false => unlisted_effects += 1,
            }
        }
        let outputs = self.rules.outputs(subject).iter().map(|code| (code.title, code.note)).collect();
        Verdict { findings, destructive, harmless, unlisted_effects, outputs }
    }
}

impl Judge for LocalJudge {
    fn verdict(&mut self, value: &Value, quirks: &[Quirk], edited: &str) -> Verdict {
        let stale = self.flagged.as_deref().map_or(Stale::ALL, |flagged| Stale { edited: Some(edited), flagged });
        let verdict = self.verdict_on(Subject { stale, ..self.subject(value) }, quirks);
        let flagged = verdict.findings.iter().map(|it| (it.rule != ids::LIMIT.0).then(|| it.path.clone()));
        self.flagged = flagged.collect();
        verdict
    }

    fn report(&self, value: &Value, quirks: &[Quirk]) -> Report {
        let (rules, subject) = (self.rules.as_ref(), self.subject(value));
        Report::new(rules, subject, check::judge(rules, subject, quirks, &Local))
    }

    fn submit(&self, value: &Value) -> Value {
        self.rules.submit(self.subject(value))
    }

    fn output(&self, value: &Value, title: &str) -> String {
        let output = self.rules.outputs(self.subject(value)).into_iter().find(|code| code.title == title);
        output.map(|code| (code.content)().written(Some(&Local))).unwrap_or_default()
    }
}
