//! Creating or updating one resource: from a value to its violations, its findings and its report.

use std::borrow::Cow;
use std::rc::Rc;

use serde_json::Value;

use super::{Policy, quirks};
use crate::document::{empty_object, limits};
use crate::engine::{Engine, QuirkKind, SchemaError};
use crate::message::message;
use crate::provider::nodes::NodePlan;
use crate::provider::{Overview, Provider};
use crate::providers::kubernetes::impact::{self, Assessment};
use crate::providers::kubernetes::live::Live;
use crate::report::{CostRange, Effect, Estimate, Finding, Impact, Report};
use crate::rule::{Origin, Review, Subject, input};
use crate::schema::Gate;
use crate::source::{Input, Resource};

/// All that a report depends on, but for the value.
#[derive(Clone)]
pub struct Operation {
    pub provider: Rc<dyn Provider>,
    pub policy: Rc<Policy>,
    pub live: Option<Rc<Live>>,
    /// Without it the rules still run, but nothing is valid.
    pub engine: Option<Rc<dyn Engine>>,
    pub current: Option<Rc<Value>>,
    pub origin: Origin,
}

fn is_valid(findings: &[Finding]) -> bool {
    !findings.iter().any(Finding::is_error)
}

fn is_readable(value: &Value, findings: &[Finding]) -> bool {
    value.is_object() && !findings.iter().any(|finding| finding.is(input::LIMIT))
}

impl Operation {
    pub fn subject<'a>(&'a self, value: &'a Value) -> Subject<'a> {
        Subject { value, current: self.current.as_deref(), origin: self.origin }
    }

    pub fn read(&self, resource: &Resource, engine: &dyn Engine) -> Result<Input<'static>, Box<Finding>> {
        let mut input = resource.read(engine)?;
        if resource.claim.is_stored {
            input.value = Cow::Owned(self.provider.clean_stored(&input.value));
        }
        Ok(input)
    }

    /// The report on a resource of a text. `remarks` are the caller's findings on how it came to check this one.
    pub fn check_resource(&self, resource: &Resource, remarks: Vec<Finding>, engine: &dyn Engine) -> Report {
        match self.read(resource, engine) {
            Ok(mut input) => {
                input.remarks.extend(remarks);
                self.check(&input)
            }
            Err(finding) => Report::unreadable(*finding),
        }
    }

    pub fn check(&self, input: &Input) -> Report {
        self.report(&input.value, self.findings(input))
    }

    pub fn findings(&self, input: &Input) -> Vec<Finding> {
        let mut findings = match limits::check(&input.value) {
            Ok(()) => self.review(input).unwrap_or_else(|error| vec![input::LIMIT.error("", error.message())]),
            Err(breach) => vec![input::LIMIT.error(&breach.path, breach.limit.message())],
        };
        if let Some((live, plan)) = self.node_plan(&input.value, &findings) {
            findings.extend(impact::findings(live, &plan));
        }
        findings.extend_from_slice(&input.remarks);
        findings.iter_mut().for_each(|finding| input.places.place(finding));
        findings
    }

    fn review(&self, input: &Input) -> Result<Vec<Finding>, SchemaError> {
        let value = input.value.as_ref();
        let mut gates = self.provider.gates(value);
        self.validate(&mut gates)?;
        let mut review = Review::default();
        for quirk in input.quirks.iter().filter(|quirk| quirk.kind == QuirkKind::DuplicateKey) {
            review.add(self.provider.repeated_key(quirks::repeated_key(quirk)));
        }
        self.provider.review(self.subject(value), &gates, &mut review);
        for quirk in &input.quirks {
            review.add_some(quirks::ambiguous(quirk, value));
        }
        match &self.engine {
            Some(engine) => {
                let breaches = self.policy.review(value, &self.provider.schema().shape, engine.as_ref())?;
                breaches.into_iter().for_each(|breach| review.add(breach));
            }
            None => review.add_regardless(input::NOT_LOADED.error("", "The checks have not all loaded yet.")),
        }
        let mut findings = review.finish();
        for finding in &mut findings {
            quirks::keep_spelling(finding, &input.quirks, value);
            finding.fixes.iter_mut().for_each(|fix| fix.anchor(value));
        }
        Ok(findings)
    }

    fn validate(&self, gates: &mut [Gate]) -> Result<(), SchemaError> {
        let Some(engine) = &self.engine else { return Ok(()) };
        for gate in gates {
            gate.violations = gate.schema.validator(engine.as_ref())?(&gate.value)?;
        }
        Ok(())
    }

    pub fn report(&self, value: &Value, findings: Vec<Finding>) -> Report {
        let (effects, assessment) = self.consequences(value, &findings);
        Report {
            valid: is_valid(&findings),
            submit: self.submit(value, &findings),
            resolved: self.resolved(value, &findings),
            effects: effects.iter().map(Effect::render).collect(),
            preview: self.preview(value, &findings),
            cost: self.estimate(value, &findings).map(|estimate| estimate.cost),
            impact: assessment.as_ref().map(Assessment::to_impact),
            findings: findings.iter().map(Finding::render).collect(),
        }
    }

    pub fn submit(&self, value: &Value, findings: &[Finding]) -> Value {
        if is_valid(findings) { self.provider.submit(self.subject(value)) } else { Value::Null }
    }

    pub fn resolved(&self, value: &Value, findings: &[Finding]) -> Value {
        if is_readable(value, findings) { self.provider.resolved(self.subject(value)) } else { Value::Null }
    }

    pub fn estimate(&self, value: &Value, findings: &[Finding]) -> Option<Estimate> {
        is_readable(value, findings).then(|| self.provider.estimate(self.subject(value), findings))?
    }

    fn node_plan(&self, value: &Value, findings: &[Finding]) -> Option<(&Rc<Live>, NodePlan)> {
        let live = self.live.as_ref().filter(|_| self.current.is_some() && is_valid(findings))?;
        Some((live, self.provider.node_plan(self.subject(value))?))
    }

    /// The effects, and what the live objects add to them.
    pub fn consequences(&self, value: &Value, findings: &[Finding]) -> (Vec<Effect>, Option<Assessment>) {
        let mut effects = if is_valid(findings) { self.provider.effects(self.subject(value)) } else { Vec::new() };
        let assessment = self.node_plan(value, findings).map(|(live, plan)| impact::assess(live, &plan, &mut effects));
        (effects, assessment)
    }

    /// What deleting the stored resource does to the pods.
    pub fn impact_of_deletion(&self) -> Option<Impact> {
        let (live, plan) =
            self.node_plan(&Value::Null, &[]).filter(|(_, plan)| plan.pools.iter().all(|it| it.after.is_none()))?;
        Some(impact::assess(live, &plan, &mut Vec::new()).to_impact())
    }

    /// With a column for the cost, where there is one.
    pub fn overview(&self, value: &Value) -> Overview {
        let mut overview = self.provider.overview(self.subject(value));
        if let Some(Estimate { cost, pools, caveat }) = self.estimate(value, &self.findings(&Input::of(value))) {
            overview.columns.push(message!("COST A MONTH"));
            for (row, pool) in overview.rows.iter_mut().zip(pools) {
                row.push(pool.range.map_or(message!("no price"), CostRange::describe).to_string());
            }
            overview.notes = vec![cost.summary(), caveat];
        }
        overview
    }

    pub fn preview(&self, value: &Value, findings: &[Finding]) -> Value {
        if is_valid(findings) { self.provider.preview(self.subject(value)) } else { empty_object() }
    }
}
