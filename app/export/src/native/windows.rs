//! The icon inside a Windows program, which is the one that Explorer and shortcuts show.

use std::error::Error;

use editpe::constants::{LANGUAGE_ID_EN_US, RT_GROUP_ICON, RT_ICON, RT_RCDATA};
use editpe::{Image, ResourceData, ResourceDirectory, ResourceEntry, ResourceEntryName, ResourceTable};

use crate::game::Game;

const SIDES: [u16; 4] = [16, 32, 48, 256];

/// The player, which has no resources of its own, with the game's icon as its resources.
pub(super) fn with_icon(player: Vec<u8>, game: &Game) -> Result<Vec<u8>, Box<dyn Error>> {
    let pictures = SIDES.map(|side| game.icon_png(side.into()));
    let mut resources = ResourceDirectory::default();
    let mut set = |kind: u16, items: &[Vec<u8>]| {
        resources.root_mut().insert(ResourceEntryName::ID(kind.into()), numbered(items));
        resources.size()
    };
    // Windows searches the kinds by halving, so they go in rising order.
    set(RT_ICON, &pictures);
    set(RT_RCDATA, &[Vec::new()]);
    let size = set(RT_GROUP_ICON, &[group(&pictures)]);
    // A section must fill whole pages, and editpe does not round its size up.
    let mut program = Image::parse(player)?;
    let filler = size.next_multiple_of(program.windows_header().section_alignment()) - size;
    set(RT_RCDATA, &[vec![0; filler as usize]]);
    program.set_resource_directory(resources)?;
    Ok(program.data().into())
}

/// The resources of one kind, counted from 1.
fn numbered(items: &[Vec<u8>]) -> ResourceEntry {
    let mut table = ResourceTable::default();
    for (number, item) in (1..).zip(items) {
        let (mut languages, mut data, mut aligned) = (ResourceTable::default(), ResourceData::default(), item.clone());
        aligned.resize(item.len().next_multiple_of(4), 0);
        data.set_data(aligned);
        languages.insert(ResourceEntryName::ID(LANGUAGE_ID_EN_US.into()), ResourceEntry::Data(data));
        table.insert(ResourceEntryName::ID(number), ResourceEntry::Table(languages));
    }
    ResourceEntry::Table(table)
}

/// The `GRPICONDIR` that makes the pictures one icon.
fn group(pictures: &[Vec<u8>]) -> Vec<u8> {
    const IS_ICON: u16 = 1;
    const PLANES: u16 = 1;
    const BITS: u16 = 32;
    let mut bytes = [0, IS_ICON, SIDES.len() as u16].map(u16::to_le_bytes).concat();
    for ((number, side), picture) in (1u16..).zip(SIDES).zip(pictures) {
        // A side of 256 is written as 0.
        bytes.extend([side as u8, side as u8, 0, 0]);
        bytes.extend([PLANES, BITS].map(u16::to_le_bytes).concat());
        bytes.extend((picture.len().next_multiple_of(4) as u32).to_le_bytes());
        bytes.extend(number.to_le_bytes());
    }
    bytes
}
