//! Terraform's expressions. The end-to-end tests hold the same table to `tofu console`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::{Evaluator, File, Scope};
use crate::terraform::syntax::parse_with;
use crate::terraform::{Files, Modules, Unread};

struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> Result<String, Unread> {
        Err(Unread::Missing)
    }

    fn list(&self, _: &Path) -> Result<Vec<PathBuf>, Unread> {
        Ok(Vec::new())
    }

    fn list_below(&self, _: &Path) -> Result<Vec<PathBuf>, Unread> {
        Ok(Vec::new())
    }

    fn real(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

/// One expression on its own, as `tofu console` takes it. `None` if its value is not wholly known.
fn evaluate(text: &str) -> Result<Option<Value>, String> {
    let (modules, file) = (Modules::new(Rc::new(NoFiles)), File::new(Path::new("-"), text.to_owned()));
    let expression = parse_with(&file, hcl_edit::parser::parse_expr);
    let value = expression.and_then(|it| Evaluator::new(&modules, Path::new(".")).eval(&Scope::bare(file), &it));
    let value = value.map_err(|fault| fault.message.to_string())?;
    Ok((!value.contents().unknown.any()).then(|| value.to_json()))
}

#[test]
fn each_expression_has_opentofus_value_or_fails_as_it_does() {
    let mut misses = Vec::new();
    for line in include_str!("../../../tests/terraform/expressions.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let outcome = evaluate(&format!("({})", row["expression"].as_str().unwrap()));
        if outcome.clone().ok() != row.get("value").cloned().map(Some) {
            misses.push(format!("{line}\n   is {:?}", outcome.map(|it| it.map(|it| it.to_string()))));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn what_depends_on_the_unknown_is_unknown_and_nothing_else() {
    for expression in [
        "try(uuid().a, 1)",
        "can(uuid())",
        "\"a${uuid()}\"",
        "uuid() ? 1 : 1",
        "merge({ a = 1 }, uuid()).a",
        "length(toset([uuid(), 1]))",
        "flatten([uuid()])",
    ] {
        assert_eq!(evaluate(expression), Ok(None), "{expression}");
    }
    for expression in [
        "[uuid(), 1][1]",
        "length([uuid()])",
        "merge(uuid(), { a = 1 }).a",
        "false && uuid() ? 0 : 1",
        "jsondecode(jsonencode([1, uuid()]))[0]",
    ] {
        assert_eq!(evaluate(expression), Ok(Some(1.into())), "{expression}");
    }
}
