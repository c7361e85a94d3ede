"""Reading 1,000 and 10,000 rows of each format: python -m tests.benchmarks.reading"""

import json
from time import process_time

from tests.readers.rosters.reader import read

_ACTOR = {"hp": {"hd": "2d8", "max": 9}, "ac": {"value": 6}, "movement": {"base": 90}}
FORMATS = {
    "CSV": ("name,count,hd,hp,ac,move,weapon\n", "Grub {},2,1+1,5,6,9,spear\n"),
    "stat lines": ("", '2 Grubs of pit {}: AC 6; MV 9"; HD 1+1; hp 5, 4; #AT 1; D spear\n'),
    "blocks": ("", "Grub {}\nArmor Class: 6\nHit Dice: 2\nMove: 90' (30')\n\n"),
    "quick add": ("", "8 gob spear behind {}\n"),
    "Foundry": ("", json.dumps({"name": "Grub {}", "system": _ACTOR}) + "\n"),
}


def seconds(header, row, rows):
    text = header + "".join(row.replace("{}", str(n)) for n in range(rows))
    start = process_time()
    reading = read(text)
    assert len(reading.recruits) == rows, reading.problems[:1]
    return process_time() - start


def main():
    read("ogre")
    for name, (header, row) in FORMATS.items():
        few, many = min(seconds(header, row, 1_000) for _ in range(3)), seconds(header, row, 10_000)
        print(f"{name:11} 1,000 rows {few:.2f} s; 10,000 rows {many:.2f} s; {many / few:.1f} times")


if __name__ == "__main__":
    main()
