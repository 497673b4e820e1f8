use super::*;
use image::{ImageEncoder, Rgb, RgbImage};
use rules::Card;
use session::Voice;

fn themed(theme: &str, files: &[&str]) -> (TempDir, Content) {
    let folder = mod_with(&[("themes/felt.ron", theme)]);
    for path in files {
        let like = if path.ends_with(".svg") {
            "neon/cards/AS.svg"
        } else if path.ends_with(".ogg") {
            "sounds/click.ogg"
        } else {
            "images/coin.png"
        };
        write(&folder, path, support::builtin::file(like).unwrap());
    }
    let content = load(&folder);
    assert_eq!(content.faults, []);
    (folder, content)
}

fn card(name: &str) -> Card {
    card_name::card(name).unwrap()
}

#[test]
fn cards_are_named_as_people_name_them() {
    let names = [
        (
            "A♠",
            "AS as sa 黑桃A 黑桃Ａ ace_of_spades spade_1 cardSpadesA card_spades_01 ♠A",
        ),
        (
            "T♥",
            "10♥ 10H 0H th 红桃10 紅心10 10_of_hearts hearts-ten 10♥\u{fe0f}",
        ),
        ("J♣", "JC jack_of_clubs 梅花J club11"),
        ("R", "R red_joker joker_red 大王"),
        ("B", "B black-joker 小鬼"),
    ];
    for (meant, spellings) in names {
        for name in spellings.split(' ') {
            assert_eq!(
                card_name::card(name)
                    .map(|card| card.to_string())
                    .as_deref(),
                Some(meant),
                "{name}"
            );
        }
    }
    assert_eq!(
        ["joker", "back", "A", "jack_of_clubs2", ""].map(card_name::card),
        [None; 5]
    );
    assert!(Card::all().all(|it| card(&it.to_string()) == it));
}

#[test]
fn a_deck_comes_from_a_folder_a_pattern_or_a_sheet() {
    let files = [
        "d/Pattern_ace_of_spades.svg",
        "d/pattern_red_joker.svg",
        "d/pattern_back.svg",
        "d/2H.png",
    ];
    for (pattern, count) in [
        ("d/pattern_{rank}_of_{suit}.svg", 3),
        ("d/pattern_{card}", 3),
        ("d", 2),
        ("d/*.png", 1),
    ] {
        let (_folder, content) = themed(&format!("(cards: (deck: (files: {pattern:?})))"), &files);
        assert_eq!(
            content.themes.or_default("felt").cards.deck.0.len(),
            count,
            "{pattern}"
        );
    }
    let (_folder, content) = themed(
        r#"(cards: (deck: (sheet: "s.png", rows: ["♣", "hearts", "B - back"]), faces: {"2C": ""}))"#,
        &["s.png"],
    );
    let cards = &content.themes.or_default("felt").cards;
    let cells = ["AC", "KH", "B", "R", "2C"]
        .map(|name| cards.face(card(name)).map(|face| face.cell.unwrap().1));
    assert_eq!(cells, [Some(0), Some(25), Some(26), None, None]);
    assert_eq!(
        cards.back_picture().unwrap().cell.unwrap(),
        (
            Grid {
                columns: 13,
                rows: 3
            },
            28
        )
    );
}

#[test]
fn a_file_at_a_built_in_path_replaces_it_whatever_its_format() {
    let (_folder, content) = themed(
        "()",
        &[
            "images/icons/gear.svg",
            "sounds/bomb.ogg",
            "voices/zh/man/pass.1.ogg",
        ],
    );
    for path in ["images/icons/gear.png", "sounds/bomb.ogg"] {
        assert!(
            !content
                .replacements
                .of(&Blob::builtin(path).unwrap())
                .is_builtin(),
            "{path}"
        );
    }
    let clips = super::super::talk::clips(
        &Theme::default(),
        &content.replacements,
        &content.words("zh"),
        Voice::Man,
        "pass",
    );
    assert_eq!(
        clips
            .iter()
            .map(|clip| clip.is_builtin())
            .collect::<Vec<_>>(),
        [false]
    );
}

#[test]
fn a_voice_pack_has_variants_and_languages_and_leaves_the_rest_to_the_built_in_voice() {
    let (_folder, content) = themed(
        r#"(voices: {Man: "v"})"#,
        &["v/bomb.ogg", "v/bomb.2.ogg", "v/zh/bomb.ogg"],
    );
    let own = |language: &str, call: &str| {
        let clips = super::super::talk::clips(
            content.themes.or_default("felt"),
            &content.replacements,
            &content.words(language),
            Voice::Man,
            call,
        );
        assert!(!clips.is_empty());
        clips.iter().filter(|clip| !clip.is_builtin()).count()
    };
    assert_eq!(
        [own("en", "bomb"), own("zh-TW", "bomb"), own("en", "pass")],
        [2, 1, 0]
    );
}

