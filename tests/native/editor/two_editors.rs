//! A view takes over the parts that have not changed. The page must be what painting all anew gives.

use cluster_forms::editor::view::Node;
use cluster_forms::editor::{Action, Gesture};
use fastrand::Rng;
use serde_json::{Value, json};

use super::replay::random_gesture;
use super::{POOLS, User, cluster, nodes, pool};
use crate::examples::{pick, random_requests, requests};

/// A user, and a twin whose editor paints all anew after each action.
struct Twins {
    user: User,
    thorough: User,
    story: String,
}

impl Twins {
    fn open(request: &Value) -> Twins {
        Twins { user: User::opens(request.clone()), thorough: User::opens(request.clone()), story: request.to_string() }
    }

    fn act(&mut self, action: &Action, gesture: Gesture, looks: bool) {
        self.story += &format!("\n{gesture:?} on {:.90}", format!("{action:?}"));
        assert_eq!(self.user.editor.act(action, gesture), self.thorough.editor.act(action, gesture));
        if looks {
            self.user.look();
            self.thorough.page = self.thorough.editor.view_afresh().root;
            assert_same(&self.user.page, &self.thorough.page, &self.story);
        }
    }

    fn types(&mut self, path: &str, text: &str) {
        self.act(&Action::Reveal { path: path.into() }, Gesture::Click, true);
        self.types_on(path, text);
    }

    fn types_on(&mut self, path: &str, text: &str) {
        self.act(&self.user.field(path).action.clone().unwrap(), Gesture::Input(text), true);
    }

    fn play(&mut self, rng: &mut Rng, steps: usize) {
        for _ in 0..steps {
            let page = self.user.page.clone();
            let wants_a_key = rng.bool() && page.find(&|node| node.tag == "input" && node.action.is_some()).is_some();
            let is_usable = |node: &&Node| {
                node.action.is_some() && node.get("disabled").is_none() && (!wants_a_key || node.tag == "input")
            };
            let node = *pick(rng, &nodes(&page).into_iter().filter(is_usable).collect::<Vec<_>>());
            let action = node.action.as_deref().unwrap();
            self.act(action, random_gesture(rng, node), true);
            if rng.bool() {
                // While the mouse is down, the page is not painted.
                self.act(action, Gesture::Blur, rng.bool());
            }
        }
    }
}

fn assert_same(ours: &Node, theirs: &Node, story: &str) {
    let outline = |node: &Node| {
        let state = (node.text.clone(), node.value.clone(), node.checked, format!("{:?}", node.action));
        (node.tag, node.key, node.attributes.clone(), state, node.children.len())
    };
    assert_eq!(outline(ours), outline(theirs), "{story}");
    ours.children.iter().zip(&theirs.children).for_each(|(ours, theirs)| assert_same(ours, theirs, story));
}

fn pools(amount: usize) -> Vec<Value> {
    (0..amount).map(|index| pool(&format!("p{index}"), true, 3, 4)).collect()
}

fn kyma(value: Value) -> Value {
    json!({ "form": "kyma", "context": { "plan": "aws" }, "value": value })
}

#[test]
fn every_form_shows_what_a_full_pass_would() {
    for (seed, request) in random_requests(100).iter().enumerate() {
        Twins::open(request).play(&mut Rng::with_seed(seed as u64), 25);
    }
}

#[test]
fn so_does_a_draft_that_came_as_text() {
    let texts: Vec<_> = requests().into_iter().filter(|request| request.get("text").is_some()).collect();
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        Twins::open(pick(&mut rng, &texts)).play(&mut rng, 25);
    }
}

