//! Rules about the input itself, whatever the platform.

super::rules! { "input"
    from "cluster-forms" {
        SYNTAX "syntax": "The text is not valid JSON or YAML.",
            "Nothing can be checked until it parses.",
            "{\"name\": \"shop\"";
        LIMIT "limit": "The input is past a limit of size or nesting, or is not JSON data.",
            "Limits keep a check quick and its memory bounded. They are listed in docs/files.md.",
            "lists nested 65 levels deep";
        NO_RESOURCE "no-resource": "The text holds nothing that this form can check.",
            "It is empty, or all of its documents are of other kinds.",
            "kind: ConfigMap";
        SEVERAL_RESOURCES "several-resources": "The text holds several resources, and the report covers one.",
            "A report is about one value. The command checks all of them, and the form lets you pick.",
            "two NodePools joined by ---";
        DUPLICATE_RESOURCE "duplicate-resource": "The command found one object declared twice.",
            "Whichever is applied last wins.",
            "two NodePools named web";
        CONTEXT_MISMATCH "context-mismatch": "The document and the host disagree, as about the plan.",
            "The host's context wins, since the host sends the request.",
            "a request body for azure in a form for aws";
        CONTEXT_KEY "context-key": "A key of the context looks misspelt.",
            "Nothing reads it, so what it was meant to say is not checked.",
            "regionZone for regionZones";
        DUPLICATE_KEY "duplicate-key": "A key stands twice in one object.",
            "kubectl refuses it. The Kyma broker takes the last value, so there it is a warning.",
            "maxNodes: 3, and again maxNodes: 5";
        AMBIGUOUS_SCALAR "ambiguous-scalar": "An unquoted word or number means different things to different YAML readers.",
            "It is read as kubectl reads it: yes, no, on, off, y and n are booleans, and 010 is 8.",
            "autoscale: yes";
        NOT_LOADED "not-loaded": "The form's checks have not loaded.",
            "The engine module loads after the form is drawn, and no draft is valid without it.",
            "any draft, while engine_bg.wasm is on its way";
    }
}
