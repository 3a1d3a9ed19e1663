//! Any text is evaluated or refused without a panic, as an expression and as a configuration.

#![no_main]

use std::path::{Path, PathBuf};
use std::rc::Rc;

use cluster_forms::terraform::{Files, Modules, Unread, evaluate, evaluate_expression};

/// Every file and every folder holds this one text, so that modules and templates can recurse.
struct Everywhere(String);

impl Files for Everywhere {
    fn read(&self, _: &Path) -> Result<String, Unread> {
        Ok(self.0.clone())
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        Ok(vec![folder.join("main.tf")])
    }
}

fn run(text: &str) {
    let modules = Modules::new(Rc::new(Everywhere(text.to_owned())));
    let faults = [evaluate_expression(&modules, text).err(), evaluate(&modules, Path::new("."), &[], true).err()];
    for finding in faults.iter().flatten().map(|fault| fault.finding()) {
        assert!(finding.start().is_none_or(|at| at.line <= text.len() + 1));
    }
}

// With the stack that the command has.
libfuzzer_sys::fuzz_target!(|text: &str| {
    std::thread::scope(|scope| {
        drop(std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, || run(text)))
    });
});
