use super::*;
use bots::Bot;

#[test]
fn the_built_in_content_is_whole_and_matches_the_defaults_in_the_code() {
    let content = Library::default().load(&[root().join("assets")]);
    assert_eq!(content.faults, []);
    assert_eq!(
        content.rules.ids(),
        [
            "classic",
            "competition",
            "casual",
            "no-shuffle",
            "wild",
            "double-wild",
            "two-player",
            "four-player",
            "douzero",
            "botzone"
        ]
    );
    assert_eq!(content.rules.or_default("classic").rules, Rules::default());
    assert_eq!(
        content.zjh_rules.or_default("common").rules,
        Default::default()
    );
    let no_shuffle = content.rules.or_default("no-shuffle").rules;
    assert!(no_shuffle.deal != Shuffle::Fair && no_shuffle.open_hand);
    assert_eq!(
        (no_shuffle.bidding, no_shuffle.doubling),
        (Bidding::CallAndRob, Doubling::AfterKitty)
    );
    for (_, entry) in content.bots.iter() {
        let (bot, plain) = (entry.bot(), Bot::new(entry.level));
        assert_eq!(
            (bot.stages, bot.planner, bot.rollouts),
            (plain.stages, plain.planner, plain.rollouts)
        );
    }
}

/// They are trusted at run time, so this is where they are decoded.
#[test]
fn every_built_in_sound_and_image_decodes() {
    for path in support::builtin::paths_under("") {
        let blob = Blob::builtin(&path).unwrap();
        match path.rsplit('.').next().unwrap() {
            "ogg" => assert_eq!(
                loader::check_sound(blob.bytes().into(), true),
                Ok(()),
                "{path}"
            ),
            "png" | "jpg" => assert!(blob.decode(1).is_ok(), "{path}"),
            _ => {}
        }
    }
    let content = Content::builtin();
    let neon = content.themes.get("neon").unwrap();
    assert_eq!(neon.cards.deck.0.len(), 55);
    for blob in neon.pictures().into_iter().chain(neon.images.0.values()) {
        assert!(
            blob.decode(1).unwrap().pixels().any(|pixel| pixel[3] > 200),
            "{}",
            blob.name
        );
    }
}

#[test]
fn traditional_chinese_has_every_line_and_name_and_its_own_glyphs() {
    let content = Content::builtin();
    let [simplified, traditional] = ["zh", "zh-TW"].map(|id| content.languages.get(id).unwrap());
    assert!(
        simplified.words.keys().eq(traditional.words.keys()),
        "run scripts/art/traditional.py"
    );
    let words = content.words("zh-TW");
    assert_eq!(words.get("title.name"), "鬥地主");
    for (key, label) in content.labels() {
        assert_eq!(
            traditional.names.contains_key(&key),
            !label.get(&words).is_empty(),
            "{key}"
        );
    }
    for font in [&traditional.font, &traditional.bold_font] {
        assert_eq!(
            traditional.missing_from(&[font.blob().unwrap().clone()]),
            ""
        );
    }
}

#[test]
fn every_line_exists_in_both_languages_and_both_fonts_can_draw_it() {
    let (content, source) = (Content::builtin(), files_under(root().join("src")));
    let (english, fonts) = (
        &content.languages.or_default("en").words,
        &content.themes.or_default("felt").fonts,
    );
    let chinese = support::text::Document::read(&root().join("assets/languages/zh.ron"))
        .unwrap()
        .text;
    for (key, line) in english {
        assert!(
            chinese.contains(&format!("\"{key}\":")),
            "no Chinese for {key}"
        );
        // English names the kind where Chinese needs no word for it, so that other languages can fall back on it.
        let [mut own, mut translated] =
            [line, &content.languages.or_default("zh").words[key]].map(|it| it.placeholders());
        own.remove("kind");
        translated.remove("kind");
        assert_eq!(own, translated, "{key}");
    }
    for language in ["en", "zh"].map(|id| content.languages.or_default(id)) {
        assert_eq!(
            [&fonts.text, &fonts.bold]
                .map(|font| language.missing_from(&[font.blob().unwrap().clone()])),
            ["", ""]
        );
    }

    let groups: BTreeSet<&str> = english
        .keys()
        .filter_map(|key| key.split('.').next())
        .collect();
    let code: String = source
        .iter()
        .filter(|path| !path.to_string_lossy().contains("test"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let is_key = |text: &&str| {
        let plain = text
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || b".-".contains(&byte));
        let is_file = [".ron", ".tsv", ".txt"].iter().any(|it| text.ends_with(it));
        plain
            && text
                .split_once('.')
                .is_some_and(|(group, rest)| groups.contains(group) && !rest.is_empty() && !is_file)
    };
    let built = Kind::ALL.iter().flat_map(|kind| {
        [
            format!("kind.{}", kind.name()),
            format!("kind.{}.short", kind.name()),
        ]
    });
    let built = built.chain(
        Reason::ALL
            .iter()
            .map(|reason| format!("reason.{}", reason.name())),
    );
    let built = built.chain(zjh::Reason::ALL.map(|reason| format!("zjh.reason.{}", reason.name())));
    for key in code
        .split('"')
        .filter(is_key)
        .filter(|key| !words::RETIRED.contains(key))
        .map(String::from)
        .chain(built)
    {
        assert!(english.contains_key(&key), "no line {key}");
    }
}

#[test]
fn the_librarys_presets_are_those_of_the_files() {
    for (id, entry) in Content::builtin().rules.iter() {
        assert_eq!(rules::Rules::preset(id), Some(entry.rules), "{id}");
    }
}