#[test]
fn a_photo_is_turned_upright_cropped_and_kept_at_the_size_drawn() {
    // Red on the left, so red on top once it is turned clockwise.
    let photo = RgbImage::from_fn(1200, 600, |x, _| {
        if x < 600 {
            Rgb([255, 0, 0])
        } else {
            Rgb([0, 0, 255])
        }
    });
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    encoder
        .set_exif_metadata(
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec(),
        )
        .unwrap();
    encoder
        .write_image(&photo, 1200, 600, image::ExtendedColorType::Rgb8)
        .unwrap();
    let folder = mod_with(&[("bots/expert.ron", "(portrait: \"me.jpg\")")]);
    write(&folder, "me.jpg", jpeg);
    let face = load(&folder)
        .bots
        .or_default("expert")
        .portrait
        .blob()
        .unwrap()
        .decode(1)
        .unwrap();
    assert_eq!(face.dimensions(), (220, 220));
    assert!(face[(200, 20)][0] > 200);
    assert!(face[(20, 200)][2] > 200);
}

#[test]
fn an_svg_has_its_text_but_no_other_file() {
    let folder = mod_with(&[("bots/expert.ron", "(portrait: \"me.svg\")")]);
    let drawn = |inside: &str| {
        write(
            &folder,
            "me.svg",
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50">{inside}</svg>"#
            ),
        );
        let image = load(&folder)
            .bots
            .or_default("expert")
            .portrait
            .blob()
            .unwrap()
            .decode(1)
            .unwrap();
        image.pixels().any(|pixel| pixel[3] > 0)
    };
    assert!(drawn(
        r#"<text y="40" font-size="40" font-family="Bitstream Charter">K</text>"#
    ));
    assert!(!drawn(&format!(
        r#"<image width="50" height="50" href="{}"/>"#,
        root().join("assets/images/coin.png").display()
    )));
}

#[test]
fn mp3_flac_and_webp_are_taken() {
    let folder = mod_with(&[(
        "themes/felt.ron",
        r#"(sounds: {Music: ["tone.mp3", "tone.flac"]}, table: (image: "t.webp"))"#,
    )]);
    for name in ["tone.mp3", "tone.flac"] {
        write(
            &folder,
            name,
            fs::read(root().join("tests/data").join(name)).unwrap(),
        );
    }
    RgbImage::new(4, 4)
        .save(folder.path().join("t.webp"))
        .unwrap();
    assert_eq!(check(&folder), []);
    assert_eq!(
        load(&folder).themes.or_default("felt").sounds[&theme::Cue::Music]
            .0
            .len(),
        2
    );
}

#[test]
fn loading_reads_only_an_images_header_and_the_check_reads_it_all() {
    let folder = mod_with(&[("bots/expert.ron", "(portrait: \"cut.png\")")]);
    write(
        &folder,
        "cut.png",
        &support::builtin::file("images/logo.png").unwrap()[..2000],
    );
    assert_eq!(load(&folder).faults, []);
    assert_only(&check(&folder), &["not a whole PNG"]);
}

#[test]
fn a_mod_past_the_budget_is_refused_whole_with_its_largest_files() {
    let folder = mod_with(&[("rules/classic.ron", "(rules: (open_hand: true))")]);
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>"#;
    for number in 0..10 {
        write(&folder, &format!("big-{number}.svg"), drawing);
        write(
            &folder,
            &format!("themes/t{number}.ron"),
            format!(r#"(name: "t", table: (image: "big-{number}.svg"))"#),
        );
    }
    let content = load(&folder);
    assert_only(
        &content.faults,
        &["the limit is 512 MB; its largest files are big-0.svg (75 MB)"],
    );
    assert_eq!(content.rules.or_default("classic").rules, Rules::default());
}

#[test]
fn a_downloaded_decks_names_are_taken_where_they_are_plain() {
    let faults = |names: &str| {
        let folder = mod_with(&[(
            "themes/felt.ron",
            r#"(cards: (deck: (files: "cards"), faces: {"2C": ""}))"#,
        )]);
        for name in names.split(' ') {
            write(
                &folder,
                &format!("cards/{name}.svg"),
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="5" height="7"/>"#,
            );
        }
        let taken = load(&folder).themes.or_default("felt").cards.deck.0.len();
        (taken, problems(&check(&folder)).join("; "))
    };
    let (taken, said) = faults("AS X1 X2 blueBack");
    assert!(
        taken == 4 && said.contains("no picture for") && !said.contains("2♣"),
        "{said}"
    );
    let (taken, said) = faults("AS 1B 2B back_blue back_red");
    assert!(
        taken == 1 && said.contains("1B.svg, 2B.svg. Rename") && said.contains("several backs"),
        "{said}"
    );
}
