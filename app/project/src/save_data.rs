//! What a player keeps between runs: their settings, and whatever the game saves, such as best scores.

mod file;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_plugin::Value;

use self::file::{FILE, SaveFile};
use crate::writer::Writer;
use crate::{Files, Jobs, PlayerSetting, Problem};

/// What a game may keep, so that a loop of new keys fills neither the memory nor the disk.
const MOST_BYTES: usize = 16 << 20;
/// What is counted for each value, besides its text.
const A_VALUE: usize = 128;

/// The keys that lead to a value in the file, the value's own last.
type Address = Vec<String>;

/// A player's save data. Changes are written as they are made, key by key, so two running games lose none of each other's.
#[derive(Default)]
pub struct SaveData {
    values: BTreeMap<Address, Value>,
    /// Of those.
    bytes: usize,
    /// What has been changed here and may not be on disk yet.
    changes: BTreeMap<Address, Value>,
    for_this_run: BTreeMap<PlayerSetting, f64>,
    device: String,
    writer: Option<Writer>,
    /// The file, as messages name it.
    shown_path: String,
    /// Why the file is not used, or where a damaged one went. A save may be the first to find that.
    notice: Arc<Mutex<Option<Problem>>>,
    revision: u64,
}

fn address(keys: &[&str]) -> Address {
    keys.iter().map(ToString::to_string).collect()
}

fn bytes_of(value: &Value) -> usize {
    A_VALUE
        + match value {
            Value::List(items) => items.iter().map(bytes_of).sum(),
            other => other.text().map_or(0, str::len),
        }
}

impl SaveData {
    /// Reads the save data in a folder, which messages call `folder`. A damaged file is set aside, and one from a newer
    /// version is left as it is. [`Self::default`] gives save data that lives only in memory.
    pub fn open(files: Arc<dyn Files>, jobs: Arc<dyn Jobs>, folder: &str) -> Self {
        let mut data = Self { shown_path: format!("{folder}/{FILE}"), ..Self::default() };
        match SaveFile::read(&*files) {
            Ok(file) => {
                file.values().into_iter().for_each(|(address, value)| data.put(address, value));
                data.writer = Some(Writer::new(files, jobs));
                if file.damage.is_some() {
                    data.save();
                    data.flush();
                }
            }
            Err(fault) => {
                let text = format!("{}; nothing is saved until the file is fixed or removed", fault.text);
                *data.notice() = Some(Problem { text, ..fault });
            }
        }
        data
    }

    /// Takes in what other games have saved since, so that a best score of theirs is not taken for beaten.
    pub fn catch_up(&mut self) {
        let writer = self.writer.as_ref().filter(|writer| !writer.is_busy() && writer.failures().is_empty());
        let Some(Ok(file)) = writer.map(|writer| SaveFile::read(&*writer.files)) else { return };
        for (address, value) in file.values().into_iter().filter(|(address, _)| address[0] == "data") {
            // Text that is read back stands for the same colour or fraction as the value that was written.
            if self.values.get(&address).is_none_or(|own| own.to_string() != value.to_string()) {
                self.put(address, value);
                self.revision += 1;
            }
        }
    }

    fn notice(&self) -> MutexGuard<'_, Option<Problem>> {
        self.notice.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Rises whenever anything that it would give changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What the game saved under a key, or empty.
    pub fn get(&self, key: &str) -> Value {
        self.values.get(&address(&["data", key])).cloned().unwrap_or_default()
    }

    /// Whether the game may keep a value. If not, that is among the problems from now on.
    pub fn admits(&self, key: &str, value: &Value) -> bool {
        let growth = match self.values.get(&address(&["data", key])) {
            Some(old) => bytes_of(value).saturating_sub(bytes_of(old)),
            None => key.len() + bytes_of(value),
        };
        let has_room = growth == 0 || self.bytes + growth <= MOST_BYTES;
        if !has_room {
            let cause = format!("save data holds at most {} MiB, so \"{key:.40}\" is not saved", MOST_BYTES >> 20);
            self.notice().get_or_insert_with(|| Problem::error(FILE, 0, cause));
        }
        has_room
    }

