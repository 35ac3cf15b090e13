"""Pure functions: data in, HTML or SVG out. Each escapes all the text that it is given."""
