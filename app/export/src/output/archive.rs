//! An export as a zip, which holds just what the folder would.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use beatwright_platform::disk::EXPORT_RECORD;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::about;
use super::record::{Record, stranger};
use crate::parcel::Parcel;

/// Kinds of file that deflating would only spend time on.
const COMPRESSED: [&str; 8] = [".flac", ".jpeg", ".jpg", ".mp3", ".oga", ".ogg", ".png", ".webp"];

pub(super) fn write(parcel: &Parcel, output: &Path) -> io::Result<u64> {
    if output.symlink_metadata().is_ok() {
        check_replaceable(output)?;
    }
    let folder = Path::new(".").join(output.parent().unwrap_or(output));
    fs::create_dir_all(&folder)?;
    // Created as any file is, so that the umask applies.
    let draft = tempfile::Builder::new().prefix(".exporting-").make_in(&folder, |path| File::create_new(path))?;
    let (mut zip, mut record) = (ZipWriter::new(BufWriter::new(draft.as_file())), Record::default());
    for (path, content) in &parcel.files {
        let is_compressed = COMPRESSED.iter().any(|ending| path.to_lowercase().ends_with(ending));
        let method = if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        zip.start_file(
            path,
            SimpleFileOptions::default().compression_method(method).unix_permissions(parcel.mode(path)),
        )?;
        content.open().and_then(|content| record.copy(path, content, &mut zip)).map_err(about(path))?;
    }
    zip.start_file(EXPORT_RECORD, SimpleFileOptions::default())?;
    zip.write_all(record.to_text().as_bytes())?;
    zip.finish()?.flush()?;
    Ok(draft.persist(output)?.metadata()?.len())
}

/// Refuses unless the zip is an export to which nothing has been done.
fn check_replaceable(output: &Path) -> io::Result<()> {
    let open = || {
        let mut zip = ZipArchive::new(File::open(output).ok()?).ok()?;
        let record = Record::parse(&io::read_to_string(zip.by_name(EXPORT_RECORD).ok()?).ok()?);
        Some((zip, record))
    };
    let (mut zip, record) = open().ok_or_else(|| stranger(&crate::file_name(output)))?;
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let path = entry.name()?.into_owned();
        if entry.is_file() && path != EXPORT_RECORD {
            record.check_replaceable(&path, entry)?;
        }
    }
    Ok(())
}
