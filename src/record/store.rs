//! The data folder. Every write is atomic, and a file that could not be understood is never written over.

use super::{Record, Save, Settings, ZjhSave};
use crate::disk::write_atomically;
use crate::rules::{Round, zjh};
use crate::text::{self, Document, Fault};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    fs,
    path::{Path, PathBuf},
};

const SETTINGS: &str = "settings.ron";
const SAVE: &str = "doudizhu.ron";
const SIDE_ROUND: &str = "deal-code.ron";
const UNFILED: &str = "unfiled";
const ZJH_SAVE: &str = "zhajinhua.ron";

/// A versioned RON file.
pub trait Stored: Serialize + DeserializeOwned {
    const VERSION: u32;
    /// What the file stands for once it has been checked against the rules.
    type Live;

    fn revive(&self, document: &Document) -> Result<Self::Live, Fault>;

    fn from_document(document: &Document) -> Result<(Self, Self::Live), Fault> {
        let stored: Self = document.parse(Self::VERSION)?;
        let live = stored.revive(document)?;
        Ok((stored, live))
    }
}

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    Damaged { fault: Fault, kept_as: PathBuf },
    Newer(PathBuf),
    Unreadable(PathBuf, String),
    SecondCopy,
    CannotWrite(String),
}

pub struct Store {
    folder: PathBuf,
    /// Held while the game runs; the system lets go of it however the game ends.
    _lock: Option<fs::File>,
    /// Files that belong to a newer version or to another running copy.
    off_limits: Vec<PathBuf>,
    /// Writes that failed, tried again with each later one.
    unwritten: BTreeMap<PathBuf, String>,
    pub troubles: Vec<Trouble>,
}

impl Store {
    pub fn default_folder() -> PathBuf {
        directories::ProjectDirs::from("", "", "doudizhu")
            .map_or("doudizhu-data".into(), |folders| folders.data_dir().into())
    }

