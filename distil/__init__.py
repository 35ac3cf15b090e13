"""The recipe for `ner`: a BERT teacher labels raw text, and the small network learns from it."""
