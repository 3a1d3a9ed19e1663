//! Seeded properties of Kubernetes' quantities and matching.

use super::matching::{Label, Requirement, Selector, Taint, Toleration, check_terms, toleration_of};
use super::quantity::Quantity;

use fastrand::Rng;
use serde_json::{from_value, json};

fn quantity(text: String) -> Quantity {
    Quantity::parse(&text).expect(&text)
}

#[test]
fn every_spelling_of_an_amount_is_the_same_quantity() {
    let mut random = Rng::with_seed(1);
    for _ in 0..2000 {
        let (amount, power) = (random.i64(0..1_000_000), random.usize(..4));
        let [decimal, binary] =
            [1000_i64, 1024].map(|base| quantity(format!("{}", amount * base.pow(power as u32 + 1))));
        let suffix = ["k", "M", "G", "T"][power];
        assert_eq!(quantity(format!("{amount}{suffix}")), decimal);
        assert_eq!(quantity(format!("+{amount}e{}", 3 * power + 3)), decimal);
        assert_eq!(quantity(format!("{}.{:03}E{}", amount / 1000, amount % 1000, 3 * power + 6)), decimal);
        assert_eq!(quantity(format!("{amount}{}i", suffix.to_uppercase())), binary);
        assert_eq!(quantity(format!("{amount}m")).plus(quantity(format!("{amount}000u"))).counted("cpu"), 2 * amount);
    }
}

#[test]
fn the_scheduler_counts_a_fraction_upwards() {
    let mut random = Rng::with_seed(2);
    for amount in std::iter::repeat_with(|| random.u64(..10_000_000)).take(2000) {
        assert_eq!(quantity(format!("{amount}u")).counted("cpu") as u64, amount.div_ceil(1000));
        assert_eq!(quantity(format!("{amount}m")).counted("memory") as u64, amount.div_ceil(1000));
    }
}

#[test]
fn any_text_is_refused_or_counts_as_no_less_than_nothing() {
    let mut random = Rng::with_seed(3);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..40))
            .map(|_| random.choice("0199999.eE-+KMimé".chars().collect::<Vec<_>>()).unwrap())
            .collect();
        assert!(Quantity::parse(&text).is_none_or(|it| it.counted("cpu") >= 0), "{text}");
    }
    for text in ["", "m", "1.2.3", "1 Gi", "1KI", "1K", "-1", "1e"] {
        assert_eq!(Quantity::parse(text), None, "{text}");
    }
}

const VALUES: [&str; 5] = ["", "a", "b", "7", "12"];

fn label(random: &mut Rng) -> Label<'static> {
    VALUES.get(random.usize(..=VALUES.len())).map_or(Label::Absent, |value| Label::Is(value))
}

fn requirement(operator: &str, values: &[&str]) -> Requirement {
    Requirement {
        key: "key".into(),
        operator: operator.into(),
        values: values.iter().map(|it| it.to_string()).collect(),
    }
}

#[test]
fn opposite_operators_never_agree() {
    let mut random = Rng::with_seed(4);
    for _ in 0..2000 {
        let (own, values) = (label(&mut random), random.choose_multiple(VALUES, 2));
        let accepts = |operator| requirement(operator, &values).accepts(own);
        assert_eq!(accepts("In"), values.iter().any(|value| own == Label::Is(value)));
        assert_ne!(accepts("In"), accepts("NotIn"));
        assert_eq!([accepts("Exists"), accepts("DoesNotExist")], [own != Label::Absent, own == Label::Absent]);
        let [number, bound] = [random.i64(-3..12), random.i64(-3..12)];
        let compares = |operator| requirement(operator, &[&bound.to_string()]).accepts(Label::Is(&number.to_string()));
        assert_eq!([compares("Gt"), compares("Lt")], [number > bound, number < bound]);
    }
}

#[test]
fn one_term_suffices_and_needs_all_its_expressions() {
    let mut random = Rng::with_seed(5);
    let expression =
        |random: &mut Rng| requirement(random.choice(["In", "NotIn"]).unwrap(), &random.choose_multiple(VALUES, 2));
    for _ in 0..2000 {
        let own = label(&mut random);
        let terms: Vec<_> = (0..random.usize(..4))
            .map(|_| (0..random.usize(..3)).map(|_| expression(&mut random)).collect())
            .map(|match_expressions| Selector { match_expressions, ..Selector::default() })
            .collect();
        let holds = |term: &Selector| {
            !term.match_expressions.is_empty() && term.match_expressions.iter().all(|it| it.accepts(own))
        };
        assert_eq!(check_terms(&terms, "node", |_| own).is_ok(), terms.iter().any(holds));
    }
}

#[test]
fn a_toleration_that_names_less_tolerates_more() {
    let mut random = Rng::with_seed(6);
    for _ in 0..2000 {
        let mut draw =
            || [["a", "b"], ["", "x"], ["NoSchedule", "NoExecute"]].map(|choices| random.choice(choices).unwrap());
        let (own, [key, value, effect]) = (draw(), draw());
        let taint = Taint { key: own[0].into(), value: own[1].into(), effect: own[2].into() };
        let tolerates = |spec| toleration_of(&[from_value::<Toleration>(spec).unwrap()], &taint).is_some();
        assert_eq!(tolerates(json!({ "key": key, "value": value, "effect": effect })), own == [key, value, effect]);
        assert_eq!(tolerates(json!({ "key": key, "value": value })), own[..2] == [key, value]);
        assert_eq!(tolerates(json!({ "key": key, "operator": "Exists" })), own[0] == key);
        assert_eq!(tolerates(json!({ "operator": "Exists", "effect": effect })), own[2] == effect);
    }
}