    pub fn open(folder: &Path) -> Store {
        let mut store = Store::reader(folder);
        match fs::create_dir_all(store.mods_folder())
            .and_then(|()| fs::File::create(folder.join("lock")))
        {
            Ok(file) if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) => {
                store.troubles.push(Trouble::SecondCopy)
            }
            Ok(file) => (store._lock, store.off_limits) = (Some(file), Vec::new()),
            Err(error) => {
                store.off_limits.clear();
                store.troubles.push(Trouble::CannotWrite(format!(
                    "{}: {error}",
                    folder.display()
                )));
            }
        }
        store.file_waiting_records();
        store
    }

    /// A second handle for reading records on another thread.
    pub fn reader(folder: &Path) -> Store {
        let off_limits = [SETTINGS, SAVE, SIDE_ROUND, ZJH_SAVE]
            .map(|name| folder.join(name))
            .to_vec();
        Store {
            folder: folder.into(),
            _lock: None,
            off_limits,
            unwritten: BTreeMap::new(),
            troubles: Vec::new(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn mods_folder(&self) -> PathBuf {
        self.folder.join("mods")
    }

    pub fn settings(&mut self) -> Settings {
        self.read(&self.folder.join(SETTINGS))
            .map(|(settings, ())| settings)
            .unwrap_or_default()
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        self.write(self.folder.join(SETTINGS), settings);
    }

    pub fn game(&mut self) -> Option<(Save, Round)> {
        let (save, round): (Save, Round) = self.read(&self.folder.join(SAVE))?;
        self.archive_if_missed(&save.round, &round);
        Some((save, round))
    }

    /// The save goes first: it holds the finished round too, so no moment leaves that round only in memory.
    pub fn save_game(&mut self, save: &Save, finished: bool) {
        self.write(self.folder.join(SAVE), save);
        if finished {
            self.archive(&save.round);
        }
    }

    pub fn zjh_game(&mut self) -> Option<(ZjhSave, zjh::Table)> {
        self.read(&self.folder.join(ZJH_SAVE))
    }

    pub fn save_zjh_game(&mut self, save: &ZjhSave) {
        self.write(self.folder.join(ZJH_SAVE), save);
    }

    pub fn archive(&mut self, record: &Record) {
        let path = self.record_path(record);
        self.write(path.clone(), record);
        if self.unwritten.contains_key(&path) {
            // The next round will write over the save, so the record waits beside it until `records` can be written.
            self.write(
                self.folder
                    .join(path.file_name().unwrap_or_default())
                    .with_extension(UNFILED),
                record,
            );
        }
    }

    fn file_waiting_records(&self) {
        let paths = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in paths.filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == UNFILED)
        }) {
            let filed = self
                .folder
                .join("records")
                .join(path.file_name().unwrap_or_default())
                .with_extension("ron");
            // On failure it waits for the next start.
            fs::create_dir_all(self.folder.join("records"))
                .and_then(|()| fs::rename(&path, filed))
                .ok();
        }
    }

    /// A round from a deal code has a place of its own, so that it does not displace the match.
    pub fn side_round(&mut self) -> Option<(Record, Round)> {
        let (record, round): (Record, Round) = self.read(&self.folder.join(SIDE_ROUND))?;
        self.archive_if_missed(&record, &round);
        round.turn().map(|_| (record, round))
    }

    pub fn save_side_round(&mut self, record: &Record) {
        self.write(self.folder.join(SIDE_ROUND), record);
    }

    /// A kill may have come between saving a finished round and archiving it.
    fn archive_if_missed(&mut self, record: &Record, round: &Round) {
        if round.outcome().is_some() && !self.record_path(record).exists() {
            self.archive(record);
        }
    }

    /// Two running copies may each finish the same deal, so the name depends on the actions too.
    fn record_path(&self, record: &Record) -> PathBuf {
        let actions = crate::disk::checksum(record.actions.iter().map(String::as_bytes));
        self.folder
            .join(format!("records/{:013}-{actions:.8}.ron", record.dealt_at))
    }

    /// Every record, newest first.
    pub fn record_paths(&self) -> Vec<PathBuf> {
        self.newest_records(usize::MAX).0
    }

    /// The newest `most`, and how many there are in all. One pass over the names, which start with the time.
    pub fn newest_records(&self, most: usize) -> (Vec<PathBuf>, usize) {
        let (folder, mut newest, mut count) = (self.folder.join("records"), BinaryHeap::new(), 0);
        let names = fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name());
        for name in names.filter(|name| {
            name.as_encoded_bytes().ends_with(b".ron") && !name.as_encoded_bytes().starts_with(b".")
        }) {
            count += 1;
            if newest.len() < most {
                newest.push(Reverse(name));
            } else if let Some(mut oldest) = newest.peek_mut().filter(|oldest| oldest.0 < name) {
                *oldest = Reverse(name);
            }
        }
        (
            newest
                .into_sorted_vec()
                .into_iter()
                .map(|name| folder.join(name.0))
                .collect(),
            count,
        )
    }

    /// `None` if the file is absent or unusable; the latter is added to the troubles.
    pub fn read<T: Stored>(&mut self, path: &Path) -> Option<(T, T::Live)> {
        let name = path.display().to_string();
        let document = match (
            self.unwritten.get(path),
            text::read_limited(path, text::MAX_TEXT_BYTES),
        ) {
            (Some(text), _) => Document::new(name, text.as_bytes()),
            (_, Ok(bytes)) => Document::new(name, &bytes),
            (_, Err(error)) if error.kind() == std::io::ErrorKind::FileTooLarge => {
                Err(Fault::in_file(name, error.to_string()))
            }
            (_, Err(_)) if !path.exists() => return None,
            (_, Err(error)) => {
                return self.leave_alone(path, Trouble::Unreadable(path.into(), error.to_string()));
            }
        };
        if document
            .as_ref()
            .is_ok_and(|document| document.version() > Some(T::VERSION.into()))
        {
            return self.leave_alone(path, Trouble::Newer(path.into()));
        }
        let fault = match document.and_then(|document| T::from_document(&document)) {
            Ok(stored) => return Some(stored),
            Err(fault) => fault,
        };
        let kept_as = (1..)
            .map(|number| path.with_extension(format!("damaged-{number}")))
            .find(|path| !path.exists())?;
        if let Err(error) = fs::rename(path, &kept_as) {
            return self.leave_alone(
                path,
                Trouble::Unreadable(path.into(), format!("{}; {error}", fault.problem)),
            );
        }
        self.troubles.push(Trouble::Damaged { fault, kept_as });
        None
    }

    fn leave_alone<T>(&mut self, path: &Path, trouble: Trouble) -> Option<T> {
        if !self.off_limits.iter().any(|known| known == path) {
            self.off_limits.push(path.into());
            self.troubles.push(trouble);
        }
        None
    }

    fn write<T: Stored>(&mut self, path: PathBuf, value: &T) {
        let was_failing = self
            .unwritten
            .keys()
            .any(|path| !self.off_limits.contains(path));
        self.unwritten.insert(path, text::to_ron(value));
        let mut failure = None;
        // What may not be written stays in memory, so that Continue works until the game is closed.
        self.unwritten.retain(|path, text| {
            self.off_limits.contains(path)
                || write_atomically(path, text.as_bytes())
                    .map_err(|error| failure = Some(error))
                    .is_err()
        });
        self.troubles.extend(
            failure
                .filter(|_| !was_failing)
                .map(|error| Trouble::CannotWrite(error.to_string())),
        );
    }
}
