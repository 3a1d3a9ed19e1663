//! JSON and YAML files against a Git revision.

use super::{Folder, NONE, manifest};
use crate::support::sample;

#[test]
fn a_resource_is_matched_wherever_it_moves_and_one_that_is_gone_is_destructive() {
    let both = format!("{}---\n{}", manifest("web", 10), manifest("batch", 5));
    let folder = Folder::of(&[("prod/pools.yaml", &both), ("dev/pools.yaml", &manifest("web", 2))]).committed();
    folder.write("prod/pools.yaml", &manifest("batch", 5));
    folder.write("other/web.yml", &manifest("web", 10));
    assert_eq!([".", "prod"].map(|path| folder.losses(&format!("check {path} --base HEAD"))), [NONE, NONE]);
    folder.write("other/web.yml", &manifest("web", 9));
    assert_eq!(folder.losses("check . --base HEAD"), ["pool-resized web"]);
    folder.git("clean -qfd");
    assert_eq!(folder.losses("check . --base HEAD"), ["resource-deleted web"]);
    assert_eq!(folder.losses("check dev --base HEAD"), NONE);
    folder.git("rm -qrf prod");
    assert_eq!(folder.losses("check prod --base HEAD"), ["resource-deleted batch", "resource-deleted web"]);
}

#[test]
fn a_file_that_breaks_or_is_skipped_has_deleted_nothing() {
    let folder = Folder::of(&[("a.yaml", &manifest("a", 5)), ("b.yaml", &manifest("b", 5))]).committed();
    folder.write("a.yaml", &(manifest("a", 5) + "x: ["));
    folder.write("b.yaml", &manifest("b", 1));
    folder.write(".cluster-forms.yaml", "paths: [{match: b.yaml, skip: true}]");
    let run = folder.run("check . --base HEAD");
    assert!(run.status == 1 && run.out.contains("1 resource: 1 error") && !run.out.contains("destructive"), "{run:?}");
}

#[test]
fn bare_parameters_keep_their_cluster_through_a_new_name_and_follow_the_configured_plan() {
    let config = |plan: &str| format!("paths: [{{match: '*.json', plan: {plan}}}]");
    let folder =
        Folder::of(&[("p.json", &sample("parameters.json")), (".cluster-forms.yaml", &config("aws"))]).committed();
    assert!(folder.run("check . --base HEAD").out.contains("changes nothing"));
    folder.write("p.json", &sample("parameters.json").replace("shop", "store"));
    assert_eq!(folder.losses("check . --base HEAD"), NONE);
    folder.write(".cluster-forms.yaml", &config("gcp"));
    assert!(folder.run("check . --base HEAD").out.contains("cannot move from aws to gcp"));
}

#[test]
fn an_unknown_revision_a_shallow_clone_and_no_repository_give_the_remedy() {
    let folder = Folder::of(&[("a.yaml", &manifest("a", 5))]);
    let fails_with = |line: &str, remedy: &str| {
        let run = folder.run(line);
        assert!(run.status == 2 && run.err.contains(remedy), "{run:?}");
    };
    fails_with("check . --base HEAD", "not a git repository");
    ["init -q", "add -A", "commit -qm first", "commit -qm second --allow-empty"]
        .iter()
        .for_each(|line| folder.git(line));
    fails_with("check . --base origin/main", "git fetch origin");
    folder.git(&format!("clone -q --depth 1 file://{} shallow", folder.0.path().display()));
    fails_with("check shallow --base HEAD~1", "fetch-depth: 0");
}
