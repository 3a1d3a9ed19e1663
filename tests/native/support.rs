use std::path::{Path, PathBuf};

use cluster_forms::{Checker, Report};
use serde_json::Value;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The references beside the project. A test that reads them is marked as ignored; `npm test` runs it where they exist.
pub fn shared() -> PathBuf {
    root().join("../shared")
}

pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn read_lines(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.is_empty()).map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// Whether `actual` has all that `expected` has. Lists must be equal.
pub fn contains(actual: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(members) => {
            members.iter().all(|(key, member)| actual.get(key).is_some_and(|own| contains(own, member)))
        }
        _ => actual == expected,
    }
}

/// Each fix must apply, and its finding must be gone afterwards.
pub fn assert_fixes_clear(
    checker: &Checker,
    current: Option<&Value>,
    value: &Value,
    report: &Report,
) -> Result<(), String> {
    let count = |report: &Report, rule| report.findings.iter().filter(|finding| finding.rule == rule).count();
    for finding in &report.findings {
        for fix in &finding.fixes {
            let mut fixed = value.clone();
            if fix.patch.iter().any(|edit| edit.apply(&mut fixed).is_none()) {
                return Err(format!("{:?} of {} does not apply", fix.title, finding.rule));
            }
            let after = checker.check(current, &fixed).unwrap();
            let is_still_there =
                after.findings.iter().any(|other| other.rule == finding.rule && other.path == finding.path);
            // Removing a row moves the next one, with a finding of its own, to the same path.
            if is_still_there && count(&after, finding.rule) >= count(report, finding.rule) {
                return Err(format!("{:?} leaves {} at {}", fix.title, finding.rule, finding.path));
            }
        }
    }
    Ok(())
}

/// One file of each shape, in `tests/files`.
pub const SAMPLES: [&str; 9] = [
    "parameters.json",
    "broker-request.json",
    "kcp-runtimes.json",
    "btp-instance.json",
    "crossplane.yaml",
    "rancher-cluster.yaml",
    "rancher-settings.yaml",
    "nodepools.yaml",
    "nodepool-live.yaml",
];

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(root().join("tests/files").join(name)).unwrap()
}
