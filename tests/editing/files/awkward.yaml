# c1 at the top
---
title:   Café Noir   # c2
'quoted key': 'It''s here'
blank:
noted:  # c3
shorthand: 3
run_on: A plain text
  that runs on
  over lines
quoted_run_on: "One that is quoted
  and runs on"   # c4

# c5 stands apart

# c6 above
indentless:
- one   # c7
# c8
- - inner
  - list
-
- key: value  # c9
  other: [a, b]
  # c10
  grid: |   # c11
    . . #
      . w .

    # . .
-   wide: dash
    more: 2
- # c12
  under: comment
-
  below: dash
deep:
    four:
        spaces: {a: 1, b: {c: [1, 2, {d: e}]}, f: }
        # c13 trailing

    empty_list: []
    empty_map: {}  # c14
    padded: { a: 1, b: "two" }
    tagged: !!str 12
    below:
        on its own line
upright: [
  alpha,   # c15
  # c16
  beta,
  {g: 1, h: 2},  # c17
  ]
wrapped: {one: 1, two: 2,
          three: 3, four: [x,
            y]}
pairs: [a: b, c]
folded: >
  Some folded text
  on two lines.

  A second paragraph.
    Indented.
  The end?
kept: |+
  lines

indicated: |2-
    starts indented
  then not
last: |
  final text
