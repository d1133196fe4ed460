# Angular type, hexagons and cut corners, in cold colours, for science fiction.
colours:
  primary: "#131f36"
  accent: "#19c8d8"
  ink: "#0e1522"
  paper: "#eef4f8"
  red: "#c81e45"
  orange: "#f06a12"
  yellow: "#f5d90a"
  green: "#0b7d62"
  cyan: "#19c8d8"
  blue: "#1d4ed8"
  purple: "#6425d0"
  pink: "#e0249a"
  brown: "#6d5546"
  grey: "#526075"
  black: "#0e1522"
body:
  regular: ChakraPetch-Regular.ttf
  bold: ChakraPetch-Bold.ttf
  italic: ChakraPetch-Italic.ttf
  bold_italic: ChakraPetch-BoldItalic.ttf
heading: RussoOne-Regular.ttf
pattern: hexes
back_pattern: chevrons
medallion: hexagon
panel: bevel
