"""Equations and numbers as editors, spreadsheets and notebooks write them."""

import errno
import io
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from gradient_core import InputError, load
from gradient_core.files.array_files import parse_block, read_array, read_npy, tab_separated
from gradient_core.files.decoding import decode
from gradient_core.files.disk import read_bytes, write_atomically

MATRIX = [[1.5, -2], [3, 40]]


@given(st.text("δθαβϵ가중치은닉é−×²ᵀx=1 ", min_size=1, max_size=8))
def test_short_utf8_is_never_misread(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("name", ["δ", "가", "가중치", "é", "x"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_equation_files_in_unicode(name, encoding, tmp_path):
    for end in ("\n", "\r\n", "\r"):
        (path := tmp_path / "a.grad").write_bytes(f"{name}=2{end}y={name}^3{end}".encode(encoding))
        assert load(path).run().gradients == {name: 12, "y": 1}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("x = 2\ny = x × 3", "cp1252"),
        ("x = 2\ny = x² – 3", "cp1252"),
        ("café = 2\ny = café * 3", "cp1252"),
        ("# Größe\nx = 2", "cp1252"),
        ("año = 2\ny = año * 3", "cp1252"),
        ("가중치 = 2\ny = 가중치 * 3", "cp949"),
        ("x = 2  # 입력\ny = x × 3", "cp949"),
    ],
)
def test_windows_code_pages(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0", bytes(100)])
def test_binary_is_not_text(data, tmp_path):
    (path := tmp_path / "a.grad").write_bytes(data)
    with pytest.raises(InputError, match=r"a\.grad: this is not a text file"):
        load(path)


def test_a_file_past_the_limit_is_not_read(tmp_path):
    (path := tmp_path / "a").write_bytes(b"12345")
    assert read_bytes(path, 5) == b"12345"
    with pytest.raises(InputError, match="past the limit of 4 bytes"):
        read_bytes(path, 4)


@pytest.mark.parametrize(
    ("call", "number"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS), ("chmod", errno.EACCES)]
)
def test_a_failed_write_leaves_the_old_file_whole(call, number, tmp_path, monkeypatch):
    def fail(*arguments, **options):
        raise OSError(number, os.strerror(number))

    write_atomically(path := tmp_path / "a.gxp", b"old")
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(InputError, match=rf"a\.gxp: {os.strerror(number).lower()}"):
        write_atomically(path, b"new")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_writing_where_no_file_can_be(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "missing" / "a.gxp", tmp_path / "file" / "a.gxp"):
        with pytest.raises(InputError, match=path.name):
            write_atomically(path, b"new")


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2\n3,40\n",
        "1.5\t−2\r\n3\t40\r\n\r\n",
        "1,5;-2\n3;40",
        '"1,5","-2"\n"3","40"',
        "sep=;\n1.5;-2;\n3;40;\n;;",
        "  1.5e+00  -2.0e+00\n  3.0e+00   4.0e+01",
        "# saved by NumPy\n1.5 -2\n3 40",
        "Weights\n\na,b\n1.5,-2\n3,40",
        "Weights of layer 1\n1.5,-2\n3,40",
        "Weights, layer one\n1.5 -2\n3 40\n# the end, at last",
        "     a   b\n0  1.5  -2\n1  3.0  40",
        ",0,1\n0,1.5,-2\n1,3,40",
        "unit,a,b\nfirst,1.5,-2\nsecond,3,40",
        "     0   1\n0  1.5  -2\n1  3.0  40",
        "[[1.5, -2], [3, 40]]",
        "W = [[1.5, -2], [3, 40]]",
        str(np.array(MATRIX)),
        repr(np.array(MATRIX, np.float32)),
        "tensor([[ 1.5000, -2.0000],\n        [ 3.0000, 40.0000]], grad_fn=<MmBackward0>)",
        "Parameter containing:\ntensor([[ 1.5, -2.],\n        [ 3., 40.]], requires_grad=True)",
        tab_separated(np.array(MATRIX)),
    ],
)
def test_a_block_of_numbers(text):
    assert_array_equal(parse_block(text), MATRIX, strict=True)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [("7", 7), ("1\n2\n", [1, 2]), ("1, 2", [1, 2]), ("[[7]]", [[7]]), ("[inf -1]", [np.inf, -1])],
)
def test_the_shape_of_a_small_block(text, wanted):
    assert_array_equal(parse_block(text), np.array(wanted, float), strict=True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no rows of numbers"),
        ("#DIV/0!,2\n3,4", "line 1: #DIV/0! is a spreadsheet's error"),
        ("1,2\n3", "line 2: this row has 1 cells"),
        ("1,2,3\n4,,6", "line 2: “” in column 2"),
        ("1,2\n3,x", "line 2: “x” in column 2"),
        ("1,x\n3,4\n5,6", "line 1: “x” in column 2"),
        ("1,\n3,4", "line 2: this row has 2 cells"),
        (",2\n3,4\n5,6", "line 1: “” in column 1"),
        ("1,234;5\n6;7", "decimal or a thousands comma"),
        ("[1, 2", "never closed"),
        ("[1, x]", "not a list of numbers"),
        (str(np.arange(2000)), "leaves entries out"),
    ],
)
def test_a_block_that_is_unclear_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        parse_block(text)


@given(st.text('12.,;\t\n "[]-ea#|\r', max_size=12))
def test_any_text_gives_numbers_or_a_message(text):
    try:
        assert parse_block(text).dtype == float
    except InputError as error:
        assert error.cause  # noqa: PT017


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def test_npy_files(tmp_path):
    (path := tmp_path / "W.NPY").write_bytes(npy(np.asfortranarray(MATRIX, ">f4")))
    assert_array_equal(read_array(path), MATRIX, strict=True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (npy(np.array([{}])), "holds object"),
        (npy(np.array([1j])), "holds complex"),
        (npy(np.ones(9))[:-8], "not a readable"),
        (npy(np.ones(9)).replace(b"(9,), }" + b" " * 10, b"(99999999999,), }"), "past the limit"),
        (b"1,2,3", "not a readable"),
    ],
    ids=["pickle", "complex", "cut off", "false header", "text"],
)
def test_bad_npy_files(data, words):
    with pytest.raises(InputError, match=words):
        read_npy(data)
