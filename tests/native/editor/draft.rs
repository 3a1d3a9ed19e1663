//! Nothing that the user typed is lost, and nothing else changes.

use cluster_forms::editor::{Errand, Gesture, Timing};
use serde_json::json;

use super::{POOLS, User, cluster, pool};
use crate::support::sample;

const COMMENTED: &str = "name: shop
region: eu-central-1
# Agreed with finance.
autoScalerMax: 12 # for now
additionalWorkerNodePools:
  # The shop.
  - {name: web, machineType: m6i.large, haZones: true, autoScalerMin: 3, autoScalerMax: 9}
  # The nightly jobs.
  - name: batch
    machineType: m6i.large
    haZones: false
    autoScalerMin: 0
    autoScalerMax: 4 # quota
";

fn with_text(text: &str) -> User {
    User::opens(json!({ "form": "kyma", "context": { "plan": "aws" }, "text": text }))
}

#[test]
fn only_a_recognised_paste_replaces_the_draft_and_undo_returns() {
    let mut user = User::creates(cluster(&[pool("web", true, 3, 9)]));
    let before = user.editor.value().clone();
    for slip in ["team: shop", "name: shop", "hello", "a: [", "kind: ConfigMap\napiVersion: v1", "[1, 2]", ""] {
        assert!(!user.editor.import(slip, None), "{slip}");
        user.look();
        assert!(user.sees("Nothing was loaded") && !user.editor.is_dirty(), "{slip}");
    }
    for document in [COMMENTED, &sample("crossplane.yaml"), "additionalWorkerNodePools: []"] {
        assert!(user.editor.import(document, None));
        user.look();
        assert_eq!(user.editor.text(), document);
        user.clicks("undo");
        assert_eq!(*user.editor.value(), before);
    }
}

#[test]
fn a_dropped_file_is_read_as_its_name_says_and_terraform_is_sent_to_the_command() {
    let mut user = User::creates(cluster(&[]));
    for terraform in ["resource \"a\" \"b\" {\n  c = 1\n}\n", "locals {\n  a = { b: 1 }\n}\n"] {
        assert!(!user.editor.import(terraform, Some("main.tf")));
        user.look();
        assert!(user.sees("cluster-forms check"));
    }
    assert!(user.editor.import("{name: shop}", Some("a.json")));
    assert_eq!(user.rules(), ["input/syntax"]);
    assert!(user.editor.import("{name: shop}", Some("a.yaml")));
    assert_eq!(*user.editor.value(), json!({ "name": "shop" }));
}

#[test]
fn a_value_of_two_lines_keeps_its_line_break() {
    for end in ["\n", "\r\n"] {
        let mut web = pool("web", true, 3, 9);
        web["annotations"] = json!({ "note": format!("one{end}two") });
        let (mut user, name) = (User::creates(cluster(&[web])), "Value of annotation 1 of pool web");
        assert_eq!(user.node(name).tag, "textarea");
        user.types(name, "one\ntwo!");
        assert_eq!(user.submit()[&POOLS[1..]][0]["annotations"]["note"], format!("one{end}two!"));
        user.types(name, "one");
        assert_eq!(user.node(name).tag, "textarea");
    }
    let mut user = User::creates(json!({ "name": "a\nb" }));
    user.types("field/name", "ab");
    assert_eq!(user.field("/name").tag, "textarea");
}

#[test]
fn a_field_that_is_emptied_and_filled_again_keeps_its_comments() {
    let mut user = with_text(COMMENTED);
    user.enters("/autoScalerMax", "");
    assert!(!user.editor.text().contains("autoScalerMax: 12"));
    user.enters("/name", "store");
    user.enters("/autoScalerMax", "14");
    assert_eq!(user.editor.text(), COMMENTED.replace("12", "14").replace("name: shop", "name: store"));
}

#[test]
fn a_removed_row_takes_its_comment_along_also_while_its_neighbour_has_an_emptied_field() {
    let mut user = with_text(COMMENTED);
    user.enters(&format!("{POOLS}/1/autoScalerMax"), "");
    user.clicks("Remove pool web");
    user.enters(&format!("{POOLS}/0/autoScalerMax"), "4");
    let kept: Vec<_> = COMMENTED.lines().filter(|line| !line.contains("The shop") && !line.contains("web")).collect();
    assert_eq!(user.editor.text(), kept.join("\n") + "\n");
}

