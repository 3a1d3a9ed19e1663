//! The checkers for resources that stand in files.

use std::rc::Rc;

use serde_json::Value;

use super::{Checker, Operation, SetupError};
use crate::document::{Fields, put};
use crate::engine::Engine;
use crate::provider::FormType;
use crate::provider::files::FileType;
use crate::providers;
use crate::providers::kubernetes::live::Live;
use crate::report::Finding;
use crate::rule::Origin;

/// One for each form to look for, with the user's context.
pub struct FileCheckers(Vec<(&'static FileType, Checker)>);

/// What a resource updates.
#[derive(Clone)]
pub struct Counterpart {
    pub context: Value,
    pub value: Rc<Value>,
}

impl FileCheckers {
    pub fn new(
        form: Option<&str>,
        context: &Value,
        live: Option<Rc<Live>>,
        engine: Rc<dyn Engine>,
    ) -> Result<FileCheckers, SetupError> {
        let wanted = providers::FILES.into_iter().filter(|files| form.is_none_or(|name| name == files.form.name));
        let checker = |files: &'static FileType| {
            Ok((
                files,
                Checker::unread(files.form.name, context.clone(), Some(engine.clone()))?.with_live(live.clone()),
            ))
        };
        match wanted.map(checker).collect::<Result<Vec<_>, SetupError>>()? {
            none if none.is_empty() => Err(SetupError::UnknownForm(form.unwrap_or_default().to_owned())),
            checkers => Ok(FileCheckers(checkers)),
        }
    }

    pub fn types(&self) -> impl Iterator<Item = &'static FileType> {
        self.0.iter().map(|(files, _)| *files)
    }

    pub fn type_of(&self, form: &FormType) -> Option<&'static FileType> {
        self.types().find(|files| files.form.name == form.name)
    }

    pub fn has_form(&self, files: &FileType) -> bool {
        self.type_of(files.form).is_some()
    }

    pub fn has_live_objects(&self) -> bool {
        self.0[0].1.live.is_some()
    }

    pub fn context(&self) -> &Value {
        &self.0[0].1.context
    }

    /// What a file tells wins over what its counterpart does, and both over the user's context.
    /// Also returns what had to be assumed.
    pub fn open(
        &self,
        files: &FileType,
        told: &Value,
        stored: Option<&Counterpart>,
        origin: Origin,
    ) -> Result<(Rc<Operation>, Option<Finding>), SetupError> {
        let found = self.0.iter().find(|(own, _)| own.form.name == files.form.name);
        let (_, checker) = found.ok_or_else(|| SetupError::UnknownForm(files.form.name.to_owned()))?;
        let (mut told, stored_context) = (told.clone(), stored.map(|stored| &stored.context));
        for (key, value) in stored_context.into_iter().flat_map(Value::members) {
            if !told.has(key) {
                put(&mut told, key, value.clone());
            }
        }
        let assumption =
            files.complete_context.and_then(|complete| complete(&mut told, &checker.context, stored_context));
        Ok((checker.operation(&told, stored.map(|stored| stored.value.clone()), origin)?, assumption))
    }
}
