//! The two global settings that new clusters start from, and the feature flag.

use serde_json::Value;

use super::budget::{self, Amount, MIN};
use super::wire::{self, Reader};
use super::{Agent, BUDGET, FEATURE, FLAG, HALVES, Half, defaults, form, ids, objects};
use crate::diagnostic::{Effect, Finding, Fix};
use crate::document::{Fields, pointer, put};
use crate::form::{Code, Content, Field, Item, Layout, Widget};
use crate::object;
use crate::provider::{Form, Rules};
use crate::rule::{Given, Review, Subject};
use crate::schema::Schema;

pub struct SettingsForm {
    schema: Schema,
    agent: &'static Agent,
    is_enabled: bool,
    /// The settings in the context, which stand in for `current`.
    given: Value,
}

impl SettingsForm {
    pub fn new(context: &Given) -> Result<SettingsForm, String> {
        let agent = Agent::read(context)?;
        let is_enabled = context.get(FLAG).flag()?.unwrap_or_default();
        Ok(SettingsForm { schema: super::schema(), agent, is_enabled, given: defaults::given(context, agent)? })
    }

    fn stored(&self, subject: Subject) -> Value {
        Reader::Settings.read(subject.current.unwrap_or(&self.given))
    }

    fn changed_halves(&self, subject: Subject) -> impl Iterator<Item = &'static Half> {
        let (before, after) = (self.stored(subject), self.resolved(subject));
        HALVES.into_iter().filter(move |half| before.field(half.key) != after.field(half.key))
    }

    fn flag_change(&self, subject: Subject) -> Option<bool> {
        let before = subject.stored().field(FLAG).as_bool().unwrap_or(self.is_enabled);
        subject.value.field(FLAG).as_bool().filter(|after| *after != before)
    }
}

fn management_object(kind: &str, name: &str, key: &str, content: Value) -> Value {
    object! { "apiVersion": "management.cattle.io/v3", "kind": kind, "metadata": object! { "name": name }, key: content }
}

fn check_budget(budget: &Value, review: &mut Review) {
    for field in BUDGET.fields.into_iter().filter(|field| !budget.has(field) || *budget.field(field) == "") {
        let (path, label) = (budget::path(field), budget::label(field));
        let missing = ids::SETTING_INCOMPLETE.error(&path, format!("{label} is required in the setting."));
        review.add(missing.help("Write 0 in the field that is not in use.").fix(Fix::set("Use 0", &path, "0")));
    }
    let unusable = |field: &str, cause: &str| {
        let message = format!("Rancher takes this setting, but refuses every new cluster that copies it: {cause}.");
        ids::SETTING_UNUSABLE.warning(&budget::path(field), message)
    };
    for field in BUDGET.fields {
        let text = budget::text(budget, field);
        let Some(amount) = Amount::loose(text).filter(|_| !budget::is_strict(text)) else { continue };
        let has_zero = BUDGET.fields.iter().any(|field| budget::text(budget, field) == "0");
        let spelling = amount.strict_spelling().filter(|spelling| spelling != "0" || !has_zero);
        let fix = spelling.map(|spelling| Fix::set(format!("Use {spelling}"), &budget::path(field), spelling));
        review.add(unusable(field, &format!("a cluster cannot have {text}")).fix(fix));
    }
    if budget::is_all_zero(budget) {
        review.add(unusable(MIN, "a cluster cannot have 0 in both fields").fix(Fix::set(
            "Keep 1 available",
            &budget::path(MIN),
            "1",
        )));
    }
    budget::check(budget, &|_| true, review);
}

/// Points a finding at the keys as they are spelt in the value.
fn as_spelt(mut finding: Finding, value: &Value) -> Finding {
    let respell = |path: &str| {
        let (parent, field) = pointer::split(path).unwrap_or_default();
        let half = HALVES.into_iter().find(|half| half.path == parent);
        half.map_or(path.to_owned(), |half| {
            pointer::child(parent, Reader::Settings.spelling(half, value.field(half.key), &field))
        })
    };
    finding.relocate(&respell);
    finding
}

