import wekabridge as wb


def test_subdirectories_are_classes_and_hidden_files_are_skipped(tmp_path):
    for name, text in {"pos/b.txt": "fine", "pos/.DS_Store": "x", "neg/a.txt": "é\nbad", "README": "x"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    assert wb.load(tmp_path).to_frame().astype(str).to_dict("index") == {
        "neg/a.txt": {"text": "é\nbad", "class": "neg"},
        "pos/b.txt": {"text": "fine", "class": "pos"},
    }
