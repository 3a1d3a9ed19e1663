//! Goes through the instances of all modules, and collects what they declare.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::{Evaluator, Frame, Scope};
use crate::provider::terraform::ResourceType;
use crate::providers;
use crate::source::secrets::may_hold_secrets;
use crate::terraform::address::without_keys;
use crate::terraform::configuration::{Configuration, Wrapper};
use crate::terraform::fault::Outcome;
use crate::terraform::instance::{Instance, InstanceOrigin, Surroundings};
use crate::terraform::module::{Module, read_file};
use crate::terraform::settings::first_excluded;
use crate::terraform::syntax::{self, Block, Expr};

const LOCK_FILE: &str = ".terraform.lock.hcl";

pub(super) fn type_of(resource: &Block) -> &str {
    resource.labels.first().map_or("", String::as_str)
}

impl Evaluator<'_> {
    /// The frame, and the instances of all local modules below it.
    pub(super) fn frames(&self, frame: &Rc<Frame>) -> Outcome<Vec<Rc<Frame>>> {
        let mut frames = vec![frame.clone()];
        for (name, call) in &frame.module.calls {
            for (_, child) in self.called(frame, name, call)?.iter().flat_map(|copies| &copies.all) {
                frames.extend(self.frames(child)?);
            }
        }
        Ok(frames)
    }

    pub(super) fn collect(self, root: &Rc<Frame>) -> Outcome<Configuration> {
        let (frames, folders) = (self.frames(root)?, self.modules.reached_from(self.root));
        let modules: Vec<_> = folders.iter().filter_map(|folder| self.modules.get(folder).ok()).collect();
        let variables = modules.iter().flat_map(|module| &module.variables);
        let mut found = Configuration {
            state: root.module.settings.state.clone(),
            has_secrets: modules.iter().flat_map(|module| &module.files).any(|file| may_hold_secrets(&file.text)),
            sensitive_variables: variables
                .filter(|(_, block)| block.is_sensitive())
                .map(|(name, _)| name.clone())
                .collect(),
            ..Configuration::default()
        };
        let mut missing = Vec::new();
        for frame in &frames {
            self.collect_resources(frame, &mut found)?;
            self.collect_calls(frame, &mut found, &mut missing)?;
            frame.module.refactorings.iter().for_each(|block| found.refactorings.add(&frame.prefix, block));
        }
        let parents: HashSet<_> = found.instances.iter().filter_map(Self::address_of_parent).collect();
        found.wrappers.iter_mut().for_each(|wrapper| wrapper.is_covered = parents.contains(&wrapper.address));
        // Beside something of ours, a local module that is not here may hold more.
        if found.holds_ours() {
            found.wrappers.extend(missing);
        }
        let mut surroundings = HashMap::new();
        for instance in &mut found.instances {
            if !surroundings.contains_key(instance.kind.name) {
                let own = self.surroundings(instance.kind, &frames, &modules, found.has_secrets)?;
                surroundings.insert(instance.kind.name, Rc::new(own));
            }
            instance.surroundings = surroundings[instance.kind.name].clone();
        }
        found.sources.modules = folders.into_iter().collect();

        found.sources.files = self.files.paths.take();
        found.sources.possible_files = self.files.possible_paths.take();
        found.sources.files.extend(modules.iter().flat_map(|module| &module.files).map(|file| file.path.clone()));
        Ok(found)
    }

    fn collect_resources(&self, frame: &Rc<Frame>, found: &mut Configuration) -> Outcome<()> {
        let bare_prefix = without_keys(&frame.prefix);
        for (name, block) in &frame.module.resources {
            found.refactorings.declare(format!("{bare_prefix}{name}"), block);
            let Some(kind) = providers::find_terraform(type_of(block)) else {
                if self.is_wrapper(frame, block)? {
                    found.wrappers.extend(self.wrappers(frame, name, block)?);
                }
                continue;
            };
            let copies = self.expand(&Scope::of(frame), block)?;
            let literals = || block.body.attributes.iter().map(|(name, (expr, _))| (name, expr.literal())).collect();
            if copies.all.is_empty() && (kind.is_ours)(&literals()) {
                found.switched_off.push(format!("{}{name}", frame.prefix));
            }
            if block.prevents_destroy() {
                found.protected.insert(format!("{bare_prefix}{name}"));
            }
            for (key, scope) in &copies.all {
                let (address, arguments) =
                    (format!("{}{name}{key}", frame.prefix), self.arguments(scope, block, None)?);
                found.instances.push(Instance {
                    unexpanded: frame.unexpanded_with(&copies),
                    lifecycle: self.lifecycle(scope, block)?,
                    parent: kind.parent.and_then(|parent| self.parent_in(&arguments, parent)),
                    ..Instance::new(address, kind, arguments, InstanceOrigin::Configuration)
                });
            }
        }
        Ok(())
    }

    fn collect_calls(&self, frame: &Rc<Frame>, found: &mut Configuration, missing: &mut Vec<Wrapper>) -> Outcome<()> {
        for (name, call) in &frame.module.calls {
            let (own, folder) = (format!("module.{name}"), frame.module.source_of(call));
            let address = format!("{}{own}", frame.prefix);
            found.refactorings.declare(without_keys(&address), call);
            match self.called(frame, name, call)? {
                Some(copies) if !copies.all.is_empty() => {}
                Some(_) if folder.as_ref().is_some_and(|it| self.modules.may_hold_ours(it)) => {
                    found.switched_off.push(address)
                }
                Some(_) => {}
                None => {
                    if folder.is_some() {
                        missing.extend(self.wrappers(frame, &own, call)?);
                    } else if providers::is_wrapped_in(&format!(
                        "source = {}",
                        call.body.get("source").map(Expr::code).unwrap_or_default()
                    )) {
                        found.wrappers.extend(self.wrappers(frame, &own, call)?);
                    }
                    found.unread_modules.push(address);
                }
            }
        }
        Ok(())
    }

    fn surroundings(
        &self,
        kind: &ResourceType,
        frames: &[Rc<Frame>],
        modules: &[Rc<Module>],
        has_secrets: bool,
    ) -> Outcome<Surroundings> {
        let mut neighbours = Vec::new();
        for frame in frames {
            for block in frame.module.resources.values().filter(|block| Some(type_of(block)) == kind.neighbour) {
                for (_, scope) in &self.expand(&Scope::of(frame), block)?.all {
                    neighbours.push(self.arguments(scope, block, None)?.to_json());
                }
            }
        }
        let provider = kind.name.split('_').next().unwrap_or_default();
        let constraints = modules.iter().filter_map(|module| module.settings.constraints.get(provider).cloned());
        let provider_below =
            constraints.chain(self.locked_version(provider)).filter_map(|it| first_excluded(&it)).min();
        Ok(Surroundings { neighbours, provider_below, has_secrets })
    }

    /// Nothing where the lock file cannot be read, which `terraform init` reports.
    fn locked_version(&self, provider: &str) -> Option<String> {
        let file = read_file(&self.root.join(LOCK_FILE), self.modules.files.as_ref()).ok()?;
        let is_for_it =
            |block: &Block| block.labels.first().is_some_and(|source| source.rsplit('/').next() == Some(provider));
        syntax::parse(&file).ok()?.blocks.into_iter().find(is_for_it)?.body.get("version")?.literal()
    }

    /// Those of the instances of every resource.
    pub(super) fn addresses(&self, root: &Rc<Frame>) -> Outcome<BTreeSet<String>> {
        let mut addresses = BTreeSet::new();
        for frame in self.frames(root)? {
            for (name, block) in &frame.module.resources {
                let copies = self.expand(&Scope::of(&frame), block)?;
                addresses.extend(copies.all.iter().map(|(key, _)| format!("{}{name}{key}", frame.prefix)));
            }
        }
        Ok(addresses)
    }
}
