//! `doudizhu mod`, and what `--mod` may name.

use super::{Shared, complain, print};
use anyhow::{Result, bail};
use content::package::{self, Unpacked};
use content::{Content, Library, Words, locale, mods_in, say, starter, template};
use record::Store;
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};
use support::text::Fault;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a commented starter mod into a new folder
    New {
        dir: PathBuf,
        /// Only a theme, with folders for a deck and a voice
        #[arg(long)]
        skin: bool,
    },
    /// Print a built-in file, list a built-in folder, or find a phrase by its text
    #[command(after_help = "Examples: doudizhu mod show rules/classic; doudizhu mod show 不出")]
    Show { what: Option<String> },
    /// Copy a built-in file or folder into a mod
    #[command(after_help = "Example: doudizhu mod copy images/portraits my-mod")]
    Copy { what: String, dir: PathBuf },
    /// List the installed mods, the uppermost first
    List,
    /// Turn an installed mod off, and move it to the data folder's `old-mods`
    Remove { name: String },
    /// Load a mod (a folder, a zip or an installed one) on top of any given with --mod, and list its faults
    Check { dir: PathBuf },
    /// Pack a mod into a zip to pass on
    Pack {
        dir: PathBuf,
        /// [default: the mod's folder name, with .zip]
        file: Option<PathBuf>,
    },
    /// Install a mod from a zip or a folder, and turn it on
    Install {
        file: PathBuf,
        /// Replace a mod of the same name without asking; the old copy is kept
        #[arg(long)]
        replace: bool,
    },
    /// Write a language file with every line, to translate or reword
    Translate {
        dir: PathBuf,
        /// The language's code, such as fr or pt-BR
        language: String,
    },
}

/// A mod as the user named it, and the folder that it is read from.
pub struct Named {
    pub typed: PathBuf,
    pub folder: PathBuf,
    unpacked: Option<Unpacked>,
}

impl Named {
    pub fn find(typed: &Path, shared: &Shared) -> Result<Named, Fault> {
        let is_zip = typed.is_file() && typed.extension().is_none_or(|ending| ending != "ron");
        let unpacked = is_zip
            .then(|| Unpacked::new(typed, &std::env::temp_dir()))
            .transpose()?;
        let mods = Store::reader(&shared.data_folder()).mods_folder();
        let is_it = |name: &String| !typed.exists() && typed.as_os_str().eq_ignore_ascii_case(name);
        let installed = mods_in(&mods)
            .into_iter()
            .find(is_it)
            .map(|name| mods.join(name));
        if installed.is_some() {
            upgrade(&mods, shared);
        }
        let folder = unpacked
            .as_ref()
            .map(Unpacked::folder)
            .or(installed)
            .unwrap_or(typed.into());
        Ok(Named {
            typed: typed.into(),
            folder,
            unpacked,
        })
    }

    /// A fault in a zip names the zip, not the folder that it was unpacked into.
    pub fn shown(&self, fault: Fault) -> Fault {
        match &self.unpacked {
            Some(unpacked) => unpacked.as_in(&self.typed, fault),
            None => fault,
        }
    }
}

fn upgrade(mods: &Path, shared: &Shared) {
    for upgraded in content::upgrade_installed(mods) {
        complain(upgraded.said(&shared.plain_words()));
    }
}

pub fn run(command: &Command, shared: &Shared) -> Result<bool> {
    content::scratch::sweep(&std::env::temp_dir());
    content::scratch::sweep(&Store::reader(&shared.data_folder()).mods_folder());
    let find = |typed: &Path| Named::find(typed, shared);
    match command {
        Command::New { dir, skin } => {
            if *skin {
                starter::write_skin(dir)?
            } else {
                starter::write_starter(dir)?
            }
            let dir = format!("\"{}\"", dir.display());
            print(say!(
                shared.plain_words(),
                "mods.started",
                play = format!("doudizhu --mod {dir}"),
                check = format!("doudizhu mod check {dir}")
            ))
        }
        Command::Show { what } => super::built_in::show(what.as_deref(), shared),
        Command::Copy { what, dir } => super::built_in::copy(what, &find(dir)?.folder, shared),
        Command::List => list(shared),
        Command::Remove { name } => remove(name, shared),
        Command::Check { dir } => check(&find(dir)?, shared),
        Command::Pack { dir, file } => {
            let named = find(dir)?;
            if !check(&named, shared)? {
                bail!(shared.plain_words().get("zip.not-packed"));
            }
            let usual = std::fs::canonicalize(&named.folder)?
                .file_name()
                .map(|name| Path::new(name).with_added_extension("zip"));
            let file = &file.clone().or(usual).unwrap_or_else(|| "mod.zip".into());
            let count = package::pack(&named.folder, file)?;
            print(say!(
                shared.plain_words(),
                "mods.packed",
                count = count,
                file = file.display()
            ))
        }
        Command::Install { file, replace } => install(file, *replace, shared),
        Command::Translate { dir, language } => translate(&find(dir)?.folder, language, shared),
    }
}

