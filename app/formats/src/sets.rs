//! Songs that have a file for each difficulty, as osu!mania's and Quaver's do.

use crate::osu::OTHER_MODE;
use crate::song::check_counts;
use crate::{Format, MidiOptions, Remark, Remarks, Song};

impl Format {
    /// Whether the files of this format in one folder are the difficulties of one song.
    pub fn comes_in_sets(self) -> bool {
        matches!(self, Self::Osu | Self::Quaver)
    }

    /// Reads several files as one song. `bytes_of` gives each one by its path.
    pub fn read_set(
        self,
        paths: &[String],
        mut bytes_of: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Song, Remark> {
        check_counts(paths.len(), 0)?;
        let (mut songs, mut remarks, mut notes) = (Vec::new(), Remarks::default(), 0);
        for path in paths {
            match self.read(&bytes_of(path).map_err(Remark::whole)?, &MidiOptions::default()) {
                Ok(mut song) => {
                    song.remarks.list().for_each(|remark| remarks.add(0, &remark.in_file(path)));
                    let (chart, folder) = (&mut song.charts[0], &path[..path.rfind('/').map_or(0, |at| at + 1)]);
                    chart.audio.insert_str(0, folder);
                    notes += chart.notes.len();
                    check_counts(1, notes)?;
                    songs.push(song);
                }
                Err(fault) if fault.text.starts_with(OTHER_MODE) => {
                    remarks.add(0, &format!("{path} is left out: {fault}"))
                }
                Err(fault) => return Err(Remark::whole(fault.in_file(path))),
            }
        }
        let first = songs.first().ok_or_else(|| Remark::whole(format!("it holds no {} chart", self.name())))?;
        let (title, artist) = (first.title.clone(), first.artist.clone());
        Ok(Song::of(&title, songs.into_iter().flat_map(|song| song.charts).collect(), remarks)?.by(&artist))
    }
}
