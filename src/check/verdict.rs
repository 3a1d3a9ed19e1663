//! The one report on a resource, before it is rendered. The form, `check` and the command all read this.

use std::cell::OnceCell;

use serde_json::Value;

use super::proposal::Proposal;
use crate::document::empty_object;
use crate::message::{Message, message};
use crate::providers::kubernetes::impact::Assessment;
use crate::report::{Effect, Estimate, Finding, Report};
use crate::words;

pub const SENSITIVE: Message = message!("The value is sensitive, so no more is shown.");

#[derive(Default)]
pub struct Verdict {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// The values that are sent. A Rancher cluster in Terraform has two, and the report has the first.
    proposals: Vec<Proposal>,
    removal: Option<Removal>,
    unverified: Vec<Effect>,
    /// Nothing that could quote the value may be shown.
    is_sensitive: bool,
    effects: OnceCell<Vec<Effect>>,
}

/// The stored resource is deleted or replaced.
pub struct Removal {
    pub effect: Effect,
    pub assessment: Option<Assessment>,
}

impl Verdict {
    pub(super) fn new(findings: Vec<Finding>, proposal: Option<Proposal>) -> Verdict {
        Verdict { findings, proposals: Vec::from_iter(proposal), ..Verdict::default() }
    }

    /// On input that could not be read at all.
    pub fn unreadable(finding: Finding) -> Verdict {
        Verdict::new(vec![finding], None)
    }

    pub fn deleted(removal: Removal) -> Verdict {
        Verdict { removal: Some(removal), ..Verdict::default() }
    }

    /// On a resource that sends the values of `parts`. `findings` are theirs, in the resource's own terms.
    pub fn of_parts(
        parts: impl Iterator<Item = Verdict>,
        findings: Vec<Finding>,
        removal: Option<Removal>,
        is_sensitive: bool,
    ) -> Verdict {
        let proposals = parts.flat_map(|part| part.proposals).collect();
        Verdict { findings, proposals, removal, is_sensitive, ..Verdict::default() }
    }

    pub fn with_unverified(self, unverified: impl IntoIterator<Item = Effect>) -> Verdict {
        Verdict { unverified: Vec::from_iter(unverified), effects: OnceCell::new(), ..self }
    }

    pub fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.is_error())
    }

    pub fn is_valid(&self) -> bool {
        self.first_error().is_none()
    }

    /// The value that the report is about, if that could be read and may be shown.
    pub fn proposal(&self) -> Option<&Proposal> {
        if self.is_sensitive { None } else { self.proposals.first() }
    }

    fn valid_proposal(&self) -> Option<&Proposal> {
        if self.is_valid() { self.proposal() } else { None }
    }

    pub fn submit(&self) -> &Value {
        self.valid_proposal().and_then(Proposal::submit).unwrap_or(&Value::Null)
    }

    pub fn resolved(&self) -> &Value {
        self.proposal().and_then(Proposal::resolved).unwrap_or(&Value::Null)
    }

    pub fn preview(&self) -> Value {
        self.valid_proposal().and_then(Proposal::preview).cloned().unwrap_or_else(empty_object)
    }

    /// A value with errors has none of its own. Its resource is deleted or replaced all the same.
    pub fn effects(&self) -> &[Effect] {
        self.effects.get_or_init(|| {
            let sent = if self.is_valid() { &self.proposals[..] } else { &[] };
            let of_values = sent.iter().flat_map(|proposal| &proposal.consequences().effects);
            let shown = of_values.map(|effect| if self.is_sensitive { kind_alone(effect) } else { effect.clone() });
            self.removal
                .iter()
                .map(|removal| removal.effect.clone())
                .chain(shown)
                .chain(self.unverified.clone())
                .collect()
        })
    }

    pub fn destructive_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects().iter().filter(|effect| effect.destructive)
    }

    pub fn estimate(&self) -> Option<&Estimate> {
        self.proposal()?.consequences().estimate.as_ref()
    }

    pub fn assessment(&self) -> Option<&Assessment> {
        let of_removal = self.removal.as_ref().and_then(|removal| removal.assessment.as_ref());
        of_removal.or_else(|| self.valid_proposal()?.consequences().assessment.as_ref())
    }

    pub fn render(&self) -> Report {
        Report {
            valid: self.is_valid(),
            findings: self.findings.iter().map(Finding::render).collect(),
            submit: self.submit().clone(),
            resolved: self.resolved().clone(),
            effects: self.effects().iter().map(Effect::render).collect(),
            preview: self.preview(),
            cost: self.estimate().map(|estimate| estimate.cost.clone()),
            impact: self.assessment().map(Assessment::render),
        }
    }
}

/// Any message may quote any part of the value.
fn kind_alone(effect: &Effect) -> Effect {
    let kind = message!("{kind}.", kind = words::from_key(effect.kind.id()));
    Effect { message: kind.then(SENSITIVE), ..effect.clone() }
}
