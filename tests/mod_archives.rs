//! `mod pack` and `mod install` on zips as people make them, and on hostile ones under a cap on
//! memory and processor time.

use std::io::{Cursor, Write};
use std::{fs, path::Path, process::Command};
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

const MANIFEST: &[u8] = br#"(version: 1, name: "Plum")"#;
const RULES: &[u8] = br#"(name: "Village")"#;

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn path(&self, within: &str) -> std::path::PathBuf {
        self.0.path().join(within)
    }

    /// Whether it succeeded, and all that it printed.
    fn run(&self, arguments: &str) -> (bool, String) {
        let program = env!("CARGO_BIN_EXE_doudizhu");
        let mut command = Command::new(if cfg!(target_os = "linux") {
            "prlimit"
        } else {
            program
        });
        if cfg!(target_os = "linux") {
            command.args(["--data=200000000", "--cpu=10", program]);
        }
        command
            .args(arguments.split(' '))
            .args(["--data-dir", "data", "--lang", "en"]);
        let output = command.current_dir(self.0.path()).output().unwrap();
        assert!(output.status.code().is_some(), "{arguments} was killed");
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    fn install(&self, zip: &[u8]) -> (bool, String) {
        fs::write(self.path("plum.zip"), zip).unwrap();
        self.run("mod install plum.zip")
    }
}

fn zipped(files: &[(&str, &[u8])], also: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    also(&mut writer);
    writer.finish().unwrap().into_inner()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    zipped(files, |_| {})
}

/// For what the library will not write.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<usize> = (0..bytes.len())
        .filter(|&at| bytes[at..].starts_with(old))
        .collect();
    assert!(!places.is_empty());
    for at in places {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        // The mark that the installed mods are up to date.
        .filter(|name| name != ".upgraded.ron")
        .collect();
    names.sort();
    names
}

#[test]
fn zips_install_as_people_make_them() {
    let in_gbk = zip(&[
        ("WWWW/mod.ron", MANIFEST),
        ("WWWW/rules/village.ron", RULES),
    ]);
    let cases = [
        (
            zip(&[("mod.ron", MANIFEST), ("rules/village.ron", RULES)]),
            "plum",
        ),
        (
            zip(&[
                ("top/mod.ron", MANIFEST),
                ("top/rules/village.ron", RULES),
                ("readme.txt", b""),
            ]),
            "top",
        ),
        (
            zip(&[
                ("./a/b/mod.ron", MANIFEST),
                ("./a/b/rules/village.ron", RULES),
            ]),
            "b",
        ),
        (
            zip(&[
                ("__MACOSX/m/._mod.ron", b"\0"),
                ("m/.DS_Store", b""),
                ("m/mod.ron", MANIFEST),
                ("m/rules/village.ron", RULES),
            ]),
            "m",
        ),
        (
            zip(&[
                ("w\\", b""),
                ("w\\mod.ron", MANIFEST),
                ("w\\rules\\village.ron", RULES),
            ]),
            "w",
        ),
        (
            zip(&[
                ("梅子/mod.ron", MANIFEST),
                ("梅子/rules/village.ron", RULES),
            ]),
            "梅子",
        ),
        (patched(in_gbk, b"WWWW", b"\xc3\xb7\xd7\xd3"), "梅子"),
    ];
    for (bytes, name) in cases {
        let home = Home::new();
        let (is_installed, said) = home.install(&bytes);
        assert!(is_installed, "{name}: {said}");
        assert_eq!(names_in(&home.path("data/mods")), [name]);
        assert_eq!(
            names_in(&home.path("data/mods").join(name)),
            ["mod.ron", "rules"]
        );
        assert!(
            fs::read_to_string(home.path("data/settings.ron"))
                .unwrap()
                .contains(name)
        );
        for named in [name, "plum.zip"] {
            assert!(
                home.run(&format!("classify 33 --rules village --mod {named}"))
                    .0,
                "{named}"
            );
        }
    }
}

