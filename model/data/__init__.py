"""Labelled and unlabelled corpora: reading them, and varying them for training."""
