//! What the page shows, and in what order.

use cluster_forms::editor::{Errand, Gesture};
use serde_json::json;

use super::{POOLS, User, cluster, nodes, pool, words};

#[test]
fn the_summary_follows_the_order_of_the_form() {
    let mut pools = ["a", "b", "c"].map(|name| pool(name, true, 3, 9));
    pools[0]["autoScalerMin"] = 1.into();
    pools[0]["name"] = "A!".into();
    pools[2]["autoScalerMax"] = 301.into();
    let mut value = cluster(&pools);
    value["administrators"] = json!([1]);
    value["autoScalerMin"] = 21.into();
    value["name"] = "a b".into();
    let user = User::creates(value);
    let links = nodes(user.node("summary")).into_iter().filter_map(|node| node.action.as_ref());
    let paths: Vec<_> =
        links.map(|action| format!("{action:?}").split('"').nth(1).unwrap().replace(POOLS, "")).collect();
    assert_eq!(
        paths,
        ["/name", "/autoScalerMin", "/0/name", "/0/autoScalerMin", "/2/autoScalerMax", "/administrators/0"]
    );
}

#[test]
fn what_is_folded_says_what_it_holds() {
    let mut pools = ["a", "b", "c"].map(|name| pool(name, true, 3, 9));
    pools[0]["labels"] = json!({ "team": "shop" });
    pools[0]["additionalVolumeSizeGi"] = 20.into();
    let mut value = cluster(&pools);
    value["administrators"] = json!(["a@example.com", 1]);
    let user = User::creates(value);
    assert!(words(user.node(&format!("fold{POOLS}/0"))).contains("20 Gi extra disk · 1 label"));
    assert_eq!(words(user.node("fold/administrators")), "Administrators 2 values set 1 error");
}

#[test]
fn the_footer_has_the_verdict_the_consequences_and_the_answer() {
    let mut user = User::updates(cluster(&[pool("web", true, 3, 9)]));
    user.clicks("Remove pool web");
    let footer = "Valid 2 consequences, 1 destructive Removed pool web. I accept 1 destructive change Undo Update";
    assert_eq!(words(user.node("footer")), footer);
    user.clicks("consequences");
    assert_eq!(user.focus, "review");
}

#[test]
fn add_pool_is_below_the_list() {
    let user = User::creates(cluster(&[pool("web", true, 3, 9)]));
    let ids: Vec<_> = nodes(&user.page).into_iter().filter_map(|node| node.get("id")).collect();
    let place = |id: String| ids.iter().position(|own| *own == id).unwrap();
    assert!(place(format!("add{POOLS}")) > place(format!("field{POOLS}/0/autoScalerMax")));
}

#[test]
fn one_copy_and_one_download_serve_every_format() {
    let mut user = User::creates(cluster(&[]));
    assert_eq!(user.clicks("Copy"), Some(Errand::Copy(user.editor.text())));
    assert!(!user.sees("Copied"));
    user.acts("export", Gesture::Input("terraform"));
    let Some(Errand::Download { name, text }) = user.clicks("Download") else { panic!() };
    assert!(name == "kyma-terraform.tf" && text.contains("jsonencode"));
    user.enters("/name", "");
    assert!(user.clicks("Copy").is_none() && user.sees("correct the errors first"));
}

#[test]
fn tab_in_the_machine_picker_takes_the_highlighted_option() {
    let (mut user, picker) = (User::creates(cluster(&[])), "field/machineType");
    user.acts(picker, Gesture::Input("m6i"));
    user.acts(picker, Gesture::Key("ArrowDown"));
    user.acts(picker, Gesture::Key("ArrowDown"));
    let highlighted = words(user.node("option1"));
    user.acts(picker, Gesture::Key("Tab"));
    assert!(highlighted.starts_with(user.submit()["machineType"].as_str().unwrap()));
}
