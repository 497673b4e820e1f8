//! Writing mods: the commented starter, and bots saved from the Split Lab.

use super::FORMAT;
use crate::rules::split::Stage;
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

/// Adds a classic bot with these stages to the mod in `folder`, which is made if need be. Returns the bot's id.
pub fn save_split_bot(folder: &Path, stages: &[Stage]) -> io::Result<String> {
    if !folder.join("mod.ron").exists() {
        let manifest = format!(
            "(\n    version: {FORMAT},\n    name: {{\"en\": \"Split Lab bots\", \"zh\": \"实验室机器人\"}},\n)\n"
        );
        write_atomically(&folder.join("mod.ron"), manifest.as_bytes())?;
    }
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