impl Form for SettingsForm {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self, current: Option<&Value>) -> Value {
        current.cloned().unwrap_or_else(|| defaults::completed(&self.given))
    }

    fn layout<'a>(&'a self, subject: Subject<'a>) -> Layout<'a> {
        let flag = self.schema.shape.member(FLAG).map(|shape| {
            let field = Field::member(shape, "", subject.value).hint(format!("The feature flag {FEATURE}."));
            Item::Field(Field { widget: Widget::Toggle { absent: self.is_enabled }, ..field })
        });
        let mut items = Vec::from_iter(flag);
        items.push(Item::Note("New clusters start from these two settings. Existing clusters never change.".into()));
        for half in HALVES {
            let Some(mut group) = form::half(&self.schema, Reader::Settings, half, subject.value) else { continue };
            if subject.value.has(half.key) {
                group.action = Some(form::removal(format!("Use Rancher's default {}", half.noun), half));
                let json = move || Content::Json(self.resolved(subject).field(half.key).clone());
                group.items.push(Item::Code(Code::new("JSON in the Setting", "", json)));
            } else {
                group.items.push(Item::Note("Not set, so Rancher's default applies.".into()));
            }
            items.push(Item::Group(group));
        }
        Layout { items, submit_label: "Save", nothing_to_send: false }
    }
}

impl Rules for SettingsForm {
    fn judge(&self, subject: Subject, review: &mut Review) {
        let (read, mut found) = (self.resolved(subject), review.aside());
        wire::check_schema(&self.schema, &read, &mut found);
        if let budget @ Value::Object(_) = read.field(BUDGET.key) {
            check_budget(budget, &mut found);
        }
        found.finish().into_iter().for_each(|finding| review.add(as_spelt(finding, subject.value)));
        Reader::Settings.check_conversions(subject, review);
    }

    fn resolved(&self, subject: Subject) -> Value {
        Reader::Settings.read(subject.value)
    }

    fn submit(&self, subject: Subject) -> Value {
        self.resolved(subject)
    }

    fn effects(&self, subject: Subject) -> Vec<Effect> {
        let read = self.resolved(subject);
        let setting = |half: &Half| {
            let start =
                read.get(half.key).map_or("Rancher's default".to_owned(), |value| objects::describe(half, value));
            let message =
                format!("New clusters start with this {}: {start}. Existing clusters do not change.", half.noun);
            Effect::new("setting-changed", half.path, message)
        };
        let flag = self.flag_change(subject).map(|is_on| {
            let message = match is_on {
                true => "The feature is switched on: clusters can add and change their customization.",
                false => "The feature is switched off: clusters keep their customization, and can only remove it.",
            };
            Effect::new("feature-changed", &pointer::child("", FLAG), message.to_owned())
        });
        flag.into_iter().chain(self.changed_halves(subject).map(setting)).collect()
    }

    fn preview(&self, subject: Subject) -> Value {
        let read = self.resolved(subject);
        let setting = |half: &Half| {
            let json = read.get(half.key).map(Value::to_string).unwrap_or_default();
            management_object("Setting", &self.agent.setting_name(half), "value", json.into())
        };
        let mut preview = objects::preview(self.agent, &read);
        put(&mut preview, "settings", self.changed_halves(subject).map(setting).collect());
        if let Some(is_on) = read.field(FLAG).as_bool() {
            put(&mut preview, "feature", management_object("Feature", FEATURE, "spec", object! { "value": is_on }));
        }
        preview
    }

    fn outputs<'a>(&'a self, subject: Subject<'a>) -> Vec<Code<'a>> {
        let preview = self.preview(subject);
        let mut outputs = objects::outputs(&preview);
        let items: Value = preview.get("feature").into_iter().chain(preview.list("settings")).cloned().collect();
        let list = object! { "apiVersion": "v1", "kind": "List", "items": items };
        outputs.insert(
            0,
            Code::new("Feature and Setting objects", "Those that change.", move || Content::Yaml(list.clone())),
        );
        outputs
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn overview(&self, subject: Subject) -> crate::provider::Overview {
        objects::overview(self.agent, &self.resolved(subject))
    }
}