#[test]
fn while_the_text_is_broken_the_form_takes_no_edits_and_says_why() {
    let mut user = with_text(COMMENTED);
    let stale = user.field("/name").action.clone().unwrap();
    user.clicks("tab-YAML");
    user.types("text", &format!("{COMMENTED}a: ["));
    user.clicks("tab-Form");
    assert!(user.field("/name").action.is_none() && user.seek("Add pool").is_none());
    assert!(user.sees("cannot be edited until the text is mended"));
    assert!(!user.editor.act(&stale, Gesture::Input("lost")).changed);
    user.clicks("Discard the text");
    assert!(user.field("/name").action.is_some() && user.editor.text() == COMMENTED);
}

#[test]
fn an_edit_of_the_login_provider_carries_over_to_the_other_format() {
    let provider = |id| json!({ "clientID": id, "issuerURL": "https://login.example.com" });
    let mut user = User::updates(json!({ "name": "shop", "oidc": provider("old") }));
    user.enters("/oidc", "0");
    user.enters("/oidc/list/0/clientID", "new");
    user.enters("/oidc", "1");
    assert_eq!(user.editor.value()["oidc"], provider("new"));

    let mut user = User::updates(json!({ "name": "shop", "oidc": { "list": [provider("old"), provider("second")] } }));
    user.enters("/oidc", "1");
    user.enters("/oidc/clientID", "new");
    user.enters("/oidc", "");
    user.enters("/oidc", "0");
    assert_eq!(user.editor.value()["oidc"], json!({ "list": [provider("new"), provider("second")] }));
}

#[test]
fn a_files_context_comes_and_goes_with_its_text() {
    let hosted =
        "apiVersion: management.cattle.io/v3\nkind: Cluster\nmetadata: {name: c-abcde}\nspec: {eksConfig: {a: 1}}\n";
    let mut user = User::opens(json!({ "form": "rancher-agent", "context": { "featureEnabled": true } }));
    let is_hosted = |user: &mut User| {
        user.look();
        user.sees("does not apply to hosted")
    };
    user.editor.import(hosted, None);
    assert!(is_hosted(&mut user));
    user.editor.import("priorityClass: {value: 1}", None);
    assert!(!is_hosted(&mut user));
    user.clicks("undo");
    assert!(is_hosted(&mut user));
    user.clicks("undo");
    assert!(!is_hosted(&mut user));

    let mut user = User::opens(json!({ "form": "kyma", "text": sample("crossplane.yaml") }));
    user.clicks("tab-JSON");
    user.types("text", &user.node("text").value.clone().unwrap().replace("12", "13"));
    assert_eq!(user.submit()["autoScalerMax"], 13);
    user.editor.set_text(COMMENTED, Timing::Later);
    assert!(user.editor.verdict().first_error().unwrap().message.to_string().contains("plan is required"));
}

#[test]
fn dirty_is_true_exactly_when_the_draft_differs_from_its_start() {
    let mut user = with_text(COMMENTED);
    for (text, is_dirty) in [("13", true), ("", true), ("12", false)] {
        user.enters("/autoScalerMax", text);
        assert_eq!(user.editor.is_dirty(), is_dirty, "{text}");
    }
    user.clicks("tab-YAML");
    for (text, is_dirty) in [(&*format!("# Ours.\n{COMMENTED}"), true), ("a: [", true), (COMMENTED, false)] {
        user.types("text", text);
        assert_eq!(user.editor.is_dirty(), is_dirty, "{text}");
    }
    assert!(!with_text("a: [").editor.is_dirty());
}

#[test]
fn a_confirmation_does_not_survive_revert_or_another_loss() {
    let mut user = User::updates(cluster(&[pool("web", true, 3, 9), pool("batch", false, 0, 4)]));
    for way_back in ["Revert", "undo"] {
        user.clicks("Remove pool web");
        assert_eq!(user.clicks("submit"), None);
        user.acts("confirm", Gesture::Check(true));
        assert_eq!(user.clicks("submit"), Some(Errand::Submit));
        user.clicks(way_back);
    }
    user.clicks("Remove pool web");
    assert_eq!(user.node("confirm").checked, Some(false));
}
