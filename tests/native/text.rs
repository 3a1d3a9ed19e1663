//! Reading text as people save it, and editing it without damage.

use cluster_forms::engine::{Engine, Format, Local, Syntax, write};
use cluster_forms::{Finding, check};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::examples::{AWKWARD_TEXTS, pick, random_value};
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
    assert_eq!(first_error("{\n  \"kind\" \"NodePool\"\n}").1, 2);
}

#[test]
fn scalars_are_read_as_kubectl_reads_them() {
    let text = "[yes, No, on, OFF, y, 'yes', 010, 0x10, 1_000, ~, 1.5, 2026-01-02, 1:30, !!str 5]";
    let expected = json!([true, false, true, false, true, "yes", 8, 16, 1000, null, 1.5, "2026-01-02", "1:30", "5"]);
    assert_eq!(documents(text)[0], expected);
}

#[test]
fn merge_keys_are_read_in_order_as_kubectl_reads_them() {
    for (mapping, expected) in [
        ("{<<: *a, z: 2}", json!({ "x": 1, "z": 2 })),
        ("{z: 2, <<: *a}", json!({ "x": 1, "z": 1 })),
        ("{<<: *a, <<: {z: 3}}", json!({ "x": 1, "z": 3 })),
        ("{<<: [*a, {z: 3, w: 4}]}", json!({ "x": 1, "z": 1, "w": 4 })),
        ("{'<<': 1}", json!({ "<<": 1 })),
    ] {
        assert_eq!(documents(&format!("a: &a {{x: 1, z: 1}}\nb: {mapping}"))[0]["b"], expected, "{mapping}");
    }
    let pool = sample("nodepool-live.yaml");
    let warns = |text: String| findings(&text).iter().any(|finding| finding.rule == "input/duplicate-key");
    assert!(!warns(pool.replace("spec:", "spec:\n  <<: {minNodes: 2}")));
    assert!(warns(pool.replace("status:", "  <<: {minNodes: 2}\nstatus:")));
}

#[test]
fn what_kubectl_cannot_turn_into_json_is_refused() {
    for (text, words) in [
        ("a: .nan", ".nan"),
        ("a: [-.INF]", ".inf"),
        ("a: &a 1\n---\nb: *a", "another document"),
        ("a: {<<: 1}", "merge key"),
    ] {
        assert!(first_error(text).2.contains(words), "{text}");
    }
    assert_eq!(documents(".inf: '.nan'")[0], json!({ ".inf": ".nan" }));
}

#[test]
fn flow_style_is_yaml_unless_json_is_asked_for() {
    for text in ["{'a': 1}", "{a: 1}", "{\"a\": 1} # ours", "{\"a\": 1,}", "# ours\n{\"a\": 1}"] {
        assert_eq!(documents(text), json!([{ "a": 1 }]), "{text}");
        assert!(Local.parse_as(text, Syntax::Json).is_err(), "{text}");
    }
    for text in ["{“a”: 1}", "{ // ours\n\"a\": 1,}", "{\"a\": 1 \"b\": 2}"] {
        assert!(first_error(text).2.contains("not valid JSON"), "{text}");
    }
    assert!(Local.parse_as("{} // ours", Syntax::BareJson).is_err());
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

/// What each finding's range holds.
fn marked(text: &str) -> Vec<String> {
    let report = cluster_forms::check(&json!({ "form": "kyma", "context": { "plan": "aws" }, "text": text })).unwrap();
    let offset = |at: cluster_forms::Position| {
        let lines = text.split_inclusive('\n').take(at.line - 1).map(str::len).sum::<usize>();
        lines + text[lines..].chars().take(at.column - 1).map(char::len_utf8).sum::<usize>()
    };
    report.findings.iter().map(|it| text[offset(it.position.unwrap())..offset(it.end.unwrap())].to_owned()).collect()
}

#[test]
fn a_finding_covers_its_member_from_the_key_to_the_end_of_the_value() {
    for member in [
        "name: a ü",
        "name: 'it''s ü'",
        "name: \"a \\\" b\"",
        "name: >-\n  a\n  b",
        "name: a\n  b",
        "name: [a, [b]]",
        "name: {a: {}}",
        "name:\n  - a\n  - b: c",
        "name:\n  a: [b]",
        "name: *list",
        "name: &own a b",
        "name: !!str &own 'a b'",
        "name: &own # Ours.\n  a b",
    ] {
        for (rest, line_end) in [("", "\n"), ("\n\n# Last.\nautoScalerMax: 9\n", "\n"), ("\nautoScalerMax: 9", "\r\n")]
        {
            let text =
                format!("region: eu-central-1\nadministrators: &list [a]\n{member}{rest}").replace('\n', line_end);
            assert_eq!(marked(&text), [member.replace('\n', line_end)], "{text}");
        }
    }
    assert_eq!(marked("name:\n\nregion: eu-central-1"), ["name"]);
    assert_eq!(marked("region: eu-central-1\nname: 'a b'   # Ours."), ["name: 'a b'"]);
    assert_eq!(marked("{\"name\": {\n\"ü\": 1 } , \"region\": \"eu-central-1\"}"), ["\"name\": {\n\"ü\": 1 }"]);
    assert_eq!(marked("{\"name\" 1}"), ["1"]);
}
