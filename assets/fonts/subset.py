"""Cuts the bundled fonts from their originals. assets/README.md says how to run it."""

import sys
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# Play, pause, stop, record, info, warning and x-circle: the icons that read better solid than in outline.
FILLED_ICONS = {0xE3D0, 0xE39E, 0xE46C, 0xE3EE, 0xE2CE, 0xE4E0, 0xE4F8}
PRIVATE_USE = set(range(0xE000, 0xF900))


def save(font: TTFont, characters: set[int], features: list[str], name: str) -> None:
    cutter = subset.Subsetter(subset.Options(layout_features=features, notdef_outline=True))
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    # Phosphor's side bearings go with its stated bounds: working those out afresh would shift every icon left.
    font.recalcBBoxes = font.recalcTimestamp = False
    font.save(Path(__file__).parent / name)


def make_digits_fixed_width(font: TTFont) -> None:
    """epaint cannot switch OpenType features on, so the tabular digits become the only ones."""
    table = font["GSUB"].table
    feature = next(record.Feature for record in table.FeatureList.FeatureRecord if record.FeatureTag == "tnum")
    lookup = table.LookupList.Lookup[feature.LookupListIndex[0]].SubTable[0]
    tabular = getattr(lookup, "ExtSubTable", lookup).mapping
    digits = {digit: tabular[font.getBestCmap()[digit]] for digit in b"0123456789"}
    for characters in font["cmap"].tables:
        if characters.isUnicode():
            characters.cmap.update(digits)
    # Inter's own widths differ by a hair, which is enough to tip a centred number over to the next pixel.
    metrics = font["hmtx"]
    for glyph in digits.values():
        metrics[glyph] = (metrics[digits[ord("0")]][0], metrics[glyph][1])


def double_byte_characters(encoding: str, rows: Iterable[int]) -> set[int]:
    pairs = (bytes([row, cell]) for row in rows for cell in range(0xA1, 0xFF))
    return {ord(character) for pair in pairs for character in pair.decode(encoding, "ignore")}


fonts, phosphor = map(Path, sys.argv[1:])

for weight in ["Regular", "SemiBold"]:
    inter = TTFont(fonts / f"inter/Inter-{weight}.otf")
    make_digits_fixed_width(inter)
    # The icons need the private use area. Without contextual alternates, "->" and "2x3" show as they were typed.
    save(inter, set(inter.getBestCmap()) - PRIVATE_USE, ["ccmp", "kern", "mark", "mkmk"], f"Inter-{weight}.otf")

japanese = double_byte_characters("euc_jp", range(0xA1, 0xF5))
korean = double_byte_characters("euc_kr", [0xA1, 0xA2, 0xA4, *range(0xB0, 0xC9)])
symbols = {*range(0x2600, 0x2700), *range(0x3000, 0x3100), *range(0xFF00, 0xFFA0)}
noto = TTFont(fonts / "noto/NotoSansCJK-Regular.ttc", fontNumber=0)
save(noto, japanese | korean | symbols, ["ccmp"], "NotoSansCJK-Regular.otf")

save(TTFont(phosphor / "src/regular/Phosphor.ttf"), PRIVATE_USE - FILLED_ICONS, [], "Phosphor.ttf")
save(TTFont(phosphor / "src/fill/Phosphor-Fill.ttf"), FILLED_ICONS, [], "Phosphor-Fill.ttf")
