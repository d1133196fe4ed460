# Round, very legible type, with dots and stars in bright colours, for family games.
colours:
  primary: "#d12a6a"
  accent: "#ffc72c"
  ink: "#2b2140"
  paper: "#ffffff"
  red: "#db2f2f"
  orange: "#ff8a1e"
  yellow: "#ffd43b"
  green: "#1f8747"
  cyan: "#2cc5dd"
  blue: "#1f6fdb"
  purple: "#8445d6"
  pink: "#ff7ab3"
  brown: "#94602f"
  grey: "#6f7285"
  black: "#2b2140"
body:
  regular: AtkinsonHyperlegible-Regular.ttf
  bold: AtkinsonHyperlegible-Bold.ttf
  italic: AtkinsonHyperlegible-Italic.ttf
  bold_italic: AtkinsonHyperlegible-BoldItalic.ttf
heading: LilitaOne-Regular.ttf
pattern: dots
back_pattern: stars
medallion: circle
panel: rectangle
