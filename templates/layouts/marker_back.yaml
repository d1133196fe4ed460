# The back that a set of hidden markers share: dense, borderless, and kept in low-ink printing.
extends: counter
remove: [ring]
boxes:
  ground:
    fill: "{{ piece.dense_colour }}"
    pattern: "{{ theme.back_pattern }}"
    colour: "{{ piece.dense_colour }} 135%"
    role: solid
  content: {role: solid}
