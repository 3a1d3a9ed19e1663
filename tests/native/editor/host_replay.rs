//! Random actions of a host, mixed with a user's.

use std::collections::VecDeque;

use cluster_forms::check;
use cluster_forms::editor::{Action, Gesture, Timing};
use fastrand::Rng;
use serde_json::{Value, json};

use super::replay::{assert_ids_are_sound, random_step};
use super::{User, cluster, pool};
use crate::examples::pick;

struct Stage {
    user: User,
    request: Value,
    has_engine: bool,
    /// Copies of the draft that the host has yet to hand back.
    echoes: VecDeque<Value>,
    /// The last thing that the user typed as the maximum, while no action has said that it goes.
    typed: Option<String>,
}

fn some_cluster(rng: &mut Rng) -> Value {
    let pools: Vec<_> = ["a", "b", "c"].into_iter().map(|name| pool(name, true, 3, rng.i64(4..7))).collect();
    cluster(&pools[rng.usize(..2)..rng.usize(2..4)])
}

impl Stage {
    fn user_acts(&mut self, rng: &mut Rng) -> String {
        let before = self.user.editor.value().clone();
        let story = if rng.bool() && self.user.seek("field/autoScalerMax").is_some_and(|it| it.action.is_some()) {
            let text = rng.u32(21..300).to_string();
            self.user.acts("field/autoScalerMax", Gesture::Input(&text));
            self.typed = Some(text.clone());
            format!("types {text}")
        } else {
            let story = random_step(rng, &mut self.user, |action| !matches!(action, Action::Submit));
            let says_so =
                ["undo", "Revert", "on text", "field/autoScalerMax", "fix"].iter().any(|it| story.contains(it));
            self.typed.take_if(|_| says_so);
            story
        };
        if before != *self.user.editor.value() {
            self.user.editor.expect_echo();
            self.echoes.push_back(self.user.editor.value().clone());
        }
        story
    }

    fn host_acts(&mut self, rng: &mut Rng) -> String {
        let (editor, step) = (&mut self.user.editor, rng.u8(..12));
        match step {
            0 | 1 => {
                let mut value = some_cluster(rng);
                value["name"] = format!("new-{}", rng.u32(..)).into();
                match step {
                    0 => editor.set_value(value, Timing::Later).unwrap(),
                    _ => editor.set_text(&format!("{value:#}"), Timing::Later),
                }
                (self.typed, self.echoes) = (None, VecDeque::new());
            }
            2 | 3 => self.request["context"]["plan"] = (*pick(rng, &["aws", "preview"])).into(),
            4 | 5 if self.request.get("current").is_some() => self.request["current"] = some_cluster(rng),
            6 if !self.has_engine => {
                self.has_engine = true;
                self.user.gets_engine();
            }
            // A form that was detached is painted anew.
            7 => drop(editor.view_afresh()),
            _ => self.echoes.pop_front().into_iter().for_each(|echo| editor.set_value(echo, Timing::Later).unwrap()),
        }
        self.user.gets_setup(self.request.clone());
        format!("host step {step}")
    }

    /// What submit sends, against `check` of the text that the form shows.
    fn assert_sound(&mut self, story: &str) {
        assert_ids_are_sound(&self.user.page, story);
        if let Some(typed) = &self.typed {
            assert_eq!(self.user.editor.value()["autoScalerMax"].to_string(), *typed, "{story}");
        }
        if self.user.seek("confirm").is_some() {
            self.user.acts("confirm", Gesture::Check(true));
        }
        let is_sent = self.user.editor.submit();
        self.user.look();
        assert!(self.has_engine || !is_sent, "{story}");
        if is_sent {
            let mut request = self.request.clone();
            request["text"] = self.user.editor.text().into();
            let (shown, sent) = (check(&request).unwrap(), self.user.editor.report());
            assert!(shown.valid, "{story}");
            assert_eq!((shown.submit, shown.effects), (sent.submit, sent.effects), "{story}");
        }
    }
}

#[test]
fn what_is_submitted_is_what_is_shown_and_nothing_typed_goes_unasked() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut request = json!({ "form": "kyma", "context": { "plan": "aws" } });
        if seed % 3 > 0 {
            request["current"] = some_cluster(&mut rng);
        }
        let user = User::opens_early(request.clone());
        let mut stage = Stage { user, request, has_engine: false, echoes: VecDeque::new(), typed: None };
        let mut story = format!("seed {seed}");
        for _ in 0..50 {
            story += "\n";
            story += &if rng.bool() { stage.user_acts(&mut rng) } else { stage.host_acts(&mut rng) };
            stage.assert_sound(&story);
        }
    }
}
