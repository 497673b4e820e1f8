use super::*;

#[test]
fn a_locale_picks_the_closest_language() {
    let content = load(&mod_with(&[
        ("languages/pt_br.ron", "(name: \"pt\")"),
        ("languages/pirate.ron", "(name: \"Arr\")"),
    ]));
    let cases = [
        ("zh-CN", "zh"),
        ("zh_SG.UTF-8", "zh"),
        ("zh-Hans-HK", "zh"),
        ("ZH", "zh"),
        ("zh_TW", "zh-TW"),
        ("zh_HK", "zh-TW"),
        ("zh-Hant", "zh-TW"),
        ("zh-MO", "zh-TW"),
        ("en_GB", "en"),
        ("pt-PT", "pt-BR"),
        ("pirate", "pirate"),
    ];
    for (tag, id) in cases {
        assert_eq!(content.language_named(tag), Some(id), "{tag}");
    }
    assert_eq!(content.language_named("ja"), None);
}

#[test]
fn plurals_follow_the_rules_of_the_lines_own_language() {
    let russian = r#"(name: "ru", words: {"setup.rounds": {"one": "{count} a", "few": "{count} b", "other": "{count} c"}})"#;
    let content = load(&mod_with(&[("languages/ru.ron", russian)]));
    let words = content.words("ru");
    assert_eq!(
        [1, 2, 5, 21].map(|count| say!(words, "setup.rounds", count = count)),
        ["1 a", "2 b", "5 c", "21 a"]
    );
    assert_eq!(
        [1, 21].map(|count| say!(words, "history.days-ago", count = count)),
        ["1 day ago", "21 days ago"]
    );
}

#[test]
fn a_language_falls_back_on_the_one_it_names_and_translates_names() {
    let cantonese = r#"(name: "粵語", fallback: "zh_HK", words: {"action.pass": "唔要"}, names: {"bots/expert": "高手"})"#;
    let content = load(&mod_with(&[
        ("languages/yue.ron", cantonese),
        (
            "languages/zh_TW.ron",
            r#"(fallback: "yue", words: {"table.hint": "提點"})"#,
        ),
    ]));
    assert_eq!(content.faults, []);
    let words = content.words("yue");
    assert_eq!(
        ["action.pass", "table.hint", "title.name"].map(|key| words.get(key)),
        ["唔要", "提點", "鬥地主"]
    );
    assert_eq!(content.bots.or_default("expert").name.get(&words), "高手");
    assert_eq!(content.themes.or_default("felt").name.get(&words), "茶館");
}

#[test]
fn the_template_is_whole_and_the_check_lists_what_a_translation_lacks() {
    let whole = template(&Content::builtin(), "pl");
    assert!(whole.contains(r#""few": "{count} rounds""#));
    assert_eq!(check(&mod_with(&[("languages/pl.ron", &whole)])), []);

    let lacking = whole
        .replace("\"table.hint\":", "// ")
        .replace("\"{count} left\"", "\"left\"");
    assert_only(
        &check(&mod_with(&[("languages/pl.ron", &lacking)])),
        &["leaves out {count}", "(1): table.hint"],
    );
    let wrong =
        r#"(name: "pl", words: {"table.hnit": "x", "table.play": "{who}", "nonsense": ""})"#;
    assert_only(
        &check(&mod_with(&[("languages/pl.ron", wrong)])),
        &["`table.hint`", "`{who}`", "`nonsense`"],
    );
}

#[test]
fn a_translation_of_every_line_of_a_release_still_loads() {
    let content = Library::default().load(&[root().join("tests/formats/a0c19f7-translation")]);
    assert_only(&content.faults, &[]);
    assert!(content.languages.get("en-GB").unwrap().words.len() > 900);
}

#[test]
fn the_template_of_a_built_in_language_keeps_its_lines() {
    let content = load(&mod_with(&[(
        "languages/zh.ron",
        &template(&Content::builtin(), "zh"),
    )]));
    assert_eq!(
        (content.words("zh").get("action.pass"), &content.faults[..]),
        ("不出".into(), &[][..])
    );
}