    /// Keeps a value for the game. Empty removes it.
    pub fn set(&mut self, key: &str, value: Value) {
        self.change(address(&["data", key]), value);
    }

    /// One of the player's settings. An offset is that of the output device in use, if it has its own.
    pub fn setting(&self, setting: PlayerSetting) -> f64 {
        let stored = |address: Address| self.values.get(&address)?.number();
        let value = self.for_this_run.get(&setting).copied();
        let value = value.or_else(|| stored(self.address_of(setting)));
        let value = value.or_else(|| stored(address(&["settings", setting.into()])));
        value.map_or(setting.default_value(), |value| setting.nearest(value))
    }

    /// Changes and keeps one of the player's settings.
    pub fn set_setting(&mut self, setting: PlayerSetting, value: f64) {
        self.revision += u64::from(self.for_this_run.remove(&setting).is_some());
        self.change(self.address_of(setting), setting.nearest(value).into());
    }

    /// Changes one of the player's settings without keeping it.
    pub fn set_for_this_run(&mut self, setting: PlayerSetting, value: f64) {
        self.for_this_run.insert(setting, value);
        self.revision += 1;
    }

    /// Says which output device is in use, so that its own offsets apply.
    pub fn use_device(&mut self, id: &str) {
        if self.device != id {
            self.device = id.into();
            self.revision += 1;
        }
    }

    /// The output device and the buffer size in frames that the player chose. `None` is the system's choice.
    pub fn sound_choice(&self) -> (Option<String>, Option<u32>) {
        let stored = |key| self.values.get(&address(&["sound", key]));
        let buffer = stored("buffer").and_then(Value::integer).and_then(|frames| frames.try_into().ok());
        (stored("device").and_then(Value::text).map(str::to_owned), buffer)
    }

    /// Keeps the player's choice of output device and buffer size.
    pub fn set_sound_choice(&mut self, device: Option<&str>, buffer: Option<u32>) {
        self.change(address(&["sound", "device"]), device.map_or(Value::Empty, Value::from));
        self.change(address(&["sound", "buffer"]), buffer.map_or(Value::Empty, |frames| i64::from(frames).into()));
    }

    /// Why it cannot be read or saved.
    pub fn problems(&self) -> Vec<Problem> {
        let failures = self.writer.iter().flat_map(Writer::failures);
        failures
            .chain(self.notice().clone())
            .map(|problem| Problem { file: self.shown_path.clone(), ..problem })
            .collect()
    }

    /// Tries a failed save again, and waits until it is over.
    pub fn flush(&self) {
        if let Some(writer) = &self.writer {
            writer.flush();
        }
    }

    fn address_of(&self, setting: PlayerSetting) -> Address {
        match setting.is_offset() && !self.device.is_empty() {
            true => address(&["devices", &self.device, setting.into()]),
            false => address(&["settings", setting.into()]),
        }
    }

    fn put(&mut self, address: Address, value: Value) {
        let key = address.last().map_or(0, String::len);
        self.bytes += key + bytes_of(&value);
        self.bytes -= self.values.insert(address, value).map_or(0, |old| key + bytes_of(&old));
    }

    fn change(&mut self, address: Address, value: Value) {
        if *self.values.get(&address).unwrap_or(&Value::Empty) == value {
            return;
        }
        self.put(address.clone(), value.clone());
        self.revision += 1;
        let Some(writer) = &self.writer else { return };
        if !writer.is_busy() && writer.failures().is_empty() {
            self.changes.clear();
        }
        self.changes.insert(address, value);
        self.save();
    }

    fn save(&self) {
        let Some(writer) = &self.writer else { return };
        let (changes, notice) = (self.changes.clone(), Arc::clone(&self.notice));
        let save = move |files: &dyn Files| {
            if let Some(warning) = SaveFile::change(files, &changes)? {
                *notice.lock().unwrap_or_else(PoisonError::into_inner) = Some(warning);
            }
            Ok(())
        };
        writer.save(FILE, Box::new(save));
    }
}
