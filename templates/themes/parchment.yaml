# Book type on parchment, in earth colours, for fantasy and history.
colours:
  primary: "#6b1f24"
  accent: "#b8892f"
  ink: "#2a1d14"
  paper: "#f6ecd4"
  red: "#8f2a22"
  orange: "#b0601c"
  yellow: "#d8ac3c"
  green: "#45602f"
  cyan: "#4f9391"
  blue: "#2c4770"
  purple: "#55355f"
  pink: "#a85a6e"
  brown: "#63452a"
  grey: "#6b655b"
  black: "#2a1d14"
body:
  regular: CrimsonText-Regular.ttf
  bold: CrimsonText-Bold.ttf
  italic: CrimsonText-Italic.ttf
  bold_italic: CrimsonText-BoldItalic.ttf
heading: Marcellus-Regular.ttf
pattern: diamonds
back_pattern: rings
medallion: circle
panel: scoop
