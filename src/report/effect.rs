//! What saving will do.

use crate::message::Message;

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub kind: EffectKind,
    pub path: String,
    pub message: Message,
    pub destructive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    ResourceDeleted,
    ResourceReplaced,
    /// It might destroy something, and could not be followed.
    Unverified,
    ClusterCreated,
    PlanChanged,
    Capacity,
    SettingChanged,
    FeatureChanged,
    PoolCreated,
    PoolDeleted,
    PoolReplaced,
    PoolResized,
    PoolRolled,
    LabelsChanged,
    LabelsCleared,
    AnnotationsChanged,
    AnnotationsCleared,
    TaintsChanged,
    TaintsCleared,
    PriorityClassCreated,
    PriorityClassRemoved,
    PriorityClassRecreated,
    BudgetCreated,
    BudgetRemoved,
    BudgetChanged,
}

impl EffectKind {
    /// As a report has it. These are public and permanent.
    pub fn id(self) -> &'static str {
        match self {
            EffectKind::ResourceDeleted => "resource-deleted",
            EffectKind::ResourceReplaced => "resource-replaced",
            EffectKind::Unverified => "unverified",
            EffectKind::ClusterCreated => "cluster-created",
            EffectKind::PlanChanged => "plan-changed",
            EffectKind::Capacity => "capacity",
            EffectKind::SettingChanged => "setting-changed",
            EffectKind::FeatureChanged => "feature-changed",
            EffectKind::PoolCreated => "pool-created",
            EffectKind::PoolDeleted => "pool-deleted",
            EffectKind::PoolReplaced => "pool-replaced",
            EffectKind::PoolResized => "pool-resized",
            EffectKind::PoolRolled => "pool-rolled",
            EffectKind::LabelsChanged => "labels-changed",
            EffectKind::LabelsCleared => "labels-cleared",
            EffectKind::AnnotationsChanged => "annotations-changed",
            EffectKind::AnnotationsCleared => "annotations-cleared",
            EffectKind::TaintsChanged => "taints-changed",
            EffectKind::TaintsCleared => "taints-cleared",
            EffectKind::PriorityClassCreated => "priority-class-created",
            EffectKind::PriorityClassRemoved => "priority-class-removed",
            EffectKind::PriorityClassRecreated => "priority-class-recreated",
            EffectKind::BudgetCreated => "budget-created",
            EffectKind::BudgetRemoved => "budget-removed",
            EffectKind::BudgetChanged => "budget-changed",
        }
    }
}

impl Effect {
    pub fn new(kind: EffectKind, path: &str, message: Message) -> Effect {
        Effect { kind, path: path.to_owned(), message, destructive: false }
    }

    pub fn unverified(path: &str, message: Message) -> Effect {
        Effect::new(EffectKind::Unverified, path, message).destructive(true)
    }

    pub fn destructive(mut self, destructive: bool) -> Effect {
        self.destructive = destructive;
        self
    }
}
