//! Rules that an organisation sets with `context.policy`.

super::rules! { "policy"
    from "the host's context.policy" {
        SCHEMA "schema": "The value breaks the organisation's own schema.",
            "The platform would take it, but whoever runs the form or the check does not.",
            "autoScalerMax: 30, where the policy's maximum is 20";
        LOCKED "locked": "Text in the form changes a field that the organisation has locked.",
            "A locked field cannot be edited, in the form or in its text.",
            "another region typed into the YAML view, with /region locked";
    }
}
