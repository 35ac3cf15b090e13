"""The published experiments, as resumable commands. docs/paper.md has the findings."""
