# The format is explained in kyma.yaml.
request:
  form: kyma
  context: {plan: trial}
  text: "name: shop"
cases:
  - {finding: error input/syntax, fails: {/text: '{"name": "shop"'}, passes: {/text: '{"name": "shop"}'}}
  - {finding: error input/limit /__proto__, fails: {/text: "__proto__: 1"}, passes: {}}
  - {finding: error input/no-resource, fails: {/text: "{apiVersion: v1, kind: ConfigMap}"}, passes: {}}
  - {finding: warning input/several-resources, fails: {/text: "name: a\n---\nname: b"}, passes: {/text: "---\nname: a\n---\n"}}
  - {finding: warning input/duplicate-key /name, fails: {/text: "name: a\nname: b"}, passes: {}}
  - finding: warning input/context-mismatch
    fails: {/text: "{plan_id: 361c511f-f939-4621-b228-d0fb79a1fe15, parameters: {name: shop}}"}
    passes: {/text: "{plan_id: 7d55d31d-35ae-4438-bf13-6ffdfa107d9f, parameters: {name: shop}}"}
  - finding: warning input/ambiguous-scalar /modules/default
    fails: {/text: "{name: shop, modules: {default: yes}}"}
    passes: {/text: "{name: shop, modules: {default: true}}"}
  - finding: error policy/schema /name
    fails: {/context/policy: {schema: {properties: {name: {maxLength: 3}}}}}
    passes: {/context/policy: {schema: {properties: {name: {maxLength: 4}}}}}
  - {finding: warning input/context-key, fails: {/context/platformRegoin: cf-eu10}, passes: {/context/platformRegion: cf-eu10, /context/tenant: a}}
