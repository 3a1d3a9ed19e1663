//! Any text is evaluated or refused without a panic, as an expression and as a configuration.

#![no_main]

use std::path::{Path, PathBuf};

use cluster_forms::terraform::{Files, Modules, Unread, evaluate, evaluate_expression};

/// Every file and every folder holds this one text, so that modules and templates can recurse.
struct Everywhere<'a>(&'a str);

impl Files for Everywhere<'_> {
    fn read(&self, _: &Path) -> Result<String, Unread> {
        Ok(self.0.to_owned())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        vec![folder.join("main.tf")]
    }
}

fn run(text: &str) {
    let files = Everywhere(text);
    let modules = Modules::new(&files);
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
