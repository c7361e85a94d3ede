"""The text of a file, in any encoding that spreadsheets and editors save."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(data: bytes) -> str:
    """UTF-16 or UTF-32, told by its mark or by its zeros. Empty for any other."""
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def decoded(data: bytes) -> str:
    if encoding := wide_encoding(data):
        return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Where Windows has rare signs, old Macs have their accented letters.
        mac = re.search(rb"[\x81\x8d\x8f\x90\x9d]|[a-z][\x80\x87-\x8a\x8e\x9a\x9f]", data)
        return data.decode("mac-roman" if mac else "cp1252", "replace")
