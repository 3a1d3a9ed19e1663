//! Rules about a Terraform configuration, whatever its resources.

super::rules! { "terraform"
    from "cluster-forms" {
        NOT_CHECKED "not-checked": "A part of the resource is not known before apply, so it was not checked.",
            "It depends on a variable without a value, a data source, a computed attribute or a remote module. The rest is judged.",
            "region = data.btp_subaccount.this.region";
    }
    from "OpenTofu: the configuration language" {
        CYCLE "cycle": "A value depends on itself.",
            "Terraform refuses the whole configuration.",
            "locals { a = local.b, b = local.a }";
        DUPLICATE "duplicate": "A resource, module, variable or output is declared twice in one folder.",
            "Terraform refuses the whole configuration, unless the second stands in an override file.",
            "two blocks variable \"region\"";
        PREVENT_DESTROY "prevent-destroy": "The change destroys a resource that has prevent_destroy.",
            "Terraform refuses the whole plan.",
            "another flavor_name, beside lifecycle { prevent_destroy = true }";
        REQUIRED "required": "A block lacks an argument that the provider requires.",
            "Terraform refuses it before anything is sent.",
            "priority_class {}";
    }
}
