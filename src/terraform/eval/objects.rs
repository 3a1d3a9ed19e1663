//! What a resource, a data source or a remote module stands for, and what its unknown attributes rest on.

use std::rc::Rc;

use hcl_edit::expr::Expression;

use super::blocks::ignored_changes;
use super::{Evaluator, Frame, Scope};
use crate::message::{Message, message, verbatim};
use crate::provider::terraform::ParentType;
use crate::providers;
use crate::terraform::change::identity;
use crate::terraform::fault::Outcome;
use crate::terraform::files::normalized;
use crate::terraform::fingerprint::Fingerprint;
use crate::terraform::instance::{Lifecycle, Parent};
use crate::terraform::refactoring::Destination;
use crate::terraform::syntax::{Block, Expr};
use crate::terraform::unknown::{Hint, Unknown};
use crate::terraform::value::{ObjectKind, Val};

impl Evaluator<'_> {
    /// Its configured arguments are known, and all else is the provider's to compute.
    pub(super) fn resource(&self, frame: &Rc<Frame>, name: &str) -> Outcome<Val> {
        let Some(block) = frame.module.resources.get(name) else { return Ok(undeclared(name)) };
        let copies = self.expand(&Scope::of(frame), block)?;
        let has_keys = frame.unexpanded_with(&copies).is_none();
        let copies = copies.map(|key, scope| (format!("{}{name}{key}", frame.prefix), scope));
        copies.as_value(|(address, scope)| self.resource_instance(scope, block, address, has_keys))
    }

    fn resource_instance(&self, scope: &Scope, block: &Block, address: &str, has_keys: bool) -> Outcome<Val> {
        let (arguments, lifecycle) = (self.arguments(scope, block, None)?, self.lifecycle(scope, block)?);
        let (kind, present) =
            (block.labels.first().map_or("", String::as_str), self.present_address(address, has_keys));
        let parent = providers::find_parent(kind);
        let given = match parent.map(|it| it.replacing).or(providers::find_terraform(kind).map(|it| it.replacing)) {
            Some(replacing) => identity(replacing, &arguments),
            None => arguments.fingerprint(),
        };
        let reason = message!("what the provider computes for {name}", name = block.labels.join("."));
        let computed = Unknown::because(
            reason,
            [given].into_iter().chain(lifecycle.triggers).collect::<Fingerprint>().with(&present),
        );
        let value = self.arguments(scope, block, Some(&computed))?;
        let Some(kind) = parent else { return Ok(value) };

        let is_imported = self.root_refactorings.imports(address);
        let parent = Parent { kind, address: present, arguments, lifecycle, is_imported };
        self.parents.borrow_mut().insert(address.to_owned(), Rc::new(parent));
        let id = Unknown { hint: Some(Rc::new(Hint::IdOf(address.to_owned()))), ..computed.part("id") };
        let members = value.members()?.into_iter().chain([("id".to_owned(), id.into())]);
        Ok(value.holding(Val::object(ObjectKind::Open(computed), members)))
    }

    /// In an earlier revision, where the later one's moves take it.
    fn present_address(&self, address: &str, has_keys: bool) -> String {
        let destination =
            self.successor.as_ref().map(|it| it.configuration.refactorings.destination(address, has_keys, &it.state));
        if let Some(Destination::At(present)) = destination { present } else { address.to_owned() }
    }

    pub(super) fn parent_in(&self, arguments: &Val, kind: &ParentType) -> Option<Rc<Parent>> {
        let id = arguments.get(kind.argument)?;

        self.parents.borrow().get(id.id_of()?).filter(|parent| parent.kind.name == kind.name).cloned()
    }

    /// `name` is `data.type.name`. The same question gets the same answer, whatever the block is called.
    pub(super) fn data_source(&self, frame: &Rc<Frame>, name: &str) -> Outcome<Val> {
        let Some(block) = frame.module.data.get(name) else { return Ok(undeclared(name)) };
        let asked_of = (block.labels.first(), block.body.get("provider").map(Expr::code));
        self.answers(frame, block, &verbatim(name), Fingerprint::of(asked_of))
    }

    pub(super) fn remote_module(&self, frame: &Rc<Frame>, name: &str) -> Outcome<Val> {
        let Some(call) = frame.module.calls.get(name) else { return Ok(undeclared(&format!("module.{name}"))) };
        let reason = message!("module.{name}, which is not here", name);
        self.answers(frame, call, &reason, Fingerprint::of((&frame.prefix, name)))
    }

    /// An unknown value for each instance of the block, which rests on that instance's key and arguments.
    fn answers(&self, frame: &Rc<Frame>, block: &Block, reason: &Message, source: Fingerprint) -> Outcome<Val> {
        let copies = self.expand(&Scope::of(frame), block)?.map(|key, scope| (source.with(key), scope));
        copies.as_value(|(instance, scope)| {
            let arguments = self.arguments(scope, block, None)?;
            Ok(Unknown::because(
                reason.clone(),
                arguments.fingerprint().and(*instance).and(self.named_files(&arguments)),
            )
            .into())
        })
    }

    /// An argument may be the path of a file that is read or run, as with `local_file` and `external`.
    fn named_files(&self, arguments: &Val) -> Fingerprint {
        let values = arguments
            .members()
            .unwrap_or_default()
            .into_iter()
            .flat_map(|(_, it)| it.items().unwrap_or_else(|_| vec![it]));
        let is_file = |value: &Val| {
            value.as_text().is_ok_and(|name| {
                name.contains('.') && self.modules.files.read(&normalized(&self.root.join(name))).is_ok()
            })
        };
        values.filter(is_file).map(|name| self.contents_of(&name)).collect()
    }

    pub(super) fn lifecycle(&self, scope: &Scope, block: &Block) -> Outcome<Lifecycle> {
        let triggers = block.body.get_in("lifecycle", "replace_triggered_by").and_then(Expr::as_code);
        let triggers = triggers.filter(|list| list.as_array().is_none_or(|items| !items.is_empty()));
        let fingerprint = |list: Expression| self.fingerprint_of(scope, &list);
        Ok(Lifecycle {
            ignored: ignored_changes(block),
            triggers: triggers.map(fingerprint).transpose()?,
            prevents_destroy: block.prevents_destroy(),
            is_tainted: false,
        })
    }
}

fn undeclared(name: &str) -> Val {
    Unknown::because(verbatim(name), Fingerprint::of(name)).into()
}
