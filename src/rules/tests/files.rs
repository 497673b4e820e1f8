//! Rules as files write them.

use crate::testing::*;
use crate::*;

#[test]
fn every_preset_can_be_played_and_classic_is_the_default() {
    assert_eq!(preset("classic"), Rules::default());
    for name in PRESETS {
        assert_eq!(preset(name).check(), Ok(()), "{name}");
    }
}

#[test]
fn only_rules_that_need_the_newer_fields_write_them() {
    for (place, name) in [
        "double-wild",
        "four-player",
        "douzero",
        "botzone",
        "classic",
        "competition",
        "casual",
        "no-shuffle",
        "wild",
        "two-player",
    ]
    .into_iter()
    .enumerate()
    {
        let written = ron::to_string(&preset(name)).unwrap();
        let has_newer = ["table", "wild_ranks", "kinds", "all_pass"]
            .iter()
            .any(|field| written.contains(field));
        assert_eq!(has_newer, place < 4, "{written}");
        assert_eq!(ron::from_str(&written), Ok(preset(name)));
        assert_eq!(rules_from(&written), Ok(preset(name)));
    }
}

#[test]
fn rules_that_cannot_work_are_refused_with_the_field_and_the_cause() {
    let kind = |fields: &str| format!(r#"(kinds: [(id: "own", name: "Own", {fields})])"#);
    for (changes, refusal) in [
        (
            "(table: (seats: 4))".into(),
            "`table` does not add up: the hands, the kitty and `set_aside` make 71 cards, and there are 54",
        ),
        ("(table: (seats: 2))".into(), "`table` does not add up"),
        (
            "(table: (seats: 5))".into(),
            "`seats` is 5, but must be from 2 to 4",
        ),
        (
            "(table: (decks: 2, hand: 32, kitty: 12))".into(),
            "`table` gives the landlord 44 cards",
        ),
        (
            "(table: (set_aside: 18446744073709551615))".into(),
            "`table` does not add up",
        ),
        (
            "(table: (decks: 2, set_aside: 54), wilds: true)".into(),
            "`wild_ranks` needs one deck",
        ),
        (
            "(wild_ranks: (before_bidding: 255, after_bidding: 1))".into(),
            "`wild_ranks` draws more than two",
        ),
        (
            "(banned: [Single])".into(),
            "`banned` must leave Single free",
        ),
        (
            r#"(kinds: [(id: "single", last_only: true)])"#.into(),
            "`last_only` of `single` must leave Single free",
        ),
        (
            r#"(kinds: [(id: "pair", width: 3)])"#.into(),
            "`width` of `pair` cannot be changed",
        ),
        (
            r#"(kinds: [(id: "pair"), (id: "Pair")])"#.into(),
            "`id` of `pair` is listed twice",
        ),
        (
            r#"(kinds: [(id: "bom", widest: 8)])"#.into(),
            "`id` of `bom` is no kind",
        ),
        (
            r#"(kinds: [(id: "plane-pairs", longest: 3)])"#.into(),
            "`longest` of `plane-pairs` follows `plane`",
        ),
        (
            kind("width: 3, bomb: 5"),
            "`id` of `own` has the same cards as `triple`",
        ),
        (
            kind("width: 1, shortest: 4"),
            "`id` of `own` has the same cards as `straight`",
        ),
        (kind("width: 5"), "`id` of `own` can never be played"),
        (
            kind("width: 4, shortest: 6"),
            "`id` of `own` can never be played",
        ),
        (kind("width: 200"), "`width` of `own` is 200"),
        (
            kind("width: 4, shortest: 200"),
            "`shortest` of `own` is 200",
        ),
        (kind("width: 4, wings: Singles(9)"), "`wings` of `own` is 9"),
        (
            kind("width: 1, shortest: 5, wings: Singles(1)"),
            "`wings` of `own` cannot be on",
        ),
        (
            kind(r#"width: 4, shortest: 2, ends_at: "R""#),
            "`ends_at` of `own` is R",
        ),
    ] {
        let error = rules_from(&changes).unwrap_err().to_string();
        assert!(error.starts_with(refusal), "{changes}: {error}");
    }
    assert!(rules_from(&kind("width: 1, shortest: 3, longest: 4")).is_ok());
}
