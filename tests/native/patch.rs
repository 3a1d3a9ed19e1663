//! Editing text without damage.

use cluster_forms::document::Edit;
use cluster_forms::engine::{Comments, Engine, Local};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::examples::{pick, random_edit};
use crate::support::{SAMPLES, sample};

fn documents(text: &str) -> Value {
    Local.parse(text).unwrap_or_else(|error| panic!("{error:?} in {text}")).documents
}

fn without(text: &str, path: &str, comments: Comments) -> String {
    Local.patch(text, &[Edit::Remove { path: path.into() }], comments).unwrap()
}

#[test]
fn a_new_value_changes_only_its_own_characters() {
    for (before, path, value, after) in [
        ("a: 10 # quota\nb: 1\n", "/0/a", json!(12), "a: 12 # quota\nb: 1\n"),
        ("a:   'x'\r\nb: 1\r\n", "/0/a", json!("it's"), "a:   'it''s'\r\nb: 1\r\n"),
        ("\u{feff}a: x\n---\n# two\na: x\n", "/1/a", json!("no"), "\u{feff}a: x\n---\n# two\na: \"no\"\n"),
        ("{ \"a\" : [1,2], // note\n\t\"b\":1 }", "/0/a/1", json!(3), "{ \"a\" : [1,3], // note\n\t\"b\":1 }"),
        ("a: 1 # one\r\n", "/0/b", json!({ "c": 1 }), "a: 1 # one\r\nb:\r\n  c: 1\r\n"),
        ("a: # één\n  # two\n  \"1\" # three", "/0/a", json!(1), "a: # één\n  # two\n  1 # three"),
        ("on: 1\n", "/0/true", json!("1"), "on: \"1\"\n"),
        ("a: # none\nb: 1\n", "/0/a", json!([1]), "a: # none\n  - 1\nb: 1\n"),
        ("a: | # json\n    é\nb: x\n", "/0/a", json!("{\n}\n"), "a: | # json\n    {\n    }\nb: x\n"),
        ("a: &a 1\nb: *a\n", "/0/b", json!(2), "a: &a 1\nb: 2\n"),
        ("a: &a {x: 1}\nb:\n  <<: *a\n", "/0/b/x", json!(2), "a: &a {x: 1}\nb:\n  <<: *a\n  x: 2\n"),
        ("{a: 1, 'b': 2}", "/0/c", json!([3]), "{a: 1, 'b': 2, c: [3]}"),
        ("{\n\t\"a\": 1 // one\n}", "/0/b", json!([2]), "{\n\t\"a\": 1, // one\n\t\"b\": [\n\t\t2\n\t]\n}"),
    ] {
        let edit = Edit::set(&documents(before), path, value);
        assert_eq!(Local.patch(before, &[edit], Comments::Follow).as_deref(), Ok(after));
    }
}

#[test]
fn a_removal_takes_only_its_own_lines() {
    let text = "a:\n  # about b\n  b: 1 # one\n  # about c\n  c:\n    - 2\n  d: 3\n";
    assert_eq!(without(text, "/0/a/d", Comments::Follow), text.replace("  d: 3\n", ""));
    assert_eq!(without(text, "/0/a/b", Comments::Follow), text.replace("  b: 1 # one\n", ""));
    assert_eq!(without(text, "/0/a/c/0", Comments::Follow), text.replace("\n    - 2", " []"));
    assert_eq!(without("- a: 1\n  b: 2\n", "/0/0/a", Comments::Follow), "- b: 2\n");
}

#[test]
fn the_comment_above_an_item_goes_with_it() {
    let yaml = "l:\n  # about a\n  - a\n\n  # about b\n  # and more\n  - b\n  # about c\n  - c\n";
    assert_eq!(without(yaml, "/0/l/0", Comments::Follow), yaml.replace("  # about a\n  - a\n", ""));
    assert_eq!(without(yaml, "/0/l/1", Comments::Follow), yaml.replace("  # about b\n  # and more\n  - b\n", ""));
    let json = "[\n  1, // one\n  // about two\n  2\n]";
    assert_eq!(without(json, "/0/1", Comments::Follow), "[\n  1 // one\n]");
}

#[test]
fn comments_can_be_made_to_stay() {
    assert_eq!(without("a: 1\nb: # one\n  - 2 # two\n", "/0/b", Comments::Stay), "a: 1\n# one\n# two\n");
    assert_eq!(without("a:\n  b: ~ # one\n", "/0/a/b", Comments::Stay), "# one\na: {}\n");
    assert_eq!(
        without("{\n  \"a\": 1,\n  \"b\": null // one\n}", "/0/b", Comments::Stay),
        "{\n  \"a\": 1\n  // one\n}"
    );
}

const STYLES: [&str; 3] = [
    "# é\nl:\n- - 1\n  - 2\n-\n  a: 'é'\n- &x b\nm: {a: [1, 2], \"b\": , c: {}}\nt: >-\n  é\n  two\np: one\n  two\nn:\n",
    "# flow\n{\n  a: 1, # one\n  b: [\n    x,\n    y1,\n  ],\n}",
    "{\"a\":[1,{\"b\":2,\"c\":[]},3],/* é */\"d\":{\"e\":null}}",
];

#[test]
fn any_edits_can_be_made_in_place_and_keep_the_first_comment() {
    let texts: Vec<_> = SAMPLES.map(sample).into_iter().chain(STYLES.map(String::from)).collect();
    let mut misses = Vec::new();
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let text = pick(&mut rng, &texts).replace('\n', pick::<&str>(&mut rng, &["\n", "\r\n"]));
        let comment = text.lines().next().filter(|line| line.starts_with('#')).unwrap_or_default();
        let (mut expected, mut edits) = (documents(&text), Vec::new());
        for _ in 0..rng.usize(1..6) {
            edits.push(random_edit(&mut rng, &expected[0]).relocated(&|path| format!("/0{path}")));
            edits.last().unwrap().apply(&mut expected).unwrap();
        }
        match Local.patch(&text, &edits, *pick(&mut rng, &[Comments::Follow, Comments::Stay])) {
            Ok(patched) if documents(&patched) == expected && patched.starts_with(comment) => {}
            _ => misses.push(format!("seed {seed}: {} in\n{text}", json!(edits))),
        }
    }
    misses.sort_by_key(String::len);
    assert!(misses.is_empty(), "{} misses, such as\n{}", misses.len(), misses[..misses.len().min(6)].join("\n"));
}
