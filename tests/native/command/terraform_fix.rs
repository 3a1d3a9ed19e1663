//! `fix` keeps an edit only if all that reads it is known, and stays the same otherwise.

use super::{Folder, kyma, node_pool};

fn tainted() -> String {
    let metadata = "metadata {\nlabels = {}\nannotations = {}\nfinalizers = []\n}";
    let spec = "spec {\nunschedulable = false\ntaints = [{ key = \"a\", effect = var.e }]\n}";
    format!("variable \"e\" {{}}\n{}", node_pool("p", &format!("template {{\n{metadata}\n{spec}\n}}")))
}

#[test]
fn a_shared_value_is_fixed_only_if_no_other_root_changes_with_it() {
    let config = "paths: [{match: '*', varFiles: [shared.tfvars]}]";
    for (other, is_fixed) in [
        (tainted(), true),
        ("resource \"ovh_cloud_project_kube\" \"c\" { region = var.unrelated }\n".to_owned(), true),
        ("resource \"ovh_cloud_project_kube\" \"c\" { region = var.e }\n".to_owned(), false),
        (node_pool("q", "count = var.n\n  name = var.e"), false),
        (node_pool("q", "name = \"${var.u}${var.e}\""), false),
        ("broken {".to_owned(), false),
        ("variable \"e\" {\n  validation { condition = var.e == lower(var.e) }\n}\n".to_owned(), false),
    ] {
        let folder = Folder::of(&[
            (".cluster-forms.yaml", config),
            ("shared.tfvars", "e = \"noschedule\"\n"),
            ("a/main.tf", &tainted()),
            ("b/main.tf", &other),
        ]);
        folder.run("fix a");
        assert_eq!(folder.text("shared.tfvars").contains("NoSchedule"), is_fixed, "{other}");
    }
}

#[test]
fn an_environment_keeps_what_only_the_default_has_no_use_for() {
    let main = "variable \"plan\" { default = \"trial\" }\n".to_owned()
        + &kyma("var.plan", "jsonencode({\n    name = \"a\"\n    autoScalerMax = 40\n  })");
    for (values, is_fixed) in [("plan = \"trial\"", true), ("plan = \"aws\"", false)] {
        let folder = Folder::of(&[("main.tf", &main), ("envs/prod.tfvars", values)]);
        folder.run("fix .");
        assert_eq!(folder.text("main.tf") != main, is_fixed, "{values}");
    }
}

#[test]
fn a_hard_link_keeps_its_file() {
    let folder = Folder::of(&[("main.tf", &tainted()), ("terraform.tfvars", "e = \"noschedule\"\n")]);
    std::fs::hard_link(folder.0.path().join("terraform.tfvars"), folder.0.path().join("copy")).unwrap();
    folder.run("fix .");
    assert_eq!(folder.text("copy"), "e = \"NoSchedule\"\n");
}
