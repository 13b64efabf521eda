import json
from pathlib import Path

import pytest

from attune_training.data.files import DataError, read_text

# The command's tests hold TypeScript to the same table.
FILES = json.loads((Path(__file__).parents[2] / "tests/fixtures/encodings.json").read_bytes())


@pytest.mark.parametrize("file", FILES, ids=lambda file: file["name"])
def test_a_file_is_read_or_refused_until_its_encoding_is_named(tmp_path, file):
    path = tmp_path / "file"
    path.write_bytes(bytes.fromhex(file["hex"]))
    if not file["isRead"]:
        with pytest.raises(DataError, match=r"line 1 .*--encoding"):
            read_text(path, "utf-8")
    if "text" in file:
        assert read_text(path, file.get("encoding")) == file["text"]


def test_bytes_that_are_not_utf8_are_named_by_their_line(tmp_path):
    (tmp_path / "file").write_bytes("one\r\ntwo\rcafé\n".encode("cp1252"))
    with pytest.raises(DataError, match="line 3 is not UTF-8 text"):
        read_text(tmp_path / "file")
