"""The messages of the protocol. All else in this folder is written by generate_stubs.py."""
