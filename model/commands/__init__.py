"""One module for each command of `python -m model`: `add_arguments`, and `run`."""