#[test]
fn so_does_a_long_list_of_pools() {
    for seed in 0..24 {
        let (mut rng, mut pools) = (Rng::with_seed(seed), pools(23));
        pools[2] =
            pick(&mut rng, &[pool("web", true, 3, 4), pool("web", false, 1, 2), pool("p21", true, 1, 301)]).clone();
        if seed % 3 == 0 {
            pools[5][*pick(&mut rng, &["Labels", "colour"])] = json!({ "a b": "c" });
        }
        let mut request = kyma(cluster(&pools));
        if seed % 2 == 0 {
            request = json!({ "form": "kyma", "context": { "plan": "aws" }, "current": request["value"] });
        }
        let mut twins = Twins::open(&request);
        for index in [0, 21] {
            twins.types(&format!("{POOLS}/{index}/autoScalerMax"), "30");
        }
        twins.play(&mut rng, 40);
    }
}

#[test]
fn a_key_in_one_pool_is_judged_with_all_the_others() {
    let mut twins = Twins::open(&kyma(cluster(&pools(25))));
    twins.types(&format!("{POOLS}/0/name"), "p24");
    assert!(twins.user.sees("Pools 1 and 25 are both named"));
    twins.types_on(&format!("{POOLS}/0/name"), "p0");
    for index in 0..7 {
        assert!(!twins.user.sees("holds only"));
        twins.types(&format!("{POOLS}/{index}/autoScalerMax"), "300");
    }
    assert!(twins.user.sees("The pools can grow to 2,192 nodes"));
}

#[test]
fn the_size_of_the_request_is_counted_to_the_byte() {
    let mut value = cluster(&pools(5));
    value["additionalWorkerNodePools"][1]["annotations"] = json!({ "note": "" });
    value["additionalWorkerNodePools"][1]["annotations"]["note"] = "x".repeat(65_535 - value.to_string().len()).into();
    let (mut twins, path) = (Twins::open(&kyma(value)), format!("{POOLS}/3/autoScalerMax"));
    twins.types(&path, "40");
    assert!(twins.user.sees("What saving will do"));
    twins.types_on(&path, "100");
    assert!(twins.user.sees("The request has 65,537 bytes"));
}

#[test]
fn a_schema_that_judges_the_list_as_a_whole_sees_all_of_it() {
    let list = json!({ "type": "array", "maxItems": 2, "items": { "properties": { "autoScalerMax": { "type": "integer" } } } });
    let pools = vec![json!({ "autoScalerMax": 4 }); 3];
    let context = json!({ "plan": "aws", "schema": { "properties": { "additionalWorkerNodePools": list } } });
    let value = json!({ "additionalWorkerNodePools": pools });
    let mut twins = Twins::open(&json!({ "form": "kyma", "context": context, "value": value }));
    twins.types(&format!("{POOLS}/0/autoScalerMax"), "5");
    assert!(twins.user.sees("1 error"));
}

#[test]
fn edits_made_while_a_limit_was_broken_are_judged_afterwards() {
    let mut twins = Twins::open(&kyma(cluster(&pools(5))));
    twins.types("/name", &"x".repeat(1_000_001));
    twins.types(&format!("{POOLS}/3/autoScalerMax"), "301");
    twins.types("/name", "shop");
    assert!(twins.user.sees("at most 300"));
}

#[test]
fn a_key_leaves_the_other_pools_and_fields_as_they_were_painted() {
    let (mut user, path) = (User::creates(cluster(&pools(45))), format!("{POOLS}/41/autoScalerMax"));
    user.enters(&path, "5");
    let before = user.page.clone();
    user.acts(&format!("field{path}"), Gesture::Input("6"));
    let is_kept = |id: &str| std::ptr::eq(before.find(&|node| node.get("id") == Some(id)).unwrap(), user.node(id));
    for id in
        [format!("fold{POOLS}/0"), format!("fold{POOLS}/40"), format!("field{POOLS}/41/name"), "field/region".into()]
    {
        assert!(is_kept(&id), "{id}");
    }
    assert!(!is_kept(&format!("field{path}")));
    let afresh = user.editor.view_afresh().root;
    assert!(!std::ptr::eq(
        afresh.find(&|node| node.get("id") == Some("field/region")).unwrap(),
        user.node("field/region")
    ));
}
