"""The form of the engine's requests and replies, which `Tags.java` describes."""

import struct

TOKEN = struct.Struct("=Bd")
token = TOKEN.pack

NUMBER, INTEGER, BOOLEAN, NONE, TEXT, VECTOR, LONG_VECTOR, MATRIX, SPARSE_MATRIX = b"dibnsvwmp"
LIST, RECORD, COLUMNS, LABEL, DEFERRED, FAULT = b"lrc:.!"

# Handles.
PLAIN, RESULT, PROBLEM, TUNING, NOISE, FUNCTION, TABLE = b"0123456"

# Operations.
CALL, FIELD, FIELDS, SIZE, ITEM, CONTENTS, SUMMARY, SHOW, HTML = b"CFKZIVUSH"
NAMES, GET, NAME, DOC, STUB, COMPILE, COMPILE_FILE, PARAMS, RUN, ARGUMENTS, ANSWER = b"LGNDTMOPRAW"
EQUAL, HASH, STORE, RESTORE = b"=#><"
FAILED, NOTEBOOK, CELL, VERIFY = b"wBEv"


def with_text(tag: int, text: str = "") -> bytes:
    encoded = text.encode()
    return token(tag, len(encoded)) + encoded
