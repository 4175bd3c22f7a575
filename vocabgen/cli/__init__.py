"""The command line. Commands import what they need as they run, to keep `--help` quick."""
