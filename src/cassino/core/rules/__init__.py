"""Rules as data: switches, presets, values, awards and endings."""
