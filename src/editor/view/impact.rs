//! What saving does to the pods: one line, which opens to the workloads.

use super::{Node, Painter, button, element, fold, labelled_group};
use crate::editor::Action;
use crate::layout::Layout;
use crate::providers::kubernetes::impact::{Affected, Assessment};
use crate::report::{Fate, MOST_WORKLOADS, headline};
use crate::words::number;

pub const FOLD: &str = "/#impact";
const NOT_CHECKED_FOLD: &str = "/#not-checked";

fn is_hurt(assessment: &Assessment) -> bool {
    assessment.affected.first().is_some_and(|worst| worst.fate.is_destructive())
}

fn line(assessment: &Assessment) -> String {
    match headline(|fate| assessment.amount(fate)) {
        _ if assessment.blindness.is_some() => "Pods were not checked".to_owned(),
        Some(line) if assessment.is_partial => line + ", as far as could be checked",
        Some(line) => line,
        None if assessment.is_partial => "Pods were checked only in part".to_owned(),
        None if assessment.has_unlisted_losses => "Some pods may be evicted".to_owned(),
        None => "No pod is affected".to_owned(),
    }
}

/// The first pod of each owner and fate, with how many there are. Also returns how many pods that leaves out.
fn workloads(assessment: &Assessment) -> (Vec<(&Affected, usize)>, usize) {
    let (mut listed, mut unlisted) = (Vec::new(), 0);
    for affected in &assessment.affected {
        let pod = assessment.pod(affected);
        let key = (affected.fate, pod.owner.as_ref().unwrap_or(&pod.name), &pod.namespace);
        let found = listed.iter().position(|(own, _): &(_, (_, usize))| *own == key);
        match found {
            Some(index) => listed[index].1.1 += 1,
            None if listed.len() < MOST_WORKLOADS => listed.push((key, (affected, 1))),
            None => unlisted += 1,
        }
    }
    (listed.into_iter().map(|(_, workload)| workload).collect(), unlisted)
}

fn workload(assessment: &Assessment, (first, pods): (&Affected, usize)) -> Node {
    let pod = assessment.describe(first);
    let class = match pod.fate {
        Fate::Lost | Fate::Stranded => "message error",
        Fate::Fragile => "message warning",
        Fate::Moves => "message info",
    };
    let title = pod.workload_title(pods);
    element("li", class).child(element("strong", "").text(title)).child(element("p", "help").text(pod.reason))
}

impl Painter<'_> {
    pub(super) fn impact(&self) -> Option<Node> {
        let assessment = self.editor.assessment.as_ref()?;
        let is_open = self.is_open(FOLD, false);
        let title = element("span", if is_hurt(assessment) { "hurt" } else { "" }).numbered(0).text(line(assessment));
        let node = labelled_group("impact", "Impact on pods").child(fold("fold", FOLD, is_open).child(title));
        if !is_open {
            return Some(node);
        }
        let (listed, unlisted) = workloads(assessment);
        let list = listed.into_iter().zip(0..).map(|(it, index)| workload(assessment, it).numbered(index));
        let more = (unlisted > 0)
            .then(|| element("p", "note").text(format!("And {} more, none worse off.", number(unlisted as i64))));
        let shows_limits = self.is_open(NOT_CHECKED_FOLD, assessment.blindness.is_some() || assessment.is_partial);
        let limits = shows_limits.then(|| {
            let lines = assessment.not_checked().into_iter().zip(0..);
            element("ul", "note")
                .children(lines.map(|(text, index)| element("li", "effect").text(text).numbered(index)))
        });
        let limits_fold =
            fold("fold", NOT_CHECKED_FOLD, shows_limits).keyed("limits").child(element("span", "").text("Not checked"));
        Some(node.child(element("ul", "").children(list)).maybe(more).child(limits_fold).maybe(limits))
    }

    /// The footer has the line too, so that it can be watched while one types.
    pub(super) fn impact_link(&self, layout: &Layout) -> Option<Node> {
        let assessment = self.editor.assessment.as_ref().filter(|_| !layout.nothing_to_send)?;
        let class = if is_hurt(assessment) { "lite error" } else { "lite" };
        Some(button(class, "pods".into(), Action::ShowImpact).text(line(assessment)).numbered(2))
    }
}
