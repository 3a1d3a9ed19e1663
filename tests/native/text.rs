//! Reading text as people save it, and editing it without damage.

use cluster_forms::document::Edit;
use cluster_forms::engine::{Engine, Format, Local, write};
use cluster_forms::{Finding, check};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::examples::{AWKWARD_TEXTS, pick, random_edit, random_value};
use crate::support::{SAMPLES, sample};

fn findings(text: &str) -> Vec<Finding> {
    check(&json!({ "form": "ovh-nodepool", "text": text })).unwrap().findings
}

fn first_error(text: &str) -> (&'static str, usize, String) {
    let finding = findings(text).remove(0);
    (finding.rule, finding.position.unwrap().line, finding.message)
}

fn documents(text: &str) -> Value {
    Local.parse(text).unwrap_or_else(|error| panic!("{error:?} in {text}")).documents
}

#[test]
fn line_ends_marks_and_spacing_change_nothing() {
    for name in SAMPLES {
        let clean = sample(name);
        let comment = if name.ends_with("json") { "// checked" } else { "# checked" };
        for variant in [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            format!("\n\n{clean}\n\n"),
            format!("{comment}\n{clean}{comment}"),
        ] {
            assert_eq!(documents(&variant), documents(&clean), "{variant:?}");
        }
    }
}

#[test]
fn faults_are_reported_at_their_line() {
    let pool = sample("nodepool-live.yaml");
    for (from, to, rule, line, words) in [
        ("  maxNodes: 12", "\tmaxNodes: 12", "input/syntax", 19, "tab"),
        ("  maxNodes: 12", "  maxNodes: 12\n  maxNodes: 13", "input/duplicate-key", 20, "twice"),
        ("maxNodes: 12", "maxNodes:\u{a0}12", "input/syntax", 19, "non-breaking space"),
        ("apiVersion: kube", "```yaml\napiVersion: kube", "input/syntax", 1, "Markdown"),
        ("maxNodes: 12", "maxNodes: many", "ovh/field-type", 19, "whole number"),
        ("flavor: b3-16", "flavor: no", "ovh/field-type", 18, "text"),
    ] {
        let found = first_error(&pool.replace(from, to));
        assert!(found.0 == rule && found.1 == line && found.2.contains(words), "{to}: {found:?}");
    }
    assert_eq!(first_error("{\n  \"kind\": tru\n}").1, 2);
}

#[test]
fn scalars_are_read_as_kubectl_reads_them() {
    let text = "[yes, No, on, OFF, y, 'yes', 010, 0x10, 1_000, ~, 1.5, 2026-01-02, 1:30, !!str 5]";
    let expected = json!([true, false, true, false, true, "yes", 8, 16, 1000, null, 1.5, "2026-01-02", "1:30", "5"]);
    assert_eq!(documents(text)[0], expected);
    assert_eq!(documents("a: &a {x: 1, z: 1}\nb: {z: 2, <<: *a}")[0]["b"], json!({ "x": 1, "z": 2 }));
}

#[test]
fn limits_are_refused_by_name() {
    let laughs: String = (1..30).map(|it| format!("a{it}: &a{it} [*a{0}, *a{0}, *a{0}]\n", it - 1)).collect();
    for (text, words) in [
        ("[".repeat(100_000), "nested"),
        (format!("a: {}", "[".repeat(100_000)), "nested"),
        ("- ".repeat(100_000), "nested"),
        (format!("a0: &a0 lol\n{laughs}"), "alias"),
        ("\n".repeat(5_000_001), "lines"),
    ] {
        let (rule, _, message) = first_error(&text);
        assert!(rule == "input/limit" && message.contains(words), "{rule}: {message}");
    }
}

#[test]
fn a_new_value_changes_only_its_own_characters() {
    for (before, path, value, after) in [
        ("a: 10 # quota\nb: 1\n", "/0/a", json!(12), "a: 12 # quota\nb: 1\n"),
        ("a:   'x'\r\nb: 1\r\n", "/0/a", json!("it's"), "a:   'it''s'\r\nb: 1\r\n"),
        ("\u{feff}a: x\n---\n# two\na: x\n", "/1/a", json!("no"), "\u{feff}a: x\n---\n# two\na: \"no\"\n"),
        ("{ \"a\" : [1,2], // note\n\t\"b\":1 }", "/0/a/1", json!(3), "{ \"a\" : [1,3], // note\n\t\"b\":1 }"),
        ("a: 1 # one\r\n", "/0/b", json!({ "c": 1 }), "a: 1 # one\r\nb:\r\n  c: 1\r\n"),
    ] {
        assert_eq!(Local.patch(before, &[Edit::set(&documents(before), path, value)]).unwrap(), after);
    }
}

#[test]
fn a_removal_takes_only_its_own_lines() {
    let text = "a:\n  # about b\n  b: 1 # one\n  # about c\n  c:\n    - 2\n  d: 3\n";
    let without = |path: &str| Local.patch(text, &[Edit::Remove { path: path.into() }]).unwrap();
    assert_eq!(without("/0/a/d"), text.replace("  d: 3\n", ""));
    assert_eq!(without("/0/a/b"), text.replace("  b: 1 # one\n", ""));
    assert_eq!(without("/0/a/c/0"), text.replace("\n    - 2", " []"));
}

#[test]
fn any_edit_can_be_made_in_place_and_keeps_the_first_comment() {
    let mut misses = Vec::new();
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let mut text = sample(pick::<&str>(&mut rng, &SAMPLES));
        let comment = text.lines().next().filter(|line| line.starts_with('#')).unwrap_or_default().to_owned();
        for _ in 0..3 {
            let mut expected = documents(&text);
            let edit = random_edit(&mut rng, &expected[0]).relocated(&|path| format!("/0{path}"));
            edit.apply(&mut expected).unwrap();
            match Local.patch(&text, std::slice::from_ref(&edit)) {
                Ok(patched) if documents(&patched) == expected && patched.starts_with(&comment) => text = patched,
                _ => misses.push(format!("seed {seed}: {edit:?} in\n{text}")),
            }
        }
    }
    assert!(misses.is_empty(), "{} misses, such as\n{}", misses.len(), misses[..misses.len().min(6)].join("\n"));
}

#[test]
fn what_is_written_reads_back_the_same() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let value = json!({ *pick(&mut rng, AWKWARD_TEXTS): random_value(&mut rng, 3) });
        for format in [Format::Yaml, Format::Json] {
            assert_eq!(documents(&write(&value, format))[0], value);
        }
    }
}

#[test]
fn a_key_too_long_for_one_yaml_line_reads_back_the_same() {
    for key in (1020..1030).map(|length| "k".repeat(length)).chain(["\0".repeat(200)]) {
        let value = json!({ &key: [{ &key: { &key: 1, "b": 2 } }] });
        assert_eq!(documents(&write(&value, Format::Yaml))[0], value);
    }
}
