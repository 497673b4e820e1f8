//! Writing mods: the commented starter, and the bots and rules that are saved from the game's screens.

use super::FORMAT;
use crate::rules::{Rules, split::Stage};
use crate::{builtin, disk::write_atomically};
use std::{io, path::Path};

const STARTER_FILES: [&str; 6] = [
    "mod.ron",
    "bots/mybot.ron",
    "rules/myrules.ron",
    "themes/mytheme.ron",
    "languages/en.ron",
    "scenarios/myscenario.ron",
];

/// Writes the starter into a new or empty folder.
pub fn write_starter(folder: &Path) -> io::Result<()> {
    if folder.is_file()
        || folder
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_some())
    {
        let problem = format!(
            "{} already exists and is not an empty folder; nothing was written",
            folder.display()
        );
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, problem));
    }
    let write = |path: &&str| {
        write_atomically(
            &folder.join(path),
            builtin::file(&format!("starter/{path}")).unwrap_or_default(),
        )
    };
    STARTER_FILES.iter().try_for_each(write)
}

fn write_manifest_once(folder: &Path, english: &str, chinese: &str) -> io::Result<()> {
    let path = folder.join("mod.ron");
    if path.exists() {
        return Ok(());
    }
    let name = format!("{{\"en\": {english:?}, \"zh\": {chinese:?}}}");
    let manifest = format!("(\n    version: {FORMAT},\n    name: {name},\n)\n");
    write_atomically(&path, manifest.as_bytes())
}

/// Adds a preset to the mod in `folder`, which is made if need be, or writes over the one with the
/// id `replacing`. Returns the preset's id.
pub fn save_rules(
    folder: &Path,
    name: &str,
    rules: &Rules,
    replacing: Option<&str>,
) -> io::Result<String> {
    #[derive(serde::Serialize)]
    struct Preset<'a> {
        version: u32,
        name: &'a str,
        rules: &'a Rules,
    }
    write_manifest_once(folder, "My rules", "我的规则")?;
    let path = |id: &str| folder.join(format!("rules/{id}.ron"));
    let unused = (1..)
        .map(|number| format!("house-{number}"))
        .find(|id| !path(id).exists());
    let id = replacing.map(String::from).or(unused).unwrap_or_default();
    let preset = Preset {
        version: FORMAT,
        name,
        rules,
    };
    let text = ron::ser::to_string_pretty(&preset, Default::default()).map_err(io::Error::other)?;
    write_atomically(&path(&id), text.as_bytes())?;
    Ok(id)
}

/// Adds a classic bot with these stages to the mod in `folder`, which is made if need be. Returns the bot's id.
pub fn save_split_bot(folder: &Path, stages: &[Stage]) -> io::Result<String> {
    write_manifest_once(folder, "Split Lab bots", "实验室机器人")?;
    let path = |number: u32| folder.join(format!("bots/lab-{number}.ron"));
    let number = (1..).find(|&number| !path(number).exists()).unwrap_or(1);
    let stages = ron::to_string(stages).map_err(io::Error::other)?;
    let name = format!("{{\"en\": \"Lab {number}\", \"zh\": \"实验{number}号\"}}");
    let bot = format!(
        "(\n    version: {FORMAT},\n    base: \"classic\",\n    name: {name},\n    stages: {stages},\n)\n"
    );
    write_atomically(&path(number), bot.as_bytes())?;
    Ok(format!("lab-{number}"))
}
