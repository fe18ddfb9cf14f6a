"""Each module here is a row: its `contests()` yields the contests to hold."""
