use cluster_forms::editor::{Gesture, Timing};
use serde_json::json;

use super::User;
use crate::support::sample;

fn opens(form: &str, file: &str) -> User {
    let context = if file == "parameters.json" { json!({ "plan": "aws" }) } else { json!({ "featureEnabled": true }) };
    User::opens(json!({ "form": form, "context": context, "text": sample(file) }))
}

#[test]
fn each_shape_exports_unchanged_and_an_edit_changes_only_its_value() {
    for (form, file, path) in [
        ("kyma", "parameters.json", "/additionalWorkerNodePools/0/autoScalerMax"),
        ("kyma", "broker-request.json", "/autoScalerMax"),
        ("kyma", "kcp-runtimes.json", "/autoScalerMax"),
        ("kyma", "btp-instance.json", "/autoScalerMax"),
        ("kyma", "crossplane.yaml", "/autoScalerMax"),
        ("rancher-agent", "rancher-cluster.yaml", "/priorityClass/value"),
        ("rancher-settings", "rancher-settings.yaml", "/priorityClass/value"),
        ("ovh-nodepool", "nodepools.yaml", "/spec/maxNodes"),
        ("ovh-nodepool", "nodepool-live.yaml", "/spec/maxNodes"),
    ] {
        let mut user = opens(form, file);
        for tab in ["tab-YAML", "tab-JSON", "tab-Form"] {
            user.clicks(tab);
        }
        assert_eq!((user.editor.text(), user.editor.is_dirty()), (sample(file), false));
        assert!(user.editor.report().valid, "{file}: {:?}", user.editor.report().findings);
        user.enters(path, "14");
        assert_eq!(user.editor.text(), sample(file).replacen("12", "14", 1));
    }
}

#[test]
fn a_new_pool_leaves_the_comments_and_other_documents_alone() {
    let mut user = opens("kyma", "crossplane.yaml");
    user.clicks("Add pool");
    assert!(user.editor.text().starts_with(&sample("crossplane.yaml")), "{}", user.editor.text());
    let reread = User::opens(json!({ "form": "kyma", "text": user.editor.text() }));
    assert_eq!(reread.editor.value(), user.editor.value());
    user.clicks("Remove pool pool-1");
    assert_eq!(user.editor.text(), sample("crossplane.yaml"));
}

#[test]
fn broken_text_and_the_last_good_form_both_survive() {
    let mut user = opens("ovh-nodepool", "nodepool-live.yaml");
    let broken = sample("nodepool-live.yaml").replace("  minNodes", "\tminNodes");
    user.clicks("tab-YAML");
    user.acts("text", Gesture::Input(&broken));
    assert!(user.sees("Line 20, column") && user.submit().is_null());
    user.clicks("tab-Form");
    assert_eq!(user.field("/spec/maxNodes").value.as_deref(), Some("12"));
    user.clicks("Back to the text");
    assert_eq!(user.node("text").value, Some(broken));
}

#[test]
fn each_resource_of_a_file_can_be_edited() {
    let mut user = opens("ovh-nodepool", "nodepools.yaml");
    user.enters("/spec/minNodes", "2");
    user.acts("resource", Gesture::Input("1"));
    user.enters("/spec/desiredNodes", "3");
    let expected = sample("nodepools.yaml").replace("minNodes: 1", "minNodes: 2").replace("Nodes: 0", "Nodes: 3");
    assert_eq!(user.editor.text(), expected);
}

#[test]
fn an_edit_that_cannot_be_made_in_place_says_what_is_lost() {
    let text = "name: shop # ours\nregion: eu-central-1\nautoScalerMin: &size 4\nautoScalerMax: *size\n";
    let mut user = User::opens(json!({ "form": "kyma", "context": { "plan": "aws" }, "text": text }));
    user.enters("/autoScalerMin", "3");
    assert!(user.sees("written afresh") && user.submit()["autoScalerMax"] == 4);
    user.clicks("Undo");
    assert_eq!(user.editor.text(), text);
}

#[test]
fn a_host_that_echoes_the_value_leaves_half_typed_text_alone() {
    let mut user = opens("ovh-nodepool", "nodepools.yaml");
    user.clicks("tab-YAML");
    user.acts("text", Gesture::Input("spec: ["));
    user.editor.set_value(user.editor.value().clone(), Timing::Later).unwrap();
    assert_eq!(user.editor.text(), "spec: [");
}

#[test]
fn a_request_made_from_a_crossplane_file_has_the_files_name() {
    assert_eq!(opens("kyma", "crossplane.yaml").submit()["name"], "shop");
}

#[test]
fn a_key_that_the_text_repeats_stays_an_error_while_its_value_is_edited() {
    let text = "name: shop\nregion: eu-central-1\nadditionalWorkerNodePools:\n- name: web\n  machineType: m6i.large\n  \
        haZones: true\n  autoScalerMin: 3\n  autoScalerMax: 4\n  labels:\n    team: a\n    team: b\n";
    let mut user = User::opens(json!({ "form": "kyma", "context": { "plan": "aws" }, "text": text }));
    for gesture in [Gesture::Input("c"), Gesture::Blur] {
        user.acts("Value of label 1 of pool web", gesture);
        assert!(user.sees("stands twice"), "{gesture:?}");
        assert_eq!((user.clicks("submit"), user.rules()), (None, vec!["kyma/map-duplicate-key"]));
    }
    assert_eq!(user.editor.text(), text.replace("team: b", "team: c"));
}

#[test]
fn a_finding_about_the_text_follows_an_edit_in_the_form() {
    let mut user = opens("ovh-nodepool", "nodepools.yaml");
    user.enters("/metadata/name", "renamed");
    assert!(user.sees("Only \"renamed\" is checked"), "{}", super::words(&user.page));
}