fn check(named: &Named, shared: &Shared) -> Result<bool> {
    let content = Library::check(&shared.mods, &named.folder, &support::cancel::Cancel::NEVER);
    let words = content.words(&content.language_id(shared.lang.as_deref()));
    for fault in &content.faults {
        print(format!("{}\n", named.shown(shared.shown(fault, &words))))?;
    }
    // No fault, but a modder would otherwise learn it only at the table.
    for (id, entry) in content.rules.iter() {
        if let Some(beyond) = coach::beyond(&entry.rules) {
            let note = say!(words, "beyond.setup", what = words.beyond(beyond));
            print(format!("rules/{id}: {note}\n"))?;
        }
    }
    let errors = content
        .faults
        .iter()
        .filter(|fault| !fault.is_warning)
        .count();
    print(say!(
        words,
        "mods.checked",
        name = named.typed.display(),
        errors = errors,
        warnings = content.faults.len() - errors
    ))?;
    Ok(errors == 0)
}

fn install(file: &Path, may_replace: bool, shared: &Shared) -> Result<bool> {
    let words = shared.plain_words();
    let mut store = Store::open(&shared.data_folder());
    let mods = store.mods_folder();
    upgrade(&mods, shared);
    let unpacked = package::prepare(file, &mods)?;
    let name = unpacked.name.clone();
    if unpacked.would_replace(&mods) && !may_replace && !agrees_to_replace(&name, &words)? {
        bail!(say!(words, "zip.not-replaced", name = name));
    }
    let kept = unpacked.install(&mods)?;
    let mut settings = store.settings();
    if !settings.mods.contains(&name) {
        settings.mods.push(name.clone());
        store.save_settings(&settings);
    }
    print(say!(
        words,
        "mods.installed-in",
        name = name,
        folder = mods.join(&name).display()
    ))?;
    print(say!(words, "mods.how-to-use", name = name))?;
    if let Some(kept) = kept {
        print(say!(words, "mods.kept", folder = kept.display()))?;
    }
    if !store.troubles.is_empty() {
        print(words.get("mods.turn-it-on"))?;
    }
    if let Some(upgraded) = content::upgrade_newcomer(&mods, &name) {
        print(upgraded.said(&words))?;
    }
    for fault in Library::default().load(&[mods.join(&name)]).faults {
        complain(words.fault(&fault));
    }
    Ok(true)
}

fn list(shared: &Shared) -> Result<bool> {
    let (words, mut store) = (shared.plain_words(), Store::reader(&shared.data_folder()));
    let (enabled, folder) = (store.settings().mods, store.mods_folder());
    let mut names = mods_in(&folder);
    names.sort_by_key(|name| std::cmp::Reverse(enabled.iter().position(|it| it == name)));
    complain(folder.display().to_string());
    names.iter().try_fold(true, |_, name| {
        print(format!(
            "{name}\t{}",
            words.get(if enabled.contains(name) {
                "mods.is-on"
            } else {
                "mods.is-off"
            })
        ))
    })
}

fn remove(typed: &str, shared: &Shared) -> Result<bool> {
    let (words, mut store) = (shared.plain_words(), Store::open(&shared.data_folder()));
    let names = mods_in(&store.mods_folder());
    let Some(name) = names
        .iter()
        .find(|name| *name == typed)
        .or(names.iter().find(|name| name.eq_ignore_ascii_case(typed)))
    else {
        bail!(say!(words, "mods.not-installed", name = typed));
    };
    let (kept, mut settings) = (
        package::put_away(&store.mods_folder(), name)?,
        store.settings(),
    );
    settings.mods.retain(|other| other != name);
    store.save_settings(&settings);
    print(say!(words, "mods.kept", folder = kept.display()))
}

fn agrees_to_replace(name: &str, words: &Words) -> Result<bool> {
    let mut answer = String::new();
    if stdin().is_terminal() {
        complain(say!(words, "mods.replace-question", name = name) + " [y/N]");
        stdin().read_line(&mut answer)?;
    }
    Ok(["y", "yes", "是"].contains(&answer.trim().to_lowercase().as_str()))
}

fn translate(folder: &Path, language: &str, shared: &Shared) -> Result<bool> {
    let language = locale::canonical(language);
    if language.is_empty()
        || !language
            .chars()
            .all(|character| character.is_alphanumeric() || character == '-')
    {
        bail!("`{language}` is not a language's code, such as fr or pt-BR");
    }
    let path = folder.join(format!("languages/{language}.ron"));
    if path.exists() {
        bail!("{} already exists; nothing was written", path.display());
    }
    starter::write_manifest_once(folder, &language, &language)?;
    let layers: Vec<PathBuf> = shared.mods.iter().cloned().chain([folder.into()]).collect();
    let content: Content = Library::default().load(&layers);
    support::disk::write_atomically(&path, template(&content, &language).as_bytes())?;
    print(say!(
        shared.plain_words(),
        "mods.template",
        file = path.display()
    ))
}
