"""The charts' colours."""

INK, MUTED, LINE, TINT = "#1e2528", "#566166", "#dddcd5", "#d5e7e5"
# Told apart with any colour vision.
COLOURS = ("#1d5c63", "#d55e00", "#0072b2", "#cc79a7", "#e69f00", "#009e73", "#56b4e9", "#566166")
