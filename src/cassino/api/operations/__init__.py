"""The operations, by subject. Every module here is found by `api.registry`, and needs no other wiring."""
