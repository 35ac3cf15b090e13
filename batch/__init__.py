"""Tags whole files through a Beam pipeline: `python -m batch.run`. See docs/batch.md."""
