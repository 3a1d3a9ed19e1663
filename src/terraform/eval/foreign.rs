//! The blocks that are not checked, and of which only a change can be told.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::collect::type_of;
use super::{Evaluator, Frame, Scope};
use crate::document::TextRange;
use crate::provider::terraform::ParentType;
use crate::providers;
use crate::terraform::change::identity;
use crate::terraform::configuration::{MANIFEST_TYPES, Wrapper};
use crate::terraform::fault::Outcome;
use crate::terraform::fingerprint::Fingerprint;
use crate::terraform::instance::Instance;
use crate::terraform::place::Spot;
use crate::terraform::syntax::Block;

const MANIFEST_ARGUMENTS: [&str; 3] = ["manifest", "yaml_body", "content"];

impl Evaluator<'_> {
    pub(super) fn is_wrapper(&self, frame: &Rc<Frame>, block: &Block) -> Outcome<bool> {
        if let Some(parent) = providers::find_parent(type_of(block)) {
            return Ok(parent.is_only_for_ours);
        }
        let wraps_ours = |code: &str| self.modules.wraps_ours(&frame.module.folder, code);
        if !MANIFEST_TYPES.contains(&type_of(block)) {
            return Ok(providers::is_wrapped_in(&block.text()));
        }
        for (_, scope) in &self.expand(&Scope::of(frame), block)?.all {
            let arguments = self.arguments(scope, block, None)?;
            let is_unknown = |name: &&str| arguments.get(name).is_some_and(|manifest| manifest.if_unknown().is_some());
            let is_beside_one = || frame.module.files.iter().any(|file| wraps_ours(&file.text));
            if providers::is_wrapped_in_value(&arguments.to_json())
                || (MANIFEST_ARGUMENTS.iter().any(is_unknown) && is_beside_one())
            {
                return Ok(true);
            }
        }
        Ok(wraps_ours(&block.text()))
    }

    pub(super) fn wrappers(&self, frame: &Rc<Frame>, name: &str, block: &Block) -> Outcome<Vec<Wrapper>> {
        let spot = block.place.spot().map(Spot::first_line);
        let file = spot.as_ref().map(|spot| spot.file.path.display().to_string()).unwrap_or_default();
        let range = spot.map_or(TextRange::START, |spot| spot.range);
        let wrapper =
            |(address, arguments)| Wrapper { address, file: file.clone(), range, arguments, is_covered: false };
        Ok(self
            .instances_of(frame, name, block, providers::find_parent(type_of(block)))?
            .into_iter()
            .map(wrapper)
            .collect())
    }

    pub(super) fn address_of_parent(instance: &Instance) -> Option<String> {
        instance.arguments.get(instance.parent.as_ref()?.kind.argument)?.id_of().map(String::from)
    }

    /// The address of each instance of a block, with all that it is given, or for a parent with what would replace it.
    fn instances_of(
        &self,
        frame: &Rc<Frame>,
        name: &str,
        block: &Block,
        parent: Option<&ParentType>,
    ) -> Outcome<Vec<(String, Fingerprint)>> {
        let copies = self.expand(&Scope::of(frame), block)?;
        let keys = frame.unexpanded_with(&copies).map_or(Fingerprint::of(()), |unknown| unknown.rests_on);
        let provisioners = block.body.blocks.iter().filter(|inner| inner.kind == "provisioner");
        let instance = |(key, scope): &(String, Scope)| {
            let of_block = |block| Ok(self.arguments(scope, block, None)?.fingerprint());
            let given = match parent {
                Some(parent) => identity(parent.replacing, &self.arguments(scope, block, None)?),
                None => [block].into_iter().chain(provisioners.clone()).map(of_block).collect::<Outcome<_>>()?,
            };
            Ok((format!("{}{name}{key}", frame.prefix), given.and(keys)))
        };
        copies.all.iter().map(instance).collect()
    }

    pub(super) fn other_blocks(&self, root: &Rc<Frame>) -> Outcome<BTreeMap<String, Fingerprint>> {
        let mut found = BTreeMap::new();
        for frame in self.frames(root)? {
            let module = &frame.module;
            let resources =
                module.resources.iter().filter(|(_, block)| providers::find_terraform(type_of(block)).is_none());
            let mut blocks: Vec<_> = resources.chain(&module.data).map(|(name, block)| (name.clone(), block)).collect();
            blocks
                .extend(module.providers.iter().enumerate().map(|(index, block)| (format!("provider.{index}"), block)));
            let validations = module.variables.values().flat_map(|variable| &variable.body.blocks);
            for (index, condition) in validations.filter_map(|block| block.body.get("condition")).enumerate() {
                let holds = self.value_or_unknown(&Scope::of(&frame), condition)?;
                found.insert(format!("{}validation.{index}", frame.prefix), holds.fingerprint());
            }
            if frame.caller.is_none() {
                blocks.extend(module.outputs.iter().map(|(name, block)| (format!("output.{name}"), block)));
            }
            for (name, call) in &module.calls {
                if self.called(&frame, name, call)?.is_none() {
                    blocks.push((format!("module.{name}"), call));
                }
            }
            for (name, block) in blocks {
                found.extend(self.instances_of(&frame, &name, block, None)?);
            }
        }
        Ok(found)
    }
}