#[test]
fn hostile_zips_are_refused_and_leave_nothing() {
    let with = |name: &str, bytes: &[u8]| zip(&[("mod.ron", MANIFEST), (name, bytes)]);
    let many = |count: usize, bytes: &[u8]| {
        zipped(&[("mod.ron", MANIFEST)], |writer| {
            for number in 0..count {
                let stored =
                    SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
                writer.start_file(format!("{number:040}"), stored).unwrap();
                writer.write_all(bytes).unwrap();
            }
        })
    };
    let declaring = |zip: Vec<u8>, real: u32, stated: u32| {
        patched(zip, &real.to_le_bytes(), &stated.to_le_bytes())
    };
    let link = zipped(&[("mod.ron", MANIFEST)], |writer| {
        writer
            .add_symlink("art", "..", SimpleFileOptions::default())
            .unwrap()
    });
    let cases = [
        (with("../evil", b""), "points outside"),
        (with("a\\..\\..\\evil", b""), "points outside"),
        (with("/evil", b""), "points outside"),
        (with("C:\\evil", b""), "points outside"),
        (with("art/nul.png", b""), "Windows cannot"),
        (with(&"a/".repeat(40), b""), "deeper than"),
        (link, "is a link"),
        (many(5001, b""), "limit of 5000 files"),
        (many(60_000, b""), "limit of 5000 files"),
        (
            declaring(with("big", &[0; 70_001]), 70_001, 3 << 30),
            "limit is 64 MB",
        ),
        (
            declaring(many(20, &[7; 70_001]), 70_001, 60 << 20),
            "limit of 1024 MB",
        ),
        (
            declaring(with("bomb", &vec![0; 9_000_001]), 9_000_001, 10),
            "`bomb`",
        ),
        (
            zip(&[("a/mod.ron", MANIFEST), ("b/mod.ron", MANIFEST)]),
            "several mods",
        ),
        (zip(&[("rules/village.ron", RULES)]), "no mod.ron"),
        (zip(&[("mod.ron.txt", MANIFEST)]), "rename it"),
        (zip(&[("mod.ron", b"(version: 9)")]), "newer"),
        (with("a", b"")[..60].to_vec(), "not a zip"),
    ];
    for (bytes, cause) in cases {
        let home = Home::new();
        let (is_installed, said) = home.install(&bytes);
        assert!(!is_installed, "{cause}");
        assert!(said.contains(cause), "{cause}: {said}");
        assert_eq!(names_in(&home.path("data/mods")), [""; 0], "{cause}");
        assert_eq!(names_in(home.0.path()), ["data", "plum.zip"]);
    }
}

#[test]
fn a_packed_mod_installs_and_replaces_another_only_when_told_to() {
    let home = Home::new();
    for step in [
        "mod new mine",
        "mod pack mine mine/out.zip",
        "mod pack mine mine/out.zip",
        "mod install mine/out.zip",
    ] {
        let (succeeded, said) = home.run(step);
        assert!(succeeded, "{step}: {said}");
    }
    assert_eq!(
        names_in(&home.path("data/mods/mine")),
        [
            "bots",
            "languages",
            "mod.ron",
            "rules",
            "scenarios",
            "themes"
        ]
    );
    fs::write(home.path("data/mods/mine/notes.txt"), "mine").unwrap();
    assert!(!home.run("mod install mine/out.zip").0);
    assert!(home.path("data/mods/mine/notes.txt").exists());
    assert!(home.run("mod install mine/out.zip --replace").0);
    assert!(!home.path("data/mods/mine/notes.txt").exists());
    assert_eq!(
        fs::read_to_string(home.path("data/old-mods/mine-1/notes.txt")).unwrap(),
        "mine"
    );

    fs::write(
        home.path("bad.zip"),
        zip(&[("mod.ron", MANIFEST), ("rules/a.ron", b"(nmae: 1)")]),
    )
    .unwrap();
    // Windows takes either separator.
    let said = home.run("mod check bad.zip").1.replace('\\', "/");
    assert!(said.contains("bad.zip/rules/a.ron:1:2"), "{said}");
}

#[test]
fn names_with_no_flag_are_read_as_the_system_that_wrote_them_meant() {
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    for (name, written) in [
        ("水墨", gbk("水墨")),
        ("斗地主", gbk("斗地主")),
        ("水墨", "水墨".into()),
        ("Cafe\u{301}", "Cafe\u{301}".into()),
    ] {
        let stand_in = "Z".repeat(written.len());
        let plain = zip(&[(&format!("{stand_in}/mod.ron"), MANIFEST)]);
        let home = Home::new();
        let (succeeded, printed) = home.install(&patched(plain, stand_in.as_bytes(), &written));
        assert!(
            succeeded && home.path(&format!("data/mods/{name}/mod.ron")).exists(),
            "{printed}"
        );
    }
}

#[test]
fn a_zip_that_only_an_earlier_release_could_read_is_converted() {
    let home = Home::new();
    let old = br#"(name: "Village", rules: (open_hand: None))"#;
    for rules in [RULES, old] {
        home.run("mod remove plum");
        let files = [("mod.ron", MANIFEST), ("rules/village.ron", rules)];
        let (is_installed, said) = home.install(&zipped(&files, |_| {}));
        assert!(is_installed, "{said}");
        assert_eq!(said.contains("old-mods"), rules == old, "{said}");
        let (is_sound, said) = home.run("mod check data/mods/plum");
        assert!(is_sound, "{said}");
    }
}
