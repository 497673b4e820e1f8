//! Mods as they are packed, converted and limited.

use super::*;
use encoding_rs::{GB18030, WINDOWS_1252};
use scratch::Scratch;

#[test]
fn none_is_refused_in_any_field_with_the_choices() {
    let folder = mod_with(&[
        (
            "rules/a.ron",
            r#"(name: "a", base: "casual", rules: (doubling: None))"#,
        ),
        ("rules/b.ron", r#"(name: "b", rules: (open_hand: None))"#),
        ("bots/c.ron", r#"(name: "c", portrait: None)"#),
        ("bots/d.ron", r#"(name: "d", boldness: Some(0.5))"#),
    ]);
    assert_only(
        &check(&folder),
        &[
            "Off, BeforeKitty, AfterKitty",
            "a boolean",
            "`None` is no value",
        ],
    );
    assert_eq!(load(&folder).bots.get("d").unwrap().boldness, 0.5);
}

#[test]
fn installed_mods_are_converted_once_to_what_they_played_as_and_the_originals_are_kept() {
    let data = tempfile::tempdir().unwrap();
    let rules = WINDOWS_1252.encode(r#"(name: "Enchérir", base: "casual", rules: (doubling: None, open_hand: false, wilds: None))"#).0;
    let unmarked: Vec<u8> = r#"(name: "老王")"#.encode_utf16().flat_map(u16::to_le_bytes).collect();
    write(&data, "mods/old/rules/ours.ron", &rules);
    write(&data, "mods/old/bots/wang.ron", unmarked);
    write(
        &data,
        "mods/old/scenarios/s.ron",
        r#"(name: "BJ", setup: Position(landlord: "BJ 3", down: "4", turn: Landlord, you: Landlord))"#,
    );
    for name in ["old", "plain"] {
        write(
            &data,
            &format!("mods/{name}/mod.ron"),
            r#"(version: 1, name: "x")"#,
        );
    }
    let mods = data.path().join("mods");
    let [upgraded] = &upgrade_installed(&mods)[..] else {
        panic!()
    };
    let kept = upgraded.originals.as_ref().unwrap();
    assert_eq!(fs::read(kept.join("rules/ours.ron")).unwrap(), &*rules);

    let content = Library::default().load(&[mods.join("old")]);
    assert_only(&content.faults, &[]);
    let (ours, words) = (content.rules.get("ours").unwrap(), content.words("en"));
    assert_eq!(
        (ours.rules.doubling, ours.rules.open_hand),
        (Doubling::AfterKitty, false)
    );
    assert_eq!(ours.name.get(&words), "Enchérir");
    assert_eq!(content.bots.get("wang").unwrap().name.get(&words), "老王");
    let scenario = fs::read_to_string(mods.join("old/scenarios/s.ron")).unwrap();
    assert!(scenario.starts_with(r#"(name: "BJ", setup: Position(landlord: "3JB","#));

    write(&data, "mods/plain/rules/later.ron", &rules);
    assert!(upgrade_installed(&mods).is_empty());
}

#[test]
fn a_file_in_an_older_encoding_is_warned_of_and_packed_as_utf_8() {
    let (folder, out) = (mod_with(&[]), tempfile::tempdir().unwrap());
    let text = r#"(name: "家里的规则")"#;
    write(&folder, "rules/ours.ron", GB18030.encode(text).0);
    assert_only(&check(&folder), &["read as GBK"]);
    let zip = out.path().join("ours.zip");
    package::pack(folder.path(), &zip).unwrap();
    let unpacked = package::prepare(&zip, out.path()).unwrap();
    assert_eq!(
        fs::read_to_string(unpacked.folder().join("rules/ours.ron")).unwrap(),
        text
    );
}

#[test]
fn packing_replaces_only_an_earlier_zip_of_the_same_mod() {
    let ([ours, theirs], out) = (
        [(); 2].map(|()| mod_with(&[])),
        tempfile::tempdir().unwrap(),
    );
    let [own_zip, other_zip] = ["ours.zip", "theirs.zip"].map(|name| out.path().join(name));
    package::pack(theirs.path(), &other_zip).unwrap();
    for _ in 0..2 {
        package::pack(ours.path(), &own_zip).unwrap();
    }
    for file in [other_zip, ours.path().join("mod.ron")] {
        let before = fs::read(&file).unwrap();
        assert!(
            package::pack(ours.path(), &file)
                .unwrap_err()
                .problem
                .contains("there already")
        );
        assert_eq!(fs::read(&file).unwrap(), before);
    }
    assert_eq!(out.path().read_dir().unwrap().count(), 2);
}

#[test]
fn only_our_own_temporary_folders_are_swept_and_only_when_nobody_uses_them() {
    let folder = tempfile::tempdir().unwrap();
    let in_use = Scratch::within(folder.path()).unwrap();
    for path in [
        ".doudizhu-scratch-killed/.lock",
        ".doudizhu-scratch-killed/mod/big.png",
        ".unpacking-theirs/.lock",
    ] {
        write(&folder, path, "");
    }
    scratch::sweep(folder.path());
    assert!(in_use.path().exists() && folder.path().join(".unpacking-theirs").exists());
    assert!(!folder.path().join(".doudizhu-scratch-killed").exists());
}

#[test]
fn the_limits_on_a_picture_hold_for_whatever_a_drawing_embeds_nests_or_tiles() {
    use base64::prelude::*;
    let drawing = |body: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
    };
    let embedded = |kind: &str, bytes: &[u8]| {
        format!(
            r#"<image width="9" height="9" href="data:image/{kind};base64,{}"/>"#,
            BASE64_STANDARD.encode(bytes)
        )
    };
    let png = |width: u32, height: u32| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::GrayImage::new(width, height)
            .write_to(&mut bytes, image::ImageFormat::Png)
            .unwrap();
        embedded("png", bytes.get_ref())
    };
    let nested = |body: String| embedded("svg+xml", drawing(&body).as_bytes());
    let tiled = |side: u32| {
        format!(
            r##"<pattern id="p" width="{side}" height="{side}" patternUnits="userSpaceOnUse"><rect width="1" height="1"/></pattern><rect width="9" height="9" fill="url(#p)"/>"##
        )
    };
    for (body, causes) in [
        (png(20, 20) + &nested(tiled(5)), &[][..]),
        (png(22_000, 1), &["22000"]),
        (nested(png(22_000, 1)), &["22000"]),
        (png(2048, 2048).repeat(17), &["come to more"]),
        (
            (0..17).fold(String::new(), |body, _| nested(body)),
            &["come to more"],
        ),
        (tiled(22_000), &["come to more"]),
    ] {
        let folder = mod_with(&[
            ("bots/b.ron", r#"(name: "b", portrait: "b.svg")"#),
            ("b.svg", &drawing(&body)),
        ]);
        assert_only(&check(&folder), causes);
    }
}

#[test]
fn only_so_many_faults_are_shown() {
    let lines: String = (0..8000)
        .map(|number| format!("\"wrong.{number}\": \"x\","))
        .collect();
    let language = mod_with(&[("languages/en.ron", &format!("(words: {{{lines}}})"))]);
    let bots = mod_with(&[]);
    for number in 0..300 {
        write(
            &bots,
            &format!("bots/b{number}.ron"),
            r#"(name: "b", portrait: "gone.png")"#,
        );
    }
    for faults in [check(&language), load(&bots).faults] {
        assert_eq!(faults.len(), support::text::MOST_FAULTS + 1);
        assert!(faults.last().unwrap().problem.contains("more faults"));
    }
}
